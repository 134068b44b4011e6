#pragma once

#include "render/distance_map.h"
#include "render/flow.h"

#include <glm/common.hpp>

#include <vector>

namespace whorl::render {

/// The velocity at one time, laid out for sampling at scattered places. Places are shares of the
/// box, and velocities are shares a second.
class Current {
public:
    void load(const Flow& flow);
    /// Becomes what lies the share `t` of the way from `from` to `to`, which have one grid.
    void blend(const Current& from, const Current& to, float t);

    [[nodiscard]] glm::ivec2 cells() const { return cells_; }

    /// Bilinear. Beyond a periodic edge it repeats, and beyond any other it stays as it is there.
    [[nodiscard]] glm::vec2 at(glm::vec2 place) const {
        if (!is_in_box(place)) [[unlikely]]
            place = brought_in(place);
        const glm::vec2 spot = place * scale_ + 0.5F;
        const glm::ivec2 cell = spot;
        const glm::vec2 part = spot - glm::vec2(cell);
        const glm::vec2* const below = &values_[cell.y * (cells_.x + 2) + cell.x];
        const glm::vec2* const above = below + cells_.x + 2;
        const glm::vec2 left = below[0] + part.y * (above[0] - below[0]);
        return left + part.x * (below[1] + part.y * (above[1] - below[1]) - left);
    }

    [[nodiscard]] static bool is_in_box(glm::vec2 place) {
        return place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1;
    }
    /// Round through periodic edges, and else to the nearest place in the box.
    [[nodiscard]] glm::vec2 brought_in(glm::vec2 place) const;

private:
    std::vector<glm::vec2> values_; ///< With a ring of ghost cells.
    glm::ivec2 cells_{0, 0};
    glm::vec2 scale_{0, 0};
    glm::bvec2 periodic_{false, false};
};

/// Where the fluid is free of bodies, on a raster over the box. A texel that any body touches is
/// shut, so even a wall of no thickness leaves no way through.
class Clearance {
public:
    void update(const Flow& flow);

    /// Of a place in the box.
    [[nodiscard]] bool is_open(glm::vec2 place) const {
        return !has_bodies_ || map_.distance(place * size_) > touching;
    }
    /// Whether the straight way from a place in the box meets no body.
    [[nodiscard]] bool is_open(glm::vec2 from, glm::vec2 way) const {
        if (!has_bodies_) return true;
        const glm::vec2 texels = way * size_;
        const float room = map_.distance(from * size_) - 3 * touching;
        return (room > 0 && texels.x * texels.x + texels.y * texels.y < room * room) ||
               walk(from, way);
    }

private:
    /// Half of a texel's diagonal, and the rounding of its code.
    static constexpr float touching = 0.75F;

    [[nodiscard]] bool walk(glm::vec2 from, glm::vec2 way) const;

    DistanceMap map_;
    glm::vec2 size_{1, 1};
    glm::bvec2 periodic_{false, false};
    bool has_bodies_ = false;
};

} // namespace whorl::render
