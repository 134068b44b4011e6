#pragma once

#include "whorl/objects.h"

#include <algorithm>
#include <cstdint>

namespace whorl {

/// A uniform grid of square or cubic cells that covers the box.
struct Grid {
    int columns = 0;
    int rows = 0;
    double h = 0;   ///< The side of a cell.
    int layers = 0; ///< Zero in 2D.

    [[nodiscard]] constexpr bool is_3d() const { return layers > 0; }
    [[nodiscard]] constexpr int axes() const { return is_3d() ? 3 : 2; }
    /// The number of layers, counting a 2D grid as one.
    [[nodiscard]] constexpr int depth() const { return std::max(layers, 1); }
    [[nodiscard]] glm::ivec3 counts() const { return {columns, rows, depth()}; }
    [[nodiscard]] std::int64_t cells() const { return std::int64_t{columns} * rows * depth(); }
    [[nodiscard]] Vec2 size() const { return {columns * h, rows * h}; }
    /// The size in world units along all three axes.
    [[nodiscard]] Vec3 extent() const { return Vec3(counts()) * h; }
    [[nodiscard]] double longest_side() const { return std::max({columns, rows, layers}) * h; }
    /// Multiplies a sum over the cells by a cell's area or volume.
    [[nodiscard]] double integral(double sum) const { return sum * h * h * (is_3d() ? h : 1); }
    bool operator==(const Grid&) const = default;
};

} // namespace whorl
