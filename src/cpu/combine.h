#pragma once

#include "cpu/field.h"

#include <span>

namespace whorl::cpu {

struct Term {
    const float* row;
    float weight;
};

/// to = constant + Σ weight × row, for `count` cells and on to two whole vectors. `to` may be one
/// of the rows. Returns the largest size among the results.
float combine_row(float* to, std::span<const Term> terms, float constant, int count);

/// field = keep × field + constant, along row `y`, with its ghosts.
inline void rescale_row(Field& field, float keep, float constant, int y) {
    combine_row(field.row(y), std::array{Term{field.row(y), keep}}, constant, field.columns());
    field.renew_ghosts(y);
}

/// How far the sample before lies, along `axis`.
[[nodiscard]] inline std::ptrdiff_t pitch_of(const Field& field, int axis) {
    return axis == 0 ? 1 : field.stride();
}

} // namespace whorl::cpu
