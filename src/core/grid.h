#pragma once

#include "whorl/scene.h"

#include <cstdint>

namespace whorl {

/// Square cells that cover the box.
struct Grid {
    int columns = 0;
    int rows = 0;
    double h = 0; ///< The side of a cell.

    [[nodiscard]] std::int64_t cells() const { return std::int64_t{columns} * rows; }
    [[nodiscard]] Vec2 size() const { return {columns * h, rows * h}; }
    bool operator==(const Grid&) const = default;
};

/// These take a scene that has passed `validate`.
[[nodiscard]] Grid velocity_grid(const Scene& scene);
[[nodiscard]] Grid ink_grid(const Scene& scene);

/// The width in cells, snapped but not yet checked against any limit.
[[nodiscard]] double snapped_columns(const Scene& scene);

} // namespace whorl
