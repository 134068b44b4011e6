#pragma once

#include "method/simulation.h"

namespace whorl {

/// Accounts for the staggered samples of the velocity that the bodies' last move has covered or
/// uncovered. A sample that was solid gets its velocity from the fluid beside it. The momentum that
/// the fluid gains or loses, relative to a body, is taken from that body or given to it.
void exchange_swept_momentum(const Simulation& sim);

} // namespace whorl
