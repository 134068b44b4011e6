#pragma once

#include "method/poisson/coarse_level.h"

namespace whorl::cpu {

// Restriction makes each coarse b the sum over its fine cells, halved in 3D. Both kinds work on the
// coarse rows whose last fine row is among `rows`.

/// Of the fine residual. It also sets the fine rows' `residual`, `level` and `size`.
void restrict_residual(Equation& fine, CoarseLevel& coarse, Rows rows);
/// Of the fine b, which is the residual where x is zero.
void restrict_rhs(const Equation& fine, CoarseLevel& coarse, Rows rows);

/// Interpolates the coarse x linearly along each axis to the fine `rows`, and adds it
/// to their x or replaces that. The ghost cells must be right on the coarse grid, and are made so
/// on the fine.
void prolong(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows);

} // namespace whorl::cpu
