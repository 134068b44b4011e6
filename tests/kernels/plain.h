#pragma once

#include "cpu/field.h"

#include <algorithm>
#include <cmath>
#include <vector>

/// The maths of each kernel, stated cell by cell in double, with no regard for speed.
namespace whorl::test {

class Plain {
public:
    explicit Plain(const cpu::Field& field)
        : columns(field.columns()), rows(field.rows()), h(field.grid().h),
          reflection_(field.reflection()), cells_(static_cast<std::size_t>(columns) * rows) {
        cells_ = map([&](int x, int y) { return field.row(y)[x]; }).cells_;
    }

    /// Past a wall, the mirror image.
    double operator()(int x, int y) const {
        const int inside_x = std::clamp(x, 0, columns - 1);
        const int inside_y = std::clamp(y, 0, rows - 1);
        return (x == inside_x ? 1.0 : reflection_.x) * (y == inside_y ? 1.0 : reflection_.y) *
               cells_[inside_y * columns + inside_x];
    }

    /// Bilinear, at a world position that is first brought back into the box.
    [[nodiscard]] double at(Vec2 world) const {
        const double x = std::clamp(world.x, 0.0, columns * h) / h - 0.5;
        const double y = std::clamp(world.y, 0.0, rows * h) / h - 0.5;
        const auto i = static_cast<int>(std::floor(x));
        const auto j = static_cast<int>(std::floor(y));
        const Plain& f = *this;
        return std::lerp(std::lerp(f(i, j), f(i + 1, j), x - i),
                         std::lerp(f(i, j + 1), f(i + 1, j + 1), x - i), y - j);
    }

    [[nodiscard]] Vec2 centre(int x, int y) const { return {(x + 0.5) * h, (y + 0.5) * h}; }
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
    cpu::Reflection reflection_;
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
