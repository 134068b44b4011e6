#include "cpu/solids/barriers.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

constexpr std::uint8_t out_of_reach = 255;
/// In cells. A longer backtrace is cut short.
constexpr double longest = 4096;

} // namespace

Barriers::Barriers(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), sides_(grid.columns, grid.rows), clearance_(sides_) {}

void Barriers::clear() {
    sides_.fill(0);
    clearance_.fill(out_of_reach);
}

void Barriers::close(int axis, int x, int y) {
    for (const int high : {0, 1}) {
        const glm::ivec2 cell(axis == 0 ? x - high : x, axis == 1 ? y - high : y);
        if (cell[axis] < 0 || cell.x >= grid_.columns || cell.y >= grid_.rows) continue;
        sides_(cell.x, cell.y) |= static_cast<std::uint8_t>(1 << (2 * axis + high));
        clearance_(cell.x, cell.y) = 0;
    }
}

// The distance transform of Rosenfeld and Pfaltz. A second round takes it across the seams.
void Barriers::measure_clearance() {
    for (int round = boundary_.x.wraps || boundary_.y.wraps ? 3 : 1; round > 0; --round)
        relax_clearance(1), relax_clearance(-1);
}

void Barriers::relax_clearance(int step) {
    const int columns = grid_.columns;
    for (int y = step > 0 ? 0 : grid_.rows - 1; y >= 0 && y < grid_.rows; y += step) {
        std::uint8_t* const own = &clearance_(0, y);
        const std::uint8_t* const before = &clearance_(0, boundary_.y.inside(y - step, grid_.rows));
        int x = step > 0 ? 0 : columns - 1;
        const int outside = boundary_.x.inside(x - step, columns);
        int last = std::min(own[outside], before[outside]);
        for (; x >= 0 && x < columns; x += step) {
            const int ahead = before[boundary_.x.inside(x + step, columns)];
            own[x] = static_cast<std::uint8_t>(
                std::min<int>(own[x], std::min({last, ahead, int{before[x]}}) + 1));
            last = std::min(own[x], before[x]);
        }
    }
}

bool Barriers::blocks(glm::ivec2 cell, int axis, int step) const {
    const int next = cell[axis] + step;
    if (!boundary_[axis].wraps && (next < 0 || next >= (axis == 0 ? grid_.columns : grid_.rows)))
        return true;
    const int sides =
        sides_(boundary_.x.inside(cell.x, grid_.columns), boundary_.y.inside(cell.y, grid_.rows));
    return (sides >> (2 * axis + (step > 0 ? 1 : 0)) & 1) != 0;
}

glm::vec2 Barriers::follow(const Field& shape, glm::ivec2 from, glm::vec2 shift) const {
    const int scale = shape.rows() / grid_.rows;
    const Vec2 start = Vec2(from) + shape.offset();
    Vec2 way(shift);
    for (const int axis : {0, 1})
        way[axis] = std::fmin(std::fmax(way[axis], -longest * scale), longest * scale);

    // From cell to cell of the flow's grid. `next` is the share of the way at which a face comes.
    glm::ivec2 cell = from / scale;
    const glm::ivec2 step(way.x > 0 ? 1 : -1, way.y > 0 ? 1 : -1);
    const Vec2 pace = 1.0 / glm::max(glm::abs(way), 1e-30);
    Vec2 next = glm::abs(Vec2((cell + glm::max(step, 0)) * scale) - start) * pace;
    while (std::min(next.x, next.y) < 1) {
        const int axis = next.x < next.y ? 0 : 1;
        if (blocks(cell, axis, step[axis]))
            next[axis] = 1;
        else
            cell[axis] += step[axis], next[axis] += scale * pace[axis];
    }

    // Within half a sample of a face, interpolation reaches into the cell beyond it.
    const Vec2 low(cell * scale);
    Vec2 end = glm::clamp(start + way, low, low + 1.0 * scale);
    const Vec2 safe = glm::clamp(end, low + shape.offset(), low + (1.0 * scale - shape.offset()));
    const glm::ivec2 beyond(glm::sign(end - safe));
    for (const int axis : {0, 1})
        if (beyond[axis] != 0 && blocks(cell, axis, beyond[axis])) end[axis] = safe[axis];
    if (end.x != safe.x && end.y != safe.y && blocks({cell.x + beyond.x, cell.y}, 1, beyond.y) &&
        blocks({cell.x, cell.y + beyond.y}, 0, beyond.x)) {
        const int lesser = std::abs(end.x - safe.x) < std::abs(end.y - safe.y) ? 0 : 1;
        end[lesser] = safe[lesser];
    }
    return end - start;
}

} // namespace whorl::cpu
