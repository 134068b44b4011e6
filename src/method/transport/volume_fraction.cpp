#include "method/transport/volume_fraction.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace whorl {
namespace {

/// The fraction of a unit square or cube in front of a plane that is `distance` behind its centre.
double fraction_in_front(double distance, Vec3 normal, bool is_3d) {
    const Vec3 m = glm::max(glm::abs(normal), 1e-3);
    const double half_extent = (m.x + m.y + (is_3d ? m.z : 0)) / 2;
    const double depth = half_extent - std::abs(distance);
    if (depth <= 0) return distance > 0 ? 1 : 0;
    // The smaller part is a simplex, less the parts of that which stick out of the cell.
    const auto simplex = [&](double offset) {
        const double side = std::max(depth - offset, 0.0);
        return side * side * (is_3d ? side : 1);
    };
    const auto slab = [&](double offset) {
        return simplex(offset) - simplex(offset + m.x) - simplex(offset + m.y) +
               simplex(offset + m.x + m.y);
    };
    const double smaller =
        is_3d ? (slab(0) - slab(m.z)) / (6 * m.x * m.y * m.z) : slab(0) / (2 * m.x * m.y);
    return distance > 0 ? 1 - smaller : smaller;
}

/// A cell, or a part of one that subdivision has made.
struct Subcell {
    Vec3 centre;
    double size;
};

/// The surface of one body within a subcell.
struct SurfacePlane {
    const BodyImage* image;
    double distance;
    Vec3 normal;
    /// The signed distance from the far face of a thin wall, if the fluid beyond may be in the
    /// cell.
    std::optional<double> behind{};

    void find_far_face(Subcell cell, double reach) {
        if (!is_thin(cell) || distance + image->thickness > reach) return;
        const double depth = reach + 0.04 * cell.size;
        // Where a wall of known thickness has no far face, a corner is near, as `is_flat` will
        // find.
        if (const double beyond = image->distance(cell.centre - depth * normal);
            beyond > 0 || image->thickness > 0)
            behind = std::min(beyond - depth, -distance);
    }

    [[nodiscard]] bool is_thin(Subcell cell) const { return image->thickness < 1.8 * cell.size; }

    /// Compares the distance at points around the cell with what a plane would give.
    [[nodiscard]] bool is_flat(Subcell cell) const {
        if (image->radius > 2 * cell.size) return true;
        if (behind && !SurfacePlane{image, *behind, -normal}.is_flat(cell)) return false;
        const Vec3 above = cell.centre + (0.5 * cell.size - distance) * normal;
        const Vec3 along = glm::normalize(
            glm::cross(normal, std::abs(normal.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
        const auto is_flat_along = [&](Vec3 tangent) {
            return std::ranges::all_of(std::array{-0.7, 0.7}, [&](double step) {
                return std::abs(image->distance(above + step * cell.size * tangent) / cell.size -
                                0.5) < 0.04;
            });
        };
        return is_flat_along(along) && (!image->is_3d || is_flat_along(glm::cross(normal, along)));
    }

    /// The plane of a round body is moved inward, so that it cuts off as much as the arc does.
    [[nodiscard]] double open_fraction(Subcell cell) const {
        const double curvature =
            image->radius > 0 ? (image->is_3d ? 2 : 1) / std::max(image->radius, cell.size) : 0;
        return fraction_in_front(distance / cell.size + curvature * cell.size / 24, normal,
                                 image->is_3d);
    }
};

/// What other bodies leave of the fraction `open`, which lies in front of a plane with `normal`.
/// Surfaces that face each other cover different parts of a cell, and parallel ones the same part.
double left_open(double open, Vec3 normal, std::span<const SurfacePlane> others, Subcell cell) {
    for (const SurfacePlane& other : others) {
        const double alone = other.open_fraction(cell);
        const double cosine = glm::dot(normal, other.normal);
        open = cosine < -0.5  ? std::max(open + alone - 1, 0.0)
               : cosine > 0.5 ? std::min(open, alone)
                              : open * alone;
    }
    return open;
}

struct FluidPartSearch {
    const BodyImages& images;
    std::span<const int> nearby;
    const Grid& grid;
    FunctionRef<void(Vec3, double)> visit;

    void search(Subcell cell) const {
        const double reach = half_diagonal(grid) * cell.size;
        std::array<SurfacePlane, 6> found;
        std::size_t count = 0;
        for (const int index : nearby) {
            const BodyImage& image = images[index];
            if (!image.is_near(cell.centre, reach)) continue;
            const double distance = image.distance(cell.centre);
            if (distance <= -reach) return;
            if (distance >= reach || count == found.size()) continue;
            found[count] = {&image, distance, image.normal(cell.centre)};
            if (distance < found[0].distance) std::swap(found[0], found[count]);
            ++count;
        }
        if (count > 0) found[0].find_far_face(cell, reach);
        const std::span<const SurfacePlane> planes(found.data(), count);
        const auto needs_subdivision = [&](const SurfacePlane& plane) {
            return (count > 1 && plane.is_thin(cell)) || !plane.is_flat(cell);
        };
        if (cell.size <= (grid.is_3d() ? 0.25 : 0.125) ||
            std::ranges::none_of(planes, needs_subdivision))
            return visit_parts(cell, planes);
        const glm::ivec3 last = cell_diagonal(grid);
        for_cells(glm::ivec3(0), last, [&](glm::ivec3 part) {
            search({cell.centre + Vec3(2 * part - last) * (cell.size / 4), cell.size / 2});
        });
    }

    /// The nearest surface comes first in `planes`.
    void visit_parts(Subcell cell, std::span<const SurfacePlane> planes) const {
        const double volume = cell.size * cell.size * (grid.is_3d() ? cell.size : 1);
        if (planes.empty()) return visit(cell.centre, volume);
        const auto visit_side = [&](double open, double distance, Vec3 normal) {
            if (const double left = left_open(open, normal, planes.subspan(1), cell); left > 0)
                visit(cell.centre + (std::max(-distance, 0.0) + 0.1 * cell.size) * normal,
                      left * volume);
        };
        const auto& [image, distance, normal, behind] = planes[0];
        visit_side(planes[0].open_fraction(cell), distance, normal);
        if (behind)
            visit_side(fraction_in_front(*behind / cell.size, normal, grid.is_3d()), *behind,
                       -normal);
    }
};

} // namespace

void for_fluid_parts(const BodyImages& images, std::span<const int> nearby, Vec3 centre,
                     const Grid& grid, FunctionRef<void(Vec3, double)> visit) {
    FluidPartSearch{images, nearby, grid, visit}.search({centre, 1});
}

} // namespace whorl
