#pragma once

#include "method/simulation.h"

namespace whorl {

/// Checks after a stage whether a field has grown far past anything that was put into it.
///
/// If the scene has an unstable setting, this takes a pass over the fields, and a blow-up rolls the
/// state back to the start of the step. Otherwise it looks only at the right-hand side of the
/// Poisson equation, which costs nothing and is early enough for what grows slowly.
[[nodiscard]] StepOutcome check_for_blow_up(const Simulation& sim, bool step_is_done);

/// Records the speeds of the wind and the edges, which the flow may reach without blowing up.
void note_given_speeds(const Simulation& sim);

} // namespace whorl
