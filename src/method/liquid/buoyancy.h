#pragma once

#include "method/simulation.h"

// The parts of the liquid's force on the bodies that the cells' pressures leave out.
namespace whorl::liquid {

/// Adds the hydrostatic pressure between each cut cell's centre and the surface of its body.
/// Without this, a body would float only to the nearest half of a cell.
void add_weight_of_cut_cells(const Simulation& sim);

/// No floor is smooth enough to keep a liquid out from under a body, but the grid has no cells
/// there. This gives that hidden surface the pressure at its rim, so that a light body lifts off.
void add_uplift(const Simulation& sim);

} // namespace whorl::liquid
