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

/// The same for a block. Each term is the block's first row in a field on the same grid.
float combine_rows(Field& to, std::span<const Term> terms, float constant, Rows rows);

/// field = keep × field + constant, along `rows`, with their ghosts.
inline void rescale_rows(Field& field, float keep, float constant, Rows rows) {
    combine_rows(field, std::array{Term{field.row(rows.first()), keep}}, constant, rows);
    field.renew_ghosts(rows);
}

} // namespace whorl::cpu
