#pragma once

#include "core/function_ref.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Red-black Gauss-Seidel on x = b + near × (the sum of x's four neighbours).
/// A neighbour past a wall is the cell's own last value, reflected.
struct Relaxation {
    float near = 0;
    Reflection reflection{};
    int sweeps = 0;
    /// A sweep leaves the whole residual on its first colour, 1.4 times as large in RMS as if it
    /// were spread. Halving the last half-sweep's update spreads it.
    bool even_out = false;
};

/// Work on one row. It may be called from any thread, and for rows in any order.
using RowWork = FunctionRef<void(int)>;

/// Calls `pose` for each row to fill in its x and b, sweeps, and calls `collect` for each row once
/// it and its neighbours are final, ghost cells and all. All three travel through the grid
/// together, so a row is fetched from memory once. A row is collected after its neighbours have
/// been posed: `collect` may overwrite what `pose` reads.
void relax(LinearSystem& system, const Relaxation& relaxation, RowWork pose, RowWork collect,
           const Team& team);

} // namespace whorl::cpu
