#pragma once

#include "base/function_ref.h"
#include "cpu/measure.h"

namespace whorl::cpu {

/// Each takes a pass over a state's fields, wherever they are.
struct Gauges {
    FunctionRef<FlowTotals()> flow;
    FunctionRef<InkTotals()> ink;
    FunctionRef<double()> heat; ///< The mean size of the temperature.
};

/// Looks whether the stage `done` has left the flow far past anything that was put into it, and if
/// so calls `recover`, which takes a `guarded` state back to the start of its step. If `guarded`,
/// looking takes a pass over the fields. If not, it is at the pressure equation's right side, which
/// costs nothing and is in time for what grows slowly.
[[nodiscard]] Solver::Outcome outcome_of(State& state, Stage done, const Scene& scene, bool guarded,
                                         const Gauges& gauges, FunctionRef<void()> recover);

} // namespace whorl::cpu
