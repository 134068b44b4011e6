#pragma once

#include "method/simulation.h"

#include <optional>

namespace whorl {

/// Runs the operators of an integrator, and lets a person go through a step one stage at a time.
///
/// The integrator is always called from its top. `run` skips the operators of the stages that an
/// earlier call has done, and those after the point at which this call stops. Between two stages it
/// also checks for a blow-up.
class Step {
public:
    /// With `iterations`, it does one stage, or up to that many iterations of the pressure solve.
    /// Without, it does the rest of the step. If `defers_residual`, nothing is expected to read
    /// this step's pressure or residual, so the projection may leave them until something does.
    [[nodiscard]] static StepOutcome advance(const Simulation& simulation, StepInterval interval,
                                             std::optional<int> iterations,
                                             bool defers_residual = false);

    /// Calls `apply(simulation, arguments...)` as a part of `stage`.
    template <class Operator, class... Arguments>
    void run(Stage stage, const Operator& apply, Arguments&&... arguments) {
        if (enter(stage)) apply(simulation_, arguments...);
    }
    /// The stages `solve` and `correct`, which make the velocity free of divergence.
    void project();
    /// The condition of a loop over stages.
    [[nodiscard]] bool repeats_if(bool (&condition)(const State&)) const {
        return resumed_ && !stopped_ && condition(simulation_.state);
    }

    [[nodiscard]] const Scene& scene() const { return simulation_.scene; }
    [[nodiscard]] StepInterval interval() const { return interval_; }

private:
    Step(const Simulation& simulation, StepInterval interval, std::optional<int> iterations,
         bool defers_residual)
        : simulation_(simulation), interval_(interval), iterations_(iterations),
          defers_residual_(defers_residual) {}

    /// Whether the operators of `stage` are to run now. A new stage first ends the one before it.
    [[nodiscard]] bool enter(Stage stage);
    void end_stage(Stage next);
    void begin() const;

    const Simulation& simulation_;
    StepInterval interval_;
    std::optional<int> iterations_;
    bool defers_residual_;
    bool resumed_ = false; ///< The integrator has reached the stage that was next.
    bool stopped_ = false;
    StepOutcome outcome_;
};

// integrators.cpp defines the integrators.

/// Stam's stable fluids (1999), for the presets `classic` and `vivid`.
void split_step(Step& step);
/// A second-order projection method, for the preset `accurate`.
void runge_kutta_step(Step& step);
/// A particle-in-cell method, for a liquid with a free surface.
void liquid_step(Step& step);

} // namespace whorl
