#include "render/overlays/streamlines.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

/// The length of an integration step and the side of a cell, in points of the interface.
constexpr float step_length = 4;
// The rest are in steps.
constexpr int spacing = 5;        ///< No line starts nearer than this to another,
constexpr int min_separation = 2; ///< and none comes nearer than this.
constexpr int min_steps = 10;
constexpr int between_arrows = 56;

} // namespace

void Streamlines::update(const Flow& flow, const Bounds& visible, glm::vec2 size) {
    const glm::vec2 corner = visible.low / flow.box;
    const glm::vec2 box_per_point = (visible.high - visible.low) / flow.box / Vec2(size);
    const bool reframed = corner != corner_ || box_per_point != box_per_point_ || size != size_;
    if (!reframed && flow.serial == serial_) return;
    const bool running = !reframed && flow.time > time_;
    serial_ = flow.serial;
    time_ = flow.time;
    corner_ = corner;
    box_per_point_ = box_per_point;
    size_ = size;
    velocity_.load(flow);
    obstacles_.update(flow);
    cell_count_ = size / step_length + 1.0F;
    cells_.assign(static_cast<std::size_t>(cell_count_.x) * cell_count_.y, {});
    points_.clear();
    line_number_ = 0;

    std::vector<Seed> seeds = std::exchange(seeds_, {});
    if (reframed) seeds.clear();
    float fastest = 0;
    for (int y = 1; y < cell_count_.y - 1; y += 2) {
        for (int x = 1; x < cell_count_.x - 1; x += 2) {
            seeds.push_back({(glm::vec2(x, y) + 0.5F) * step_length, 0});
            fastest = std::max(fastest,
                               glm::length(velocity_.at(to_box(seeds.back().at)) / box_per_point));
        }
    }
    min_speed_ = std::max(1e-4F * fastest, 1e-3F);
    for (Seed seed : seeds) {
        seed.opacity = running ? std::min(seed.opacity + 0.125F, 1.0F) : 1;
        if (trace_line(seed)) seeds_.push_back(seed);
    }
}

bool Streamlines::trace_line(const Seed& seed) {
    if (cell(seed.at / step_length).occupancy != Cell::Occupancy::none) return false;
    ++line_number_;
    std::vector<glm::vec2> ahead{seed.at};
    const bool closed = integrate(seed.at, 1, ahead);
    std::vector<glm::vec2> line;
    if (!closed) integrate(seed.at, -1, line);
    const std::size_t behind = line.size();
    if (behind + ahead.size() < min_steps) return false;
    std::reverse(line.begin(), line.end());
    line.insert(line.end(), ahead.begin(), ahead.end());
    add_line(line, behind, seed.opacity, closed);
    return true;
}

bool Streamlines::integrate(glm::vec2 at, int direction, std::vector<glm::vec2>& line) {
    const glm::vec2 seed = at;
    const float stride = step_length * static_cast<float>(direction);
    for (int point = direction; std::abs(point) < 4000; point += direction) {
        const glm::vec2 first = heading(at);
        const glm::vec2 second = heading(at + stride / 2 * first);
        if (glm::dot(first, second) < 0.5F) break; // It has reached a stagnation point.
        if (!obstacles_.is_free(velocity_.into_box(to_box(at)), stride * second * box_per_point_))
            break;
        at += stride * second;
        if (at != glm::clamp(at, glm::vec2(0), size_)) break;
        if (point > min_steps && glm::distance(at, seed) < 0.8F * step_length) {
            line.push_back(seed);
            return true;
        }
        Cell& here = cell(at / step_length);
        const bool spiral = here.line == line_number_ && std::abs(here.point - point) > 4 &&
                            (direction < 0 || here.point > 1);
        if (here.occupancy == Cell::Occupancy::taken || spiral) break;
        here.line = line_number_;
        here.point = point;
        line.push_back(at);
    }
    return false;
}

void Streamlines::add_line(std::span<const glm::vec2> line, std::size_t seed, float opacity,
                           bool closed) {
    constexpr float width = 0.55F;
    points_.emplace_back(line.front(), 0, 0);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::size_t from_end = std::min(i, line.size() - 1 - i);
        const float taper = closed ? 1 : std::min(static_cast<float>(from_end + 1) / 5, 1.0F);
        const bool is_head =
            (i + between_arrows - (seed + 6) % between_arrows) % between_arrows == 0;
        if (is_head && from_end > 4) {
            // An arrowhead: the ribbon widens at once, and narrows over the next two points.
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
        const glm::ivec2 middle = at / step_length;
        const glm::ivec2 low = glm::max(middle - spacing, 0);
        const glm::ivec2 high = glm::min(middle + spacing, cell_count_ - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const int apart = (x - middle.x) * (x - middle.x) + (y - middle.y) * (y - middle.y);
                using enum Cell::Occupancy;
                const auto occupancy = apart < min_separation * min_separation ? taken
                                       : apart < spacing * spacing             ? nearby
                                                                               : none;
                cell({x, y}).occupancy = std::max(cell({x, y}).occupancy, occupancy);
            }
        }
    }
}

glm::vec2 Streamlines::heading(glm::vec2 at) const {
    const glm::vec2 velocity = velocity_.at(to_box(at)) / box_per_point_;
    const float speed = glm::length(velocity);
    return speed > min_speed_ ? velocity / speed : glm::vec2(0);
}

} // namespace whorl::render
