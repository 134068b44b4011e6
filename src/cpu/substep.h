#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

// A step with `flux` advection is cut into substeps, each with a projection of its own.

/// Past the bearable viscosity, inertia counts for nothing. The flow is then the same if the
/// viscosity and all forces are scaled down alike, by this factor.
[[nodiscard]] double force_scale(const Scene& scene, const Grid& grid);

/// Emitters act for as long at a time as the flow takes to cross a few cells, or a long step would
/// have them puff. Sets `unemitted` to what is left of the step after the next such time.
void plan_emission(State& state, const Scene& scene, Scratch& scratch);

/// Picks the length of the next substep, and takes the velocity through it with advection, body
/// forces and, by the Runge-Kutta scheme, viscosity. The projection is left to do.
void begin_substep(State& state, const Scene& scene, Scratch& scratch);

/// After its projection. Returns whether the step needs another.
[[nodiscard]] bool end_substep(State& state, const Scene& scene, const Scratch& scratch);

} // namespace whorl::cpu
