#pragma once

#include "base/function_ref.h"
#include "base/grid.h"
#include "geometry/cut_cells/cut_cell_view.h"
#include "geometry/signed_distance.h"
#include "grid/boundary.h"
#include "grid/sparse_table.h"
#include "grid/tables.h"

#include <glm/common.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace whorl {

/// The cut-cell geometry of the obstacles: their signed distance at each corner of a cell, and from
/// that the aperture of each face, which is the fraction of its area that is open to the fluid. No
/// cell contains fluid from both sides of a wall, however thin the wall is.
class CutCellGeometry {
public:
    CutCellGeometry(const Grid& grid, const Boundary& boundary);

    // An update begins with `clear` or `restore_background`, adds bodies, and ends with
    // `compute_apertures`. Its result does not depend on what the geometry was before.
    void clear();
    /// Remembers the bodies added since `clear`, which are those that stay where they are.
    void keep_as_background();
    /// Removes all other bodies, in a time that depends only on their size.
    void restore_background();
    /// The body is thickened by the length `margin` on all sides.
    void add_body(const SignedDistance& sdf, const Pose& pose, std::size_t body, double margin = 0);
    /// It closes tiny apertures, and any throat of under a cell beside a body that `displaces`
    /// fluid, which could otherwise be forced through it at any speed.
    void compute_apertures(FunctionRef<bool(std::uint16_t)> displaces);

    /// Returns `work(view)`, for the `CutCellView` that has the grid's number of axes.
    template <class Work>
    auto with_view(const Work& work) const {
        return grid_.is_3d() ? work(view<3>()) : work(view<2>());
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// In cells, and positive in the fluid. It is exact within three cells of a surface.
    [[nodiscard]] float signed_distance(glm::ivec3 corner) const { return now_.distances[corner]; }
    /// The aperture of the low face of a cell along `axis`, or of the face past the last cell.
    [[nodiscard]] float aperture(int axis, glm::ivec3 cell) const { return apertures_[axis][cell]; }
    [[nodiscard]] float aperture(int axis, int x, Row row) const {
        return apertures_[axis](x, row);
    }
    [[nodiscard]] float side_aperture(glm::ivec3 cell, int side) const {
        return aperture(side / 2, face_of(cell, side));
    }
    /// The cell beyond one side. At an edge of the box that is not periodic, it is `cell` itself.
    [[nodiscard]] glm::ivec3 neighbour(glm::ivec3 cell, int side) const {
        return boundary_.wrap_or_clamp(cell + toward_side(side), grid_);
    }
    [[nodiscard]] float open_fraction(glm::ivec3 cell) const {
        if (grid_.is_3d()) return view<3>().open_fraction(index(cell));
        return view<2>().open_fraction(index(cell));
    }
    [[nodiscard]] bool is_solid(glm::ivec3 cell) const { return open_fraction(cell) == 0; }
    /// The step from the first corner of a face normal to `axis` to its last.
    [[nodiscard]] glm::ivec3 span_of_face(int axis) const {
        return cell_diagonal(grid_) - step_along(axis);
    }
    /// The body that is nearest to the corners from `low` to `high`.
    [[nodiscard]] std::uint16_t body_at(glm::ivec3 low, glm::ivec3 high) const;
    /// A range of a row that includes all of its cells in or near a solid.
    [[nodiscard]] Span narrow_band(Row row) const { return now_.band.spans(0, row); }
    /// A range of a row that includes all cells whose stencils the last update may have changed.
    [[nodiscard]] Span changed(Row row) const { return changed_.spans(0, row); }
    [[nodiscard]] Span changed_in_band(Row row) const {
        return {std::max(changed(row).begin, narrow_band(row).begin),
                std::min(changed(row).end, narrow_band(row).end)};
    }
    /// A box around all of those ranges.
    [[nodiscard]] Patch changed_patch() const { return changed_.patch; }
    /// A box around the narrow bands before and after the last update.
    [[nodiscard]] Patch dirty_patch() const { return joined(now_.band.patch, last_band_); }

    /// Where a corner is near two bodies, the one further away.
    [[nodiscard]] BodyDistance second_body(glm::ivec3 corner) const { return now_.seconds[corner]; }
    [[nodiscard]] std::uint16_t nearest_body(glm::ivec3 corner) const {
        return now_.bodies[corner];
    }

    /// It may follow `compute_apertures`, and the next update must then begin with `clear`.
    void close_face(int axis, glm::ivec3 face);

private:
    struct BodyImage;

    /// A set of cells, as a range of each row and a box around those ranges.
    struct CellRanges {
        explicit CellRanges(const Grid& grid);

        void clear(const Grid& grid);
        void add(Patch cells, const Grid& grid);
        void add(const CellRanges& others);

        Table<Span> spans;
        Patch patch;
    };
    struct Corners {
        explicit Corners(const Grid& grid);

        Table<float> distances;
        Table<std::uint16_t> bodies;
        SparseTable<BodyDistance> seconds;
        CellRanges band;
    };

    [[nodiscard]] static Patch joined(Patch a, Patch b) {
        return Patch::between(glm::min(a.first(), b.first()), glm::max(a.last(), b.last()) + 1);
    }

    template <int Axes>
    [[nodiscard]] CutCellView<Axes> view() const {
        return {now_.distances.all().data(),
                now_.bodies.all().data(),
                {apertures_[0].all().data(), apertures_[1].all().data(),
                 apertures_[Axes - 1].all().data()},
                index({0, 1, 0}),
                index({0, 0, 1})};
    }
    [[nodiscard]] std::ptrdiff_t index(glm::ivec3 at) const {
        return (std::ptrdiff_t{at.z} * (grid_.rows + 1) + at.y) * (grid_.columns + 1) + at.x;
    }

    void add_image(const BodyImage& image, glm::ivec3 low, glm::ivec3 high);
    void merge_distance(glm::ivec3 corner, BodyDistance to);
    void widen(CellRanges& ranges, glm::ivec3 low, glm::ivec3 high) const;
    template <int Axes, int Axis>
    void cut_faces(CutCellView<Axes> cut, FunctionRef<bool(std::uint16_t)> displaces);
    template <int Axes>
    [[nodiscard]] bool is_in_throat(CutCellView<Axes> cut, int axis, glm::ivec3 face,
                                    FunctionRef<bool(std::uint16_t)> displaces) const;
    template <int Axes>
    void close_disconnected_cells(CutCellView<Axes> cut);
    template <class Join>
    void for_periodic_corners(const Join& join) const;

    Grid grid_;
    Boundary boundary_;
    glm::ivec3 last_corner_;
    Corners now_;
    std::optional<Corners> background_;
    std::vector<Table<float>> apertures_;
    CellRanges added_; ///< Around the bodies that are not in the background.
    CellRanges changed_;
    Patch last_band_;
    Table<float> recent_rows_; ///< The distances to the body that is being added.
};

} // namespace whorl
