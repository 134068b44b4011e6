#pragma once

#include "geometry/signed_distance.h"

#include <span>

/// What the renderer and the tools need to know of free bodies and joints.
namespace whorl::live {

/// A free body is light if it floats, and otherwise heavy.
enum class Weight { fixed, light, heavy };

[[nodiscard]] inline Weight weight_of(const Obstacle& obstacle) {
    if (!obstacle.density) return Weight::fixed;
    return *obstacle.density < 1 ? Weight::light : Weight::heavy;
}

/// Returns where a point that is fixed to a body goes when the body moves between two poses.
[[nodiscard]] inline Vec2 carried(Vec2 point, const Pose& from, const Pose& to) {
    return to.to_world(from.to_local(point));
}

/// Returns a joint with `from`, `at` and `length` all set, as they are when the obstacles have the
/// poses that `pose` gives. A hinge's `from` is its axis on the first body. `periods` is the box's
/// size along its periodic axes, and zero along the others.
[[nodiscard]] Joint posed_joint(Joint joint, std::span<const Obstacle> obstacles, Vec2 periods,
                                FunctionRef<Pose(std::size_t)> pose);

} // namespace whorl::live
