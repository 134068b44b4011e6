#pragma once

#include "cpu/scratch.h"

namespace whorl::cpu {

/// What passes each face of the grid, as a speed: the fluid through its open part, and a moving
/// body through the rest. It is `velocity` itself, or else valid until the next call.
[[nodiscard]] const Velocity& passage_of(const Velocity& velocity, Scratch& scratch);

/// The velocity whose divergence the projection removes: with solids, that is the passage.
[[nodiscard]] inline const Velocity& projected_part(const Velocity& velocity, Scratch& scratch) {
    return scratch.solids ? passage_of(velocity, scratch) : velocity;
}

} // namespace whorl::cpu
