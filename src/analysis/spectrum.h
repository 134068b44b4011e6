#pragma once

#include "whorl/session.h"

#include <vector>

namespace whorl::analysis {

/// The kinetic energy spectrum of the velocity at the cell centres. Each point has the wavenumber k
/// of a shell, in radians for each unit of length, and E(k). The first is k = 0, and the sum of E ×
/// the spacing of the shells is the energy. Along an axis that is not periodic the flow is
/// mirrored, so that the edges add no jump.
[[nodiscard]] std::vector<Vec2> energy_spectrum(Session& session);

} // namespace whorl::analysis
