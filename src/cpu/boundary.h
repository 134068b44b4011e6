#pragma once

#include <array>

namespace whorl::cpu {

/// The sample at the index `at` holds `sign` times the one at `from`, plus `add`.
struct Ghost {
    int at;
    int from;
    float sign;
    float add = 0;
    bool parabolic = false; ///< `add` is the peak of a parabola along the edge.

    /// What is added beside cell `i` of `cells`: the mean over its side.
    [[nodiscard]] constexpr float added(int i, int cells) const {
        if (!parabolic) return add;
        const double side = 1.0 / cells;
        const double middle = (i + 0.5) * side;
        return static_cast<float>(add * (4 * middle * (1 - middle) - side * side / 3));
    }
};

/// What a field does at an edge of the box: it is level across it, or else has a given value there.
struct End {
    bool fixed = false;
    float value = 0;
    bool parabolic = false;

    bool operator==(const End&) const = default;
};

/// Where a field is sampled along one axis, and how it continues past the ends.
struct Axis {
    bool wraps = false;
    /// Sample i lies on the low face of cell i, not at its centre. Unless it wraps, the first
    /// sample and the one past the last are then on the edges.
    bool on_faces = false;
    std::array<End, 2> ends{};

    /// Where in its cell a sample lies, as a share of the side.
    [[nodiscard]] constexpr float offset() const { return on_faces ? 0 : 0.5F; }
    [[nodiscard]] constexpr Ghost low(int cells) const {
        if (wraps) return {-1, cells - 1, 1};
        return on_faces ? ghost(ends[0], 0, ends[0].fixed || cells == 1 ? 0 : 1)
                        : ghost(ends[0], -1, 0);
    }
    [[nodiscard]] constexpr Ghost high(int cells) const {
        return wraps ? Ghost{cells, 0, 1} : ghost(ends[1], cells, cells - 1);
    }
    /// Whether the face on that end, 0 or 1, is one that the pressure moves.
    [[nodiscard]] constexpr bool has_free_face(int end) const {
        return on_faces && !wraps && !ends[end].fixed;
    }
    /// Whether it takes more than a sign to continue the field.
    [[nodiscard]] constexpr bool is_driven() const {
        return ends[0].value != 0 || ends[1].value != 0 || has_free_face(0) || has_free_face(1);
    }
    /// The cell that stands in for any index: around the seam, or else the nearest.
    [[nodiscard]] constexpr int inside(int index, int cells) const {
        if (index >= 0 && index < cells) return index;
        if (wraps) return (index % cells + cells) % cells;
        return index < 0 ? 0 : cells - 1;
    }
    bool operator==(const Axis&) const = default;

    [[nodiscard]] constexpr Ghost ghost(End end, int at, int from) const {
        if (!end.fixed) return {at, from, 1};
        return {at, from, on_faces ? 0.0F : -1.0F, (on_faces ? 1.0F : 2.0F) * end.value,
                end.parabolic};
    }
};

struct Boundary {
    Axis x{};
    Axis y{};

    [[nodiscard]] constexpr const Axis& operator[](int axis) const { return axis == 0 ? x : y; }
    [[nodiscard]] constexpr bool is_driven() const { return x.is_driven() || y.is_driven(); }
    [[nodiscard]] constexpr bool has_fixed_end() const {
        return x.ends[0].fixed || x.ends[1].fixed || y.ends[0].fixed || y.ends[1].fixed;
    }
    bool operator==(const Boundary&) const = default;
};

/// The ring of ghosts around a grid.
struct Ghosts {
    constexpr Ghosts(const Boundary& boundary, int columns, int rows)
        : left(boundary.x.low(columns)), right(boundary.x.high(columns)),
          bottom(boundary.y.low(rows)), top(boundary.y.high(rows)) {}

    Ghost left;
    Ghost right;
    Ghost bottom;
    Ghost top;
};

} // namespace whorl::cpu
