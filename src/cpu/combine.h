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

/// field = keep × field + constant, along `row`, with its ghosts.
inline void rescale_row(Field& field, float keep, float constant, Row row) {
    combine_row(field.row(row), std::array{Term{field.row(row), keep}}, constant, field.columns());
    field.renew_ghosts(row);
}

} // namespace whorl::cpu
