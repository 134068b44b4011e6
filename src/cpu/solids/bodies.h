#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Between stages: puts the bodies where the scene has them, but for those that are being dragged.
void seat_bodies(State& state, const Scene& scene, Scratch& scratch);
/// As a step begins: takes them to where they are when it ends.
void move_bodies(State& state, const Scene& scene, double end, Scratch& scratch);

/// Gives the velocity inside each solid the body's, and renews the ghosts.
void pin_velocity(Velocity& velocity, const Scratch& scratch);

// The bodies take up just the momentum that the discrete equations take from the fluid.

void feel_pressure(State& state, const Field& pressure, double seconds, const Scratch& scratch);
/// The part of the pressure that the scratch keeps apart for the outside of the outflows, if any.
void feel_outside_pressure(State& state, double seconds, const Scratch& scratch);
/// `spread` is viscosity × seconds, and `churning` the seconds for which central fluxes have acted.
void feel_friction(State& state, double spread, double churning, const Scratch& scratch);
/// For the schemes that blur: where a boundary layer is too thin for the grid, the fluid beside a
/// surface still sticks to it, as if the cell's Reynolds number were 10.
void stick_to_surfaces(State& state, const Scene& scene, const Scratch& scratch);
/// Hands the mean forces of the last `seconds`, which end at `time`, to the bodies' frequency
/// meters.
void sample_forces(State& state, double time, double seconds);
/// As a step ends: turns the impulses into forces, and samples them unless its substeps have.
void settle_forces(State& state, double seconds);

} // namespace whorl::cpu
