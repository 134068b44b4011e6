#pragma once

#include "cpu/checker_field.h"
#include "cpu/pressure/poisson.h"

namespace whorl::cpu {

/// The system x = b + near × (the sum of x's four or six neighbours). A neighbour past a wall is
/// the cell's own last value, mirrored.
struct Relaxation {
    float near = 0;
    Boundary boundary{};
    /// If set, the system is this operator's: each cell is solved for with its true diagonal.
    const Poisson* poisson = nullptr;
};

/// Rows of a checker field that a 2D half-sweep fetches from memory as it goes, for later use.
struct Errand {
    const float* start = nullptr;
    int rows = 0;
};

/// Moves the cells of `rows` where (x + y + z) % 2 is `color` the share `share` of
/// the way to their solution. It renews the ghost cells that the next half-sweep reads, but for
/// tiers that wrap.
void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                Rows rows, Errand errand);

/// After the last half-sweep: renews the rest of the ghost cells of `rows`, but for
/// tiers that wrap.
inline void settle_ghosts(CheckerField& x, const Boundary& boundary, Rows rows) {
    const Ghosts ghosts = Ghosts::but_last_seam(boundary, x.grid());
    x.renew_ghosts(rows, ghosts);
}

} // namespace whorl::cpu
