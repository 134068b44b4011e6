#include "render/signed_distance_map.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

using Patch = SignedDistanceMap::Patch;

/// The side of the tiles that are recomputed together, in texels.
constexpr int tile = 32;
/// The limit on periodic images in each direction. A body that needs more fills the box anyway.
constexpr double max_periodic_images = 4;

Patch joined(const Patch& a, const Patch& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

/// Calls `visit(index, part of the patch)` for each tile that `patch` touches.
template <class Visit>
void for_tiles(const Patch& patch, glm::ivec2 size, const Visit& visit) {
    for (int y = patch.low.y / tile; y * tile < patch.high.y; ++y)
        for (int x = patch.low.x / tile; x * tile < patch.high.x; ++x)
            visit(y * (size.x / tile + 1) + x,
                  Patch{glm::max(patch.low, glm::ivec2(x, y) * tile),
                        glm::min(patch.high, glm::ivec2(x + 1, y + 1) * tile)});
}

/// Whether a circle can turn, which its outline alone would not show.
bool turns(const Obstacle& obstacle) {
    return obstacle.spin != 0 || (obstacle.density && obstacle.free.turn) ||
           std::ranges::count(obstacle.formulas, "angle", &Formula::key) > 0;
}

} // namespace

/// Adds one body to the map, by taking the minimum with its signed distance.
class SignedDistanceMap::Rasterizer {
public:
    Rasterizer(SignedDistanceMap& map, const Body& body)
        : map_(map), body_(body), band_(map.raster_.band) {
        const auto [low, high] = map.raster_.region;
        const Vec2 texel = (high - low) / Vec2(map.size());
        const Pose rotation{{0, 0}, body.pose.angle};
        origin_ = body.pose.to_local(low);
        right_ = rotation.to_local({texel.x, 0});
        up_ = rotation.to_local({0, texel.y});
        texel_ = std::max(texel.x, texel.y);
    }

    // Subdivides like a quadtree. A signed distance has a slope of at most 1, so one sample settles
    // a patch that is far from the surface.
    void draw(const Patch& patch) {
        if (patch.empty()) return;
        if (body_.sdf.path().size() == 2 && body_.sdf.path()[0] == body_.sdf.path()[1] &&
            body_.sdf.cuts().empty())
            return draw_disc(patch);
        const glm::ivec2 size = patch.high - patch.low;
        const double middle = distance(Vec2(patch.low + patch.high) / 2.0);
        const double radius = glm::length(Vec2(size - 1)) / 2;
        if (middle - radius >= band_) return;
        if (middle + radius <= -band_) return map_.fill(patch, 0);
        if (size.x * size.y <= 4) return draw_texels(patch, [&](Vec2 at) { return distance(at); });
        if (size.x * size.y <= 64 && draw_if_linear(patch, middle)) return;
        const glm::ivec2 half = patch.low + size / 2;
        draw({patch.low, half});
        draw({{half.x, patch.low.y}, {patch.high.x, half.y}});
        draw({{patch.low.x, half.y}, {half.x, patch.high.y}});
        draw({half, patch.high});
    }

private:
    [[nodiscard]] double distance(Vec2 position) const {
        const Vec2 local = origin_ + position.x * right_ + position.y * up_;
        const double surface = body_.sdf.distance(local) / texel_;
        if (!body_.has_spoke) return surface;
        const double along = std::max(std::abs(local.x), 0.4 * body_.sdf.radius());
        const double spoke = glm::distance(glm::abs(local), Vec2(along, 0)) / texel_;
        return std::max(surface, std::min(0.12 * band_ - spoke, -0.08 * band_));
    }

    /// The same as `distance` for a disc, in a loop that is vectorised. Discs come by the hundred.
    void draw_disc(const Patch& patch) {
        const Vec2 first = Vec2(patch.low) + 0.5;
        const glm::vec2 corner =
            (origin_ + first.x * right_ + first.y * up_ - body_.sdf.path()[0]) / texel_;
        const glm::vec2 right = right_ / texel_;
        const glm::vec2 up = up_ / texel_;
        const auto radius = static_cast<float>(body_.sdf.radius() / texel_);
        const auto band = static_cast<float>(band_);
        const float spoke_top = body_.has_spoke ? -0.08F * band : -band;
        const int count = patch.high.x - patch.low.x;
        for (int y = 0; y < patch.high.y - patch.low.y; ++y) {
            const glm::vec2 start = corner + static_cast<float>(y) * up;
            std::uint8_t* const codes = map_.row(patch.low.y + y) + patch.low.x;
            for (int x = 0; x < count; ++x) {
                const float along = start.x + static_cast<float>(x) * right.x;
                const float across = start.y + static_cast<float>(x) * right.y;
                const float inward = std::max(0.4F * radius - std::abs(along), 0.0F);
                const float spoke = 0.12F * band - std::sqrt(inward * inward + across * across);
                const float distance = std::max(std::sqrt(along * along + across * across) - radius,
                                                std::min(spoke, spoke_top));
                // The half makes the conversion round, as the code is not negative.
                const float code = std::min(std::max(distance / band + 1, 0.0F) * (far_code / 2.0F),
                                            1.0F * far_code) +
                                   0.5F;
                codes[x] = std::min(codes[x], static_cast<std::uint8_t>(code));
            }
        }
    }

