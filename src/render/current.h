#pragma once

#include "render/distance_map.h"
#include "render/flow.h"
#include "render/quartet.h"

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

    /// The same, of four places.
    [[nodiscard]] [[gnu::always_inline]] Quartet at(const Quartet& places) const {
        if (!all_of(places.is_within({0, 0}, {1, 1}))) [[unlikely]]
            return at_each(places);
        const Four x = places.x * scale_.x + 0.5F;
        const Four y = places.y * scale_.y + 0.5F;
        const FourInts index = whole_part(y) * (cells_.x + 2) + whole_part(x);
        const Four right = x - __builtin_convertvector(whole_part(x), Four);
        const Four up = y - __builtin_convertvector(whole_part(y), Four);
        // At the height of a place: u and v on its left, and on its right.
        const auto sides = [&](int i) {
            const Four below = load_pair(&values_[index[i]]);
            return below + up[i] * (load_pair(&values_[index[i]] + cells_.x + 2) - below);
        };
        const Quartet first = Quartet::of_pairs(sides(0), sides(1));
        const Quartet second = Quartet::of_pairs(sides(2), sides(3));
        const auto between = [&](Quartet ends) { return ends.x + right * (ends.y - ends.x); };
        return {between(Quartet::of_pairs(first.x, second.x)),
                between(Quartet::of_pairs(first.y, second.y))};
    }

    [[nodiscard]] static bool is_in_box(glm::vec2 place) {
        return place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1;
    }
    /// Round through periodic edges, and else to the nearest place in the box.
    [[nodiscard]] glm::vec2 brought_in(glm::vec2 place) const;

private:
    [[nodiscard]] Quartet at_each(Quartet places) const;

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
    [[nodiscard]] bool is_open(glm::vec2 from, glm::vec2 way) const;
    /// Of four such ways, those that are too short to come near a body.
    [[nodiscard]] FourInts are_surely_open(const Quartet& from, const Quartet& ways) const {
        if (!has_bodies_) return ~FourInts{};
        const Quartet texel = from * size_;
        const Quartet way = ways * size_;
        const Four squares = way.x * way.x + way.y * way.y;
        // Most of the map need not be read, which spares the cache.
        if (all_of(~texel.is_within(occupied_.low, occupied_.high)))
            return squares < (reach - touching) * (reach - touching);
        const FourInts index = whole_part(texel.y) * map_.size().x + whole_part(texel.x);
        const std::uint8_t* const all = map_.codes().data();
        const FourInts codes{all[index[0]], all[index[1]], all[index[2]], all[index[3]]};
        const Four room = __builtin_convertvector(codes, Four) * (2 * reach / DistanceMap::far) -
                          (reach + touching);
        return (room > 0) & (squares < room * room);
    }

private:
    /// Half of a texel's diagonal, and the error of the map.
    static constexpr float touching = 0.9F;
    static constexpr float reach = 10; ///< Texels.

    DistanceMap map_;
    DistanceMap::Patch occupied_;
    glm::vec2 size_{1, 1};
    glm::bvec2 periodic_{false, false};
    bool has_bodies_ = false;
};

} // namespace whorl::render
