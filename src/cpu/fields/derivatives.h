#pragma once

#include "grid/field.h"

namespace whorl::cpu {

/// Writes one row of the divergence, or of a component of the vorticity or of the velocity at the
/// centres of the cells.
void flow_quantity_row(Quantity quantity, const Velocity& velocity, float* to, Row row);

/// Adds `scale` × 2h ∂p/∂axis to a row, by central differences.
void add_gradient_row(const Field& pressure, int axis, float scale, float* to, Row row);

} // namespace whorl::cpu
