#pragma once

#include "base/compiler_hints.h"
#include "grid/boundary.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace whorl {

/// A number for each side of a cell. In 2D the last two are 1.
using PerSide = std::array<float, max_sides>;
inline constexpr PerSide all_open{1, 1, 1, 1, 1, 1};

/// The signed distance from a corner to one body, in cells.
struct BodyDistance {
    float distance;
    std::uint16_t body;
};

/// Reads the tables of `CutCellGeometry` in the loops that run in every substep. The tables all
/// have one shape, so one index stands for a cell, its first corner and its low faces.
template <int Axes>
struct CutCellView {
    using Index = std::ptrdiff_t;
    static constexpr int axes = Axes;
    static constexpr int sides = 2 * Axes;
    /// In place of the axis that a face is normal to, this selects the whole cell.
    static constexpr int whole_cell = 3;

    /// Calls `work` with the axis as a constant.
    template <class Work>
    static void with_axis(int axis, const Work& work) {
        if (axis == 0) work(std::integral_constant<int, 0>());
        if (axis == 1) work(std::integral_constant<int, 1>());
        if constexpr (Axes == 3)
            if (axis == 2) work(std::integral_constant<int, 2>());
    }

    [[nodiscard]] Index pitch(int axis) const {
        return axis == 0 ? 1 : axis == 1 ? row_pitch : layer_pitch;
    }
    [[nodiscard]] Index index(int x, Row row) const {
        return row.z * layer_pitch + row.y * row_pitch + x;
    }

    /// Calls `work(corner, its offset from the first)` for the corners of a face or a cell.
    template <class Work>
    void for_corners(Index first, int normal, const Work& work) const {
        WHORL_UNROLL(8)
        for (int k = 0; k < 1 << Axes; ++k) {
            const glm::ivec3 offset(k & 1, k >> 1 & 1, k >> 2);
            if ((k >> normal & 1) == 0) work(first + index(offset.x, row_of(offset)), offset);
        }
    }

    [[nodiscard]] float side_aperture(Index cell, int side) const {
        return apertures[side / 2][cell + side % 2 * pitch(side / 2)];
    }
    [[nodiscard]] PerSide side_apertures(Index cell) const {
        PerSide all = all_open;
        for (int side = 0; side < sides; ++side) all[side] = side_aperture(cell, side);
        return all;
    }
    /// The mean aperture of a cell, which stands for its volume fraction of fluid.
    [[nodiscard]] float open_fraction(Index cell) const {
        float sum = side_aperture(cell, 0);
        for (int side = 1; side < sides; ++side) sum += side_aperture(cell, side);
        return sum / sides;
    }
    [[nodiscard]] bool is_solid(Index cell) const { return open_fraction(cell) == 0; }

    /// The centroid of the open part of a face, relative to the face's centre.
    [[nodiscard]] glm::vec3 open_centroid(int axis, Index face) const {
        glm::vec3 toward(0);
        for_corners(face, axis, [&](Index corner, glm::ivec3 offset) {
            toward += glm::vec3(2 * offset - span_of(axis)) * distances[corner];
        });
        const float reach = (1 - apertures[axis][face]) / 2;
        if constexpr (Axes == 2)
            return glm::vec3(span_of(axis)) * reach *
                   static_cast<float>(2 * static_cast<int>(toward[1 - axis] > 0) - 1);
        if (!(glm::dot(toward, toward) > 0)) toward = -span_of(axis);
        return toward / glm::length(toward) * reach;
    }

    /// The body that is nearest to the corners of a face or a cell.
    [[nodiscard]] std::uint16_t body_at(Index first, int normal) const {
        Index nearest = first;
        float least = distances[first];
        for_corners(first, normal, [&](Index corner, glm::ivec3) {
            nearest = distances[corner] < least ? corner : nearest;
            least = std::min(least, distances[corner]);
        });
        return bodies[nearest];
    }

    /// The step from the first corner of a face or a cell to its last.
    [[nodiscard]] static glm::ivec3 span_of(int normal) {
        return glm::ivec3(1, 1, Axes == 3) - step_along(normal);
    }

    const float* distances;
    const std::uint16_t* bodies;
    std::array<const float*, 3> apertures;
    Index row_pitch;
    Index layer_pitch;
};

/// The steps of the index from the cells of one row to their neighbours. They wrap at a periodic
/// boundary, and are zero at any other edge.
class NeighbourSteps {
public:
    /// There are `counts` cells, or samples, along the axes.
    template <int Axes>
    NeighbourSteps(const CutCellView<Axes>& view, const Boundary& boundary, glm::ivec3 counts,
                   Row row)
        : last_x_(counts.x - 1) {
        for (int side = 0; side < 2 * Axes; ++side) {
            const int axis = side / 2;
            const int from = row.cell(side % 2 * last_x_)[axis];
            const int to = boundary[axis].wrap_or_clamp(from + side % 2 * 2 - 1, counts[axis]);
            steps_[side] = (to - from) * view.pitch(axis);
        }
    }

    [[nodiscard]] std::ptrdiff_t operator()(int x, int side) const {
        if (side == 0 && x > 0) return -1;
        if (side == 1 && x < last_x_) return 1;
        return steps_[side];
    }

private:
    int last_x_;
    std::array<std::ptrdiff_t, max_sides> steps_{}; ///< Along x, those at the ends of the row.
};

/// The centres of the bodies in the plane, from which the arms of their spin are measured.
struct BodyCentres {
    /// The vector from a body's centre, or its nearest periodic image, to a position in cells.
    [[nodiscard]] Vec2 arm(std::size_t body, Vec2 at) const {
        const auto nearest = [](double length, double period) {
            return std::abs(length) > period / 2 ? length - std::round(length / period) * period
                                                 : length;
        };
        const Vec2 vector = at * h - centres[body];
        return {nearest(vector.x, periods.x), nearest(vector.y, periods.y)};
    }

    double h;
    Vec2 periods; ///< Infinite along an axis that is not periodic.
    std::vector<Vec2> centres;
    std::vector<bool> round{}; ///< Whether all of a body's normals pass through its centre.
};

} // namespace whorl
