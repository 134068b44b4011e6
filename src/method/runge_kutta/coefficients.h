#pragma once

#include <array>

namespace whorl {

/// The coefficients of an explicit method that takes y′ = f(y) through a step of dt, in stages
///
///     next = base + last_weight × (last − base) + rate × dt × f(last)
///
/// where `last` is the stage before, or y at first. This form needs only two buffers besides y.
class RungeKuttaCoefficients {
public:
    struct StageWeights {
        float last_weight = 0;
        float rate = 1;
        bool from_start = true; ///< The base is y. Otherwise it is the stage before the last.
    };

    /// One stage of forward Euler.
    RungeKuttaCoefficients() = default;
    /// Three stages that go from y to `first_rate`, half and all of the step. They are second
    /// order, and stable for central advection. The default is the RK3 of Wicker and Skamarock.
    [[nodiscard]] static RungeKuttaCoefficients three_stage(float first_rate = 1.0F / 3);
    /// Second-order Runge-Kutta-Chebyshev (RKC), strongly damped. The number of its stages grows
    /// with the square root of `stiffness`, which is the largest decay rate times dt.
    [[nodiscard]] static RungeKuttaCoefficients chebyshev(double stiffness);
    /// Damped Jacobi iterations of backward Euler, where `number` is diffusivity × dt / h². On a
    /// smooth field they converge as far as `sweeps` red-black Gauss-Seidel sweeps.
    [[nodiscard]] static RungeKuttaCoefficients damped_jacobi(double number, int sweeps,
                                                              int axes = 2);

    /// The number of RKC steps into which a step of this stiffness must be cut to stay accurate.
    [[nodiscard]] static double chebyshev_steps(double stiffness);

    [[nodiscard]] int stages() const { return count_; }
    [[nodiscard]] StageWeights stage(int index) const { return stages_[repeats_ ? 0 : index]; }
    /// The result is y + this × (the last stage − y).
    [[nodiscard]] float result_weight() const { return result_weight_; }
    /// The factor with which a change of one stage reaches the result, if f stays as it is.
    [[nodiscard]] float influence(int index) const;
    /// The time that a stage stands for, as a fraction of the step.
    [[nodiscard]] double abscissa(int index) const;
    [[nodiscard]] bool is_chebyshev() const { return result_weight_ != 1; }

private:
    static constexpr int max_stages = 64;

    std::array<StageWeights, max_stages> stages_{};
    int count_ = 1;
    bool repeats_ = false;
    float result_weight_ = 1;
};

} // namespace whorl
