#pragma once

#include "method/bodies/rigid/constraint_system.h"

#include <span>
#include <vector>

namespace whorl {

/// Solves an island with inequalities and Coulomb friction, by Mehrotra's primal-dual interior
/// point method. It needs no first guess, and is hardly slowed by large ratios of the masses.
class InteriorPointSolver {
public:
    /// Leaves the solution in the system's `results`, and each bounded row's λ in its `impulse`.
    /// Its `weight` is the penalty if it holds, and zero if it is open. If it slides, it is that of
    /// the damper with the same impulse, which unlike a constant force cannot reverse the sliding.
    ///
    /// Constraints may contradict each other, as when a prescribed body crushes a free one against
    /// a wall. Then those that demand motion are softened, so that nothing is shot out.
    void solve(ConstraintSystem& system, const ConstraintSystem::Island& island);

private:
    /// Two positive numbers whose product is zero at the solution. An inequality has one pair, with
    /// slack = excess + λ / penalty. Friction has one for each direction. Their λ add up to
    /// Coulomb's bound, and their slacks are the sliding speed ± that expression.
    struct Pair {
        double lambda = 0;
        double slack = 0;
        double mass = 0; ///< The product is measured relative to this.
        double lambda_step = 0;
        double slack_step = 0;
        // Newton's equation for the new values is λ = offset − ratio × slack.
        double ratio = 0;
        double offset = 0;
    };

    void iterate(ConstraintSystem& system, const ConstraintSystem::Island& island);
    [[nodiscard]] double start(std::span<const ConstraintRow> rows,
                               std::span<const Generalised> results);
    void set_weights(std::span<ConstraintRow> rows, double max_rise);
    void set_impulses(std::span<ConstraintRow> rows, double barrier);
    [[nodiscard]] double find_step(std::span<const ConstraintRow> rows,
                                   std::span<const Generalised> results);
    [[nodiscard]] double mean_product(double step) const;
    void finish(std::span<ConstraintRow> rows, std::span<const Generalised> results,
                double tolerance);
    /// Calls `visit(row, pairs)` for each bounded row, with a pointer to its first pair.
    template <class Row, class Visit>
    void for_pairs(std::span<Row> rows, const Visit& visit);

    std::vector<Pair> pairs_;
};

} // namespace whorl
