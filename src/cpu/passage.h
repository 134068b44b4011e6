#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// What passes each face of the grid, as a speed: the fluid through its open part, and a moving
/// body through the rest. It is the velocity itself, or else valid until the next call.
[[nodiscard]] const Velocity& passage_of(const State& state, Scratch& scratch);

/// The velocity whose divergence the projection removes: with solids, that is the passage.
[[nodiscard]] inline const Velocity& projected_part(const State& state, Scratch& scratch) {
    return scratch.solids ? passage_of(state, scratch) : state.velocity;
}

} // namespace whorl::cpu
