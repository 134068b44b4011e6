#pragma once

#include "method/bodies/solids.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// The kernels that take ordinary fields into the red-black layout of the solvers, and back.

/// Converts to the red-black layout: to = scale × (from − offset), without the ghost cells.
void split_rows(const Field& from, float offset, float scale, RedBlackField& to, Rows rows);

/// Converts back: adds scale × from to `to`, or replaces `to`, and fills its ghost cells.
void merge_rows(const RedBlackField& from, float scale, bool add, Field& to, Rows rows);

/// Sets b = −h ∇·u / 4 and each row's Σ b², and its Σ |u|² too if `with_speed`.
void assemble_rhs_rows(const Velocity& velocity, Equation& equation, bool with_speed, Rows rows);

/// Computes each row's Σ b² again.
void rhs_norm_rows(Equation& equation, Rows rows);

/// u −= h ∇x, where x = p dt / h, except in the solids. `solids` may be null.
void correct_rows(const RedBlackField& x, Velocity& velocity, const Solids* solids, Rows rows);

} // namespace whorl::cpu
