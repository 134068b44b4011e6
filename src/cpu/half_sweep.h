#pragma once

#include "cpu/checker_field.h"
#include "cpu/pressure/poisson.h"

namespace whorl::cpu {

/// The system x = b + near × (the sum of x's four neighbours). A neighbour past a wall is the
/// cell's own last value, mirrored.
struct Relaxation {
    float near = 0;
    Boundary boundary{};
    /// If set, the system is this operator's: each cell is solved for with its true diagonal.
    const Poisson* poisson = nullptr;
};

/// Moves the cells of the rows [begin, end) where (x + y) % 2 is `color` the share `share` of the
/// way to their solution. It renews the ghost cells that the next half-sweep reads, but for rows
/// that wrap.
void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                int begin, int end);

/// After the last half-sweep: renews the rest of the ghost cells of row `y`, but for rows that
/// wrap.
inline void settle_ghosts(CheckerField& x, const Boundary& boundary, int y) {
    Ghosts ghosts(boundary, x.columns(), x.rows());
    if (boundary.y.wraps) ghosts.bottom.from = ghosts.top.from = -1;
    x.renew_ghosts(y, ghosts);
}

} // namespace whorl::cpu
