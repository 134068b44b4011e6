#pragma once

#include "method/bodies/solids.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// The equation is solved for x = p dt / h, which is a speed and so has the velocity's range. Its
// right side is b = −h ∇·u / 4.

/// Sets b and the rows' `rhs`, and their `speed` too if `gauge`.
void assemble_rhs_rows(const Velocity& velocity, Equation& equation, bool gauge, Rows rows);

/// Sets the rows' `rhs` anew.
void rhs_norm_rows(Equation& equation, Rows rows);

/// Takes h ∇x from the velocity, but not in `solids`, which may be null.
void correct_rows(const RedBlackField& x, Velocity& velocity, const Solids* solids, Rows rows);

} // namespace whorl::cpu
