#pragma once

#include "base/compiler_hints.h"
#include "render/flow.h"
#include "render/overlays/simd_points.h"
#include "render/signed_distance_map.h"

#include <glm/common.hpp>

#include <vector>

namespace whorl::render {

/// Wraps a position through periodic boundaries, and clamps it, even if it is NaN, at the others.
[[nodiscard]] glm::vec2 wrap_or_clamp(glm::vec2 position, glm::bvec2 periodic);

/// A copy of the velocity at one time, laid out for fast interpolation at scattered positions.
/// Positions are fractions of the box, and velocities are fractions of the box per second.
class VelocitySampler {
public:
    void load(const Flow& flow);
    /// Interpolates linearly in time between two velocities on the same grid.
    void blend(const VelocitySampler& from, const VelocitySampler& to, float t);

    [[nodiscard]] glm::ivec2 cells() const { return cells_; }

    /// Interpolates bilinearly. A position outside the box goes through `wrap_or_clamp`.
    [[nodiscard]] glm::vec2 at(glm::vec2 position) const {
        if (!is_in_box(position)) [[unlikely]]
            position = into_box(position);
        const glm::vec2 in_cells = position * scale_ + 0.5F;
        const glm::ivec2 cell = in_cells;
        const glm::vec2 fraction = in_cells - glm::vec2(cell);
        const glm::vec2* const below = &values_[cell.y * (cells_.x + 2) + cell.x];
        const glm::vec2* const above = below + cells_.x + 2;
        const glm::vec2 left = below[0] + fraction.y * (above[0] - below[0]);
        return left + fraction.x * (below[1] + fraction.y * (above[1] - below[1]) - left);
    }

    /// Interpolates at four positions at once.
    [[nodiscard]] WHORL_ALWAYS_INLINE Points4 at(const Points4& positions) const {
        if (!all_of(positions.is_within({0, 0}, {1, 1}))) [[unlikely]]
            return at_each(positions);
        const Float4 x = positions.x * scale_.x + 0.5F;
        const Float4 y = positions.y * scale_.y + 0.5F;
        const Int4 index = truncated(y) * (cells_.x + 2) + truncated(x);
        const Float4 right = x - convert_lanes<Float4>(truncated(x));
        const Float4 up = y - convert_lanes<Float4>(truncated(y));
        // Interpolates along y, which gives u and v to the left and to the right of position i.
        const auto sides = [&](int i) {
            const Float4 below = load_pair(&values_[index[i]]);
            return below + up[i] * (load_pair(&values_[index[i]] + cells_.x + 2) - below);
        };
        const Points4 first = Points4::of_pairs(sides(0), sides(1));
        const Points4 second = Points4::of_pairs(sides(2), sides(3));
        const auto between = [&](Points4 ends) { return ends.x + right * (ends.y - ends.x); };
        return {between(Points4::of_pairs(first.x, second.x)),
                between(Points4::of_pairs(first.y, second.y))};
    }

    [[nodiscard]] static bool is_in_box(glm::vec2 position) {
        return position.x >= 0 && position.x < 1 && position.y >= 0 && position.y < 1;
    }
    [[nodiscard]] glm::vec2 into_box(glm::vec2 point) const {
        return wrap_or_clamp(point, periodic_);
    }

private:
    [[nodiscard]] Points4 at_each(Points4 positions) const;

    std::vector<glm::vec2> values_; ///< With a ring of ghost cells.
    glm::ivec2 cells_{0, 0};
    glm::vec2 scale_{0, 0};
    glm::bvec2 periodic_{false, false};
};

/// Collision tests against the bodies, on a raster of their signed distance. A texel that any body
/// touches is blocked, so even a wall of zero thickness cannot be crossed.
class ObstacleMask {
public:
    void update(const Flow& flow);

    /// Whether a position in the box is outside all bodies.
    [[nodiscard]] bool is_free(glm::vec2 position) const {
        return !has_bodies_ || map_.distance(position * size_) > touching;
    }
    /// Whether a straight step from a position in the box meets no body.
    [[nodiscard]] bool is_free(glm::vec2 from, glm::vec2 step) const;
    /// A quick test of four steps: true for those that are too short to reach a body.
    [[nodiscard]] Int4 are_clearly_free(const Points4& from, const Points4& steps) const {
        if (!has_bodies_) return ~Int4{};
        const Points4 texel = from * size_;
        const Points4 step = steps * size_;
        const Float4 squares = step.x * step.x + step.y * step.y;
        // Most of the map need not be read, which spares the cache.
        if (all_of(~texel.is_within(occupied_.low, occupied_.high)))
            return squares < (band - touching) * (band - touching);
        const Int4 index = truncated(texel.y) * map_.size().x + truncated(texel.x);
        const std::uint8_t* const all = map_.codes().data();
        const Int4 codes{all[index[0]], all[index[1]], all[index[2]], all[index[3]]};
        const Float4 clearance =
            convert_lanes<Float4>(codes) * (2 * band / SignedDistanceMap::far_code) -
            (band + touching);
        return (clearance > 0) & (squares < clearance * clearance);
    }

private:
    /// Half of a texel's diagonal, plus the error of the map.
    static constexpr float touching = 0.9F;
    static constexpr float band = 10; ///< The width of the map's narrow band, in texels.

    SignedDistanceMap map_;
    SignedDistanceMap::Patch occupied_;
    glm::vec2 size_{1, 1};
    glm::bvec2 periodic_{false, false};
    bool has_bodies_ = false;
};

} // namespace whorl::render
