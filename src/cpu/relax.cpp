#include "cpu/relax.h"

#include "cpu/wavefront.h"

namespace whorl::cpu {

void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork pose, RowWork collect, const Team& team) {
    const Grid& grid = system.x.grid();
    const Ghosts ghosts(relaxation.boundary, grid);
    const int last_half = 2 * sweeps;
    const auto work = [&](int level, Rows rows) {
        if (level == 0) {
            for (const Row row : rows) pose(row), system.x.renew_ghosts(row, ghosts);
        } else if (level <= last_half) {
            const float share = even_out && level == last_half ? 0.5F : 1;
            half_sweep(system, relaxation, (level - 1) % 2, share, rows, {});
        } else {
            settle_ghosts(system.x, relaxation.boundary, rows);
            for (const Row row : rows) collect(row);
        }
    };
    run_levels(system.x, relaxation.boundary, last_half + 2, work, team);
}

} // namespace whorl::cpu
