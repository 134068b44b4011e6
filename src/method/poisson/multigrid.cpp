#include "method/poisson/multigrid.h"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace whorl {
namespace {

/// With a diagonal term this large, sweeps alone solve a level.
bool is_diagonally_dominant(const CoarseLevel& level) {
    return level.equation.poisson.diagonal_shift() >= 2;
}

bool is_coarsest(const Grid& grid) {
    return std::max({grid.columns, grid.rows, grid.layers}) <= 2;
}

bool has_odd_periodic_axis(const Poisson& poisson) {
    const glm::ivec3 count = poisson.grid().counts();
    for (int axis = 0; axis < 3; ++axis)
        if (poisson.boundary()[axis].periodic && count[axis] % 2 == 1 && count[axis] > 1)
            return true;
    return false;
}

} // namespace

Multigrid::Multigrid(const Poisson& finest) {
    levels_.emplace_back(finest, Vec3(1));
    while (!is_coarsest(levels_.back().equation.poisson.grid())) {
        CoarseLevel next(levels_.back().equation.poisson, levels_.back().last_cell_size);
        levels_.push_back(std::move(next));
    }
    geometric_levels_ = levels_.size();
}

// With three sweeps, over-relaxed by 1.25, a cycle reduces the residual 10 to 20 times. The narrow
// last cell of an odd grid leaves rougher errors, which take five. Across an odd periodic axis two
// cells of one colour meet, and if solids leave them few other neighbours, over-relaxation
// diverges.
Multigrid::Smoothing Multigrid::smoothing(const Poisson& poisson, const CoarseLevel* coarse) const {
    const bool uneven = !poisson.is_uniform() && !(coarse && coarse->beside_solids);
    const bool has_solids = levels_.front().beside_solids;
    return {uneven ? 5 : 3, has_solids && has_odd_periodic_axis(poisson) ? 0.9F : 1.25F};
}

void Multigrid::update_weights(const Poisson& finest, Patch solids, Patch changed,
                               FunctionRef<bool(glm::ivec3 corner, float cells)> may_leak) {
    const Poisson* fine = &finest;
    geometric_levels_ = levels_.size();
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        solids = solids.coarsened(), changed = changed.coarsened();
        const int cells = 1 << k; // From the centre of a block to its sides.
        const auto is_exempt = [&](glm::ivec3 block) {
            const glm::ivec3 centre = (2 * block + cell_diagonal(finest.grid())) * cells;
            return may_leak(glm::min(centre, finest.grid().counts()),
                            1.5F * static_cast<float>(cells));
        };
        if (k < geometric_levels_ && coarsening_leaks(*fine, solids, is_exempt))
            aggregation_.build(*fine), geometric_levels_ = k;
        levels_[k].update_weights(*fine, k > 0 ? levels_[k - 1].last_cell_size : Vec3(1), changed);
        fine = &levels_[k].equation.poisson;
    }
}

void Multigrid::update_diagonal_shift(const Poisson& finest) {
    const Poisson* fine = &finest;
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        if (k == geometric_levels_) aggregation_.build(*fine);
        levels_[k].equation.poisson.set_diagonal_shift(CoarseLevel::coarse_shift(*fine));
        fine = &levels_[k].equation.poisson;
    }
}

std::size_t Multigrid::depth() const {
    const auto found = std::ranges::find_if(levels_, is_diagonally_dominant);
    return std::min(geometric_levels_, static_cast<std::size_t>(found - levels_.begin()) + 1);
}

bool Multigrid::ends_in_aggregation() const {
    return geometric_levels_ < levels_.size() &&
           (geometric_levels_ == 0 || !is_diagonally_dominant(levels_[geometric_levels_ - 1]));
}

} // namespace whorl
