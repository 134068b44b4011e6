#pragma once

#include "geometry/figure.h"
#include "render/flow.h"

#include <cstdint>
#include <span>
#include <vector>

namespace whorl::render {

/// How far each texel of a raster is from the nearest body. Only texels close to a surface are
/// worked out, and only where something has moved.
class DistanceMap {
public:
    struct Raster {
        Bounds region; ///< Of the world.
        glm::ivec2 size{1, 1};
        double reach = 4;    ///< Texels. Distances are cut off here, on both sides.
        bool spokes = false; ///< Round bodies that spin get a shallow mark, which shows it.
    };
    /// Texels from `low` up to, but not with, `high`.
    struct Patch {
        glm::ivec2 low{0, 0};
        glm::ivec2 high{0, 0};

        [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y; }
    };

    /// A texel's code runs from 0, `reach` deep inside a body, to this, `reach` clear of all.
    static constexpr std::uint8_t far = 255;

    /// Returns the part that has changed.
    Patch update(const Flow& flow, const Raster& raster);

    /// Rows from the bottom up.
    [[nodiscard]] std::span<const std::uint8_t> codes() const { return codes_; }
    [[nodiscard]] glm::ivec2 size() const { return raster_.size; }
    /// In texels, from a texel's centre; negative inside a body.
    [[nodiscard]] float distance(glm::ivec2 texel) const {
        const float code = codes_[static_cast<std::size_t>(texel.y) * raster_.size.x + texel.x];
        return (code * (2.0F / far) - 1) * static_cast<float>(raster_.reach);
    }
    /// Holds all texels that are not `far`.
    [[nodiscard]] Patch occupied() const;

private:
    /// An obstacle, or its image across periodic edges.
    struct Body {
        Figure figure;
        Pose pose;
        bool spoked;
        Patch patch;

        [[nodiscard]] bool is_same(const Body& other) const;
    };
    class Painter;

    [[nodiscard]] std::vector<Body> bodies_of(const Flow& flow) const;
    void fill(const Patch& patch, std::uint8_t code);
    [[nodiscard]] std::uint8_t* row(int y) { return codes_.data() + std::ptrdiff_t{y} * size().x; }

    Raster raster_;
    std::vector<Body> bodies_;
    std::vector<std::uint8_t> codes_;
};

} // namespace whorl::render
