#pragma once

#include "cpu/parallel/workers.h"

namespace whorl::cpu {

/// Divergence-preserving prolongation (Balsara 2001) to all the faces of a finer grid. Over each
/// coarse face the flux is linear with a limited slope, and inside a cell it is the quadratic that
/// keeps the cell's divergence. All parts of a closed face therefore stay closed.
void prolong_face_flux(const Velocity& coarse, Velocity& fine, Workers& workers);

} // namespace whorl::cpu
