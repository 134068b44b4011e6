#pragma once

#include "cpu/parallel/workers.h"

namespace whorl::cpu {

/// Fills the faces of a finer grid, the last ones too, cell by cell, as Balsara (2001) does: along
/// each coarse face the speed is a line with a limited slope, and inside a cell it is the quadratic
/// that keeps the cell's divergence. A face that passes nothing passes nothing anywhere.
void refine_cells(const Velocity& coarse, Velocity& fine, Workers& workers);

} // namespace whorl::cpu
