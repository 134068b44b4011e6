#pragma once

#include "cpu/diffusion/accuracy.h"
#include "cpu/field.h"
#include "cpu/pressure/poisson.h"

#include <array>
#include <limits>

namespace whorl::cpu {

/// to = Σ (neighbour − own) × the weight of an open face. It knows no solids.
void pull_row(const Field& field, Field& to, Row row);

/// Σ a², Σ a b and Σ b², in double. The last entry is zero.
[[nodiscard]] std::array<double, 4> products_of_row(const Field& a, const Field& b, Row row);

/// Copies the equation's x to `correction`, with zero for each cell that is not an unknown, and
/// returns the sums that compare it with what was there and with `weights`.
[[nodiscard]] DiffusionConvergence::Sums
take_correction_row(const Equation& equation, const Field& weights, Field& correction, Row row);

struct RunTotals {
    double sum = 0;
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -std::numeric_limits<float>::infinity();
};
[[nodiscard]] RunTotals totals_of_run(const float* values, int count);

struct BoundedAddition {
    float mean;
    float weight;
    float lowest;
    float highest;
};
/// to += weight × (from − mean), clamped to the bounds. Returns the sum of what clamping added.
[[nodiscard]] double add_within(float* to, const float* from, int count, BoundedAddition how);

} // namespace whorl::cpu
