#pragma once

#include "method/simulation.h"

namespace whorl {

/// Prepares the buoyancy term. In the Boussinesq approximation the density is 1 everywhere except
/// where gravity acts on it, so the momentum equation gains
///
///     f = gravity × ρ′,    ρ′ = ink.weight × ink − heat.expansion × (T − T₀)
///
/// with one such term in the density anomaly ρ′ for each carried scalar. This computes ρ′, and from
/// it the hydrostatic pressure outside the outflows. `Backend::accelerate` then applies both.
/// It returns an upper bound of |fx| + |fy| + |fz|.
double update_buoyancy(const Simulation& sim);

} // namespace whorl
