#pragma once

#include "grid/field.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// The residual b − A x of the Poisson equation. The ghost cells of x must be up to date.

/// Sets each row's Σ residual² and Σ x.
void residual_norm_rows(Equation& equation, Rows rows);

/// Writes the residual to `to`, which may be the equation's own b.
void residual_row(const Equation& equation, RedBlackField& to, Row row);

/// Writes `scale` × the residual to an ordinary field, for display.
void show_residual_row(const Equation& equation, float scale, Field& to, Row row);

} // namespace whorl::cpu
