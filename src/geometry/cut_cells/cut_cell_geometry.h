#pragma once

#include "base/function_ref.h"
#include "base/grid.h"
#include "geometry/signed_distance.h"
#include "grid/boundary.h"
#include "grid/tables.h"

#include <glm/common.hpp>

#include <cstdint>

namespace whorl {

/// A number for each side of a cell. In 2D the last two are 1.
using PerSide = std::array<float, max_sides>;
inline constexpr PerSide all_open{1, 1, 1, 1, 1, 1};

/// The cut-cell geometry of the obstacles: their signed distance at each corner of a cell, and from
/// that the aperture of each face, which is the fraction of its area that is open to the fluid. No
/// cell contains fluid from both sides of a wall, however thin the wall is.
class CutCellGeometry {
public:
    CutCellGeometry(const Grid& grid, const Boundary& boundary);

    void clear();
    void add_body(const SignedDistance& sdf, const Pose& pose, std::size_t body);
    /// Must follow the last `add_body`. It closes small apertures, and larger ones too on a body
    /// that `displaces` fluid, which could otherwise squeeze through them at any speed.
    void compute_apertures(FunctionRef<bool(std::uint16_t)> displaces);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// In cells, and positive in the fluid. It is exact within three cells of a surface.
    [[nodiscard]] float signed_distance(glm::ivec3 corner) const { return distances_[corner]; }
    /// The aperture of the low face of a cell along `axis`, or of the face past the last cell.
    [[nodiscard]] float aperture(int axis, glm::ivec3 cell) const { return apertures_[axis][cell]; }
    [[nodiscard]] float aperture(int axis, int x, Row row) const {
        return apertures_[axis](x, row);
    }
    [[nodiscard]] float side_aperture(glm::ivec3 cell, int side) const {
        return aperture(side / 2, cell + side % 2 * step_along(side / 2));
    }
    /// The cell beyond one side. At an edge of the box that is not periodic, it is `cell` itself.
    [[nodiscard]] glm::ivec3 neighbour(glm::ivec3 cell, int side) const {
        return boundary_.wrap_or_clamp(cell + toward_side(side), grid_);
    }
    [[nodiscard]] PerSide apertures(glm::ivec3 cell) const {
        PerSide all = all_open;
        for (int side = 0; side < 2 * grid_.axes(); ++side) all[side] = side_aperture(cell, side);
        return all;
    }
    /// The mean aperture of a cell, which stands for its volume fraction of fluid.
    [[nodiscard]] float open_fraction(glm::ivec3 cell) const {
        const float flat = side_aperture(cell, 0) + side_aperture(cell, 1) +
                           side_aperture(cell, 2) + side_aperture(cell, 3);
        return grid_.is_3d() ? (flat + side_aperture(cell, 4) + side_aperture(cell, 5)) / 6
                             : flat / 4;
    }
    [[nodiscard]] bool is_solid(glm::ivec3 cell) const { return open_fraction(cell) == 0; }
    /// The step from the first corner of a face normal to `axis` to its last.
    [[nodiscard]] glm::ivec3 span_of_face(int axis) const {
        return cell_diagonal(grid_) - step_along(axis);
    }
    /// The centroid of the open part of a face, relative to the face's centre.
    [[nodiscard]] Vec3 open_centroid(int axis, glm::ivec3 face) const;
    /// The body that is nearest to the corners from `low` to `high`.
    [[nodiscard]] std::uint16_t body_at(glm::ivec3 low, glm::ivec3 high) const;
    /// A range of a row that includes all of its cells in or near a solid.
    [[nodiscard]] Span narrow_band(Row row) const { return band_(0, row); }
    /// A box around all that may have changed: the narrow bands before and since the last `clear`.
    [[nodiscard]] Patch dirty_patch() const {
        return Patch::between(glm::min(patches_[0].first(), patches_[1].first()),
                              glm::max(patches_[0].last(), patches_[1].last()) + 1);
    }

    void close_face(int axis, glm::ivec3 face) {
        apertures_[axis][face] = 0, widen_band(face, face);
    }

private:
    struct BodyImage;

    void add_block(const BodyImage& image, glm::ivec3 low, int side);
    void add_tile(const BodyImage& image, glm::ivec3 low, glm::ivec3 high);
    void merge_distance(glm::ivec3 corner, float distance, std::uint16_t body);
    void widen_band(glm::ivec3 low, glm::ivec3 high);
    [[nodiscard]] float raw_aperture(int axis, glm::ivec3 face) const;
    [[nodiscard]] bool has_disconnected_fluid(glm::ivec3 cell) const;
    template <class Join>
    void for_periodic_corners(const Join& join) const;

    Grid grid_;
    Boundary boundary_;
    glm::ivec3 last_corner_;
    Table<float> distances_;
    Table<std::uint16_t> bodies_;
    std::vector<Table<float>> apertures_;
    Table<Span> band_;
    std::array<Patch, 2> patches_; ///< Around the present narrow band, and the previous one.
};

} // namespace whorl
