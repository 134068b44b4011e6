#pragma once

#include "method/simulation.h"
#include "whorl/command.h"

namespace whorl {

// The commands that change a body's state and not the scene. They have been validated. They touch
// no field, since the GPU engine calls them while the host's fields are stale.

/// It comes just before the scene gets the new place, which the body is to reach in its own time.
void begin_catchup(Body& body, const Move& move);
void place_body(const Simulation& sim, const Place& place);
void grab_body(const Simulation& sim, const Grab& grab);

} // namespace whorl
