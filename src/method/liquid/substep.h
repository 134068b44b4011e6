#pragma once

#include "method/simulation.h"

// The operators of `liquid_step` that are not in a file of their own.
namespace whorl::liquid {

/// Sorts the particles now and then, and projects what strokes and edits have done to the velocity.
void begin_step(const Simulation& sim);

/// Cuts what is left of the step evenly, so that no particle crosses more than a few cells in a
/// substep, no body more than one, and the shortest waves on the surface are stable.
void choose_substep(const Simulation& sim);

/// Gravity, which pulls on all of the liquid, and the forces that act on any fluid.
void apply_forces(const Simulation& sim);

/// The viscosity must see the velocity that the pressure leaves, or a pool at rest would seem to
/// slide down its walls. The velocity is then projected once more to find that.
void apply_viscosity(const Simulation& sim);

/// Readies the last pressure as the first guess, and gives the bodies the weight of the liquid
/// between their surfaces and the cells' centres, where the pressure is.
void prepare_projection(const Simulation& sim);

/// Gives the bodies the pressure's impulse, extrapolates the velocity, and advances the time.
void finish_substep(const Simulation& sim);

} // namespace whorl::liquid
