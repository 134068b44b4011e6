#pragma once

#include "cpu/scratch.h"

namespace whorl::cpu {

/// Vorticity confinement: u += amount × h × (N × ω), where N is the unit vector along ∇|ω| and
/// `amount` is the strength times dt. The force is found at the centres of the cells.
void confine(Velocity& velocity, double amount, Scratch& scratch);

} // namespace whorl::cpu
