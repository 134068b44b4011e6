#pragma once

#include "grid/field.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// The ghost cells of the rows that these work on must be right.

/// Sets the rows' `residual` and `level`.
void residual_norm_rows(Equation& equation, Rows rows);

/// Writes b − A x to `to`, which may be the equation's own b.
void residual_row(const Equation& equation, RedBlackField& to, Row row);

/// Writes `scale` × (b − A x) to `to`.
void show_residual_row(const Equation& equation, float scale, Field& to, Row row);

} // namespace whorl::cpu
