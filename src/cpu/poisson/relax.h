#pragma once

#include "base/function_ref.h"
#include "cpu/parallel/team.h"
#include "cpu/poisson/half_sweep.h"

namespace whorl::cpu {

/// Work on a block of rows. It may be called from any thread, and for blocks in any order.
using RowWork = FunctionRef<void(Rows)>;

/// Red-black Gauss-Seidel: calls `pose` for each row to fill in its x and b, makes `sweeps` sweeps,
/// and calls `collect` for each row once it and its neighbours are final, ghost cells and all.
/// A row is collected after its neighbours have been posed: `collect` may overwrite what `pose`
/// reads. A sweep leaves the whole residual on its first colour, 1.4 times as large in RMS as if it
/// were spread; `even_out` spreads it by halving the last half-sweep's update.
void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork pose, RowWork collect, const Team& team, Traffic traffic = {});

} // namespace whorl::cpu
