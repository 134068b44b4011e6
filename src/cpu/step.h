#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Starts the records of a step, and moves the bodies.
void begin_step(State& state, const Scene& scene, Solver::Interval interval, Scratch& scratch);

/// Does the state's next stage, and moves it on. Of the solve it makes up to `iterations`; with no
/// number, it does the rest of the projection.
void advance(State& state, const Scene& scene, Solver::Interval interval,
             std::optional<int> iterations, Scratch& scratch);

} // namespace whorl::cpu
