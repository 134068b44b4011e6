#pragma once

#include "method/simulation.h"

namespace whorl {

/// One step of the reaction-diffusion system of the fuel Y and the temperature T:
///
///     ∂Y/∂t = −ω,    ∂T/∂t = κ ∇²T + heat × ω,    ω = rate × Y where T > ignition, and else 0.
///
/// Burnt fuel also gives soot, and a divergence source for the next projection.
void burn_fuel(const Simulation& sim);

} // namespace whorl