    /// Along most of a surface, the distance can be interpolated from a patch's corners.
    bool draw_if_linear(const Patch& patch, double middle) {
        const Vec2 low = patch.low;
        const Vec2 high = patch.high;
        const Vec2 left(distance(low), distance({low.x, high.y}));
        const Vec2 right(distance({high.x, low.y}), distance(high));
        const double bulge = (left.x + left.y + right.x + right.y) / 4 - middle;
        const double twist = (left.x - left.y - right.x + right.y) / 4;
        // A crease can pass those tests by chance, but it lessens the slope.
        const Vec2 rise(right.x + right.y - left.x - left.y, left.y + right.y - left.x - right.x);
        if (std::abs(bulge) + std::abs(twist) > 0.06 || glm::length(rise / (high - low)) < 1.96)
            return false;
        draw_texels(patch, [&](Vec2 at) {
            const Vec2 fraction = (at - low) / (high - low);
            const Vec2 ends = glm::mix(left, right, fraction.x);
            return glm::mix(ends.x, ends.y, fraction.y);
        });
        return true;
    }

    template <class Distance>
    void draw_texels(const Patch& patch, const Distance& at) {
        for (int y = patch.low.y; y < patch.high.y; ++y) {
            for (int x = patch.low.x; x < patch.high.x; ++x) {
                const double fraction = std::clamp(at({x + 0.5, y + 0.5}) / band_, -1.0, 1.0);
                std::uint8_t& code = map_.row(y)[x];
                code = std::min(
                    code, static_cast<std::uint8_t>(std::lrint((fraction + 1) * far_code / 2)));
            }
        }
    }

    SignedDistanceMap& map_;
    const Body& body_;
    double band_;
    double texel_;
    /// The raster's corner and steps, in the body's frame.
    Vec2 origin_;
    Vec2 right_;
    Vec2 up_;
};

Patch SignedDistanceMap::update(const Flow& flow, const Raster& raster) {
    const bool raster_changed = codes_.empty() || raster != raster_;
    raster_ = raster;
    if (raster_changed) {
        codes_.assign(static_cast<std::size_t>(size().x) * size().y, far_code);
        bodies_.clear();
    }
    const std::vector<Body> before = std::exchange(bodies_, bodies_of(flow));

    std::vector<bool> stale(static_cast<std::size_t>(size().x / tile + 1) * (size().y / tile + 1));
    Patch changed{{0, 0}, raster_changed ? size() : glm::ivec2(0)};
    const auto invalidate = [&](int number, const Patch& part) {
        if (stale[number]) return;
        stale[number] = true;
        const glm::ivec2 corner = part.low / tile * tile;
        const Patch whole{corner, glm::min(corner + tile, size())};
        fill(whole, far_code);
        changed = joined(changed, whole);
    };
    for (std::size_t i = 0; i < std::max(before.size(), bodies_.size()); ++i) {
        if (i < before.size() && i < bodies_.size() && before[i] == bodies_[i]) continue;
        if (i < before.size()) for_tiles(before[i].patch, size(), invalidate);
        if (i < bodies_.size()) for_tiles(bodies_[i].patch, size(), invalidate);
    }
    if (changed.empty()) return changed;
    for (const Body& body : bodies_) {
        Rasterizer rasterizer(*this, body);
        for_tiles(body.patch, size(), [&](int number, const Patch& part) {
            if (stale[number]) rasterizer.draw(part);
        });
    }
    return changed;
}

Patch SignedDistanceMap::occupied() const {
    Patch all;
    for (const Body& body : bodies_) all = joined(all, body.patch);
    return all;
}

std::vector<SignedDistanceMap::Body> SignedDistanceMap::bodies_of(const Flow& flow) const {
    const auto [low, high] = raster_.region;
    const Vec2 texel = (high - low) / Vec2(size());
    const double margin = raster_.band * std::max(texel.x, texel.y);
    const auto texel_at = [&](Vec2 position, double round_up) {
        return glm::ivec2(glm::clamp((position - low) / texel + round_up, Vec2(0), Vec2(size())));
    };
    std::vector<Body> bodies;
    for (std::size_t i = 0; i < flow.obstacles.size(); ++i) {
        const Obstacle& obstacle = flow.obstacles[i];
        if (raster_.only && raster_.only != live::weight_of(obstacle)) continue;
        const SignedDistance sdf(obstacle);
        Pose pose = flow.pose(i);
        pose.at = flow.wrapped(pose.at);
        const bool has_spoke = raster_.spokes && obstacle.shape == Shape::circle && turns(obstacle);
        const Bounds bounds = sdf.bounds(pose);
        const Vec2 periods = glm::ceil((bounds.high - bounds.low + margin) / flow.box);
        const glm::ivec2 images = glm::min(periods, max_periodic_images) * Vec2(flow.periodic);
        for (int y = -images.y; y <= images.y; ++y) {
            for (int x = -images.x; x <= images.x; ++x) {
                const Vec2 shift = Vec2(x, y) * flow.box;
                const Patch patch{texel_at(bounds.low + shift - margin, 0),
                                  texel_at(bounds.high + shift + margin, 1)};
                if (!patch.empty())
                    bodies.push_back({{pose.at + shift, pose.angle}, has_spoke, patch, sdf});
            }
        }
    }
    return bodies;
}

void SignedDistanceMap::fill(const Patch& patch, std::uint8_t code) {
    for (int y = patch.low.y; y < patch.high.y; ++y)
        std::fill(row(y) + patch.low.x, row(y) + patch.high.x, code);
}

} // namespace whorl::render
