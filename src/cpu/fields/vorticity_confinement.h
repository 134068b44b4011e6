#pragma once

#include "cpu/parallel/workers.h"

namespace whorl::cpu {

/// Vorticity confinement (Fedkiw, Stam and Jensen 2001): u += amount × h × (N × ω). Here ω is the
/// vorticity, N the unit vector along ∇|ω|, and `amount` the strength times dt. It is computed at
/// the centres of the cells. In 3D, `work` and `magnitude` are working space on the same grid.
void add_confinement(Velocity& velocity, double amount, Velocity& work, Field& magnitude,
                     Workers& workers);

} // namespace whorl::cpu
