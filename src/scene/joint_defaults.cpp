#include "scene/joint_defaults.h"

#include "geometry/signed_distance.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace whorl {

Joint with_defaults(Joint joint, std::span<const Obstacle> obstacles, Vec2 periods) {
    const auto first = static_cast<std::size_t>(joint.bodies.front());
    const auto last = static_cast<std::size_t>(joint.bodies.back());
    const Pose first_start = pose_of(obstacles[first]);
    const Pose last_start = pose_of(obstacles[last]);
    const bool is_hinge = joint.kind == JointKind::hinge;
    Vec2 at = joint.at.value_or(is_hinge ? (first_start.at + last_start.at) / 2.0 : last_start.at);
    Vec2 from = is_hinge ? at : joint.from.value_or(first_start.at);
    // Hinged bodies may start on opposite sides of a periodic edge.
    for (int axis = 0; axis < 2 && is_hinge && first != last && joint.at; ++axis) {
        if (periods[axis] == 0) continue;
        from[axis] =
            first_start.at[axis] + std::remainder(from[axis] - first_start.at[axis], periods[axis]);
        at[axis] =
            last_start.at[axis] + std::remainder(at[axis] - last_start.at[axis], periods[axis]);
    }
    joint.length = joint.length.value_or(glm::distance(from, at));
    joint.from = from;
    joint.at = at;
    return joint;
}

} // namespace whorl
