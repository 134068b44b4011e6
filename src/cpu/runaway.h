#pragma once

#include "core/function_ref.h"
#include "cpu/measure.h"

namespace whorl::cpu {

/// Each takes a pass over a state's fields, wherever they are.
struct Gauges {
    FunctionRef<FlowTotals()> flow;
    FunctionRef<InkTotals()> ink;
    FunctionRef<double()> heat; ///< The mean size of the temperature.
};

/// Whether the stage `done` has left the flow far past anything that was put into it. If `guarded`
/// it takes a pass over the fields. If not, the pressure equation's right side is looked at, which
/// costs nothing and is in time for what grows slowly.
[[nodiscard]] Solver::Outcome::Runaway find_runaway(const State& state, Stage done,
                                                    const Scene& scene, bool guarded,
                                                    const Gauges& gauges);

} // namespace whorl::cpu
