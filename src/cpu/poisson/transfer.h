#pragma once

#include "method/poisson/coarse_level.h"

namespace whorl::cpu {

// The transfer operators of multigrid. Restriction sets each coarse b to the sum over its fine
// cells, halved in 3D. It works on the coarse rows whose last fine row is among `rows`.

/// Restricts the fine residual, and sets the fine rows' Σ residual², Σ x and Σ x².
void restrict_residual(Equation& fine, CoarseLevel& coarse, Rows rows);
/// Restricts the fine b, which is the residual if x is zero.
void restrict_rhs(const Equation& fine, CoarseLevel& coarse, Rows rows);

/// Prolongation: interpolates the coarse x linearly to the fine `rows`, and adds it to their x or
/// replaces that. It reads the coarse grid's ghost cells, and fills the fine grid's.
void prolong(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows);

} // namespace whorl::cpu
