#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

namespace whorl {

/// Fills in what follows from the forces on an obstacle and their frequency. The length is an
/// airfoil's chord, and else the body's width across the stream.
void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene);

} // namespace whorl
