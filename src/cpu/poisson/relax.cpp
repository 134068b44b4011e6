#include "cpu/poisson/relax.h"

#include "cpu/parallel/wavefront.h"

namespace whorl::cpu {

void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork assemble, RowWork collect, const Team& team, PrefetchedFields prefetched) {
    const Grid& grid = system.x.grid();
    const Ghosts ghosts(relaxation.boundary, grid);
    const HalfSweeps half_sweeps(system, relaxation);
    const int last_half = 2 * sweeps;
    const SweepPrefetcher prefetcher(system, relaxation.boundary, last_half, prefetched);
    const auto work = [&](int stage, const Rows& rows) {
        if (stage == 0) {
            assemble(rows), system.x.fill_ghosts(rows, ghosts);
        } else if (stage <= last_half) {
            const float omega = even_out && stage == last_half ? 0.5F : 1;
            half_sweeps.run((stage - 1) % 2, omega, rows, prefetcher.at(stage, rows.ys));
        } else {
            half_sweeps.finish_ghosts(rows), collect(rows);
        }
    };
    run_as_wavefront(system.x, relaxation.boundary, last_half + 2, work, team);
}

} // namespace whorl::cpu
