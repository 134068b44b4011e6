#include "render/streamlines.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

/// Points of the interface: the length of a line's pieces, and the side of a square.
constexpr float piece = 4;
// In pieces.
constexpr int spacing = 5; ///< No line starts nearer than this to another,
constexpr int nearest = 2; ///< and none comes nearer than this.
constexpr int shortest = 10;
constexpr int between_arrows = 56;

} // namespace

void Streamlines::update(const Flow& flow, const Bounds& visible, glm::vec2 size) {
    const glm::vec2 corner = visible.low / flow.box;
    const glm::vec2 share = (visible.high - visible.low) / flow.box / Vec2(size);
    const bool reframed = corner != corner_ || share != share_ || size != size_;
    if (!reframed && flow.serial == serial_) return;
    const bool running = !reframed && flow.time > time_;
    serial_ = flow.serial;
    time_ = flow.time;
    corner_ = corner;
    share_ = share;
    size_ = size;
    current_.load(flow);
    clearance_.update(flow);
    columns_ = size / piece + 1.0F;
    squares_.assign(static_cast<std::size_t>(columns_.x) * columns_.y, {});
    points_.clear();
    tried_ = 0;

    std::vector<Seed> seeds = std::exchange(seeds_, {});
    if (reframed) seeds.clear();
    float fastest = 0;
    for (int y = 1; y < columns_.y - 1; y += 2) {
        for (int x = 1; x < columns_.x - 1; x += 2) {
            seeds.push_back({(glm::vec2(x, y) + 0.5F) * piece, 0});
            fastest =
                std::max(fastest, glm::length(current_.at(share_of(seeds.back().at)) / share));
        }
    }
    still_ = std::max(1e-4F * fastest, 1e-3F);
    for (Seed seed : seeds) {
        seed.opacity = running ? std::min(seed.opacity + 0.125F, 1.0F) : 1;
        if (grow(seed)) seeds_.push_back(seed);
    }
}

bool Streamlines::grow(const Seed& seed) {
    if (square(seed.at / piece).crowd != Square::Crowd::none) return false;
    ++tried_;
    std::vector<glm::vec2> ahead{seed.at};
    const bool closed = follow(seed.at, 1, ahead);
    std::vector<glm::vec2> line;
    if (!closed) follow(seed.at, -1, line);
    const std::size_t behind = line.size();
    if (behind + ahead.size() < shortest) return false;
    std::reverse(line.begin(), line.end());
    line.insert(line.end(), ahead.begin(), ahead.end());
    keep(line, behind, seed.opacity, closed);
    return true;
}

bool Streamlines::follow(glm::vec2 at, int sense, std::vector<glm::vec2>& line) {
    const glm::vec2 seed = at;
    const float stride = piece * static_cast<float>(sense);
    for (int point = sense; std::abs(point) < 4000; point += sense) {
        const glm::vec2 first = heading(at);
        const glm::vec2 way = heading(at + stride / 2 * first);
        if (glm::dot(first, way) < 0.5F) break; // It has come to a standstill.
        if (!clearance_.is_open(current_.brought_in(share_of(at)), stride * way * share_)) break;
        at += stride * way;
        if (at != glm::clamp(at, glm::vec2(0), size_)) break;
        if (point > shortest && glm::distance(at, seed) < 0.8F * piece) {
            line.push_back(seed);
            return true;
        }
        Square& here = square(at / piece);
        const bool spiral = here.line == tried_ && std::abs(here.point - point) > 4 &&
                            (sense < 0 || here.point > 1);
        if (here.crowd == Square::Crowd::taken || spiral) break;
        here.line = tried_;
        here.point = point;
        line.push_back(at);
    }
    return false;
}

void Streamlines::keep(std::span<const glm::vec2> line, std::size_t seed, float opacity,
                       bool closed) {
    constexpr float width = 0.55F;
    points_.emplace_back(line.front(), 0, 0);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::size_t from_end = std::min(i, line.size() - 1 - i);
        const float taper = closed ? 1 : std::min(static_cast<float>(from_end + 1) / 5, 1.0F);
        const bool is_head =
            (i + between_arrows - (seed + 6) % between_arrows) % between_arrows == 0;
        if (is_head && from_end > 4) {
            // The ribbon widens at once, and narrows to the point after the next.
            points_.emplace_back(line[i], width, opacity);
            points_.emplace_back(line[i], 3.2F, opacity);
            points_.emplace_back(line[i + 1], 1.7F, opacity);
            ++i;
        } else {
            points_.emplace_back(line[i], width, opacity * taper);
        }
    }
    points_.emplace_back(line.back(), 0, 0);

    for (const glm::vec2 at : line) {
        const glm::ivec2 middle = at / piece;
        const glm::ivec2 low = glm::max(middle - spacing, 0);
        const glm::ivec2 high = glm::min(middle + spacing, columns_ - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const int apart = (x - middle.x) * (x - middle.x) + (y - middle.y) * (y - middle.y);
                using enum Square::Crowd;
                const auto crowd = apart < nearest * nearest   ? taken
                                   : apart < spacing * spacing ? near
                                                               : none;
                square({x, y}).crowd = std::max(square({x, y}).crowd, crowd);
            }
        }
    }
}

glm::vec2 Streamlines::heading(glm::vec2 at) const {
    const glm::vec2 velocity = current_.at(share_of(at)) / share_;
    const float speed = glm::length(velocity);
    return speed > still_ ? velocity / speed : glm::vec2(0);
}

} // namespace whorl::render
