#pragma once

#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl::test {

/// A copy of a 2D field in double precision. The tests write each kernel's formula on it cell by
/// cell, with no regard for speed, and compare the kernel's result with that.
class ReferenceField {
public:
    explicit ReferenceField(const Field& field)
        : columns(field.columns()), rows(field.rows()), h(field.grid().h),
          boundary_(field.boundary()), offset_(field.offset()),
          cells_(static_cast<std::size_t>(columns) * rows) {
        cells_ = map([&](int x, int y) { return field.row(y)[x]; }).cells_;
    }

    /// The value of any cell, ghost cells included. It wraps around a periodic boundary, and is
    /// reflected evenly at a Neumann boundary and oddly about the value of a Dirichlet one.
    double operator()(int x, int y) const {
        const auto [sign, add] = apply_boundary(y, rows, boundary_.y, (x + 0.5) / columns, columns);
        const auto [inner_sign, inner_add] =
            apply_boundary(x, columns, boundary_.x, (y + 0.5) / rows, rows);
        return sign * (inner_sign * cells_[y * columns + x] + inner_add) + add;
    }

    /// Clamps a world position to the walls. Returns the lower left of the four samples around it,
    /// and the position's offset from that sample in cells.
    [[nodiscard]] std::pair<glm::ivec2, Vec2> locate(Vec2 world) const {
        Vec2 at = world / h;
        if (!boundary_.x.periodic) at.x = std::clamp(at.x, 0.0, columns - 1e-11);
        if (!boundary_.y.periodic) at.y = std::clamp(at.y, 0.0, rows - 1e-11);
        at -= offset_;
        return {glm::floor(at), glm::fract(at)};
    }

    /// Interpolates bilinearly at a world position.
    [[nodiscard]] double at(Vec2 world) const {
        const auto [c, t] = locate(world);
        const ReferenceField& f = *this;
        return std::lerp(std::lerp(f(c.x, c.y), f(c.x + 1, c.y), t.x),
                         std::lerp(f(c.x, c.y + 1), f(c.x + 1, c.y + 1), t.x), t.y);
    }

    [[nodiscard]] Vec2 position(int x, int y) const { return (Vec2(x, y) + offset_) * h; }
    void set(int x, int y, double value) { cells_[y * columns + x] = value; }
    [[nodiscard]] double ddx(int x, int y) const {
        return ((*this)(x + 1, y) - (*this)(x - 1, y)) / (2 * h);
    }
    [[nodiscard]] double ddy(int x, int y) const {
        return ((*this)(x, y + 1) - (*this)(x, y - 1)) / (2 * h);
    }
    [[nodiscard]] double neighbours(int x, int y) const {
        const ReferenceField& f = *this;
        return f(x - 1, y) + f(x + 1, y) + f(x, y - 1) + f(x, y + 1);
    }

    /// Returns a field with the same grid and boundary conditions that holds `value(x, y)`.
    template <class Value>
    [[nodiscard]] ReferenceField map(const Value& value) const {
        ReferenceField result = *this;
        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) result.cells_[y * columns + x] = value(x, y);
        return result;
    }

    /// The mean over the cells of value^power.
    [[nodiscard]] double mean(int power = 1) const {
        double sum = 0;
        for (const double cell : cells_) sum += std::pow(cell, power);
        return sum / static_cast<double>(cells_.size());
    }

    int columns;
    int rows;
    double h;

private:
    /// Applies the boundary conditions of one axis: moves `index` into the grid, and returns the
    /// factor and the term that turn the value there into the ghost value. `along` is the fraction
    /// of the way along the edge, which is `across` cells long.
    static std::pair<double, double> apply_boundary(int& index, int count, const AxisBoundary& axis,
                                                    double along, int across) {
        if (index > 0 && index < count) return {1, 0};
        if (axis.periodic) return index = (index % count + count) % count, std::pair(1, 0);
        if (index == 0 && !axis.on_faces) return {1, 0};
        const EdgeCondition end = axis.ends[index > 0 ? 1 : 0];
        index = std::clamp(index, axis.on_faces && count > 1 ? 1 : 0, count - 1);
        if (!end.dirichlet) return {1, 0};
        const auto area = [](double s) { return s * s * (2 - 4 * s / 3); };
        const double value =
            end.value * (end.parabolic
                             ? (area(along + 0.5 / across) - area(along - 0.5 / across)) * across
                             : 1);
        return axis.on_faces ? std::pair(0.0, value) : std::pair(-1.0, 2 * value);
    }

    Boundary boundary_;
    Vec2 offset_;
    std::vector<double> cells_;
};

/// Red-black Gauss-Seidel on diagonal × f − weight × (sum of neighbours) = b. With `halve_last`,
/// the last half-sweep is under-relaxed by a half.
inline ReferenceField gauss_seidel(ReferenceField f, const ReferenceField& b, double weight,
                                   double diagonal, int sweeps, bool halve_last) {
    for (int half = 0; half < 2 * sweeps; ++half) {
        const double omega = halve_last && half == 2 * sweeps - 1 ? 0.5 : 1;
        f = f.map([&](int x, int y) {
            if ((x + y + half) % 2 != 0) return f(x, y);
            return std::lerp(f(x, y), (b(x, y) + weight * f.neighbours(x, y)) / diagonal, omega);
        });
    }
    return f;
}

} // namespace whorl::test
