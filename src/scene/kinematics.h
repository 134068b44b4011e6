#pragma once

#include "geometry/signed_distance.h"

namespace whorl {

/// The keys "at", "angle", "velocity" and "spin" of an obstacle, at one time.
struct Kinematics {
    Pose pose; ///< From "at" and "angle" alone.
    Vec3 velocity{0};
    double spin = 0; ///< In radians a second, anticlockwise.
};

/// Evaluates the formulas of those keys at `time`.
[[nodiscard]] Kinematics kinematics_at(const Obstacle& obstacle, double time);

[[nodiscard]] inline bool has_motion_formula(const Obstacle& obstacle) {
    return !obstacle.formulas.empty();
}

} // namespace whorl
