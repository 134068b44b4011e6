#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// Moves the bodies and the particles through the substep, adds those of the taps and the inflows,
/// and gathers the velocity and the density on the grid.
void advect_particles(const Simulation& sim);

} // namespace whorl::liquid
