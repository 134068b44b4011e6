#include "cpu/pressure/multigrid.h"

#include "cpu/pressure/transfer.h"
#include "cpu/wavefront.h"

#include <algorithm>
#include <utility>

namespace whorl::cpu {
namespace {

// Over-relaxed red-black sweeps smooth better than plain ones. With these, a cycle gains a factor
// of 10 to 20.
constexpr float over_relaxation = 1.25F;
constexpr int sweeps = 3;
// A narrow last cell, above all at a seam, leaves rougher errors.
constexpr int uneven_sweeps = 5;

/// With a leak this large, sweeps alone solve a level.
bool is_dominated_by_leak(const CoarseLevel& level) {
    return level.equation.poisson.leak() >= 2;
}

bool is_coarsest(const Grid& grid) {
    return std::max({grid.columns, grid.rows, grid.layers}) <= 2;
}

/// Across the seam of an odd count of cells, two of one colour meet. If solids leave them little
/// else to hold on to, an over-relaxed sweep makes them swing ever further.
float relaxation_for(const Poisson& poisson, bool solids) {
    const glm::ivec3 count = poisson.grid().counts();
    bool odd_seam = false;
    for (int axis = 0; axis < 3; ++axis)
        odd_seam |= poisson.boundary()[axis].wraps && count[axis] % 2 == 1 && count[axis] > 1;
    return solids && odd_seam ? 0.9F : over_relaxation;
}

} // namespace

Multigrid::Smoothing Multigrid::smoothing(const Poisson& poisson, const CoarseLevel* coarse) const {
    const bool uneven = !poisson.is_open() && !(coarse && coarse->beside_solids);
    return {uneven ? uneven_sweeps : sweeps,
            relaxation_for(poisson, levels_.front().beside_solids)};
}

/// Starts from the correction of `coarse`, if there is one, and sweeps. If `finest`, it goes on to
/// restrict the new residual.
void Multigrid::smooth(Equation& equation, CoarseLevel* coarse, bool add, bool finest,
                       const Team& team) const {
    const Boundary& boundary = equation.poisson.boundary();
    const HalfSweeps halves(equation, {Poisson::open_weight, boundary, &equation.poisson});
    const Smoothing how = smoothing(equation.poisson, coarse);
    const int last_half = 2 * how.sweeps;
    const Lookahead lookahead(equation, boundary, last_half, {});
    const auto work = [&](int level, const Rows& rows) {
        if (level == 0) {
            if (coarse) prolong(*coarse, equation, add, rows);
        } else if (level <= last_half) {
            halves.make((level - 1) % 2, how.share, rows, lookahead.at(level, rows.ys));
        } else if (level == last_half + 1) {
            halves.settle_ghosts(rows);
        } else {
            // It reaches two rows back, for which the level before it has made room.
            restrict_residual(equation, *coarse, rows);
        }
    };
    run_levels(equation.x, boundary, last_half + (finest ? 3 : 2), work, team);
}

Multigrid::Multigrid(const Poisson& finest) {
    levels_.emplace_back(finest, Vec3(1));
    while (!is_coarsest(levels_.back().equation.poisson.grid())) {
        CoarseLevel next(levels_.back().equation.poisson, levels_.back().last);
        levels_.push_back(std::move(next));
    }
    depth_ = levels_.size();
}

std::size_t Multigrid::bytes(const Grid& finest, bool open, bool leaks) {
    std::size_t total = 0;
    for (Grid grid = finest; !is_coarsest(grid);) {
        open = open && CoarseLevel::stays_open(grid);
        grid = CoarseLevel::grid_for(grid);
        total += Equation::bytes(grid, open, leaks) + CheckerField::bytes({grid.columns, 2});
    }
    return total;
}

std::size_t Multigrid::depth() const {
    const auto found = std::ranges::find_if(levels_, is_dominated_by_leak);
    return std::min(depth_, static_cast<std::size_t>(found - levels_.begin()) + 1);
}

bool Multigrid::ends_in_network() const {
    return depth_ < levels_.size() && (depth_ == 0 || !is_dominated_by_leak(levels_[depth_ - 1]));
}

void Multigrid::begin(Equation& equation, bool from_zero, RowWork pose, const Team& team) {
    from_zero_ = from_zero;
    const auto work = [&](int level, const Rows& rows) {
        if (level == 0) {
            pose(rows);
        } else if (from_zero) {
            restrict_right_side(equation, levels_.front(), rows);
        } else if (level == 2) {
            restrict_residual(equation, levels_.front(), rows);
        }
    };
    run_levels(equation.x, equation.poisson.boundary(), from_zero ? 2 : 3, work, team);
}

void Multigrid::cycle(Equation& equation, const Team& team) {
    solve_coarse_levels(team);
    smooth(equation, &levels_.front(), !from_zero_, true, team);
    from_zero_ = false;
}

void Multigrid::reweigh(const Poisson& finest, Patch patch) {
    const Poisson* fine = &finest;
    depth_ = levels_.size();
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        patch = patch.halved();
        if (k < depth_ && coarsening_leaks(*fine, patch)) network_.build(*fine), depth_ = k;
        levels_[k].reweigh(*fine, k > 0 ? levels_[k - 1].last : Vec3(1), patch);
        fine = &levels_[k].equation.poisson;
    }
}

void Multigrid::follow_leak(const Poisson& finest) {
    const Poisson* fine = &finest;
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        if (k == depth_) network_.build(*fine);
        levels_[k].equation.poisson.set_leak(CoarseLevel::leak_under(*fine));
        fine = &levels_[k].equation.poisson;
    }
}

void Multigrid::precondition(Equation& equation, const Team& team) {
    if (depth_ == 0) {
        team.run(1, [&](int) { network_.correct(equation); });
    } else {
        begin(
            equation, true, [](Rows) {}, team);
        solve_coarse_levels(team);
    }
    smooth(equation, depth_ > 0 ? &levels_.front() : nullptr, false, false, team);
}

void Multigrid::solve_coarse_levels(const Team& team) {
    const std::size_t used = depth();
    for (std::size_t k = 1; k < used; ++k) {
        const Equation& finer = levels_[k - 1].equation;
        team.for_strips(finer.x.grid(), [&](Strip strip) {
            restrict_right_side(finer, levels_[k], rows_in(finer.x.grid(), strip.begin, strip.end));
        });
    }
    Equation& last = levels_[used - 1].equation;
    if (ends_in_network())
        team.run(1, [&](int) { network_.correct(last); });
    else
        last.x.clear();
    smooth(last, nullptr, false, false, team);
    for (std::size_t k = used - 1; k > 0; --k)
        smooth(levels_[k - 1].equation, &levels_[k], false, false, team);
}

} // namespace whorl::cpu
