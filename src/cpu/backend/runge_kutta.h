#pragma once

#include "cpu/backend/buffers.h"

namespace whorl::cpu {

/// Vorticity confinement for one step of flux advection, which has too little dissipation to hold
/// the plain force in check. The force is scaled down until it adds no more energy than viscosity
/// and the upwind fluxes take out in a step.
void confine_within_dissipation(Velocity& velocity, const Scene& scene, Scratch& scratch);

} // namespace whorl::cpu
