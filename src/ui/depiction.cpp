#include "ui/depiction.h"

#include "render/volume/orbit_camera.h"
#include "scene/dimensions.h"
#include "scene/grids.h"

namespace whorl::ui {
namespace {

std::optional<render::Volume> space_of(const live::Snapshot& snapshot) {
    if (!snapshot.sheet) return std::nullopt;
    const live::Sheet& sheet = *snapshot.sheet;
    render::Volume space{.box = sheet.grid().extent(),
                         .ink = {snapshot.volume(0), snapshot.volume(1), snapshot.volume(2)},
                         .corner = sheet.place({0, 0}),
                         .across = sheet.vector({snapshot.box.x, 0}),
                         .along = sheet.vector({0, snapshot.box.y})};
    for (const auto& [index, obstacle, pose] : snapshot.solids) {
        const bool round = obstacle.shape == Shape::sphere;
        space.solids.push_back(
            {{pose.at, pose.z},
             round ? Vec3(obstacle.radius) : size_3d(obstacle.size, obstacle.z.size) / 2.0,
             pose.angle,
             round});
    }
    return space;
}

} // namespace

Vec2 picture_shape(const render::DisplaySettings& look, const Grid& grid) {
    if (!grid.is_3d()) return grid.size();
    return look.orbits() ? render::shape_in_orbit(grid.extent())
                         : live::Sheet(slice_of(look), grid).size();
}

Vec2 stated_shape(const render::DisplaySettings& look, const Scene& scene) {
    if (!is_3d(scene)) return scene.domain.size;
    const Grid grid = velocity_grid(scene);
    if (look.orbits()) return picture_shape(look, grid); // An orbit's view fills any shape.
    const Vec3 box(scene.domain.size, *scene.domain.depth);
    const live::Sheet sheet(slice_of(look), grid);
    return {box[sheet.along(0)], box[sheet.along(1)]};
}

render::Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead) {
    return {.field = [&snapshot](Quantity quantity) { return snapshot.view(quantity); },
            .serial = serial,
            .box = snapshot.box,
            .periodic = snapshot.periodic,
            .time = snapshot.readouts.time,
            .lead = lead,
            .step = snapshot.time_step,
            .edges = snapshot.edges,
            .obstacles = snapshot.obstacles,
            .bodies = snapshot.sheet ? std::span<const BodyReadout>() : snapshot.readouts.bodies,
            .background = snapshot.background,
            .texture = [&snapshot](Quantity quantity) { return snapshot.texture(quantity); },
            .volume = space_of(snapshot)};
}

} // namespace whorl::ui
