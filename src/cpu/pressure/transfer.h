#pragma once

#include "cpu/pressure/coarse_level.h"

namespace whorl::cpu {

// Restriction makes each coarse b the sum over its fine cells, halved in 3D. Both kinds work on the
// coarse tiers whose last fine tier is in [begin, end).

/// Of the fine residual. It also sets the fine rows' `residual`, `level` and `size`.
void restrict_residual(Equation& fine, CoarseLevel& coarse, int begin, int end);
/// Of the fine b, which is the residual where x is zero.
void restrict_right_side(const Equation& fine, CoarseLevel& coarse, int begin, int end);

/// Interpolates the coarse x linearly along each axis to the fine tiers [begin, end), and adds it
/// to their x or replaces that. The ghost cells must be right on the coarse grid, and are made so
/// on the fine.
void prolong(const CoarseLevel& coarse, Equation& fine, bool add, int begin, int end);

} // namespace whorl::cpu
