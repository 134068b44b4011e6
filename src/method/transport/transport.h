#pragma once

#include "method/simulation.h"

// Advection and diffusion, of the velocity and of the carried scalars.
namespace whorl {

/// Applies viscosity for a whole step, by the scene's diffusion scheme.
void diffuse_velocity(const Simulation& sim);

/// Advects the velocity by itself for a whole step, and damps it at the rate "fluid.fade".
void advect_velocity(const Simulation& sim);

/// Advects, fades and diffuses one scalar for `dt`.
void transport(const Simulation& sim, Scalar& scalar, double dt);

/// Takes each scalar to the end of the step.
void transport_scalars(const Simulation& sim);

} // namespace whorl
