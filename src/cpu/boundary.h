#pragma once

namespace whorl::cpu {

/// The sample at the index `at` holds `sign` times the one at `from`.
struct Ghost {
    int at;
    int from;
    float sign;
};

/// Where a field is sampled along one axis, and how it continues past the ends.
struct Axis {
    bool wraps = false;
    /// Sample i lies on the low face of cell i, not at its centre. Between walls, the first sample
    /// and the one past the last are then on the walls, and zero.
    bool on_faces = false;
    float sign = 1; ///< Of the mirror image past a wall.

    /// Where in its cell a sample lies, as a share of the side.
    [[nodiscard]] constexpr float offset() const { return on_faces ? 0 : 0.5F; }
    [[nodiscard]] constexpr Ghost low(int cells) const {
        if (wraps) return {-1, cells - 1, 1};
        return on_faces ? Ghost{0, 0, 0} : Ghost{-1, 0, sign};
    }
    [[nodiscard]] constexpr Ghost high(int cells) const {
        if (wraps) return {cells, 0, 1};
        return {cells, cells - 1, on_faces ? 0 : sign};
    }
    /// The cell that stands in for any index: around the seam, or else the nearest.
    [[nodiscard]] constexpr int inside(int index, int cells) const {
        if (index >= 0 && index < cells) return index;
        if (wraps) return (index % cells + cells) % cells;
        return index < 0 ? 0 : cells - 1;
    }
    bool operator==(const Axis&) const = default;
};

struct Boundary {
    Axis x{};
    Axis y{};

    bool operator==(const Boundary&) const = default;
};

/// The ring of ghosts around a grid.
struct Ghosts {
    constexpr Ghosts(Boundary boundary, int columns, int rows)
        : left(boundary.x.low(columns)), right(boundary.x.high(columns)),
          bottom(boundary.y.low(rows)), top(boundary.y.high(rows)) {}

    Ghost left;
    Ghost right;
    Ghost bottom;
    Ghost top;
};

} // namespace whorl::cpu
