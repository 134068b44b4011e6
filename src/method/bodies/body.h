#pragma once

#include "geometry/signed_distance.h"
#include "method/bodies/shedding.h"

namespace whorl {

/// Where an obstacle is during a step, and how it moves.
struct Motion {
    Pose pose;
    Vec3 velocity{0};
    double spin = 0; ///< Radians a second, about z.

    bool operator==(const Motion&) const = default;
};

/// What the solver keeps of an obstacle from step to step.
struct Body {
    Motion motion;
    Pose lag;               ///< How far it is behind its place in the scene, while it is dragged.
    double lag_seconds = 0; ///< In which it will catch up.
    Vec3 impulse{0};        ///< From the fluid, so far in this step.
    Vec3 sampled{0};        ///< The part of it that `shedding` has seen, or is not to see.
    Vec3 force{0};
    Shedding shedding;
};

} // namespace whorl
