#include "method/transport/diffusion_plan.h"

#include "method/transport/diffusion_accuracy.h"
#include "whorl/scene.h"

#include <algorithm>
#include <cmath>

namespace whorl {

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
