#pragma once

#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl::test {

/// The 3D counterpart of `ReferenceField`. It supports only Dirichlet values of zero.
class ReferenceField3d {
public:
    explicit ReferenceField3d(const Field& field)
        : grid(field.grid()), boundary_(field.boundary()), offset_(field.offset()),
          cells_(static_cast<std::size_t>(grid.cells())) {
        cells_ = map([&](glm::ivec3 cell) { return field[cell]; }).cells_;
    }

    /// The value of any cell, ghost cells included. It wraps around a periodic boundary, and is
    /// reflected evenly at a Neumann boundary and oddly at a Dirichlet one.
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

    /// Clamps a world position to the walls, and calls `work(value, weight)` for each of the eight
    /// samples of its trilinear interpolation.
    template <class Work>
    void for_samples_around(Vec3 world, const Work& work) const {
        Vec3 at = world / grid.h;
        for (int k = 0; k < 3; ++k)
            if (!boundary_[k].periodic) at[k] = std::clamp(at[k], 0.0, grid.counts()[k] - 1e-11);
        at -= offset_;
        // A position that was clamped exactly onto a sample counts as just above that sample.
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
        for_samples_around(world, [&](double value, double weight) { sum += weight * value; });
        return sum;
    }

    [[nodiscard]] Vec3 position(glm::ivec3 cell) const { return (Vec3(cell) + offset_) * grid.h; }
    [[nodiscard]] double derivative(glm::ivec3 cell, int axis) const {
        return ((*this)[cell + step_along(axis)] - (*this)[cell - step_along(axis)]) / (2 * grid.h);
    }
    [[nodiscard]] double neighbours(glm::ivec3 cell) const {
        double sum = 0;
        for (int side = 0; side < max_sides; ++side) sum += (*this)[cell + toward_side(side)];
        return sum;
    }

    /// Returns a field with the same grid and boundary conditions that holds `value(cell)`.
    template <class Value>
    [[nodiscard]] ReferenceField3d map(const Value& value) const {
        ReferenceField3d result = *this;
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
