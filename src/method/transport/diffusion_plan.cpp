#include "method/transport/diffusion_plan.h"

#include "method/transport/diffusion_accuracy.h"
#include "whorl/scene.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// A multigrid solve costs about as much as this many sweeps, or more.
constexpr double max_automatic_sweeps = 48;
/// At small diffusion numbers, up to this many sweeps take the error down to near rounding.
constexpr double max_thorough_sweeps = 20;

/// The number of sweeps after which any mode's relative error is at most `error`, both of its
/// change and of its result. A half-sweep multiplies the error by coupling / (1 + coupling). The
/// roughest mode is divided by 1 + 2 × coupling, so its result is that much less than its change.
double sweeps_to_reach(double error, double spread, const Grid& grid) {
    const double coupling = 2 * grid.axes() * spread / (grid.h * grid.h);
    return std::ceil((std::log((1 + 2 * coupling) / error) / std::log1p(1 / coupling) + 1) / 2);
}

/// The given count of `sweeps` or, if that is `automatic`, as many as are needed.
int sweep_count(int sweeps, double spread, const Grid& grid) {
    if (sweeps != automatic) return sweeps;
    const double thorough = std::min(sweeps_to_reach(1e-5, spread, grid), max_thorough_sweeps);
    return static_cast<int>(std::clamp(sweeps_to_reach(diffusion_tolerance, spread, grid), thorough,
                                       max_automatic_sweeps));
}

/// The same for damped Jacobi. It is slowest on the smoothest mode, so the roughest needs no more.
int staged_sweep_count(int sweeps, double spread, const Grid& grid) {
    const int plain = sweep_count(sweeps, spread, grid);
    if (sweeps != automatic || plain <= max_thorough_sweeps) return plain;
    const double coupling = 2.5 * grid.axes() * spread / (grid.h * grid.h);
    const double stages = -std::log(diffusion_tolerance) / std::log1p(1 / coupling);
    return static_cast<int>(
        std::clamp<double>(std::ceil(stages / 2.5), max_thorough_sweeps, plain));
}

} // namespace

bool needs_multigrid(double spread, const Grid& grid) {
    return spread > 0 && sweeps_to_reach(diffusion_tolerance, spread, grid) > max_automatic_sweeps;
}

DiffusionPlan::DiffusionPlan(DiffusionSolver allocated, DiffusionScheme scheme, int given_sweeps,
                             double total_spread, const Grid& grid)
    : solver(allocated), spread(total_spread), number(spread / (grid.h * grid.h)) {
    // A substep may be too short to be worth the multigrid that a whole step would need.
    if (solver == DiffusionSolver::multigrid && !needs_multigrid(spread, grid))
        solver = DiffusionSolver::stages;
    const int sides = 2 * grid.axes();
    if (solver == DiffusionSolver::gauss_seidel) {
        sweeps = sweep_count(given_sweeps, spread, grid);
        // Each weight is made from the other's rounded value, so that they add up to exactly 1.
        // Six times a multiple of 2^-24 is exact.
        const double exact = number / (1 + sides * number);
        const double rounded = sides == 4 ? exact : std::floor(exact * 0x1p24) * 0x1p-24;
        own_weight = 1 - static_cast<float>(sides) * static_cast<float>(rounded);
        neighbour_weight = (1 - own_weight) / static_cast<float>(sides);
    } else if (solver == DiffusionSolver::stages && scheme == DiffusionScheme::implicit_euler) {
        coefficients = RungeKuttaCoefficients::damped_jacobi(
            number, staged_sweep_count(given_sweeps, spread, grid), grid.axes());
    } else if (scheme == DiffusionScheme::runge_kutta) {
        number = saturated_spread(spread, grid) / (grid.h * grid.h);
        repeats = static_cast<int>(RungeKuttaCoefficients::chebyshev_steps(2 * sides * number));
        number /= repeats;
        coefficients = RungeKuttaCoefficients::chebyshev(2 * sides * number);
    }
}

double saturated_spread(double spread, const Grid& grid) {
    const double side = grid.longest_side();
    return std::min(spread, 2 * side * side);
}

} // namespace whorl
