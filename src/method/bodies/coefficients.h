#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

namespace whorl {

/// Fills in what follows from the forces on an obstacle and their frequency. `body` must say where
/// it is and how far it is turned. `reference_size` has the length and the area.
void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene);

} // namespace whorl
