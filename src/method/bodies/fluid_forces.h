#pragma once

#include "method/simulation.h"

// The force on a body, F = ∮ (−p n + ν ∂u/∂n) dA. It is not integrated along a reconstructed
// surface. Each operator instead adds to the body's `impulse` exactly the momentum that the
// discrete equations take from the fluid, and the force is that impulse over the time step. Its
// components along x and y are the drag and the lift.
namespace whorl {

/// Gives a sample's body an impulse, in cells of fluid. `stiffness` is a bound of how
/// much that depends on the body's velocity.
void give_impulse(State& state, const CutSample& sample, int axis, SampleImpulse given,
                  double stiffness);

/// Friction reaches no more fluid than that of the Stokes layer, whose thickness in cells is about
/// the square root of the diffusion number.
[[nodiscard]] double viscous_stiffness(const CutSample& sample, double number);

/// The force and the torque of a pressure that acts for `seconds`, through `SurfacePiece`.
void accumulate_pressure_force(const Simulation& sim, const Field& pressure, double seconds);

/// The same after a projection, which has also decided the new velocities of the free bodies. The
/// stored pressure is `force_scale` times the true one.
void apply_pressure_to_bodies(const Simulation& sim, const Field& pressure, double seconds,
                              double force_scale = 1);

/// The same for a step that has a single projection.
void apply_step_pressure_to_bodies(const Simulation& sim);

/// The force of the hydrostatic pressure outside the outflows, if there is one.
void accumulate_outside_pressure_force(const Simulation& sim, double seconds);

/// The viscous force, from the slip between each cut sample and the body's rigid motion. `spread`
/// is viscosity × seconds.
void accumulate_viscous_force(const Simulation& sim, double spread);

/// The momentum that the Runge-Kutta stages have taken from the fluid, by friction or otherwise.
void accumulate_stage_forces(const Simulation& sim, const MomentumStages& stages,
                             double force_scale);

/// A wall model for the split step. Where the boundary layer is too thin for the grid, the fluid
/// beside a surface is slowed as if its cell Reynolds number were 10, and the body takes the
/// momentum.
void wall_friction(State& state, const Solids& solids, double viscosity, double dt);

/// Hands the mean forces of the last `seconds`, which end at `time`, to each body's detector of the
/// shedding frequency.
void sample_forces(const Simulation& sim, double time, double seconds);

/// As a step ends, turns the impulses into forces, and samples them unless its substeps have.
void average_forces_on_bodies(const Simulation& sim);

} // namespace whorl
