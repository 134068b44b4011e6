#pragma once

#include "cpu/parallel/workers.h"

namespace whorl::cpu {

/// Vorticity confinement (Fedkiw, Stam and Jensen 2001): u += amount × h × (N × ω), where ω = ∇ ×
/// u, N is the unit vector along ∇|ω|, and `amount` is the strength times dt. The force is computed
/// at the centres of the cells. In 3D, `work` and `magnitude` are working space on the same grid.
void add_confinement(Velocity& velocity, double amount, Velocity& work, Field& magnitude,
                     Workers& workers);

} // namespace whorl::cpu
