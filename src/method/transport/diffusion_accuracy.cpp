#include "method/transport/diffusion_accuracy.h"

#include "method/poisson/poisson.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

/// Half of the promised 1%.
constexpr double diffusion_tolerance = 0.005;
/// A multigrid solve costs about as much as this many sweeps, or more.
constexpr double max_automatic_sweeps = 48;
/// At small diffusion numbers, up to this many sweeps take the error down to near rounding.
constexpr double max_thorough_sweeps = 20;
/// A guard for fields that are not finite. A solve takes from 1 to about 10.
constexpr int max_diffusion_iterations = 40;

/// The number of sweeps after which any mode's relative error is at most `error`, both of its
/// change and of its result. A half-sweep multiplies the error by coupling / (1 + coupling). The
/// roughest mode is divided by 1 + 2 × coupling, so its result is that much less than its change.
double sweeps_to_reach(double error, double spread, const Grid& grid) {
    const double coupling = 2 * grid.axes() * spread / (grid.h * grid.h);
    return std::ceil((std::log((1 + 2 * coupling) / error) / std::log1p(1 / coupling) + 1) / 2);
}

} // namespace

bool needs_multigrid(double spread, const Grid& grid) {
    return spread > 0 && sweeps_to_reach(diffusion_tolerance, spread, grid) > max_automatic_sweeps;
}

int sweep_count(int sweeps, double spread, const Grid& grid) {
    if (sweeps != automatic) return sweeps;
    const double thorough = std::min(sweeps_to_reach(1e-5, spread, grid), max_thorough_sweeps);
    return static_cast<int>(std::clamp(sweeps_to_reach(diffusion_tolerance, spread, grid), thorough,
                                       max_automatic_sweeps));
}

// Damped Jacobi is slowest on the smoothest mode, so the roughest needs no extra stages.
int staged_sweep_count(int sweeps, double spread, const Grid& grid) {
    const int plain = sweep_count(sweeps, spread, grid);
    if (sweeps != automatic || plain <= max_thorough_sweeps) return plain;
    const double coupling = 2.5 * grid.axes() * spread / (grid.h * grid.h);
    const double stages = -std::log(diffusion_tolerance) / std::log1p(1 / coupling);
    return static_cast<int>(
        std::clamp<double>(std::ceil(stages / 2.5), max_thorough_sweeps, plain));
}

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
    const double rounding =
        1e-10 * std::min(correction, initial_.dirichlet_values_differ ? correction : deviation) +
        1e-15 * (initial_.equilibrium_squares + deviation);
    const double allowed = diffusion_tolerance * diffusion_tolerance * std::min(change, remaining);
    return ++iterations_ < max_diffusion_iterations && step > std::max(rounding, allowed);
}

} // namespace whorl
