#pragma once

#include "method/simulation.h"

namespace whorl {

/// Accounts for the staggered samples of the velocity that the bodies' last move has covered or
/// uncovered. A sample that was solid gets its velocity from the fluid beside it. The momentum that
/// the fluid gains or loses, relative to a body, is taken from that body or given to it.
void exchange_swept_momentum(const Simulation& sim);

/// After a projection among moving bodies, limits the slip of the samples that are almost closed to
/// twice that of their open neighbours. The pressure of a cell that holds almost no fluid can be
/// far off, and the speed that it gives such a sample carries no flux but would cut the substep.
void limit_slivers(const Simulation& sim);

} // namespace whorl
