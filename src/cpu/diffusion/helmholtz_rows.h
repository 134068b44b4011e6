#pragma once

#include "grid/field.h"
#include "method/poisson/poisson.h"
#include "method/transport/diffusion_accuracy.h"

#include <array>
#include <limits>

namespace whorl::cpu {

/// to = Σ (neighbour − own) / 4, which is the Laplacian as `Poisson` scales it. It ignores solids.
void laplacian_row(const Field& field, Field& to, Row row);

/// Σ a², Σ a b and Σ b², in double. The last entry is zero.
[[nodiscard]] std::array<double, 4> products_of_row(const Field& a, const Field& b, Row row);

/// Copies the equation's x to `correction`, with zero for each cell that is not an unknown, and
/// returns the sums that compare it with what was there and with `weights`.
[[nodiscard]] DiffusionConvergence::Sums
copy_correction_row(const Equation& equation, const Field& weights, Field& correction, Row row);

/// Totals over a run of consecutive samples.
struct RunTotals {
    double sum = 0;
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();
    double headroom = 0; ///< Σ t (1 − t), where t is 0 at one bound and 1 at the other.
};
[[nodiscard]] RunTotals totals_of_run(const float* values, int count);

struct ValueBounds {
    float min;
    float max;

    /// It is 0 if the width is too small to divide by.
    [[nodiscard]] float inverse_width() const { return max - min > 1e-30F ? 1 / (max - min) : 0; }
};
inline constexpr ValueBounds unbounded{-1e38F, 1e38F};

/// to += weight × (from − mean), clamped to `range`. Returns the changes' sum and the headroom.
[[nodiscard]] RunTotals add_clamped(float* to, const float* from, int count, float weight,
                                    float mean, ValueBounds range);

} // namespace whorl::cpu
