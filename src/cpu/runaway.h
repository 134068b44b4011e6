#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Whether the stage `done` has left the flow far past anything that was put into it. If `guarded`
/// it takes a pass over the fields. If not, the pressure equation's right side is looked at, which
/// costs nothing and is in time for what grows slowly.
[[nodiscard]] Solver::Outcome::Runaway
find_runaway(const State& state, Stage done, const Scene& scene, bool guarded, Scratch& scratch);

} // namespace whorl::cpu
