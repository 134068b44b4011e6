#include "cpu/poisson/wavefront_multigrid.h"

#include "cpu/parallel/wavefront.h"
#include "cpu/poisson/transfer.h"

#include <utility>

namespace whorl::cpu {
namespace {

/// The operations that `Multigrid::v_cycle` calls.
struct CycleKernels {
    Multigrid& multigrid;
    Equation& finest;
    const Team& team;
    bool from_zero;
    bool iterates; ///< It is one of a series of cycles, and not a preconditioner.

    [[nodiscard]] Equation& equation(std::size_t level) const {
        return level == 0 ? finest : multigrid.levels()[level - 1].equation;
    }
    void restrict_residual(std::size_t level) const {
        if (level == 0 && iterates) return; // The last wavefront on that level has done it.
        const Equation& fine = equation(level);
        team.for_strips(fine.x.grid(), [&](Strip strip) {
            restrict_rhs(fine, multigrid.levels()[level],
                         rows_in(fine.x.grid(), strip.begin, strip.end));
        });
    }
    void solve_by_aggregation(std::size_t level) const {
        team.run(1, [&](int) { multigrid.aggregation().correct(equation(level)); });
    }
    void clear(std::size_t level) const { equation(level).x.clear(); }
    void smooth(std::size_t level) const { sweep_level(level, nullptr); }
    void prolong_and_smooth(std::size_t level) const {
        sweep_level(level, &multigrid.levels()[level]);
    }

    void sweep_level(std::size_t level, CoarseLevel* coarse) const {
        Equation& fine = equation(level);
        const Boundary& boundary = fine.poisson.boundary();
        const HalfSweeps half_sweeps(fine, {Poisson::open_weight, boundary, &fine.poisson});
        const Multigrid::Smoothing smoothing = multigrid.smoothing(fine.poisson, coarse);
        const int last_half = 2 * smoothing.sweeps;
        const SweepPrefetcher prefetcher(fine, boundary, last_half, {});
        const auto work = [&](int stage, const Rows& rows) {
            if (stage == 0) {
                if (coarse) prolong(*coarse, fine, level == 0 && !from_zero, rows);
            } else if (stage <= last_half) {
                half_sweeps.run((stage - 1) % 2, smoothing.over_relaxation, rows,
                                prefetcher.at(stage, rows.ys));
            } else if (stage == last_half + 1) {
                half_sweeps.finish_ghosts(rows);
            } else {
                // Restriction reads two rows back. The stage before keeps it that far behind.
                cpu::restrict_residual(fine, *coarse, rows);
            }
        };
        run_as_wavefront(fine.x, boundary, last_half + (level == 0 && iterates ? 3 : 2), work,
                         team);
    }
};

} // namespace

void WavefrontMultigrid::begin(Equation& equation, bool from_zero, RowWork assemble,
                               const Team& team) {
    from_zero_ = from_zero;
    const auto work = [&](int stage, const Rows& rows) {
        if (stage == 0) {
            assemble(rows);
        } else if (from_zero) {
            restrict_rhs(equation, levels().front(), rows);
        } else if (stage == 2) {
            restrict_residual(equation, levels().front(), rows);
        }
    };
    run_as_wavefront(equation.x, equation.poisson.boundary(), from_zero ? 2 : 3, work, team);
}

void WavefrontMultigrid::cycle(Equation& equation, const Team& team) {
    CycleKernels kernels{*this, equation, team, std::exchange(from_zero_, false), true};
    v_cycle(kernels);
}

void WavefrontMultigrid::precondition(Equation& equation, const Team& team) {
    CycleKernels kernels{*this, equation, team, true, false};
    v_cycle(kernels);
}

} // namespace whorl::cpu
