#include "method/runge_kutta/coefficients.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// With this damping, stiff modes shrink to about a quarter in a step, and advection is stable too
/// up to a CFL number of 1: Verwer, Sommeijer and Hundsdorfer (2004).
constexpr double chebyshev_damping = 10;
/// RKC with s stages is stable up to a stiffness of this × (s² − 1).
constexpr double stable_stiffness = 0.34;

} // namespace

RungeKuttaCoefficients RungeKuttaCoefficients::three_stage(float first_rate) {
    RungeKuttaCoefficients method;
    method.count_ = 3;
    method.stages_[0].rate = first_rate;
    method.stages_[1].rate = 0.5F;
    return method;
}

// With T the Chebyshev polynomials, stage j multiplies a mode by T_j(w0 + w1 z) / T_j(w0).
RungeKuttaCoefficients RungeKuttaCoefficients::chebyshev(double stiffness) {
    RungeKuttaCoefficients method;
    const int count = method.count_ = static_cast<int>(
        std::clamp<double>(std::ceil(std::sqrt(stiffness / stable_stiffness + 1)), 2, max_stages));
    const double w0 = 1 + chebyshev_damping / (count * count);
    const double angle = std::acosh(w0);
    const auto value = [&](int degree) { return std::cosh(degree * angle); };
    const double slope = count * std::sinh(count * angle) / std::sinh(angle);
    const double curvature = (count * count * value(count) - w0 * slope) / (w0 * w0 - 1);
    const double w1 = slope / curvature;
    method.stages_[0].rate = static_cast<float>(w1 / w0);
    for (int j = 1; j < count; ++j) {
        const double ratio = 2 * value(j) / value(j + 1);
        method.stages_[j] = {static_cast<float>(w0 * ratio), static_cast<float>(w1 * ratio),
                             j == 1};
    }
    method.result_weight_ = static_cast<float>(value(count) * curvature / (slope * slope));
    return method;
}

float RungeKuttaCoefficients::influence(int index) const {
    float own = result_weight_;
    float as_base = 0; // Through the stage after the next.
    for (int next = count_ - 1; next > index; --next) {
        const StageWeights weights = stage(next);
        const float earlier = weights.last_weight * own + as_base;
        as_base = weights.from_start ? 0 : (1 - weights.last_weight) * own;
        own = earlier;
    }
    return own;
}

// These are the stages of y′ = 1.
double RungeKuttaCoefficients::abscissa(int index) const {
    double last = 0;
    double before_last = 0;
    for (int k = 0; k <= index; ++k) {
        const auto [last_weight, rate, from_start] = stage(k);
        const double base = from_start ? 0 : before_last;
        before_last = last;
        last = base + last_weight * (last - base) + rate;
    }
    return last;
}

double RungeKuttaCoefficients::chebyshev_steps(double stiffness) {
    return std::ceil(
        std::max({std::min(stiffness / 40, 32.0),
                  stiffness / (stable_stiffness * (max_stages * max_stages - 1)), 1.0}));
}

// With the true diagonal, 1 + 2 × axes × number, a checkerboard would hardly shrink.
RungeKuttaCoefficients RungeKuttaCoefficients::damped_jacobi(double number, int sweeps, int axes) {
    const double diagonal = 1 + 2.5 * axes * number;
    const double to_rounding = std::ceil(14 / std::log1p(1 / (2.5 * axes * number)));
    RungeKuttaCoefficients method;
    method.repeats_ = true;
    method.count_ = static_cast<int>(std::min(std::ceil(2.5 * sweeps), std::max(to_rounding, 1.0)));
    method.stages_[0] = {static_cast<float>(1 - 1 / diagonal), static_cast<float>(1 / diagonal)};
    return method;
}

} // namespace whorl
