#include "scene/edges.h"

#include "scene/dimensions.h"

#include <glm/geometric.hpp>

namespace whorl {
namespace {

/// The direction in which buoyancy drives warm fluid, or else heavy ink.
Vec3 plume_direction(const Scene& scene) {
    return gravity_of(scene) *
           (scene.heat.expansion != 0 ? -scene.heat.expansion : scene.ink.weight);
}

/// The far-field side that the stream, or else an inflow, or else buoyancy points to most.
std::optional<int> far_field_exit(const Scene& scene) {
    const auto sides = all_edges(scene);
    const auto furthest_along = [&](Vec3 direction, double least) {
        std::optional<int> found;
        for (int side = 0; side < std::ssize(sides); ++side)
            if (const double along = direction[side / 2] * (side % 2 * 2 - 1);
                sides[side]->kind == EdgeKind::far_field && along > least)
                found = side, least = along;
        return found;
    };
    // An inflow must have a way out, even if no far-field side lies ahead of it.
    if (has_edge(scene, EdgeKind::inflow) && !has_edge(scene, EdgeKind::outflow)) {
        const int inlet = static_cast<int>(std::ranges::find(sides, EdgeKind::inflow, &Edge::kind) -
                                           sides.begin());
        Vec3 inward(0);
        inward[inlet / 2] = inlet % 2 == 0 ? 1 : -1;
        return furthest_along(
            stream_of(scene) != Vec3(0) ? glm::normalize(stream_of(scene)) : inward, -2);
    }
    if (stream_of(scene) != Vec3(0)) return furthest_along(stream_of(scene), 0);
    return furthest_along(plume_direction(scene), 0);
}

} // namespace

EdgeKind condition_kind(const Scene& scene, int side) {
    const EdgeKind kind = all_edges(scene).at(side)->kind;
    if (kind != EdgeKind::far_field) return kind;
    return far_field_exit(scene) == side ? EdgeKind::outflow : EdgeKind::inflow;
}

} // namespace whorl
