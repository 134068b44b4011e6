#pragma once

#include "base/function_ref.h"
#include "base/grid.h"
#include "geometry/signed_distance.h"
#include "grid/red_black_field.h"
#include "grid/tables.h"

#include <glm/common.hpp>

#include <cstdint>

namespace whorl {

/// A number for each side of a cell. In 2D the last two are 1.
using Sides = std::array<float, max_sides>;
inline constexpr Sides all_open{1, 1, 1, 1, 1, 1};

/// The obstacles as the grid sees them: a distance at each corner of a cell, and from those the
/// share of each face that is open. No cell holds fluid from both sides of a wall, however thin.
class CutCellGeometry {
public:
    CutCellGeometry(const Grid& grid, const Boundary& boundary);

    void clear();
    void draw(const SignedDistance& sdf, const Pose& pose, std::size_t body);
    /// After the last `draw`. A body that `displaces` closes wider slivers, for it could squeeze
    /// fluid through them at any speed.
    void cut_faces(FunctionRef<bool(std::uint16_t)> displaces);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// In cells, to the nearest surface; not positive in a solid. Right to three cells from it.
    [[nodiscard]] float distance(glm::ivec3 corner) const { return distances_[corner]; }
    /// Of the low face of a cell along `axis`. The face past the last cell is there too.
    [[nodiscard]] float aperture(int axis, glm::ivec3 cell) const { return apertures_[axis][cell]; }
    [[nodiscard]] float aperture(int axis, int x, Row row) const {
        return apertures_[axis](x, row);
    }
    /// Of one side of a cell, as `toward_side` counts them.
    [[nodiscard]] float side(glm::ivec3 cell, int which) const {
        return aperture(which / 2, cell + which % 2 * step_along(which / 2));
    }
    /// The cell beyond one side: around a seam, and past any other edge `cell` itself.
    [[nodiscard]] glm::ivec3 neighbour(glm::ivec3 cell, int which) const {
        return boundary_.inside(cell + toward_side(which), grid_);
    }
    [[nodiscard]] Sides sides(glm::ivec3 cell) const {
        const bool deep = grid_.is_3d();
        return {side(cell, 0),
                side(cell, 1),
                side(cell, 2),
                side(cell, 3),
                deep ? side(cell, 4) : 1,
                deep ? side(cell, 5) : 1};
    }
    /// Their mean.
    [[nodiscard]] float openness(glm::ivec3 cell) const {
        const float flat = side(cell, 0) + side(cell, 1) + side(cell, 2) + side(cell, 3);
        return grid_.is_3d() ? (flat + side(cell, 4) + side(cell, 5)) / 6 : flat / 4;
    }
    [[nodiscard]] bool is_solid(glm::ivec3 cell) const { return openness(cell) == 0; }
    /// From the first corner of a face across `axis` to its last.
    [[nodiscard]] glm::ivec3 span_of_face(int axis) const {
        return diagonal_of(grid_) - step_along(axis);
    }
    /// From the middle of a face, along it, to the middle of its open part.
    [[nodiscard]] Vec3 open_offset(int axis, glm::ivec3 face) const;
    /// The body that is nearest to the corners from `low` to `high`.
    [[nodiscard]] std::uint16_t body_at(glm::ivec3 low, glm::ivec3 high) const;
    /// The cells of a row outside of which nothing is near a solid.
    [[nodiscard]] Span near(Row row) const { return near_(0, row); }
    /// Around all that has been near a solid, since the last `clear` but one.
    [[nodiscard]] Patch touched() const {
        return Patch::between(glm::min(patches_[0].first(), patches_[1].first()),
                              glm::max(patches_[0].last(), patches_[1].last()) + 1);
    }

    void shut(int axis, glm::ivec3 face) { apertures_[axis][face] = 0, widen(face, face); }

private:
    struct Drawing;

    void draw_block(const Drawing& drawing, glm::ivec3 low, int side);
    void draw_tile(const Drawing& drawing, glm::ivec3 low, glm::ivec3 high);
    void lower(glm::ivec3 corner, float distance, std::uint16_t body);
    void widen(glm::ivec3 low, glm::ivec3 high);
    [[nodiscard]] float open_share(int axis, glm::ivec3 face) const;
    [[nodiscard]] bool is_parted(glm::ivec3 cell) const;
    template <class Join>
    void along_seams(const Join& join) const;

    Grid grid_;
    Boundary boundary_;
    glm::ivec3 last_corner_;
    Table<float> distances_;
    Table<std::uint16_t> bodies_;
    std::vector<Table<float>> apertures_;
    Table<Span> near_;
    std::array<Patch, 2> patches_; ///< Of these solids, and of the last.
};

} // namespace whorl
