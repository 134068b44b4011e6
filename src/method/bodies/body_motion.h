#pragma once

#include "method/simulation.h"

namespace whorl {

/// Between stages, puts the bodies where the scene has them, except those that a `Move` is still
/// taking there.
void position_bodies(const Simulation& sim);

/// As a step begins, takes the bodies to where they are when it ends, and cuts the grid's cells
/// again if any has moved.
void move_bodies(const Simulation& sim, StepInterval interval);

} // namespace whorl
