#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// Fills in the liquid's volume and its ledger, and measures the flow within the liquid alone.
void measure(const Simulation& sim, Readouts& readouts);

/// As `Session::particles`.
[[nodiscard]] std::vector<Particle> list_particles(const Simulation& sim, double max_density);

} // namespace whorl::liquid
