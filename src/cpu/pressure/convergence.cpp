#include "cpu/pressure/convergence.h"

#include "scene/methods.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl::cpu {
namespace {

constexpr double squared(double x) {
    return x * x;
}

/// About the relative rounding of a float32.
constexpr double grain = 1e-7;
constexpr int most_setbacks = 5;
constexpr int most_stalls = 5;

} // namespace

void Convergence::note_posed(const Norms& norms) {
    solve_.posed = records_.equation_holds = true;
    solve_.right_side = norms.right_side;
    solve_.rounding = squared(grain * Poisson::open_weight) * norms.speed;
    solve_.opening = solve_.residual = norms.residual;
    solve_.best = std::numeric_limits<double>::infinity();
}

bool Convergence::open(bool from_zero, bool always) {
    const bool to_tolerance = solves_to_tolerance(settings_.solver);
    const bool pointless = to_tolerance && !(solve_.right_side > solve_.rounding);
    if (from_zero || pointless) solve_.opening = solve_.residual = solve_.right_side;
    const bool good_enough = solve_.residual <= (always ? 0 : target());
    solve_.finished = to_tolerance ? pointless || good_enough || settings_.max_iterations == 0
                                   : settings_.sweeps == 0;
    report();
    return solve_.finished && (from_zero || pointless);
}

int Convergence::take_sweeps(int most) {
    const int count = std::min(most, settings_.sweeps - solve_.iterations);
    solve_.iterations += count;
    solve_.finished = solve_.iterations == settings_.sweeps;
    return count;
}

// The rounding of x alone leaves a residual of about grain × x, and for a mode as large as the box
// x is resolution² times b. Near that floor, x is committed and the solve goes on from zero.
void Convergence::note_cycle(const Norms& norms) {
    const double floor = squared(grain) * norms.size;
    solve_.spent = norms.residual < 100 * floor && target() < 4 * floor;
    if (!(norms.residual < 0.9 * solve_.residual)) ++solve_.setbacks;
    solve_.residual = norms.residual;
    count_iteration();
}

void Convergence::note_descent(double residual, bool by_multigrid, FunctionRef<double()> judge) {
    solve_.residual = residual;
    solve_.stalls = residual < solve_.best ? 0 : solve_.stalls + 1;
    solve_.best = std::min(solve_.best, residual);
    solve_.spent = (by_multigrid && solve_.stalls >= most_stalls) ||
                   !(residual > std::max(target(), squared(100 * grain) * solve_.opening));
    if (solve_.spent || solve_.iterations + 1 >= settings_.max_iterations) {
        solve_.residual = judge();
        if (!(solve_.residual < 0.9 * solve_.opening)) ++solve_.setbacks;
    }
    count_iteration();
}

void Convergence::note_restart() {
    solve_.best = std::numeric_limits<double>::infinity();
    solve_.opening = solve_.residual;
}

void Convergence::note_excess(double excess, double fastest_body) {
    records_.last_step.squeezed =
        !records_.swelling && excess > 2 * Poisson::open_weight * fastest_body;
}

void Convergence::report() {
    const bool measurable =
        solve_.right_side > 0 && std::isfinite(solve_.residual + solve_.right_side);
    records_.last_step.residual = measurable ? std::sqrt(solve_.residual / solve_.right_side) : 0;
    records_.last_step.iterations = solve_.iterations;
}

void Convergence::close() {
    const bool converged = !solves_to_tolerance(settings_.solver) ||
                           solve_.residual <= std::max(target(), solve_.rounding);
    records_.last_step.converged = converged;
    records_.unconverged += converged ? 0 : 1;
}

/// A solve that has begun goes on to a fifth of the rounding, where it adds nothing to it.
double Convergence::target() const {
    return std::max(squared(settings_.tolerance) * solve_.right_side, solve_.rounding / 25);
}

void Convergence::count_iteration() {
    solve_.finished = ++solve_.iterations >= settings_.max_iterations ||
                      solve_.residual <= target() || solve_.setbacks >= most_setbacks;
}

} // namespace whorl::cpu
