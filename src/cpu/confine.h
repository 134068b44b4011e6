#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Vorticity confinement: u += amount × h × (N × ω), where N is the unit vector along ∇|ω| and
/// `amount` is the strength times dt.
void confine(Velocity& velocity, double amount, Scratch& scratch);

} // namespace whorl::cpu
