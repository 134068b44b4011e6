#pragma once

#include "grid/rows.h"

#include <array>

namespace whorl {

/// The rule by which a ghost cell imposes a boundary condition along one axis. It sets
/// q[at] = sign × q[from] + constant. Periodic edges copy a sample, and Neumann edges add their
/// value to it. A Dirichlet edge at the value g gives 2g − q[from], or just g if the sample lies on
/// the edge.
struct Ghost {
    int at;
    int from;
    float sign;
    float constant = 0;
    unsigned parabolic = 0; ///< As in `EdgeCondition`.
    bool tabulated = false;

    [[nodiscard]] constexpr bool is_uniform() const { return parabolic == 0 && !tabulated; }

    /// The constant beside `cell`. A parabolic profile is averaged over the cell's face.
    [[nodiscard]] float constant_at(glm::ivec3 cell, const Grid& grid) const {
        double mean = constant;
        for (int axis = 0; parabolic >> axis != 0; ++axis) {
            if ((parabolic >> axis & 1) == 0) continue;
            const double side = 1.0 / grid.counts()[axis];
            const double middle = (cell[axis] + 0.5) * side;
            mean *= 4 * middle * (1 - middle) - side * side / 3;
        }
        return static_cast<float>(mean);
    }
};

/// The boundary condition at one edge of the box: Dirichlet (q = value) or Neumann (h ∂q/∂n =
/// value, which is zero except at a far field).
struct EdgeCondition {
    bool dirichlet = false;
    float value = 0;
    unsigned parabolic = 0; ///< A bit for each axis along which `value` is a parabola's peak.
    bool variable = false;  ///< `value` is set while the flow runs, by `Field::set_edge_value`.
    bool tabulated = false; ///< It is also multiplied by the field's table for that edge.

    bool operator==(const EdgeCondition&) const = default;
};

/// The positions of a field's samples along one axis, and its boundary conditions at both ends.
struct AxisBoundary {
    bool periodic = false;
    /// Sample i lies on the low face of cell i (staggered), not at its centre. Unless the axis is
    /// periodic, the first sample and the one past the last then lie on the edges of the box.
    bool on_faces = false;
    std::array<EdgeCondition, 2> ends{};

    /// The position of a sample within its cell, in cells.
    [[nodiscard]] constexpr float offset() const { return on_faces ? 0 : 0.5F; }
    [[nodiscard]] constexpr bool has_edge_samples() const { return on_faces && !periodic; }
    [[nodiscard]] constexpr Ghost low(int cells) const {
        if (periodic) return {-1, cells - 1, 1};
        return on_faces ? ghost(ends[0], 0, ends[0].dirichlet || cells == 1 ? 0 : 1)
                        : ghost(ends[0], -1, 0);
    }
    [[nodiscard]] constexpr Ghost high(int cells) const {
        return periodic ? Ghost{cells, 0, 1} : ghost(ends[1], cells, cells - 1);
    }
    /// Whether the sample at that end, 0 or 1, lies on an outflow, where the pressure corrects it.
    [[nodiscard]] constexpr bool has_outflow_face(int end) const {
        return has_edge_samples() && !ends[end].dirichlet;
    }
    [[nodiscard]] constexpr bool has_outflow_face() const {
        return has_outflow_face(0) || has_outflow_face(1);
    }
    /// Whether an edge has a nonzero or variable value, or an outflow face with a value of its own.
    [[nodiscard]] constexpr bool is_inhomogeneous() const {
        return ends[0].value != 0 || ends[1].value != 0 || ends[0].variable || ends[1].variable ||
               has_outflow_face();
    }
    [[nodiscard]] constexpr int wrap_or_clamp(int index, int cells) const {
        if (index >= 0 && index < cells) return index;
        if (periodic) return (index % cells + cells) % cells;
        return index < 0 ? 0 : cells - 1;
    }
    bool operator==(const AxisBoundary&) const = default;

    [[nodiscard]] constexpr Ghost ghost(EdgeCondition end, int at, int from) const {
        if (!end.dirichlet) return {at, from, 1, end.value, 0, end.tabulated};
        return {at,
                from,
                on_faces ? 0.0F : -1.0F,
                (on_faces ? 1.0F : 2.0F) * end.value,
                end.parabolic,
                end.tabulated};
    }
};

struct Boundary {
    AxisBoundary x{};
    AxisBoundary y{};
    AxisBoundary z{}; ///< Unused in 2D.

    [[nodiscard]] constexpr const AxisBoundary& operator[](int axis) const {
        return axis == 0 ? x : axis == 1 ? y : z;
    }
    [[nodiscard]] constexpr AxisBoundary& operator[](int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }
    [[nodiscard]] constexpr bool is_inhomogeneous() const {
        return x.is_inhomogeneous() || y.is_inhomogeneous() || z.is_inhomogeneous();
    }
    [[nodiscard]] constexpr bool is_dirichlet(int side) const {
        return (*this)[side / 2].ends[side % 2].dirichlet;
    }
    [[nodiscard]] constexpr bool has_dirichlet_edge() const {
        for (int side = 0; side < max_sides; ++side)
            if (is_dirichlet(side)) return true;
        return false;
    }
    [[nodiscard]] glm::bvec3 periodic_axes() const { return {x.periodic, y.periodic, z.periodic}; }
    [[nodiscard]] glm::ivec3 wrap_or_clamp(glm::ivec3 cell, const Grid& grid) const {
        return {x.wrap_or_clamp(cell.x, grid.columns), y.wrap_or_clamp(cell.y, grid.rows),
                z.wrap_or_clamp(cell.z, grid.depth())};
    }
    [[nodiscard]] Row wrap_or_clamp(Row row, const Grid& grid) const {
        return {y.wrap_or_clamp(row.y, grid.rows), z.wrap_or_clamp(row.z, grid.depth())};
    }
    bool operator==(const Boundary&) const = default;
};

/// The rules for the ghost cells on all sides of a grid.
struct Ghosts {
    /// A rule that is never applied, because no row has the index −2.
    static constexpr Ghost none{-1, -2, 1};

    constexpr Ghosts(const Boundary& boundary, const Grid& grid)
        : left(boundary.x.low(grid.columns)), right(boundary.x.high(grid.columns)),
          bottom(boundary.y.low(grid.rows)), top(boundary.y.high(grid.rows)),
          back(grid.is_3d() ? boundary.z.low(grid.layers) : none),
          front(grid.is_3d() ? boundary.z.high(grid.layers) : none) {}

    /// Leaves out the ghost slabs of a periodic last axis, which other threads may be reading.
    [[nodiscard]] static constexpr Ghosts without_periodic_slabs(const Boundary& boundary,
                                                                 const Grid& grid) {
        Ghosts ghosts(boundary, grid);
        if (grid.is_3d() && boundary.z.periodic) ghosts.back = ghosts.front = none;
        if (!grid.is_3d() && boundary.y.periodic) ghosts.bottom = ghosts.top = none;
        return ghosts;
    }

    [[nodiscard]] constexpr bool feeds_ghost_layer(Row row) const {
        return row.z == back.from || row.z == front.from;
    }
    /// Calls `copy(y)` for `row`, and for the ghost rows in its layer that are copied from it.
    template <class Copy>
    void with_ghost_rows(Row row, const Copy& copy) const {
        copy(row.y);
        if (row.y == bottom.from) copy(bottom.at);
        if (row.y == top.from) copy(top.at);
    }

    Ghost left;
    Ghost right;
    Ghost bottom;
    Ghost top;
    Ghost back;
    Ghost front;
};

} // namespace whorl
