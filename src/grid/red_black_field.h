#pragma once

#include "base/grid.h"
#include "grid/aligned_floats.h"
#include "grid/boundary.h"

#include <algorithm>
#include <cstddef>

namespace whorl {

/// A field for red-black Gauss-Seidel, with the even and the odd columns of each row stored apart.
/// Each half of a row is all red or all black, so a sweep reads and writes whole vectors and wastes
/// no lane. Cell x is `half(y, x % 2)[x / 2]`. As in a `Field`, there is a layer of ghost cells,
/// and each half is padded to a multiple of two vectors. The ghost cell after the even half and the
/// one before the odd half lie between the two.
class RedBlackField {
public:
    explicit RedBlackField(const Grid& grid)
        : grid_(grid), half_stride_(half_stride_for(grid)), stride_(stride_for(grid)),
          layer_stride_(grid.is_3d() ? stride_ * (grid.rows + 2) : 0), floats_(floats_for(grid)) {}

    [[nodiscard]] static std::ptrdiff_t half_stride_for(const Grid& grid) {
        return padded_half(grid) + ghost_floats(grid.is_3d());
    }
    /// In 2D the odd half has a gap after it too. A step at 1024² was measured 5% slower without
    /// it.
    [[nodiscard]] static std::ptrdiff_t stride_for(const Grid& grid) {
        return 2 * padded_half(grid) +
               std::ptrdiff_t{grid.is_3d() ? 1 : 2} * ghost_floats(grid.is_3d());
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] int columns() const { return grid_.columns; }
    [[nodiscard]] int rows() const { return grid_.rows; }
    /// The number of cells in the even (0) or odd (1) half of a row.
    [[nodiscard]] int count(int parity) const { return (columns() + 1 - parity) / 2; }
    /// The distance in floats from an even half to its odd half.
    [[nodiscard]] std::ptrdiff_t half_stride() const { return half_stride_; }
    /// The distance in floats from a row to the next.
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] std::ptrdiff_t layer_stride() const { return layer_stride_; }
    /// The distance in floats from the start of a row to column `x`, which may be a ghost cell.
    [[nodiscard]] std::ptrdiff_t offset_of(int x) const { return offset_of(x, half_stride_); }
    [[nodiscard]] static std::ptrdiff_t offset_of(int x, std::ptrdiff_t half_stride) {
        return (x & 1) * half_stride + (x >> 1);
    }

    [[nodiscard]] float* half(Row row, int parity) { return floats_.data() + start(row, parity); }
    [[nodiscard]] const float* half(Row row, int parity) const {
        return floats_.data() + start(row, parity);
    }
    [[nodiscard]] float& operator()(int x, Row row) { return half(row, 0)[offset_of(x)]; }
    [[nodiscard]] float operator()(int x, Row row) const { return half(row, 0)[offset_of(x)]; }
    [[nodiscard]] float& operator[](glm::ivec3 cell) { return (*this)(cell.x, row_of(cell)); }
    [[nodiscard]] float operator[](glm::ivec3 cell) const { return (*this)(cell.x, row_of(cell)); }

    /// Fills the ghost cells that depend on the rows `ys` of a layer, for homogeneous conditions.
    void fill_ghosts(Span ys, int z, const Ghosts& ghosts) {
        const auto fill_column = [&](const Ghost& ghost) {
            const float sign = ghost.sign;
            const std::ptrdiff_t from = offset_of(ghost.from) - offset_of(ghost.at);
            float* cell = half({ys.begin, z}, 0) + offset_of(ghost.at);
            for (int y = ys.begin; y < ys.end; ++y, cell += stride_) *cell = sign * cell[from];
        };
        fill_column(ghosts.left), fill_column(ghosts.right);
        for (const Ghost* ghost : {&ghosts.bottom, &ghosts.top})
            if (ys.contains(ghost->from))
                fill_ghost_row(ghost->sign, {ghost->from, z}, {ghost->at, z});
        for (int y = ys.begin; y < ys.end && ghosts.feeds_ghost_layer({y, z}); ++y)
            fill_ghost_layers({y, z}, ghosts);
    }
    void fill_ghosts(Row row, const Ghosts& ghosts) {
        fill_ghosts({row.y, row.y + 1}, row.z, ghosts);
    }
    void fill_ghosts(Rows rows, const Ghosts& ghosts) {
        for (int z = rows.zs.begin; z < rows.zs.end; ++z) fill_ghosts(rows.ys, z, ghosts);
    }
    void fill_ghost_slab(Ghost ghost);

    void clear() { floats_.clear(); }
    void clear(Rows rows) {
        for (int z = rows.zs.begin; z < rows.zs.end; ++z)
            std::fill(half({rows.ys.begin, z}, 0), half({rows.ys.end, z}, 0), 0.0F);
    }

private:
    static std::ptrdiff_t padded_half(const Grid& grid) {
        return round_up((grid.columns + 1) / 2, std::ptrdiff_t{2} * max_lanes);
    }
    /// As in a `Field`, there is room for a vector before and after the rows.
    static std::size_t floats_for(const Grid& grid) {
        return static_cast<std::size_t>(std::ptrdiff_t{2} * max_lanes +
                                        stride_for(grid) * (grid.rows + 2) *
                                            (grid.is_3d() ? grid.layers + 2 : 1));
    }
    [[nodiscard]] std::ptrdiff_t start(Row row, int parity) const {
        return max_lanes + (row.y + 1) * stride_ + parity * half_stride_ +
               (row.z + 1) * layer_stride_;
    }
    void fill_ghost_row(float sign, Row from, Row to);
    void fill_ghost_layers(Row row, const Ghosts& ghosts);

    Grid grid_;
    std::ptrdiff_t half_stride_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t layer_stride_; ///< 0 in 2D.
    AlignedFloats floats_;
};

/// The unknowns and the right-hand side of A x = b.
struct LinearSystem {
    explicit LinearSystem(const Grid& grid) : x(grid), b(grid) {}

    RedBlackField x;
    RedBlackField b;
};

} // namespace whorl
