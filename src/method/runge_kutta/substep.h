#pragma once

#include "method/runge_kutta/stability_limits.h"

// The operators of the Runge-Kutta step and its substeps, in the order in which they run.
namespace whorl {

/// The emitters act for as long at a time as the flow takes to cross a few cells, since a long step
/// would otherwise make them puff. This sets `unemitted` to the time after the next interval.
void plan_emission(const Simulation& sim);

/// Whether viscosity has an operator of its own before the substeps, and is not in their stages.
[[nodiscard]] bool splits_off_viscosity(const Scene& scene);

/// If the substeps have reached the end of an emission, brings the scalars up to the present and
/// applies the emitters for the next one.
void apply_emitters_if_due(const Simulation& sim);

/// Projects the velocity if a source, a body or a command has changed it impulsively, because the
/// stages need it free of divergence. The pressure that this takes is the impulsive pressure.
void project_impulses(const Simulation& sim);

/// Chooses the next substep by `longest_stable_substep`. After the forces have changed, it is cut
/// much shorter, to initialise the pressure.
void choose_substep_under_cfl_limit(const Simulation& sim, Substep& substep);

/// Takes the scalars that act on the flow to the middle of the substep, which makes buoyancy second
/// order in time. The others catch up only after several substeps.
void transport_scalars_to_midpoint(const Simulation& sim);

/// Integrates advection, viscosity and the body forces over the substep.
void integrate_momentum(const Simulation& sim, const Substep& substep);

/// After the projection, gives the bodies the substep's pressure force.
void apply_substep_pressure_to_bodies(const Simulation& sim);

void finish_substep(const Simulation& sim);

[[nodiscard]] bool needs_another_substep(const State& state);

/// In creeping flow, where the viscosity evens out the whole box within a step, inertia counts for
/// nothing. The flow is then the same if the viscosity and all forces are scaled down alike, which
/// saves stages. This is that factor, and 1 in any other flow.
[[nodiscard]] double force_scale(const Simulation& sim);

} // namespace whorl
