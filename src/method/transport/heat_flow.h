#pragma once

#include "whorl/readouts.h"

#include <span>

// The heat that surfaces with a temperature conduct into the fluid, by the same differences as the
// diffusion itself.

namespace whorl {

struct Simulation;

/// Fills in each body's wetted area and heat flow.
void measure_surfaces(const Simulation& sim, std::span<BodyReadout> bodies);

/// Fills in the heat flow and the Nusselt number of each side of the box.
void measure_edges(const Simulation& sim, std::span<EdgeReadout> edges);

} // namespace whorl
