#pragma once

#include "core/grid.h"
#include "cpu/aligned_floats.h"
#include "cpu/boundary.h"
#include "whorl/field_view.h"

#include <array>
#include <cstddef>

namespace whorl::cpu {

/// One float for each cell of a grid, inside a ring of ghost cells at -1, `columns` and `rows`.
/// Kernels may write on past the end of a row, to the next multiple of two vectors, and then call
/// `renew_ghosts`: between kernels, the ghost cells are always right.
class Field {
public:
    explicit Field(const Grid& grid, const Boundary& boundary = {});

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] int columns() const { return grid_.columns; }
    [[nodiscard]] int rows() const { return grid_.rows; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }

    /// Where in its cell a sample lies, as shares of the side.
    [[nodiscard]] Vec2 offset() const { return {boundary_.x.offset(), boundary_.y.offset()}; }
    /// A world position in samples: sample (x, y) is at (x, y).
    [[nodiscard]] Vec2 locate(Vec2 world) const { return world / grid_.h - offset(); }

    [[nodiscard]] float* row(int y) { return floats_.data() + max_lanes + (y + 1) * stride_; }
    [[nodiscard]] const float* row(int y) const {
        return floats_.data() + max_lanes + (y + 1) * stride_;
    }
    /// Along an axis that is sampled on faces, with the last face.
    [[nodiscard]] FieldView view() const {
        return {row(0), columns() + (boundary_.x.on_faces ? 1 : 0),
                rows() + (boundary_.y.on_faces ? 1 : 0), stride_};
    }

    /// Sets the ghost cells that follow from row `y`.
    void renew_ghosts(int y) {
        if (driven_) return renew_driven(y, false);
        float* const cells = row(y);
        cells[ghosts_.left.at] = ghosts_.left.sign * cells[ghosts_.left.from];
        cells[ghosts_.right.at] = ghosts_.right.sign * cells[ghosts_.right.from];
        if (y == ghosts_.bottom.from) renew_row(ghosts_.bottom);
        if (y == ghosts_.top.from) renew_row(ghosts_.top);
    }
    void renew_ghosts();
    /// The same, but the faces of an outflow keep the values that they have.
    void renew_ghosts_but_outflow(int y) { driven_ ? renew_driven(y, true) : renew_ghosts(y); }

    void clear() { floats_.clear(); }
    /// Takes `values`, shaped as `view`, just as they are. If they let fluid through a wall or
    /// differ across a seam, the next `renew_ghosts` ends that.
    void assign(FieldView values);
    /// Stretches `source` over this grid: interpolated where finer, averaged where coarser.
    void resample(const Field& source);
    /// Bilinear. `at` is in cells from the corner of the box, and within it.
    [[nodiscard]] double sample(Vec2 at) const;

private:
    void renew_row(Ghost ghost);
    void renew_driven(int y, bool keep_free);

    Grid grid_;
    Boundary boundary_;
    Ghosts ghosts_;
    bool driven_;
    std::ptrdiff_t stride_;
    AlignedFloats floats_;
};

using Velocity = std::array<Field, 2>;
using Ink = std::array<Field, 3>;

/// The integral of the mean of the channels, from their sum over the cells.
[[nodiscard]] inline double ink_amount(double sum, const Ink& ink) {
    return sum / 3 * ink[0].grid().h * ink[0].grid().h;
}

[[nodiscard]] inline bool is_staggered(const Velocity& velocity) {
    return velocity[0].boundary().x.on_faces;
}

} // namespace whorl::cpu
