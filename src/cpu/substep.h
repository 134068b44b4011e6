#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

// A step with `flux` advection is cut into substeps, each with a projection of its own.

/// Picks the length of the next substep, and takes the velocity through it with advection, body
/// forces and, by the Runge-Kutta scheme, viscosity. The projection is left to do.
void begin_substep(State& state, const Scene& scene, Scratch& scratch);

/// After its projection. Returns whether the step needs another.
[[nodiscard]] bool end_substep(State& state, const Scene& scene, const Scratch& scratch);

} // namespace whorl::cpu
