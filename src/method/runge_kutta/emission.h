#pragma once

#include "method/simulation.h"

// When the emitters act in a Runge-Kutta step. They act for as long at a time as the flow takes to
// cross a few cells, since a long step would otherwise make them puff.
namespace whorl {

/// Sets `unemitted` to what will be left of the step after the next such interval.
void plan_emission(const Simulation& sim);

/// If the substeps have reached the end of that interval, brings the scalars up to the present and
/// applies the emitters for the next one.
void apply_emitters_if_due(const Simulation& sim);

/// The time until the emitters next act, or the step ends.
[[nodiscard]] inline double time_to_emission(const StepProgress& progress) {
    return progress.remaining - progress.unemitted;
}

/// The largest |u| + |v| + |w| that an emitter drives the fluid toward in this step. It is empty if
/// no emitter acts.
[[nodiscard]] std::optional<double> max_emitter_speed(const Simulation& sim);

/// The largest |u| + |v| + |w| that the fluid has, or that the wind, a wall or a body may give it
/// within a substep.
[[nodiscard]] double max_reachable_speed(const Simulation& sim);

} // namespace whorl
