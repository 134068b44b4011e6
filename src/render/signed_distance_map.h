#pragma once

#include "geometry/signed_distance.h"
#include "live/bodies.h"
#include "render/flow.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace whorl::render {

/// The signed distance to the nearest body, on a raster of bytes. It is computed only in a narrow
/// band around the surfaces, and only where a body has moved.
class SignedDistanceMap {
public:
    struct Raster {
        Bounds region; ///< In world units.
        glm::ivec2 size{1, 1};
        double band = 4;     ///< Distances are clamped to ± this many texels.
        bool spokes = false; ///< Draw a spoke on spinning circles, to show their rotation.
        std::optional<live::Weight> only{}; ///< If it is set, the other bodies are left out.

        bool operator==(const Raster&) const = default;
    };
    /// The rectangle of texels [low, high).
    struct Patch {
        glm::ivec2 low{0, 0};
        glm::ivec2 high{0, 0};

        [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y; }
        bool operator==(const Patch&) const = default;
    };

    /// The codes from 0 to `far_code` stand for the signed distances from −band to +band.
    static constexpr std::uint8_t far_code = 255;

    /// Brings the map up to date with the flow's bodies, and returns the part that changed.
    Patch update(const Flow& flow, const Raster& raster);

    /// Rows from the bottom up.
    [[nodiscard]] std::span<const std::uint8_t> codes() const { return codes_; }
    [[nodiscard]] glm::ivec2 size() const { return raster_.size; }
    /// The signed distance at a texel's centre, in texels; negative inside a body.
    [[nodiscard]] float distance(glm::ivec2 texel) const {
        const float code = codes_[static_cast<std::size_t>(texel.y) * raster_.size.x + texel.x];
        return (code * (2.0F / far_code) - 1) * static_cast<float>(raster_.band);
    }
    /// A rectangle around all the texels that are not `far_code`.
    [[nodiscard]] Patch occupied() const;

private:
    /// An obstacle, or one of its periodic images.
    struct Body {
        Pose pose;
        bool has_spoke;
        Patch patch;
        SignedDistance sdf;

        bool operator==(const Body&) const = default;
    };
    class Rasterizer;

    [[nodiscard]] std::vector<Body> bodies_of(const Flow& flow) const;
    void fill(const Patch& patch, std::uint8_t code);
    [[nodiscard]] std::uint8_t* row(int y) { return codes_.data() + std::ptrdiff_t{y} * size().x; }

    Raster raster_;
    std::vector<Body> bodies_;
    std::vector<std::uint8_t> codes_;
};

} // namespace whorl::render
