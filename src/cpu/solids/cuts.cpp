#include "cpu/solids/cuts.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace whorl::cpu {
namespace {

/// The samples of a component: each stands for the fluid part of a face or of a cell.
class Samples {
public:
    Samples(const Outline& outline, int axis, bool staggered)
        : outline_(outline), axis_(axis), staggered_(staggered),
          span_(staggered ? glm::ivec2(axis, 1 - axis) : glm::ivec2(1, 1)) {}

    /// From a sample's first corner to its last.
    [[nodiscard]] glm::ivec2 span() const { return span_; }

    [[nodiscard]] float open(glm::ivec2 at) const {
        if (staggered_) return outline_.aperture(axis_, at.x, at.y);
        return outline_.openness(at.x, at.y);
    }

    /// From the sample to the middle of its fluid part, as far as that is known.
    [[nodiscard]] Vec2 offset(glm::ivec2 at) const {
        return staggered_ && open(at) > 0 ? Vec2(span_) * outline_.open_offset(axis_, at.x, at.y)
                                          : Vec2(0, 0);
    }

    /// From the surface to the middle of the fluid part.
    [[nodiscard]] float depth(glm::ivec2 at) const {
        const auto corner = [&](int i, int j) {
            return std::max(outline_.distance(at.x + i * span_.x, at.y + j * span_.y), 0.0F);
        };
        return (corner(0, 0) + corner(1, 0) + corner(0, 1) + corner(1, 1)) / 4;
    }

    [[nodiscard]] glm::ivec2 neighbour(glm::ivec2 at, int side) const {
        const int along = side / 2;
        const Axis& axis = outline_.boundary()[along];
        const int cells = along == 0 ? outline_.grid().columns : outline_.grid().rows;
        at += toward_side[side];
        at[along] = axis.inside(at[along], cells + (span_[along] == 0 && !axis.wraps ? 1 : 0));
        return at;
    }

    /// The same from either side, so that what one sample loses the other gains.
    [[nodiscard]] float link(glm::ivec2 at, int side) const {
        const float shared = std::min(open(at), open(neighbour(at, side)));
        if (!staggered_) return std::min(shared, outline_.sides(at.x, at.y)[side]);
        const glm::ivec2 corner = at + glm::max(toward_side[side], 0);
        return side / 2 != axis_ && outline_.distance(corner.x, corner.y) <= 0 ? 0 : shared;
    }

private:
    const Outline& outline_;
    int axis_;
    bool staggered_;
    glm::ivec2 span_;
};

/// The wall gets the weight at which a speed that grows in proportion to the depth feels no force.
/// That puts the surface in its true place, to second order. In a gap about a cell wide the depth
/// says little, and the weight is kept above half of what the links have lost.
CutSample cut_sample(const Samples& samples, glm::ivec2 at) {
    CutSample sample{.x = at.x, .open = samples.open(at)};
    const float depth = samples.depth(at);
    float rise = 0;
    float lost = 0;
    for (int side = 0; side < 4; ++side) {
        const float link = sample.links[side] = samples.link(at, side);
        rise += link * (samples.depth(samples.neighbour(at, side)) - depth);
        lost += sample.open - link;
    }
    sample.wall = std::max(rise / std::max(depth, 1e-3F), lost / 2);
    return sample;
}

/// Where, from the sample, the wall's speed is to be taken: so that fluid which turns with the body
/// feels no force. That is about the nearest point of the surface.
Vec2 foot_of(const Samples& samples, glm::ivec2 at, const CutSample& sample) {
    const Vec2 own = samples.offset(at);
    Vec2 pull(0, 0);
    for (int side = 0; side < 4; ++side)
        pull += double{sample.links[side]} *
                (Vec2(toward_side[side]) + samples.offset(samples.neighbour(at, side)) - own);
    return own - glm::clamp(pull / std::max<double>(sample.wall, 1e-6), -2.0, 2.0);
}

} // namespace

void cut_velocity(Cuts& cuts, const Outline& outline, int axis, bool staggered, BodySpeed speed,
                  FunctionRef<bool(std::uint16_t)> displaces) {
    const Samples samples(outline, axis, staggered);
    cuts.samples.clear();
    cuts.pins.clear();
    for (int y = 0; y < outline.grid().rows; ++y) {
        for (int x = outline.near(y).begin; x < outline.near(y).end; ++x) {
            const glm::ivec2 at(x, y);
            if (staggered && at[axis] == 0 && !outline.boundary()[axis].wraps) continue;
            if (outline.distance(x, y) > 3) continue;
            const std::uint16_t body = outline.body_at(at, at + samples.span());
            const Vec2 place = Vec2(at) + Vec2(samples.span()) / 2.0;
            if (samples.open(at) == 0) {
                cuts.pins.add({x, static_cast<float>(speed(body, place)[axis])});
            } else if (CutSample sample = cut_sample(samples, at);
                       sample.links != std::array{1.0F, 1.0F, 1.0F, 1.0F}) {
                sample.speed =
                    static_cast<float>(speed(body, place + foot_of(samples, at, sample))[axis]);
                sample.body = body;
                const float lost = 4 * sample.open -
                                   std::accumulate(sample.links.begin(), sample.links.end(), 0.0F);
                if (displaces(body))
                    sample.churn = std::abs(sample.speed) * std::min(lost, sample.open) / 2;
                cuts.samples.add(sample);
            }
        }
        cuts.samples.end_row();
        cuts.pins.end_row();
    }
}

// The inside of a solid is left to diffuse by itself, so only the cells at its surface are listed.
void cut_scalar(Cuts& cuts, const Outline& outline, int scale) {
    const Grid& grid = outline.grid();
    const auto link = [&](int x, int y, int side) {
        const float aperture = outline.sides(x, y)[side];
        if (aperture > 0 || !outline.is_solid(x, y)) return aperture;
        const glm::ivec2 next = glm::ivec2(x, y) + toward_side[side];
        const glm::ivec2 inside(outline.boundary().x.inside(next.x, grid.columns),
                                outline.boundary().y.inside(next.y, grid.rows));
        const bool at_edge = inside != next && !outline.boundary()[side / 2].wraps;
        return !at_edge && outline.is_solid(inside.x, inside.y) ? 1.0F : 0.0F;
    };
    constexpr std::array whole{1.0F, 1.0F, 1.0F, 1.0F};
    cuts.samples.clear();
    cuts.pins.clear();
    for (int row = 0; row < grid.rows * scale; ++row) {
        const int y = row / scale;
        for (int x = outline.near(y).begin; x < outline.near(y).end; ++x) {
            if (outline.distance(x, y) > 3) continue;
            const std::array links{link(x, y, 0), link(x, y, 1),
                                   row % scale == 0 ? link(x, y, 2) : 1,
                                   row % scale == scale - 1 ? link(x, y, 3) : 1};
            for (int i = 0; i < scale && links != whole; ++i) {
                const std::array own{i == 0 ? links[0] : 1, i == scale - 1 ? links[1] : 1, links[2],
                                     links[3]};
                if (own != whole) cuts.samples.add({x * scale + i, own});
            }
        }
        cuts.samples.end_row();
        cuts.pins.end_row();
    }
}

} // namespace whorl::cpu
