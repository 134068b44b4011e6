#pragma once

#include "core/grid.h"
#include "cpu/aligned_floats.h"
#include "whorl/field_view.h"

#include <cstddef>

namespace whorl::cpu {

/// How a field continues past the walls: a ghost cell holds this sign times the cell inside.
struct Reflection {
    float x = 1; ///< At the left and right walls.
    float y = 1; ///< At the bottom and top walls.
};

/// One float for each cell of a grid, inside a ring of ghost cells at -1, `columns` and `rows`.
/// Kernels may write on past the end of a row, to the next multiple of two vectors, and then call
/// `reflect`: between kernels, the ghost cells are always right.
class Field {
public:
    explicit Field(const Grid& grid, Reflection reflection = {});

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] int columns() const { return grid_.columns; }
    [[nodiscard]] int rows() const { return grid_.rows; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] Reflection reflection() const { return reflection_; }

    /// A world position in samples: sample (x, y) is at (x, y).
    [[nodiscard]] Vec2 locate(Vec2 world) const { return world / grid_.h - offset; }

    [[nodiscard]] float* row(int y) { return floats_.data() + max_lanes + (y + 1) * stride_; }
    [[nodiscard]] const float* row(int y) const {
        return floats_.data() + max_lanes + (y + 1) * stride_;
    }
    [[nodiscard]] FieldView view() const { return {row(0), columns(), rows(), stride_}; }

    /// Sets the ghost cells that mirror row `y`.
    void reflect(int y) {
        float* const cells = row(y);
        cells[-1] = reflection_.x * cells[0];
        cells[columns()] = reflection_.x * cells[columns() - 1];
        if (y == 0) reflect_row(y, -1);
        if (y == rows() - 1) reflect_row(y, rows());
    }

    void clear() { floats_.clear(); }
    void assign(FieldView values);
    /// Stretches `source` over this grid: interpolated where finer, averaged where coarser.
    void resample(const Field& source);

    /// Where in its cell a sample lies, as a share of the side.
    static constexpr double offset = 0.5;

private:
    void reflect_row(int inside, int ghost);
    [[nodiscard]] double sample(Vec2 at) const;

    Grid grid_;
    Reflection reflection_;
    std::ptrdiff_t stride_;
    AlignedFloats floats_;
};

} // namespace whorl::cpu
