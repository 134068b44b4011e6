#pragma once

#include <array>

namespace whorl {

/// A way to take y′ = f(y) through a step, in stages of the form
/// next = base + latest × (last − base) + rate × f(last).
class RungeKuttaCoefficients {
public:
    struct Stage {
        float latest = 0;
        float rate = 1;
        bool from_start = true; ///< The base is y, and else the stage before the last.
    };

    /// One stage of forward Euler.
    RungeKuttaCoefficients() = default;
    /// Three stages that go from y to `first_rate`, half and all of the step. They are second
    /// order, and stable for central advection. The default is Wicker and Skamarock's.
    [[nodiscard]] static RungeKuttaCoefficients runge_kutta(float first_rate = 1.0F / 3);
    /// Second-order Runge-Kutta-Chebyshev, strongly damped. Its stages grow with the square root of
    /// `stiffness`, the largest decay rate times the step.
    [[nodiscard]] static RungeKuttaCoefficients chebyshev(double stiffness);
    /// Damped Jacobi iterations of backward Euler, where `number` is diffusivity × dt / h². They go
    /// as far on a smooth field as `sweeps` red-black sweeps.
    [[nodiscard]] static RungeKuttaCoefficients implicit(double number, int sweeps, int axes = 2);

    /// Into how many steps `chebyshev` should cut one of this stiffness: enough to keep it
    /// accurate.
    [[nodiscard]] static double chebyshev_steps(double stiffness);

    [[nodiscard]] int stages() const { return count_; }
    [[nodiscard]] Stage stage(int index) const { return stages_[repeats_ ? 0 : index]; }
    /// The result lies this share of the way from y to the last stage.
    [[nodiscard]] float share() const { return share_; }
    [[nodiscard]] bool is_chebyshev() const { return share_ != 1; }

private:
    static constexpr int most_stages = 64;

    std::array<Stage, most_stages> stages_{};
    int count_ = 1;
    bool repeats_ = false;
    float share_ = 1;
};

} // namespace whorl
