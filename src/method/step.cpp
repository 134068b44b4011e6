#include "method/step.h"

#include "method/blow_up.h"
#include "method/edits.h"
#include "method/formula_values.h"
#include "method/poisson/projection.h"
#include "method/runge_kutta/substep.h"
#include "scene/methods.h"

#include <cmath>
#include <utility>

namespace whorl {

StepOutcome Step::advance(const Simulation& simulation, StepInterval interval,
                          std::optional<int> iterations, bool defers_residual) {
    State& state = simulation.state;
    Step step(simulation, interval, iterations, defers_residual);
    if (state.next == Stage::forces) step.begin();
    impose_edges_on_loaded_velocity(simulation);
    if (simulation.setup.has_liquid)
        liquid_step(step);
    else
        uses_runge_kutta(simulation.scene) ? runge_kutta_step(step) : split_step(step);
    if (step.stopped_) return step.outcome_;
    if (std::exchange(state.has_divergence_source, false)) {
        simulation.backend.clear_divergence_source();
        ++state.revisions.velocity;
    }
    step.end_stage(Stage::forces);
    return step.outcome_;
}

void Step::begin() const {
    State& state = simulation_.state;
    check_formulas(simulation_, interval_);
    if (simulation_.setup.can_blow_up) simulation_.backend.keep_rollback_copy();
    const double dt = scene().time.step;
    state.time = interval_.end;
    state.progress = {.remaining = dt, .substep = dt};
    for (ScalarRecords& records : state.scalar_records) {
        records.lag = 0;
        records.transports = static_cast<int>(std::llround(interval_.begin / dt) % 2);
    }
    state.last_step.lagging = state.last_step.squeezed = state.has_impulsive_pressure = false;
    evaluate_formulas_for_step(simulation_);
    state.last_step.force_scale = force_scale(simulation_);
    note_given_speeds(simulation_);
}

void Step::project() {
    State& state = simulation_.state;
    Projection projection(simulation_);
    if (enter(Stage::solve)) {
        if (!iterations_) {
            projection.run(defers_residual_);
            state.next = Stage::correct;
            return;
        }
        projection.iterate(*iterations_);
        if (!state.solve.finished) end_stage(Stage::solve);
    }
    if (enter(Stage::correct)) projection.correct();
}

bool Step::enter(Stage stage) {
    const Stage present = simulation_.state.next;
    if (stopped_ || (!resumed_ && stage < present)) return false;
    resumed_ = true;
    if (stage != present) end_stage(stage);
    return !stopped_;
}

void Step::end_stage(Stage next) {
    State& state = simulation_.state;
    const Stage done = std::exchange(state.next, next);
    // Advection has changed the velocity, so a new pressure solve begins.
    if (done == Stage::advect) state.solve = {};
    evaluate_formulas(simulation_);
    outcome_ = check_for_blow_up(simulation_, done == Stage::carry);
    stopped_ = iterations_ || outcome_.blow_up != BlowUpField::none;
}

} // namespace whorl
