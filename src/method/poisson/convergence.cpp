#include "method/poisson/convergence.h"

#include "scene/methods.h"

#include <algorithm>
#include <limits>

namespace whorl {
namespace {

constexpr double squared(double x) {
    return x * x;
}

constexpr double float_epsilon = 1e-7; // Roughly.
constexpr int max_failures = 5;
constexpr int max_stalls = 5;

} // namespace

void Convergence::note_assembly(const Norms& norms) {
    solve_.assembled = true;
    solve_.rhs = norms.rhs;
    solve_.rounding = squared(float_epsilon * Poisson::open_weight) * norms.speed_squares;
    solve_.residual = norms.residual;
    note_refinement();
}

bool Convergence::start(bool from_zero, bool always_iterates) {
    const bool to_tolerance = solves_to_tolerance(settings_.solver);
    const bool only_rounding = to_tolerance && !(solve_.rhs > solve_.rounding);
    if (from_zero || only_rounding) solve_.first_residual = solve_.residual = solve_.rhs;
    const bool good_enough = solve_.residual <= (always_iterates ? 0 : target());
    solve_.finished = to_tolerance ? only_rounding || good_enough || settings_.max_iterations == 0
                                   : settings_.sweeps == 0;
    return solve_.finished && (from_zero || only_rounding);
}

int Convergence::take_sweeps(int max_count) {
    const int count = std::min(max_count, settings_.sweeps - solve_.iterations);
    solve_.iterations += count;
    solve_.finished = solve_.iterations == settings_.sweeps;
    return count;
}

void Convergence::note_cycle(const Norms& norms) {
    const double floor = squared(float_epsilon) * norms.x_squares;
    solve_.needs_refinement = norms.residual < 100 * floor && target() < 4 * floor;
    if (!(norms.residual < 0.9 * solve_.residual)) ++solve_.failures;
    solve_.residual = norms.residual;
    count_iteration();
}

void Convergence::note_conjugate_gradient_step(double residual, bool with_multigrid,
                                               FunctionRef<double()> true_residual) {
    solve_.residual = residual;
    solve_.stalls = residual < solve_.best_residual ? 0 : solve_.stalls + 1;
    solve_.best_residual = std::min(solve_.best_residual, residual);
    const double floor = squared(100 * float_epsilon) * solve_.first_residual;
    solve_.needs_refinement =
        (with_multigrid && solve_.stalls >= max_stalls) || !(residual > std::max(target(), floor));
    if (solve_.needs_refinement || solve_.iterations + 1 >= settings_.max_iterations) {
        solve_.residual = true_residual();
        if (!(solve_.residual < 0.9 * solve_.first_residual)) ++solve_.failures;
    }
    count_iteration();
}

void Convergence::note_refinement() {
    solve_.best_residual = std::numeric_limits<double>::infinity();
    solve_.first_residual = solve_.residual;
}

bool Convergence::has_converged() const {
    return !solves_to_tolerance(settings_.solver) ||
           solve_.residual <= std::max(target(), solve_.rounding);
}

/// The Σ residual² to reach. Below a fifth of the velocity's rounding error, nothing is gained.
double Convergence::target() const {
    return std::max(squared(settings_.tolerance) * solve_.rhs, solve_.rounding / 25);
}

void Convergence::count_iteration() {
    solve_.finished = ++solve_.iterations >= settings_.max_iterations ||
                      solve_.residual <= target() || solve_.failures >= max_failures;
}

} // namespace whorl
