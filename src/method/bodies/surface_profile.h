#pragma once

#include "whorl/readouts.h"

#include <vector>

namespace whorl {

struct Simulation;

/// The pressure and the wall shear along the outlines that a body has on the grid, with its points
/// of separation and attachment. The coefficients are left at zero.
[[nodiscard]] std::vector<SurfacePoint> surface_profile(const Simulation& sim, std::size_t body);

} // namespace whorl
