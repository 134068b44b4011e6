#pragma once

#include "cpu/state.h"
#include "whorl/readouts.h"

namespace whorl::cpu {

/// The readouts that come from the fields. Totals are summed in double.
[[nodiscard]] Readouts measure(const State& state, Scratch& scratch);

/// ∇·u by central differences, in 1/s.
void find_divergence(const Velocity& velocity, Field& divergence, const Team& team);

} // namespace whorl::cpu
