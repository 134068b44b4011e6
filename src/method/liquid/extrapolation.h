#pragma once

#include "method/simulation.h"

// The projection gives a velocity only to the faces of wet cells, and particles read those around
// them too. Further out, particles keep their own velocity and fly freely, as spray.
namespace whorl::liquid {

/// Gives the open faces just outside the liquid the mean of their neighbours inside. The field's
/// periodic ghost cells must be filled, and are to be filled again afterwards.
void extrapolate_across_surface(const LiquidData& data, int axis, Field& field);

/// Does that for the state's velocity, and zeroes it wherever there are no particles.
void extrapolate_velocity(const Simulation& sim);

/// Fills the transfer's nodes from the velocity and the shifts. They go on into the walls and the
/// solids without friction, and whatever is not attached to those may leave them.
void fill_transfer_nodes(const Simulation& sim);

} // namespace whorl::liquid
