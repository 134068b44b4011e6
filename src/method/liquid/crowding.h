#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// A body that settles pushes particles into gaps that are too narrow for the grid, from which the
/// density's correction cannot get them out. This moves them to the nearest open liquid on their
/// side of any wall. The particles must be in the order of the cells.
void release_crowded_particles(const Simulation& sim);

} // namespace whorl::liquid
