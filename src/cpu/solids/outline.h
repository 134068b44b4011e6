#pragma once

#include "core/function_ref.h"
#include "core/grid.h"
#include "cpu/checker_field.h"
#include "cpu/footprint.h"
#include "cpu/solids/body.h"
#include "cpu/solids/tables.h"

#include <glm/common.hpp>

#include <cstdint>

namespace whorl::cpu {

/// Left, right, down and up.
inline constexpr std::array<glm::ivec2, 4> toward_side{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The obstacles as the grid sees them: a distance at each corner of a cell, and from those the
/// share of each face that is open. No cell holds fluid from both sides of a wall, however thin.
class Outline {
public:
    Outline(const Grid& grid, const Boundary& boundary);

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    void clear();
    void draw(const Figure& figure, const Pose& pose, std::size_t body);
    /// After the last `draw`. A body that `displaces` closes wider slivers, for it could squeeze
    /// fluid through them at any speed.
    void cut_faces(FunctionRef<bool(std::uint16_t)> displaces);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    /// In cells, to the nearest surface; not positive in a solid. Right to three cells from it.
    [[nodiscard]] float distance(int x, int y) const { return distances_(x, y); }
    /// Of the low face of cell (x, y) along `axis`. The face past the last cell is there too.
    [[nodiscard]] float aperture(int axis, int x, int y) const { return apertures_[axis](x, y); }
    /// Of a cell's faces, in the order of `toward_side`.
    [[nodiscard]] std::array<float, 4> sides(int x, int y) const {
        return {aperture(0, x, y), aperture(0, x + 1, y), aperture(1, x, y), aperture(1, x, y + 1)};
    }
    /// Their mean.
    [[nodiscard]] float openness(int x, int y) const {
        const auto [left, right, below, above] = sides(x, y);
        return (left + right + below + above) / 4;
    }
    [[nodiscard]] bool is_solid(int x, int y) const { return openness(x, y) == 0; }
    /// From the middle of a face, along it, to the middle of its open part.
    [[nodiscard]] double open_offset(int axis, int x, int y) const {
        return (distance(x + axis, y + 1 - axis) > distance(x, y) ? 0.5 : -0.5) *
               (1 - aperture(axis, x, y));
    }
    /// The body that is nearest to the corners from `low` to `high`.
    [[nodiscard]] std::uint16_t body_at(glm::ivec2 low, glm::ivec2 high) const;
    /// The cells of a row outside of which nothing is near a solid.
    [[nodiscard]] Span near(int y) const { return near_[y]; }
    /// Around all that has been near a solid, since the last `clear` but one.
    [[nodiscard]] Patch touched() const {
        return {glm::min(patches_[0].low, patches_[1].low),
                glm::max(patches_[0].high, patches_[1].high)};
    }
    void shut(int axis, int x, int y) { apertures_[axis](x, y) = 0, widen({x, y}, {x, y}); }

private:
    struct Drawing;

    void draw_block(const Drawing& drawing, glm::ivec2 low, int side);
    void draw_tile(const Drawing& drawing, glm::ivec2 low, glm::ivec2 high);
    void lower(int x, int y, float distance, std::uint16_t body);
    void widen(glm::ivec2 low, glm::ivec2 high);
    template <class Join>
    void along_seams(const Join& join) const;

    Grid grid_;
    Boundary boundary_;
    Table<float> distances_;
    Table<std::uint16_t> bodies_;
    std::array<Table<float>, 2> apertures_;
    std::vector<Span> near_;
    std::array<Patch, 2> patches_; ///< Of these solids, and of the last.
};

} // namespace whorl::cpu
