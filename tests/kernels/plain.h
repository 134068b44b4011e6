#pragma once

#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

/// The maths of each kernel, stated cell by cell in double, with no regard for speed.
namespace whorl::test {

class Plain {
public:
    explicit Plain(const Field& field)
        : columns(field.columns()), rows(field.rows()), h(field.grid().h),
          boundary_(field.boundary()), offset_(field.offset()),
          cells_(static_cast<std::size_t>(columns) * rows) {
        cells_ = map([&](int x, int y) { return field.row(y)[x]; }).cells_;
    }

    /// Past a seam, the other side. Past an edge, the mirror image, turned about the edge's value
    /// if that is fixed.
    double operator()(int x, int y) const {
        const auto [sign, add] = bring_in(y, rows, boundary_.y, (x + 0.5) / columns, columns);
        const auto [inner_sign, inner_add] =
            bring_in(x, columns, boundary_.x, (y + 0.5) / rows, rows);
        return sign * (inner_sign * cells_[y * columns + x] + inner_add) + add;
    }

    /// The lower left of the four samples around a world position, which is first brought back
    /// inside the walls, and how far on the position is from it.
    [[nodiscard]] std::pair<glm::ivec2, Vec2> locate(Vec2 world) const {
        Vec2 at = world / h;
        if (!boundary_.x.periodic) at.x = std::clamp(at.x, 0.0, columns - 1e-11);
        if (!boundary_.y.periodic) at.y = std::clamp(at.y, 0.0, rows - 1e-11);
        at -= offset_;
        return {glm::floor(at), glm::fract(at)};
    }

    /// Bilinear.
    [[nodiscard]] double at(Vec2 world) const {
        const auto [c, t] = locate(world);
        const Plain& f = *this;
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
        const Plain& f = *this;
        return f(x - 1, y) + f(x + 1, y) + f(x, y - 1) + f(x, y + 1);
    }

    /// A field like this one, holding `value(x, y)`.
    template <class Value>
    [[nodiscard]] Plain map(const Value& value) const {
        Plain result = *this;
        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) result.cells_[y * columns + x] = value(x, y);
        return result;
    }

    /// The mean of the cells raised to a power.
    [[nodiscard]] double mean(int power = 1) const {
        double sum = 0;
        for (const double cell : cells_) sum += std::pow(cell, power);
        return sum / static_cast<double>(cells_.size());
    }

    int columns;
    int rows;
    double h;

private:
    /// `along` is the share of the way along the edge, which has `across` cells.
    static std::pair<double, double> bring_in(int& index, int count, const AxisBoundary& axis,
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

/// Red-black Gauss-Seidel on diagonal × f − weight × (sum of neighbours) = b.
inline Plain gauss_seidel(Plain f, const Plain& b, double weight, double diagonal, int sweeps,
                          bool halve_last) {
    for (int half = 0; half < 2 * sweeps; ++half) {
        const double share = halve_last && half == 2 * sweeps - 1 ? 0.5 : 1;
        f = f.map([&](int x, int y) {
            if ((x + y + half) % 2 != 0) return f(x, y);
            return std::lerp(f(x, y), (b(x, y) + weight * f.neighbours(x, y)) / diagonal, share);
        });
    }
    return f;
}

} // namespace whorl::test
