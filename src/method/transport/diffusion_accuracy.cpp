#include "method/transport/diffusion_accuracy.h"

#include "method/poisson/poisson.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

/// A guard for fields that are not finite. A solve takes from 1 to about 10.
constexpr int max_diffusion_iterations = 40;

} // namespace

float diagonal_shift_for(double spread, const Grid& grid) {
    return static_cast<float>(std::max(Poisson::open_weight * grid.h * grid.h / spread, 1e-24));
}

bool diffuses_across_box(double shift, const Grid& grid) {
    return shift * std::pow(grid.longest_side() / grid.h, 2) < 16;
}

DiffusionConvergence::DiffusionConvergence(const InitialSums& initial, double shift)
    : initial_(initial), shift_(shift) {
    const double mass_term = shift * initial.deviation_squares;
    // A θ above 1% saves an iteration or two at most. The old field is then the better guess,
    // because it is exact wherever nothing diffuses.
    if (!initial.dirichlet_values_differ && -initial.deviation_dot_laplacian > 100 * mass_term)
        theta_ = mass_term / (mass_term - initial.deviation_dot_laplacian);
    // The right-hand side gets a norm near 1, so that no square of it underflows in float32.
    const double norm = theta_ * std::sqrt(initial.laplacian_squares) +
                        (1 - theta_) * shift * std::sqrt(initial.deviation_squares);
    scale_ = 1 / std::max(norm, 1e-30);
}

// An iteration reduces the error several times over, so its step bounds the remaining error. The
// solve continues while that step exceeds the tolerance times the smaller of two norms: the change
// so far, and the remaining deviation from equilibrium. Both follow from the sums without another
// pass. All norms here are squared, and exclude the mean if that is to be subtracted.
bool DiffusionConvergence::needs_iteration(const Sums& sums) {
    const auto [step_squares, squares, product, sum] = sums;
    const auto unscaled = [&](double of_squares, double of_values) {
        const double samples = initial_.neumann_samples;
        return (of_squares - (samples > 0 ? of_values * of_values / samples : 0)) / scale_ / scale_;
    };
    const double step = unscaled(step_squares, sum - std::exchange(last_sum_, sum));
    const double correction = unscaled(squares, sum);
    const auto with_deviation = [&](double factor) {
        return correction + factor * (2 * product / scale_ + factor * initial_.deviation_squares);
    };
    const double change = with_deviation(theta_ - 1);
    // A mode of eigenvalue λ retains shift / λ of its change. If the equilibrium is unknown, λ is
    // estimated by the Rayleigh quotient of the correction.
    const double remaining = initial_.dirichlet_values_differ
                                 ? change * std::pow(shift_ * squares / product, 2)
                                 : with_deviation(theta_);
    const double deviation = theta_ * theta_ * initial_.deviation_squares;
    const double round_off =
        1e-10 * std::min(correction, initial_.dirichlet_values_differ ? correction : deviation) +
        1e-15 * (initial_.equilibrium_squares + deviation);
    const double allowed = diffusion_tolerance * diffusion_tolerance * std::min(change, remaining);
    return ++iterations_ < max_diffusion_iterations && step > std::max(round_off, allowed);
}

} // namespace whorl
