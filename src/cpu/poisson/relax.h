#pragma once

#include "base/function_ref.h"
#include "cpu/parallel/team.h"
#include "cpu/poisson/half_sweep.h"

namespace whorl::cpu {

/// Work on a block of rows. It may be called from any thread, and for blocks in any order.
using RowWork = FunctionRef<void(Rows)>;

/// Red-black Gauss-Seidel as one wavefront. It calls `assemble` for each row to fill in its x and
/// b, makes `sweeps` sweeps, and calls `collect` once a row, its neighbours and their ghost cells
/// are final. So `collect` may overwrite what `assemble` reads.
///
/// A sweep leaves the whole residual on its first colour, with an RMS 1.4 times as large as if it
/// were spread over both. `even_out` spreads it, by halving the update of the last half-sweep.
void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork assemble, RowWork collect, const Team& team, PrefetchedFields prefetched = {});

} // namespace whorl::cpu
