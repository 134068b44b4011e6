#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

namespace whorl {

/// Makes the forces and the heat flow of a body dimensionless: cd = 2 drag / (U² A), cl = 2 lift /
/// (U² A), Strouhal number = frequency × L / U, and Reynolds number = U L / ν. U is the reference
/// speed, and L and A the body's reference size. `body` must already hold the forces, the frequency
/// and the pose.
void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene);

} // namespace whorl
