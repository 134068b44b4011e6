#pragma once

#include "geometry/signed_distance.h"
#include "method/bodies/shedding.h"

namespace whorl {

/// The pose and the rigid-body velocity of an obstacle during a step.
struct Motion {
    Pose pose;
    Vec3 velocity{0};
    double spin = 0; ///< The angular velocity about z, in radians a second.

    bool operator==(const Motion&) const = default;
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
};

} // namespace whorl
