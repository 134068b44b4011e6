#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Vorticity confinement: u += amount × h × (N × ω), where N is the unit vector along ∇|ω| and
/// `amount` is the strength times dt. `spare` is overwritten.
void confine(Velocity& velocity, double amount, Field& spare, const Team& team);

} // namespace whorl::cpu
