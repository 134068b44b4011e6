#pragma once

#include "cpu/relax.h"

namespace whorl::cpu {

/// Updates the cells of the rows [begin, end) where (x + y) % 2 is `color`, by half if `halve`.
/// It also renews the ghost cells that the next two half-sweeps read.
void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, bool halve,
                int begin, int end);

} // namespace whorl::cpu
