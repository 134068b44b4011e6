#pragma once

#include "cpu/parallel/prefetch.h"
#include "cpu/parallel/team.h"
#include "method/poisson/poisson.h"

#include <array>

namespace whorl::cpu {

/// The system that red-black Gauss-Seidel relaxes: x = b + neighbour_weight × Σ neighbours. Past an
/// edge of the box, the neighbour is a ghost cell that was filled after the last half-sweep.
struct Relaxation {
    float neighbour_weight = 0;
    Boundary boundary{};
    /// If set, the system is this operator's instead, and each update divides by the true diagonal.
    const Poisson* poisson = nullptr;
};

/// The smoother: half-sweeps of red-black Gauss-Seidel, each of which updates one colour. A
/// wavefront makes many short ones, so the kernels and the ghost rules are chosen once, here.
struct HalfSweeps {
    HalfSweeps(LinearSystem& of, const Relaxation& by);

    /// Updates the cells of `rows` where (x + y + z) % 2 is `color`, with the relaxation factor
    /// `omega`, and fills the ghost cells that the next half-sweep reads.
    void run(int color, float omega, const Rows& rows, PrefetchRange upcoming = {}) const {
        const Kernel kernel = kernels[omega != 1 ? 2 : upcoming.rows > 0 ? 1 : 0];
        for (int z = rows.zs.begin; z < rows.zs.end; ++z)
            kernel(*this, color, omega, rows.ys.begin, rows.ys.end, z, upcoming);
    }
    /// After the last half-sweep, fills the rest of the ghost cells of `rows`.
    void finish_ghosts(Rows rows) const { system.x.fill_ghosts(rows, ghosts); }

    /// For the rows [begin, end) of the layer `z`.
    using Kernel = void (*)(const HalfSweeps&, int color, float omega, int begin, int end, int z,
                            PrefetchRange);

    LinearSystem& system;
    Relaxation relaxation;
    Ghosts ghosts; ///< The wavefront fills the ghost slabs of a periodic axis.
    /// For ω = 1, for ω = 1 with prefetching, and for any other ω.
    std::array<Kernel, 3> kernels;
};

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
