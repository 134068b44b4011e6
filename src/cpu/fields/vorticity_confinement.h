#pragma once

#include "cpu/parallel/workers.h"

namespace whorl::cpu {

/// Vorticity confinement: u += amount × h × (N × ω), where N is the unit vector along ∇|ω| and
/// `amount` is the strength times dt. The force is found at the centres of the cells. In 3D,
/// `work` and `magnitude` are working space on the same grid.
void confine(Velocity& velocity, double amount, Velocity& work, Field& magnitude, Workers& workers);

} // namespace whorl::cpu
