#include "render/snapshot_flow.h"

#include "render/volume/orbit_camera.h"
#include "scene/dimensions.h"
#include "scene/grids.h"

namespace whorl::render {
namespace {

std::optional<Volume> space_in_snapshot(const live::Snapshot& snapshot) {
    if (!snapshot.plane) return std::nullopt;
    const live::SlicePlane& plane = *snapshot.plane;
    Volume space{.box = plane.grid().extent(),
                 .ink = {snapshot.volume(0), snapshot.volume(1), snapshot.volume(2)},
                 .corner = plane.point_in_box({0, 0}),
                 .across = plane.vector_in_box({snapshot.box.x, 0}),
                 .along = plane.vector_in_box({0, snapshot.box.y})};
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

Vec2 stated_shape(const DisplaySettings& look, const Scene& scene) {
    if (!is_3d(scene)) return scene.domain.size;
    const Grid grid = velocity_grid(scene);
    if (look.orbits()) return shape_in_orbit(grid.extent()); // An orbit's view fills any shape.
    const Vec3 box(scene.domain.size, *scene.domain.depth);
    const live::SlicePlane plane(slice_of(look), grid);
    return {box[plane.box_axis(0)], box[plane.box_axis(1)]};
}

Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead) {
    return {.field = [&snapshot](Quantity quantity) { return snapshot.view(quantity); },
            .serial = serial,
            .box = snapshot.box,
            .periodic = snapshot.periodic,
            .time = snapshot.readouts.time,
            .lead = lead,
            .step = snapshot.time_step,
            .edges = snapshot.edges,
            .obstacles = snapshot.obstacles,
            .bodies = snapshot.plane ? std::span<const BodyReadout>() : snapshot.readouts.bodies,
            .background = snapshot.background,
            .texture = [&snapshot](Quantity quantity) { return snapshot.texture(quantity); },
            .volume = space_in_snapshot(snapshot)};
}

} // namespace whorl::render
