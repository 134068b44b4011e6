#include "app/run/frames.h"

#include "app/run/field_copies.h"
#include "geometry/signed_distance.h"
#include "render/signed_distance_map.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace whorl::app {
namespace {

/// Returns a field that is 1 where the cell centre is inside a body, and 0 elsewhere.
FieldView solid_cells(Session& session, FieldCopies& copies) {
    const Scene& scene = session.scene();
    const Grid grid = velocity_grid(scene);
    const std::vector<BodyReadout> bodies = session.readouts().bodies;
    const auto wraps = [](const Edge& edge) { return edge.kind == EdgeKind::periodic; };
    const glm::bvec3 periodic(wraps(scene.edges.left), wraps(scene.edges.bottom),
                              wraps(scene.edges.back));
    if (!grid.is_3d()) {
        render::SignedDistanceMap map;
        map.update({.field = {},
                    .box = grid.size(),
                    .periodic = periodic,
                    .obstacles = scene.obstacles,
                    .bodies = bodies},
                   {{{0, 0}, grid.size()}, {grid.columns, grid.rows}});
        return copies.make(
            [&](int x, int y, int) { return map.distance({x, y}) < 0 ? 1.0F : 0.0F; });
    }
    const std::vector<SignedDistance> sdfs(scene.obstacles.begin(), scene.obstacles.end());
    return copies.make([&](int x, int y, int z) {
        for (std::size_t k = 0; k < sdfs.size(); ++k) {
            Vec3 offset = (Vec3(x, y, z) + 0.5) * grid.h - Vec3(bodies[k].at, bodies[k].z);
            offset -= Vec3(periodic) * glm::round(offset / grid.extent()) * grid.extent();
            const Pose rotation{{0, 0}, glm::radians(bodies[k].turn)};
            if (sdfs[k].distance_3d({rotation.to_local(offset), offset.z}) < 0) return 1.0F;
        }
        return 0.0F;
    });
}

std::string flow_stem(const std::string& path) {
    return series_stem(path, {".pvd", ".vti"});
}

std::string ink_stem(const std::string& path) {
    return flow_stem(path) + "-ink";
}

} // namespace

VtkFrames::VtkFrames(const std::string& path) : flow_(flow_stem(path)), ink_(ink_stem(path)) {}

void VtkFrames::plan(io::FilePlan& files, const std::string& path) {
    for (const std::string& stem : {flow_stem(path), ink_stem(path)}) {
        files.writes("--vtk", io::VtkSeries::list_name(stem));
        files.writes("--vtk", io::VtkSeries::frame_names(stem));
    }
}

void VtkFrames::add(Session& session) {
    using enum Quantity;
    const Grid grid = velocity_grid(session.scene());
    FieldCopies copies(grid);
    std::vector<io::VtkArray> coarse{{"velocity", copies.of(session, parts::centred)},
                                     {"pressure", {copies.of(session, pressure)}}};
    std::vector<io::VtkArray> fine;
    for (const CarriedScalar& scalar : carried_scalars) {
        // The temperature is written even if it is zero.
        if (&scalar != &temperature_scalar && !session.has(scalar.channels[0].quantity)) continue;
        if (!scalar.is_on_fine_grid()) {
            coarse.push_back(
                {std::string(scalar.name), {copies.of(session, scalar.channels[0].quantity)}});
            continue;
        }
        std::vector<FieldView> channels;
        for (const auto& channel : scalar.channels)
            channels.push_back(session.view(channel.quantity));
        fine.push_back({std::string(scalar.name), channels});
    }
    if (session.scene().liquid.enabled) coarse.push_back({"liquid", {copies.of(session, liquid)}});
    coarse.push_back({"divergence", {copies.of(session, divergence)}});
    coarse.push_back({"curl", grid.is_3d() ? copies.of(session, parts::curl)
                                           : std::vector{copies.of(session, curl)}});
    coarse.push_back({"solid", {solid_cells(session, copies)}});
    flow_.add(session.steps(), session.time(), grid, coarse);
    ink_.add(session.steps(), session.time(), ink_grid(session.scene()), fine);
}

} // namespace whorl::app
