#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Relaxes ∇²p = ∇·u / dt from p = 0, then subtracts dt ∇p from the velocity.
/// Sets the state's pressure and its report.
void project(State& state, double dt, int sweeps, Scratch& scratch);

} // namespace whorl::cpu
