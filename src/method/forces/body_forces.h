#pragma once

#include "method/simulation.h"

// The body forces, which act on the bulk of the fluid. For the force on a body, see fluid_forces.h.
namespace whorl {

/// Vorticity confinement (Fedkiw, Stam and Jensen 2001), which gives back swirl that numerical
/// diffusion has taken. It also imposes the solids' velocity, which the sources ignore.
void confine_vorticity(const Simulation& sim);

/// The same for the Runge-Kutta step, whose fluxes have too little dissipation to hold the plain
/// force in check.
void confine_vorticity_within_dissipation(const Simulation& sim);

/// For a whole split step: wall friction, wind, backflow damping, buoyancy and turbulence.
void apply_body_forces(const Simulation& sim);

/// Prepares buoyancy, and returns an upper bound of |fx| + |fy| + |fz| for it and the turbulence.
double prepare_body_forces(const Simulation& sim);

[[nodiscard]] BodyForces body_forces_at(const Scene& scene, double time);

/// The exact solution over `dt` of du/dt = wind_rate × (wind − u) − fade × u.
[[nodiscard]] Damping wind_and_damping(const Scene& scene, double fade, double dt);

} // namespace whorl
