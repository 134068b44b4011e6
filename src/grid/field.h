#pragma once

#include "base/grid.h"
#include "grid/aligned_floats.h"
#include "grid/boundary.h"
#include "whorl/field_view.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace whorl {

/// A scalar field on a grid, or one component of a vector field. It has one float for each cell,
/// and a layer of ghost cells (at −1, `columns`, `rows` and `layers`) that imposes the boundary
/// conditions. A kernel may write past the end of a row, up to the next multiple of two vectors,
/// and must then call `fill_ghosts`. Between kernels, the ghost cells are always up to date.
class Field {
public:
    explicit Field(const Grid& grid, const Boundary& boundary = {});

    /// A field that can be used only while it has the samples of another; see `BorrowedSamples`.
    [[nodiscard]] static Field without_samples(const Grid& grid, const Boundary& boundary) {
        return {grid, boundary, 0};
    }
    [[nodiscard]] bool has_samples() const { return !floats_.empty(); }
    /// The other field must be on the same grid.
    void swap_samples(Field& other) { std::swap(floats_, other.floats_); }

    [[nodiscard]] static std::uint64_t bytes(const Grid& grid);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] int columns() const { return grid_.columns; }
    [[nodiscard]] int rows() const { return grid_.rows; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] std::ptrdiff_t layer_stride() const { return layer_stride_; }
    /// The distance in floats from a sample to the next along `axis`.
    [[nodiscard]] std::ptrdiff_t pitch(int axis) const {
        return axis == 0 ? 1 : axis == 1 ? stride_ : layer_stride_;
    }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// The position of a sample within its cell, in cells.
    [[nodiscard]] Vec3 offset() const {
        return {boundary_.x.offset(), boundary_.y.offset(), boundary_.z.offset()};
    }
    /// Converts a world position to fractional indices of samples. In 2D, z is 0.
    [[nodiscard]] Vec3 locate(Vec3 world) const {
        return (world / grid_.h - offset()) * Vec3(cell_diagonal(grid_));
    }

    [[nodiscard]] float* row(Row at) { return floats_.data() + start(at); }
    [[nodiscard]] const float* row(Row at) const { return floats_.data() + start(at); }
    [[nodiscard]] float& operator[](glm::ivec3 cell) { return row(row_of(cell))[cell.x]; }
    [[nodiscard]] float operator[](glm::ivec3 cell) const { return row(row_of(cell))[cell.x]; }
    [[nodiscard]] Block block(Rows rows) const {
        return {columns(), rows.ys.end - rows.ys.begin, rows.zs.end - rows.zs.begin, stride_,
                layer_stride_};
    }
    /// Along a staggered axis, the view includes the last face.
    [[nodiscard]] FieldView view() const {
        return {row(0),
                columns() + (boundary_.x.on_faces ? 1 : 0),
                rows() + (boundary_.y.on_faces ? 1 : 0),
                stride_,
                grid_.depth() + (boundary_.z.on_faces ? 1 : 0),
                layer_stride_};
    }

    /// Fills the ghost cells that depend on the given rows.
    void fill_ghosts(Row at) {
        if (inhomogeneous_) return fill_general_ghosts(at, false);
        float* const cells = row(at);
        cells[ghosts_.left.at] = ghosts_.left.sign * cells[ghosts_.left.from];
        cells[ghosts_.right.at] = ghosts_.right.sign * cells[ghosts_.right.from];
        if (at.y == ghosts_.bottom.from)
            fill_ghost_row(ghosts_.bottom, at, {ghosts_.bottom.at, at.z});
        if (at.y == ghosts_.top.from) fill_ghost_row(ghosts_.top, at, {ghosts_.top.at, at.z});
        if (ghosts_.feeds_ghost_layer(at)) fill_ghost_layers(at, false);
    }
    void fill_ghosts(Rows rows) { fill_block_ghosts(rows, false); }
    void fill_ghosts() { fill_ghosts(rows_of(grid_)); }
    /// The same, but the faces of an outflow keep the values that they have.
    void fill_ghosts_except_outflow(Rows rows) { fill_block_ghosts(rows, true); }

    // These change the variable edges. The ghost cells are then still to be filled.
    void set_edge_value(int side, float value);
    /// The factors on the value of a tabulated edge, in the order of `edge_table_index`.
    [[nodiscard]] std::span<float> edge_table(int side);
    /// Those of all the tabulated edges, one after another.
    [[nodiscard]] std::span<float> edge_tables() { return edge_tables_; }
    [[nodiscard]] std::span<const float> edge_tables() const { return edge_tables_; }
    /// Takes both from a field on the same grid.
    void copy_edge_values(const Field& source);

    void clear() { floats_.clear(); }
    /// Zeroes the samples, and the ghost cells, whose magnitude is below `threshold`.
    void zero_below(float threshold) { floats_.zero_below(threshold); }
    /// Adds a constant to every sample, and fills the ghost cells.
    void add(float constant);
    /// Copies `values`, which have the shape of `view()`, exactly. If they violate the boundary
    /// conditions, the next `fill_ghosts` overwrites the samples on the edges.
    void assign(FieldView values);
    /// Stretches `source` over this grid: interpolated where finer, averaged where coarser.
    void resample(const Field& source);
    /// Interpolates linearly. `at` is in cells from the corner of the box, and within the box.
    [[nodiscard]] double sample(Vec3 at) const;

private:
    Field(const Grid& grid, const Boundary& boundary, std::size_t floats);

    [[nodiscard]] std::ptrdiff_t start(Row at) const {
        return max_lanes + (at.y + 1) * stride_ + (at.z + 1) * layer_stride_;
    }
    /// The constant of the rule for `side`, beside `cell`.
    [[nodiscard]] float edge_constant(const Ghost& ghost, int side, glm::ivec3 cell) const;
    [[nodiscard]] std::size_t edge_table_start(int side) const;
    void fill_ghost_row(const Ghost& ghost, Row from, Row to);
    void fill_block_ghosts(Rows rows, bool keep_outflow);
    void fill_general_ghosts(Row at, bool keep_outflow);
    void fill_ghosts_in_layer(Row at, bool keep_outflow);
    void fill_ghost_layers(Row at, bool keep_outflow);

    Grid grid_;
    Boundary boundary_;
    Ghosts ghosts_;
    /// Selects the slower, general ghost fill. In 3D only the x edges and outflows need it.
    bool inhomogeneous_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t layer_stride_; ///< 0 in 2D.
    AlignedFloats floats_;
    std::vector<float> edge_tables_;
};

/// The number of samples beside a side of the box, with the ghost cells around them.
[[nodiscard]] std::size_t edge_table_size(int side, const Grid& grid);
/// The index of one of them. The position of `cell` along the side's normal is ignored.
[[nodiscard]] std::size_t edge_table_index(int side, const Grid& grid, glm::ivec3 cell);

/// One component for each axis, either on the faces (a staggered MAC grid) or collocated.
using Velocity = std::vector<Field>;

[[nodiscard]] std::vector<Field> make_fields(std::size_t count, const Grid& grid,
                                             const Boundary& boundary);

[[nodiscard]] inline bool is_staggered(const Velocity& velocity) {
    return velocity[0].boundary().x.on_faces;
}

} // namespace whorl
