#include "geometry/cut_cells/barriers.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

constexpr std::uint8_t max_clearance = 255;
constexpr double max_backtrace = 4096; ///< In cells.

} // namespace

Barriers::Barriers(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), sides_(grid.counts()), clearance_(sides_),
      visited_row_(grid.columns) {}

void Barriers::clear() {
    sides_.fill(0);
    clearance_.fill(max_clearance);
}

void Barriers::close(int axis, glm::ivec3 face) {
    for (const int high : {0, 1}) {
        const glm::ivec3 cell = face - high * step_along(axis);
        if (cell[axis] < 0 || cell[axis] >= grid_.counts()[axis]) continue;
        sides_[cell] |= static_cast<std::uint8_t>(1 << (2 * axis + high));
        clearance_[cell] = 0;
    }
}

// The two-pass distance transform of Rosenfeld and Pfaltz, repeated to cross periodic boundaries.
void Barriers::measure_clearance() {
    for (int round = any(boundary_.periodic_axes()) ? 3 : 1; round > 0; --round)
        distance_pass(1), distance_pass(-1);
}

void Barriers::distance_pass(int step) {
    const int columns = grid_.columns;
    for (const Row forward : rows_of(grid_)) {
        const Row row =
            step > 0 ? forward : Row(grid_.rows - 1 - forward.y, grid_.depth() - 1 - forward.z);
        const auto cells_in = [&](Row any) {
            return &clearance_(0, boundary_.wrap_or_clamp(any, grid_));
        };
        std::uint8_t* const own = cells_in(row);
        std::uint8_t* const before = visited_row_.data();
        std::copy_n(cells_in(row.moved(1, -step)), columns, before);
        for (int y = row.y - 1; y <= row.y + 1 && grid_.is_3d(); ++y)
            std::transform(before, before + columns, cells_in({y, row.z - step}), before,
                           [](std::uint8_t a, std::uint8_t b) { return std::min(a, b); });
        int x = step > 0 ? 0 : columns - 1;
        const int outside = boundary_.x.wrap_or_clamp(x - step, columns);
        int last = std::min(own[outside], before[outside]);
        for (; x >= 0 && x < columns; x += step) {
            const int ahead = before[boundary_.x.wrap_or_clamp(x + step, columns)];
            own[x] = static_cast<std::uint8_t>(
                std::min<int>(own[x], std::min({last, ahead, int{before[x]}}) + 1));
            last = std::min(own[x], before[x]);
        }
    }
}

bool Barriers::blocks(glm::ivec3 cell, int axis, int step) const {
    const int next = cell[axis] + step;
    if (!boundary_[axis].periodic && (next < 0 || next >= grid_.counts()[axis])) return true;
    return (sides_[boundary_.wrap_or_clamp(cell, grid_)] >> (2 * axis + (step > 0 ? 1 : 0)) & 1) !=
           0;
}

glm::vec3 Barriers::clip_backtrace(const Field& shape, glm::ivec3 from, glm::vec3 shift) const {
    const int scale = shape.rows() / grid_.rows;
    const int axes = grid_.axes();
    const Vec3 offset = shape.offset();
    const Vec3 start = Vec3(from) + offset;
    Vec3 path(shift);
    for (int axis = 0; axis < axes; ++axis) {
        // A sample on a closed face belongs to neither side of it.
        if (offset[axis] == 0 && blocks(from, axis, -1)) return glm::vec3(0);
        path[axis] =
            std::fmin(std::fmax(path[axis], -max_backtrace * scale), max_backtrace * scale);
    }

    // Walks through the flow's cells. `next` is the path's fraction at each axis's next face.
    glm::ivec3 cell = from / scale;
    const glm::ivec3 step = 2 * glm::ivec3(greaterThan(path, Vec3(0))) - 1;
    const Vec3 inverse_length = 1.0 / glm::max(glm::abs(path), 1e-30);
    Vec3 next = glm::abs(Vec3((cell + glm::max(step, 0)) * scale) - start) * inverse_length;
    while (std::min({next.x, next.y, next.z}) < 1) {
        const int in_plane = next.x < next.y ? 0 : 1;
        const int axis = next.z < next[in_plane] ? 2 : in_plane;
        if (blocks(cell, axis, step[axis]))
            next[axis] = 1;
        else
            cell[axis] += step[axis], next[axis] += scale * inverse_length[axis];
    }

    // Within half a sample of a face, interpolation reaches into the cell beyond it.
    const Vec3 low(cell * scale);
    Vec3 end = glm::clamp(start + path, low, low + 1.0 * scale);
    const Vec3 safe = glm::clamp(end, low + offset, low + (1.0 * scale - offset));
    const glm::ivec3 beyond(glm::sign(end - safe));
    for (int axis = 0; axis < axes; ++axis)
        if (beyond[axis] != 0 && blocks(cell, axis, beyond[axis])) end[axis] = safe[axis];
    // It also reads diagonal neighbours, which must be connected through a cell between.
    const auto is_disconnected = [&](glm::ivec3 diagonal) {
        for (int axis = 0; axis < axes; ++axis) {
            if (diagonal[axis] == 0) continue;
            if (end[axis] == safe[axis] ||
                !blocks(cell + diagonal - diagonal * step_along(axis), axis, diagonal[axis]))
                return false;
        }
        return true;
    };
    for (const glm::ivec3 axes_used :
         {glm::ivec3(1, 1, 0), glm::ivec3(0, 1, 1), glm::ivec3(1, 0, 1), glm::ivec3(1)}) {
        if (glm::abs(beyond * axes_used) != axes_used || !is_disconnected(beyond * axes_used))
            continue;
        const Vec3 past = glm::abs(end - safe) + Vec3(1 - axes_used);
        const int in_plane = past.x < past.y ? 0 : 1;
        const int nearest = past.z < past[in_plane] ? 2 : in_plane;
        end[nearest] = safe[nearest];
    }
    return end - start;
}

} // namespace whorl
