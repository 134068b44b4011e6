#pragma once

#include "grid/red_black_field.h"
#include "grid/sparse_table.h"

namespace whorl {

/// The rows of a `RedBlackField`, with its ghost rows and last ghost layer, in a `SparseTable`. It
/// holds the coefficients of an operator, which differ from those of open fluid only near a body.
class SparseRedBlackField {
public:
    /// The usual row has `value` in the columns `xs`, and zero elsewhere.
    SparseRedBlackField(const Grid& grid, Span xs, float value)
        : half_stride_(RedBlackField::half_stride_for(grid)),
          rows_(usual_row(grid, xs, value), grid.rows + 2, grid.layers + 1) {}

    [[nodiscard]] const float* half(Row row, int parity) const {
        return rows_.row(stored(row)) + parity * half_stride_;
    }
    [[nodiscard]] float operator[](glm::ivec3 cell) const {
        return half(row_of(cell), 0)[offset_of(cell.x)];
    }
    [[nodiscard]] bool is_shared(Row row) const { return rows_.is_shared(stored(row)); }
    /// The result is valid until another row is edited.
    [[nodiscard]] float* edit_half(Row row, int parity) {
        return rows_.edit_row(stored(row)) + parity * half_stride_;
    }
    /// The row stays shared if the cell already has that value.
    void set(glm::ivec3 cell, float value) {
        if ((*this)[cell] != value) edit_half(row_of(cell), 0)[offset_of(cell.x)] = value;
    }

private:
    [[nodiscard]] std::ptrdiff_t offset_of(int x) const {
        return RedBlackField::offset_of(x, half_stride_);
    }
    [[nodiscard]] static Row stored(Row row) { return {row.y + 1, row.z}; }
    [[nodiscard]] std::vector<float> usual_row(const Grid& grid, Span xs, float value) const {
        std::vector<float> row(RedBlackField::stride_for(grid));
        for (int x = xs.begin; x < xs.end; ++x) row[offset_of(x)] = value;
        return row;
    }

    std::ptrdiff_t half_stride_;
    SparseTable<float> rows_;
};

} // namespace whorl
