#pragma once

#include "base/grid.h"

#include <array>

// The accuracy of implicit viscosity and diffusion, (1 − spread × ∇²) new = old, where
// `spread` is diffusivity × dt. The error is to be within 1% of the change that a step makes, or of
// the deviation from equilibrium that remains, whichever is smaller.
namespace whorl {

/// The target of the solvers, which is half of that 1%.
inline constexpr double diffusion_tolerance = 0.005;

/// The diagonal shift, h² / (4 spread), at which `Poisson` is a multiple of (1 − spread × ∇²).
[[nodiscard]] float diagonal_shift_for(double spread, const Grid& grid);

/// Whether the field diffuses across much of the box in one step. The Neumann problem is then
/// nearly singular, so the correction's mean must be subtracted. At lower rates that would spread a
/// small error over the whole box.
[[nodiscard]] bool diffuses_across_box(double shift, const Grid& grid);

/// Chooses the first guess of a multigrid solve, and says when to stop.
///
/// The old field is its equilibrium value plus a deviation d. The guess is the equilibrium plus
/// θ d, where θ minimises the error in the energy norm. Its error is then about as large as the
/// smaller of the change and the result, so the count of iterations does not grow with the rate.
/// The unknown is the correction to that guess, times `scale`.
class DiffusionConvergence {
public:
    /// Sums over the old field. Its Laplacian is scaled as in `Poisson`: Σ (neighbour − own) / 4.
    struct InitialSums {
        double deviation_squares = 0;
        double deviation_dot_laplacian = 0;
        double laplacian_squares = 0;
        double equilibrium_squares = 0;
        /// The boundaries impose several values, so the equilibrium is not a known constant.
        bool dirichlet_values_differ = false;
        /// The number of samples if the correction's mean is subtracted afterwards, so that the
        /// mean need not converge. Otherwise it is 0.
        double neumann_samples = 0;
    };
    /// With c the correction: Σ (c − the last c)², Σ c², Σ c × w, and Σ c. Here w is the right-hand
    /// side if the Dirichlet values differ, and otherwise the deviation.
    using Sums = std::array<double, 4>;

    DiffusionConvergence(const InitialSums& initial, double shift);

    /// θ. If it is 1, the guess is the old field.
    [[nodiscard]] double theta() const { return theta_; }
    [[nodiscard]] double scale() const { return scale_; }
    /// The right-hand side is the sum of the Laplacian and the deviation, with these weights.
    [[nodiscard]] float laplacian_weight() const { return static_cast<float>(scale_ * theta_); }
    [[nodiscard]] float deviation_weight() const {
        return static_cast<float>(scale_ * (1 - theta_) * shift_);
    }

    /// Takes the sums after an iteration, and returns whether to make another.
    [[nodiscard]] bool needs_iteration(const Sums& sums);
    [[nodiscard]] int iterations() const { return iterations_; }

private:
    InitialSums initial_;
    double shift_;
    double theta_ = 1;
    double scale_ = 1;
    double last_sum_ = 0;
    int iterations_ = 0;
};

} // namespace whorl
