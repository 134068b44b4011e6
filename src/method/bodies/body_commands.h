#pragma once

#include "method/simulation.h"
#include "whorl/command.h"

namespace whorl {

// The commands that change a body's state and not the scene. They have been validated. They touch
// no field, since the GPU engine calls them while the host's fields are stale.

void place_body(const Simulation& sim, const Place& place);
void grab_body(const Simulation& sim, const Grab& grab);

} // namespace whorl
