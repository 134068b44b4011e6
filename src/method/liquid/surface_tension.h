#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// Surface tension σ makes the pressure at the surface σκ, where κ is its curvature. This applies
/// that Dirichlet value's part of the pressure gradient, and the projection applies the rest. The
/// surface meets a solid at a right angle.
void apply_surface_tension(const Simulation& sim);

/// The longest substep for which the shortest capillary waves are stable.
[[nodiscard]] double longest_capillary_substep(const Simulation& sim);

} // namespace whorl::liquid
