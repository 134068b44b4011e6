#include "cpu/relax.h"

#include "cpu/wavefront.h"

namespace whorl::cpu {

void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork pose, RowWork collect, const Team& team) {
    const Ghosts ghosts(relaxation.boundary, system.x.columns(), system.x.rows());
    const int last_half = 2 * sweeps;
    const auto work = [&](int level, int begin, int end) {
        if (level == 0) {
            for (int y = begin; y < end; ++y) pose(y), system.x.renew_ghosts(y, ghosts);
        } else if (level <= last_half) {
            const float share = even_out && level == last_half ? 0.5F : 1;
            half_sweep(system, relaxation, (level - 1) % 2, share, begin, end);
        } else {
            for (int y = begin; y < end; ++y) settle_ghosts(system.x, relaxation.boundary, y);
            for (int y = begin; y < end; ++y) collect(y);
        }
    };
    run_levels(system.x, relaxation.boundary, last_half + 2, work, team);
}

} // namespace whorl::cpu
