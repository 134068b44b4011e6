#pragma once

#include "method/simulation.h"

// Advection and diffusion, of the velocity and of the carried scalars.
namespace whorl {

/// Applies viscosity for a whole step, by the scene's diffusion scheme. Implicit viscosity solves
/// (1 − ν dt ∇²) new = old for each component, by the solver that its `DiffusionPlan` names.
void diffuse_velocity(const Simulation& sim);

/// Advects the velocity by itself for a whole step, and damps it at the rate "fluid.fade".
void advect_velocity(const Simulation& sim);

/// Advects, fades and diffuses one scalar for `dt`. That takes it to `ahead` seconds past the time
/// that the bodies have reached.
void transport(const Simulation& sim, Scalar& scalar, double dt, double ahead = 0);

/// Takes each scalar to the end of the step.
void transport_scalars(const Simulation& sim);

/// Diffuses a scalar for `dt`, with the bodies where they were at its last transport.
void diffuse_in_place(const Simulation& sim, Scalar& scalar, double dt);

/// Diffuses a scalar's fields among the solids as they are now, whatever those have swept.
void diffuse_field(const Simulation& sim, Scalar& scalar, double dt);

} // namespace whorl
