#include "cpu/poisson/relax.h"

#include "cpu/parallel/wavefront.h"

namespace whorl::cpu {

void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork pose, RowWork collect, const Team& team, Traffic traffic) {
    const Grid& grid = system.x.grid();
    const Ghosts ghosts(relaxation.boundary, grid);
    const HalfSweeps halves(system, relaxation);
    const int last_half = 2 * sweeps;
    const Lookahead lookahead(system, relaxation.boundary, last_half, traffic);
    const auto work = [&](int level, const Rows& rows) {
        if (level == 0) {
            pose(rows), system.x.fill_ghosts(rows, ghosts);
        } else if (level <= last_half) {
            const float share = even_out && level == last_half ? 0.5F : 1;
            halves.make((level - 1) % 2, share, rows, lookahead.at(level, rows.ys));
        } else {
            halves.settle_ghosts(rows), collect(rows);
        }
    };
    run_levels(system.x, relaxation.boundary, last_half + 2, work, team);
}

} // namespace whorl::cpu
