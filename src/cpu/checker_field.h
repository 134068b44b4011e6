#pragma once

#include "core/grid.h"
#include "cpu/aligned_floats.h"
#include "cpu/field.h"

#include <cstddef>

namespace whorl::cpu {

/// A field with the even and the odd columns of each row stored apart. Each half of a row is all
/// red or all black, so a red-black sweep reads and writes whole vectors and wastes no lane.
/// Cell x is `half(y, x % 2)[x / 2]`. As in a `Field`, there is a ring of ghost cells.
class CheckerField {
public:
    explicit CheckerField(const Grid& grid)
        : columns_(grid.columns), rows_(grid.rows), stride_(stride_for(grid)),
          floats_(floats_for(grid)) {}

    [[nodiscard]] static std::size_t bytes(const Grid& grid) {
        return floats_for(grid) * sizeof(float);
    }

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    /// Cells in the even (0) or odd (1) half of a row.
    [[nodiscard]] int count(int parity) const { return (columns_ + 1 - parity) / 2; }
    /// Floats from an even half to its odd half. The next row is twice as far.
    [[nodiscard]] std::ptrdiff_t half_stride() const { return stride_; }

    [[nodiscard]] float* half(int y, int parity) { return floats_.data() + start(y, parity); }
    [[nodiscard]] const float* half(int y, int parity) const {
        return floats_.data() + start(y, parity);
    }

    /// Sets the ghost cells that mirror row `y`.
    void reflect(int y, Reflection reflection) {
        const int last = columns_ - 1;
        half(y, 1)[-1] = reflection.x * half(y, 0)[0];
        half(y, columns_ % 2)[columns_ / 2] = reflection.x * half(y, last % 2)[last / 2];
        if (y == 0) reflect_row(y, -1, reflection.y);
        if (y == rows_ - 1) reflect_row(y, rows_, reflection.y);
    }

private:
    void reflect_row(int inside, int ghost, float sign) {
        for (const int parity : {0, 1})
            for (int i = 0; i < count(parity); ++i)
                half(ghost, parity)[i] = sign * half(inside, parity)[i];
    }
    static std::ptrdiff_t stride_for(const Grid& grid) {
        return round_up((grid.columns + 1) / 2, max_lanes) + max_lanes;
    }
    static std::size_t floats_for(const Grid& grid) {
        return static_cast<std::size_t>(max_lanes + stride_for(grid) * 2 * (grid.rows + 2));
    }
    [[nodiscard]] std::ptrdiff_t start(int y, int parity) const {
        return max_lanes + (2 * (y + 1) + parity) * stride_;
    }

    int columns_;
    int rows_;
    std::ptrdiff_t stride_;
    AlignedFloats floats_;
};

} // namespace whorl::cpu
