#pragma once

#include "base/grid.h"
#include "grid/aligned_floats.h"
#include "grid/boundary.h"
#include "whorl/field_view.h"

#include <cstddef>
#include <vector>

namespace whorl {

/// One float for each cell of a grid, inside a shell of ghost cells at -1, `columns`, `rows` and
/// `layers`. Kernels may write on past the end of a row, to the next multiple of two vectors, and
/// then call `fill_ghosts`: between kernels, the ghost cells are always right.
class Field {
public:
    explicit Field(const Grid& grid, const Boundary& boundary = {});

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] int columns() const { return grid_.columns; }
    [[nodiscard]] int rows() const { return grid_.rows; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] std::ptrdiff_t layer_stride() const { return layer_stride_; }
    /// Floats from a sample to the next along `axis`.
    [[nodiscard]] std::ptrdiff_t pitch(int axis) const {
        return axis == 0 ? 1 : axis == 1 ? stride_ : layer_stride_;
    }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// Where in its cell a sample lies, as shares of the side.
    [[nodiscard]] Vec3 offset() const {
        return {boundary_.x.offset(), boundary_.y.offset(), boundary_.z.offset()};
    }
    /// A world position in samples: sample (x, y, z) is at (x, y, z). In 2D its z is 0.
    [[nodiscard]] Vec3 locate(Vec3 world) const {
        return (world / grid_.h - offset()) * Vec3(diagonal_of(grid_));
    }

    [[nodiscard]] float* row(Row at) { return floats_.data() + start(at); }
    [[nodiscard]] const float* row(Row at) const { return floats_.data() + start(at); }
    [[nodiscard]] float& operator[](glm::ivec3 cell) { return row(row_of(cell))[cell.x]; }
    [[nodiscard]] float operator[](glm::ivec3 cell) const { return row(row_of(cell))[cell.x]; }
    [[nodiscard]] Block block(Rows rows) const {
        return {columns(), rows.ys.end - rows.ys.begin, rows.zs.end - rows.zs.begin, stride_,
                layer_stride_};
    }
    /// Along an axis that is sampled on faces, with the last face.
    [[nodiscard]] FieldView view() const {
        return {row(0),
                columns() + (boundary_.x.on_faces ? 1 : 0),
                rows() + (boundary_.y.on_faces ? 1 : 0),
                stride_,
                grid_.depth() + (boundary_.z.on_faces ? 1 : 0),
                layer_stride_};
    }

    /// Sets the ghost cells that follow from a row.
    void fill_ghosts(Row at) {
        if (driven_) return renew_driven(at, false);
        float* const cells = row(at);
        cells[ghosts_.left.at] = ghosts_.left.sign * cells[ghosts_.left.from];
        cells[ghosts_.right.at] = ghosts_.right.sign * cells[ghosts_.right.from];
        if (at.y == ghosts_.bottom.from) mirror(ghosts_.bottom, at, {ghosts_.bottom.at, at.z});
        if (at.y == ghosts_.top.from) mirror(ghosts_.top, at, {ghosts_.top.at, at.z});
        if (ghosts_.reach_past_layer(at)) renew_past_layer(at, false);
    }
    void fill_ghosts(Rows rows) { renew_block(rows, false); }
    void fill_ghosts() { fill_ghosts(rows_of(grid_)); }
    /// The same, but the faces of an outflow keep the values that they have.
    void fill_ghosts_except_outflow(Rows rows) { renew_block(rows, true); }

    void clear() { floats_.clear(); }
    /// Adds a constant to every sample, and fills the ghost cells.
    void add(float constant);
    /// Takes `values`, shaped as `view`, just as they are. If they let fluid through a wall or
    /// differ across a seam, the next `fill_ghosts` ends that.
    void assign(FieldView values);
    /// Stretches `source` over this grid: interpolated where finer, averaged where coarser.
    void resample(const Field& source);
    /// Linear along each axis. `at` is in cells from the corner of the box, and within it.
    [[nodiscard]] double sample(Vec3 at) const;

private:
    [[nodiscard]] std::ptrdiff_t start(Row at) const {
        return max_lanes + (at.y + 1) * stride_ + (at.z + 1) * layer_stride_;
    }
    void mirror(const Ghost& ghost, Row from, Row to);
    void renew_block(Rows rows, bool keep_free);
    void renew_driven(Row at, bool keep_free);
    void renew_in_layer(Row at, bool keep_free);
    void renew_past_layer(Row at, bool keep_free);

    Grid grid_;
    Boundary boundary_;
    Ghosts ghosts_;
    bool driven_; ///< Its ghosts take the general way. In 3D a wall that slides along x needs none.
    std::ptrdiff_t stride_;
    std::ptrdiff_t layer_stride_; ///< 0 in 2D.
    AlignedFloats floats_;
};

/// A component for each axis.
using Velocity = std::vector<Field>;

[[nodiscard]] std::vector<Field> make_fields(std::size_t count, const Grid& grid,
                                             const Boundary& boundary);

[[nodiscard]] inline bool is_staggered(const Velocity& velocity) {
    return velocity[0].boundary().x.on_faces;
}

} // namespace whorl
