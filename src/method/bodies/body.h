#pragma once

#include "geometry/signed_distance.h"
#include "method/bodies/shedding.h"

#include <glm/vec3.hpp>

namespace whorl {

/// A generalised velocity (u, v, spin) of a body in the plane, or a generalised force or impulse
/// (x, y, torque). Both refer to the body's centre, `Pose::at`, and angles are in radians.
using Generalised = glm::dvec3;

/// The pose and the rigid-body velocity of an obstacle.
struct Motion {
    Pose pose;
    Vec3 velocity{0};
    double spin = 0; ///< The angular velocity about z, in radians a second.

    [[nodiscard]] Generalised generalised_velocity() const { return {Vec2(velocity), spin}; }
    bool operator==(const Motion&) const = default;
};

/// The pull of a `Grab`.
struct Grip {
    bool holds = false;
    Vec2 point{0, 0}; ///< In the body's frame.
    Vec2 to{0, 0};
};

/// The state of an obstacle, which is kept from step to step.
struct Body {
    Motion motion;
    Pose offset;               ///< While it is dragged, its pose less the pose in the scene.
    double offset_seconds = 0; ///< The time that is left for it to catch up.
    Vec3 impulse{0};           ///< The momentum that the fluid has given it so far in this step.
    Vec3 sampled{0};           ///< The part of `impulse` that `shedding` has seen, or is to skip.
    Vec3 force{0};             ///< The fluid's mean force on it over the last step.
    Shedding shedding;
    Grip grip;
    /// For a free body, the fluid's last force without the reaction to the body's acceleration. It
    /// is an estimate, which only decides the contacts that hold.
    Generalised load{0};
};

} // namespace whorl
