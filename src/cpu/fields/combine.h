#pragma once

#include "grid/field.h"

#include <span>

namespace whorl::cpu {

/// One term of a linear combination of rows.
struct Term {
    const float* row;
    float weight;
};

/// to = constant + Σ weight × row, for `count` cells rounded up to a pair of vectors. `to` may be
/// one of the rows. Returns the largest magnitude among the results.
float combine_row(float* to, std::span<const Term> terms, float constant, int count);

/// The same for a block. Each term is the block's first row in a field on the same grid.
float combine_rows(Field& to, std::span<const Term> terms, float constant, Rows rows);

/// field = factor × field + constant, in `rows` and their ghost cells.
inline void rescale_rows(Field& field, float factor, float constant, Rows rows) {
    combine_rows(field, std::array{Term{field.row(rows.first()), factor}}, constant, rows);
    field.fill_ghosts(rows);
}

/// to = from + fraction × (toward − from), in `rows` and their ghost cells. `to` may be either.
inline void blend_rows(Field& to, const Field& from, const Field& toward, float fraction,
                       Rows rows) {
    const Row row = rows.first();
    combine_rows(to, std::array{Term{from.row(row), 1 - fraction}, Term{toward.row(row), fraction}},
                 0, rows);
    to.fill_ghosts(rows);
}

/// The terms of `weight` × the gradient of `pressure` along `axis`, for a row of that component.
[[nodiscard]] inline std::array<Term, 2> gradient_terms(const Field& pressure, bool staggered,
                                                        int axis, Row row, double weight) {
    const std::ptrdiff_t pitch = pressure.pitch(axis);
    const auto per_length = static_cast<float>(weight / pressure.grid().h / (staggered ? 1 : 2));
    return {{{pressure.row(row) + (staggered ? 0 : pitch), per_length},
             {pressure.row(row) - pitch, -per_length}}};
}

} // namespace whorl::cpu
