#pragma once

#include "base/grid.h"

#include <array>

// How much work solves implicit diffusion to 1%, on either engine. The 1% is of the change that a
// step makes, and also of what it leaves, whichever is smaller. `spread` is diffusivity × dt.
namespace whorl {

/// Whether plain Gauss-Seidel sweeps would cost more than multigrid.
[[nodiscard]] bool needs_multigrid(double spread, const Grid& grid);

/// The given count of `sweeps` or, if that is `automatic`, as many as are needed.
[[nodiscard]] int sweeps_to_make(int sweeps, double spread, const Grid& grid);
/// The same for `RungeKuttaCoefficients::implicit`.
[[nodiscard]] int staged_sweeps_to_make(int sweeps, double spread, const Grid& grid);

/// The `leak` of the Poisson operator that stands for (1 − spread × ∇²).
[[nodiscard]] float leak_for(double spread, const Grid& grid);

/// Whether the field diffuses across much of the box in one step. The cycles then hardly change
/// the mean of the correction, so it must be subtracted. At lower rates that would spread a small
/// error over the whole box.
[[nodiscard]] bool crosses_the_box(double leak, const Grid& grid);

/// Chooses the first guess of a multigrid solve, and says when to stop.
///
/// The old field is its equilibrium value plus a deviation d. The guess is the equilibrium plus
/// θ d, where θ minimises the error in the energy norm. Its error is then about as large as the
/// smaller of the change and the result, so the count of iterations does not grow with the rate.
/// The unknown is the correction to that guess, times `scale`.
class DiffusionConvergence {
public:
    /// Sums over the old field. `pull` is a quarter of Σ (neighbour − own).
    struct Opening {
        double deviation_squares = 0;
        double deviation_times_pull = 0;
        double pull_squares = 0;
        double equilibrium_squares = 0;
        /// The edges or the bodies hold the field at several values, so the equilibrium is unknown.
        bool driven = false;
        /// The count of samples if the mean of the correction is subtracted afterwards, so that it
        /// need not converge, and else 0.
        double floating_samples = 0;
    };
    /// With c the correction: Σ (c − the last c)², Σ c², Σ c × w, and Σ c. Here w is the
    /// right-hand side if the field is driven, and else the deviation.
    using Sums = std::array<double, 4>;

    DiffusionConvergence(const Opening& opening, double leak);

    /// θ. If it is 1, the guess is the old field.
    [[nodiscard]] double kept_share() const { return kept_; }
    [[nodiscard]] double scale() const { return scale_; }
    /// The right-hand side is the pull and the deviation, times these two.
    [[nodiscard]] float pull_weight() const { return static_cast<float>(scale_ * kept_); }
    [[nodiscard]] float deviation_weight() const {
        return static_cast<float>(scale_ * (1 - kept_) * leak_);
    }

    /// Takes the sums after an iteration, and returns whether to make another.
    [[nodiscard]] bool goes_on(const Sums& sums);
    [[nodiscard]] int iterations() const { return iterations_; }

private:
    Opening opening_;
    double leak_;
    double kept_ = 1;
    double scale_ = 1;
    double last_sum_ = 0;
    int iterations_ = 0;
};

} // namespace whorl
