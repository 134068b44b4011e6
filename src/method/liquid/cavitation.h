#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// Lets empty space spread only from where it already is, from an outflow or from a drain. Any
/// other wet cell stays wet when its particles thin out, as they do behind a corner. Otherwise a
/// cavity would open there, and its zero pressure would break a siphon.
///
/// The density must be that after the particles have moved, and the free surface that from before.
void prevent_cavitation(const Simulation& sim);

} // namespace whorl::liquid
