#pragma once

#include "method/bodies/solids.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// The two ends of the projection: the divergence before the solve, and the gradient after it. The
// unknown is x = p dt / h.

/// Sets b = −h ∇·u / 4 and each row's Σ b², and its Σ |u|² too if `with_speed`.
void assemble_rhs_rows(const Velocity& velocity, Equation& equation, bool with_speed, Rows rows);

/// Computes each row's Σ b² again.
void rhs_norm_rows(Equation& equation, Rows rows);

/// u −= h ∇x, except in the solids. `solids` may be null.
void correct_rows(const RedBlackField& x, Velocity& velocity, const Solids* solids, Rows rows);

} // namespace whorl::cpu
