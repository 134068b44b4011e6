#pragma once

#include "cpu/parallel/prefetch.h"
#include "grid/red_black_field.h"
#include "method/poisson/poisson.h"

#include <array>

namespace whorl::cpu {

/// The system x = b + near × (the sum of x's four or six neighbours). A neighbour past a wall is
/// the cell's own last value, mirrored.
struct Relaxation {
    float near = 0;
    Boundary boundary{};
    /// If set, the system is this operator's: each cell is solved for with its true diagonal.
    const Poisson* poisson = nullptr;
};

/// The half-sweeps of one system. A wavefront makes many short ones, so what they share is found
/// once.
struct HalfSweeps {
    HalfSweeps(LinearSystem& of, const Relaxation& by);

    /// Moves the cells of `rows` where (x + y + z) % 2 is `color` the share `share` of the way to
    /// their solution, and renews the ghost cells that the next half-sweep reads.
    void make(int color, float share, const Rows& rows, PrefetchRange errand = {}) const {
        const Kernel kernel = kernels[share != 1 ? 2 : errand.rows > 0 ? 1 : 0];
        for (int z = rows.zs.begin; z < rows.zs.end; ++z)
            kernel(*this, color, share, rows.ys.begin, rows.ys.end, z, errand);
    }
    /// After the last one: renews the rest of the ghost cells of `rows`.
    void settle_ghosts(Rows rows) const { system.x.fill_ghosts(rows, ghosts); }

    /// For the rows [begin, end) of the layer `z`.
    using Kernel = void (*)(const HalfSweeps&, int color, float share, int begin, int end, int z,
                            PrefetchRange);

    LinearSystem& system;
    Relaxation relaxation;
    Ghosts ghosts; ///< Tiers that wrap are left to the wavefront.
    /// For a share of 1, the same with an errand, and for any other share.
    std::array<Kernel, 3> kernels;
};

} // namespace whorl::cpu
