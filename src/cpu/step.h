#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Does the state's next stage, and moves it on. Of the solve it makes up to `iterations`; with no
/// number, it does the rest of the projection.
void advance(State& state, const Scene& scene, Solver::Interval interval,
             std::optional<int> iterations, Scratch& scratch);

} // namespace whorl::cpu
