#pragma once

#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl::test {

/// As `Plain`, with a third axis, for edges that are not driven.
class Block {
public:
    explicit Block(const Field& field)
        : grid(field.grid()), boundary_(field.boundary()), offset_(field.offset()),
          cells_(grid.cells()) {
        cells_ = map([&](glm::ivec3 cell) { return field[cell]; }).cells_;
    }

    /// Past a seam, the other side. Past a wall, the mirror image, turned about zero if that is
    /// fixed.
    double operator[](glm::ivec3 cell) const {
        double sign = 1;
        for (int k = 0; k < 3; ++k) {
            const int count = grid.counts()[k];
            const AxisBoundary& axis = boundary_[k];
            if (axis.periodic) cell[k] = (cell[k] % count + count) % count;
            if (!axis.periodic && axis.on_faces && (cell[k] <= 0 || cell[k] >= count)) return 0;
            if ((cell[k] < 0 || cell[k] >= count) && axis.ends.at(cell[k] < 0 ? 0 : 1).dirichlet)
                sign = -sign;
            cell[k] = std::clamp(cell[k], 0, count - 1);
        }
        return sign * cells_[index(cell)];
    }

    /// Calls `work(value, weight)` for the eight samples around a world position, which is first
    /// brought back inside the walls.
    template <class Work>
    void around(Vec3 world, const Work& work) const {
        Vec3 at = world / grid.h;
        for (int k = 0; k < 3; ++k)
            if (!boundary_[k].periodic) at[k] = std::clamp(at[k], 0.0, grid.counts()[k] - 1e-11);
        at -= offset_;
        // A place that a wall has stopped exactly on a sample counts as past it.
        const glm::ivec3 low =
            glm::min(glm::ivec3(glm::floor(at + 1e-9)),
                     grid.counts() - 1 + 9 * glm::ivec3(boundary_.periodic_axes()));
        for_cells(glm::ivec3(0), glm::ivec3(1), [&](glm::ivec3 corner) {
            const Vec3 weights = glm::abs(Vec3(1 - corner) - (at - Vec3(low)));
            work((*this)[low + corner], weights.x * weights.y * weights.z);
        });
    }

    [[nodiscard]] double at(Vec3 world) const {
        double sum = 0;
        around(world, [&](double value, double weight) { sum += weight * value; });
        return sum;
    }

    [[nodiscard]] Vec3 position(glm::ivec3 cell) const { return (Vec3(cell) + offset_) * grid.h; }
    [[nodiscard]] double slope(glm::ivec3 cell, int axis) const {
        return ((*this)[cell + step_along(axis)] - (*this)[cell - step_along(axis)]) / (2 * grid.h);
    }
    [[nodiscard]] double neighbours(glm::ivec3 cell) const {
        double sum = 0;
        for (int side = 0; side < max_sides; ++side) sum += (*this)[cell + toward_side(side)];
        return sum;
    }

    /// A field like this one, holding `value(cell)`.
    template <class Value>
    [[nodiscard]] Block map(const Value& value) const {
        Block result = *this;
        for_cells(glm::ivec3(0), grid.counts() - 1,
                  [&](glm::ivec3 cell) { result.cells_[index(cell)] = value(cell); });
        return result;
    }

    Grid grid;

private:
    [[nodiscard]] std::size_t index(glm::ivec3 cell) const {
        return (cell.z * grid.rows + cell.y) * grid.columns + cell.x;
    }

    Boundary boundary_;
    Vec3 offset_;
    std::vector<double> cells_;
};

} // namespace whorl::test
