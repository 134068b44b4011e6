#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

// Each carries, fades and diffuses its fields for `dt` with the present velocity.

/// It enters what is lost in the ledger.
void carry_ink(State& state, const Scene& scene, double dt, Scratch& scratch);
void carry_heat(State& state, const Scene& scene, double dt, Scratch& scratch);

} // namespace whorl::cpu
