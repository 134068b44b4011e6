#include "method/transport/diffusion_accuracy.h"

#include "method/poisson/poisson.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

/// Half of what is promised.
constexpr double diffusion_tolerance = 0.005;
/// A multigrid solve costs about as much as this many sweeps, or more.
constexpr double most_automatic_sweeps = 48;
/// Where the rate is small, up to this many sweeps take the error down to near rounding.
constexpr double most_thorough_sweeps = 20;
/// A guard for fields that are not finite. A solve takes from 1 to about 10.
constexpr int most_diffusion_iterations = 40;

/// How many sweeps leave at most the share `error` of both the change and the result of any mode.
/// A half-sweep multiplies the error by coupling / (1 + coupling). The roughest mode is divided by
/// 1 + 2 × coupling, so its result is smaller than its change by about as much.
double sweeps_to_reach(double error, double spread, const Grid& grid) {
    const double coupling = 2 * grid.axes() * spread / (grid.h * grid.h);
    return std::ceil((std::log((1 + 2 * coupling) / error) / std::log1p(1 / coupling) + 1) / 2);
}

} // namespace

bool needs_multigrid(double spread, const Grid& grid) {
    return spread > 0 && sweeps_to_reach(diffusion_tolerance, spread, grid) > most_automatic_sweeps;
}

int sweeps_to_make(int sweeps, double spread, const Grid& grid) {
    if (sweeps != automatic) return sweeps;
    const double thorough = std::min(sweeps_to_reach(1e-5, spread, grid), most_thorough_sweeps);
    return static_cast<int>(std::clamp(sweeps_to_reach(diffusion_tolerance, spread, grid), thorough,
                                       most_automatic_sweeps));
}

// Damped Jacobi is slowest on the smoothest mode, so the roughest needs no extra stages.
int staged_sweeps_to_make(int sweeps, double spread, const Grid& grid) {
    const int plain = sweeps_to_make(sweeps, spread, grid);
    if (sweeps != automatic || plain <= most_thorough_sweeps) return plain;
    const double coupling = 2.5 * grid.axes() * spread / (grid.h * grid.h);
    const double stages = -std::log(diffusion_tolerance) / std::log1p(1 / coupling);
    return static_cast<int>(
        std::clamp<double>(std::ceil(stages / 2.5), most_thorough_sweeps, plain));
}

float leak_for(double spread, const Grid& grid) {
    return static_cast<float>(std::max(Poisson::open_weight * grid.h * grid.h / spread, 1e-24));
}

bool crosses_the_box(double leak, const Grid& grid) {
    return leak * std::pow(grid.longest_side() / grid.h, 2) < 16;
}

DiffusionConvergence::DiffusionConvergence(const Opening& opening, double leak)
    : opening_(opening), leak_(leak) {
    const double inertia = leak * opening.deviation_squares;
    // A share above 1% saves an iteration or two at most. The old field is then the better guess,
    // because it is exact wherever nothing diffuses.
    if (!opening.driven && -opening.deviation_times_pull > 100 * inertia)
        kept_ = inertia / (inertia - opening.deviation_times_pull);
    // The right-hand side gets a norm near 1, so that no square of it underflows in float32.
    const double norm = kept_ * std::sqrt(opening.pull_squares) +
                        (1 - kept_) * leak * std::sqrt(opening.deviation_squares);
    scale_ = 1 / std::max(norm, 1e-30);
}

// An iteration shrinks the error several times over, so its step bounds the error that is left.
// The solve goes on while that step is over 1% of the smaller of two norms: the change that
// diffusion has made so far, and the deviation from equilibrium that it leaves. Both follow from
// the sums without another pass. All norms here are squared, and without the mean of floating
// regions.
bool DiffusionConvergence::goes_on(const Sums& sums) {
    const auto [step_squares, squares, product, sum] = sums;
    const auto unscaled = [&](double of_squares, double of_values) {
        const double samples = opening_.floating_samples;
        return (of_squares - (samples > 0 ? of_values * of_values / samples : 0)) / scale_ / scale_;
    };
    const double step = unscaled(step_squares, sum - std::exchange(last_sum_, sum));
    const double correction = unscaled(squares, sum);
    const auto with_deviation = [&](double share) {
        return correction + share * (2 * product / scale_ + share * opening_.deviation_squares);
    };
    const double change = with_deviation(kept_ - 1);
    // A mode of eigenvalue λ is left with leak / λ of its change. For a driven field, λ is the
    // Rayleigh quotient of the correction.
    const double left =
        opening_.driven ? change * std::pow(leak_ * squares / product, 2) : with_deviation(kept_);
    const double deviation = kept_ * kept_ * opening_.deviation_squares;
    const double rounding = 1e-10 * std::min(correction, opening_.driven ? correction : deviation) +
                            1e-15 * (opening_.equilibrium_squares + deviation);
    const double allowed = diffusion_tolerance * diffusion_tolerance * std::min(change, left);
    return ++iterations_ < most_diffusion_iterations && step > std::max(rounding, allowed);
}

} // namespace whorl
