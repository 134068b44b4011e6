#pragma once

#include "base/function_ref.h"
#include "method/poisson/aggregation_multigrid.h"
#include "method/poisson/coarse_level.h"

#include <span>
#include <vector>

namespace whorl {

/// Geometric multigrid on grids of any size: the coarse operators, and the V-cycle over them. The
/// cycle restricts the residual down to a grid of two cells a side and smooths only on the way back
/// up, so each grid is fetched from memory once a cycle. Where a coarser grid would join the fluid
/// on both sides of a thin wall, aggregation multigrid takes over.
class Multigrid {
public:
    explicit Multigrid(const Poisson& finest);

    /// Coarsens the weights again, after they have changed within `changed`. `solids` must hold all
    /// the solids. From then on the cycle may be used only as a preconditioner.
    ///
    /// `may_leak(corner, cells)` tells whether a leak within so many cells of a corner of the
    /// finest grid is to be left to conjugate gradients. Beside a small moving body they take only
    /// a few more iterations for it, which cost less than building the aggregates in every substep.
    void update_weights(const Poisson& finest, Patch solids, Patch changed,
                        FunctionRef<bool(glm::ivec3 corner, float cells)> may_leak);
    void update_weights(const Poisson& finest, Patch patch) {
        update_weights(finest, patch, patch, [](glm::ivec3, float) { return false; });
    }
    /// Passes a new diagonal shift of the finest operator down to the coarse ones.
    void update_diagonal_shift(const Poisson& finest);

    /// One V-cycle, on an engine's `grids`. Level 0 is the finest, and level k is `levels()[k−1]`.
    /// Each coarse level solves for a correction, from zero. Restriction sums the fine residuals
    /// instead of averaging them, because each level's equation is multiplied by its own h².
    template <class Grids>
    void v_cycle(Grids& grids) const {
        const std::size_t coarsest = depth();
        for (std::size_t level = 0; level < coarsest; ++level) grids.restrict_residual(level);
        ends_in_aggregation() ? grids.solve_by_aggregation(coarsest) : grids.clear(coarsest);
        grids.smooth(coarsest);
        for (std::size_t level = coarsest; level-- > 0;) grids.prolong_and_smooth(level);
    }

    /// Red-black sweeps with successive over-relaxation.
    struct Smoothing {
        int sweeps;
        float over_relaxation;
    };
    /// For the operator of one level. `coarse` is the level below it, or null for the coarsest.
    [[nodiscard]] Smoothing smoothing(const Poisson& poisson, const CoarseLevel* coarse) const;
    [[nodiscard]] std::span<CoarseLevel> levels() { return levels_; }
    [[nodiscard]] AggregationMultigrid& aggregation() { return aggregation_; }

private:
    /// How many of the coarse levels are in use.
    [[nodiscard]] std::size_t depth() const;
    [[nodiscard]] bool ends_in_aggregation() const;

    std::vector<CoarseLevel> levels_;
    std::size_t geometric_levels_ = 0; ///< The levels before the first that leaks through a wall.
    AggregationMultigrid aggregation_;
};

} // namespace whorl
