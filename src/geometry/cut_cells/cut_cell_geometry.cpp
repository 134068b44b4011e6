#include "geometry/cut_cells/cut_cell_geometry.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

constexpr float band_width = 3.5F;         ///< The half-width of the narrow band, in cells.
constexpr float surface_tolerance = 1e-4F; ///< A corner this near to a surface is inside.
constexpr int tile_side = 4;
constexpr double max_image_offset = 4;

/// A face with a smaller aperture is closed, because it would only make the equations stiff.
constexpr float min_aperture = 0.01F;
constexpr float min_moving_aperture = 0.15F;

/// The fraction of a triangle in which a linear function with these corner values is positive.
float positive_fraction(std::array<float, 3> values) {
    std::ranges::sort(values);
    const auto [a, b, c] = values;
    if (a > 0 || c <= 0) return a > 0 ? 1 : 0;
    return b <= 0 ? c * c / ((c - a) * (c - b)) : 1 - a * a / ((b - a) * (c - a));
}

} // namespace

/// One periodic image of a body. It evaluates the signed distance in the grid's coordinates.
struct CutCellGeometry::BodyImage {
    const SignedDistance& sdf;
    Vec2 origin; ///< The box's corner and a cell's edges, in the body's frame.
    Vec2 step_x;
    Vec2 step_y;
    double depth; ///< The z of the box's corner, in the body's frame.
    const Grid& grid;
    std::uint16_t body;

    [[nodiscard]] float distance(Vec3 at) const {
        const Vec2 local = origin + at.x * step_x + at.y * step_y;
        const double length =
            grid.is_3d() ? sdf.distance_3d({local, depth + at.z * grid.h}) : sdf.distance(local);
        return static_cast<float>(length / grid.h) - surface_tolerance;
    }

    /// Whether the body crosses the segment between two outside points, found by bisection.
    [[nodiscard]] bool crosses(Vec3 a, float from_a, Vec3 b, float from_b, float length) const {
        if (from_a + from_b > length) return false;
        const Vec3 middle = (a + b) / 2.0;
        const float from_middle = distance(middle);
        if (from_middle <= 0 || length < 0.01F) return true;
        return crosses(a, from_a, middle, from_middle, length / 2) ||
               crosses(middle, from_middle, b, from_b, length / 2);
    }
};

CutCellGeometry::CutCellGeometry(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), last_corner_(grid.columns, grid.rows, grid.layers),
      distances_(last_corner_ + 1), bodies_(last_corner_ + 1),
      band_({1, grid.rows + 1, grid.layers + 1}), patches_{Patch::all_of(grid), {}} {
    for (int axis = 0; axis < grid.axes(); ++axis) apertures_.emplace_back(last_corner_ + 1);
}

void CutCellGeometry::clear() {
    distances_.fill(band_width);
    bodies_.fill(0);
    for (Table<float>& faces : apertures_) faces.fill(1);
    band_.fill({grid_.columns, 0});
    patches_ = {Patch::between(grid_.counts(), glm::ivec3(0)), patches_[0]};
}

void CutCellGeometry::add_body(const SignedDistance& sdf, const Pose& pose, std::size_t body) {
    const double h = grid_.h;
    const Vec3 cells(last_corner_);
    const Vec3 periodic(boundary_.periodic_axes());
    const Vec3 centre(pose.at, grid_.is_3d() ? pose.z : 0);
    const Bounds flat = sdf.bounds(pose);
    const double half_depth = grid_.is_3d() ? sdf.half_depth() : 0;
    const Vec3 lower(flat.low, centre.z - half_depth);
    const Vec3 upper(flat.high, centre.z + half_depth);
    const Vec3 home = periodic * glm::floor(centre / grid_.extent());
    const glm::ivec3 images =
        periodic *
        glm::min(glm::ceil(((upper - lower) / h + 2.0 * band_width) / Vec3(grid_.counts())),
                 max_image_offset);
    const Pose rotation{{0, 0}, pose.angle};
    for_cells(-images, images, [&](glm::ivec3 offset) {
        const Vec3 shift = (Vec3(offset) - home) * grid_.extent();
        const glm::ivec3 low = glm::clamp((lower + shift) / h - 1.0 * band_width, Vec3(0), cells);
        const glm::ivec3 high =
            glm::clamp((upper + shift) / h + (band_width + 1.0), Vec3(0), cells);
        if (any(lessThan(high - low, cell_diagonal(grid_)))) return;
        const BodyImage image{sdf,
                              pose.to_local(-Vec2(shift)),
                              rotation.to_local({h, 0}),
                              rotation.to_local({0, h}),
                              -shift.z - centre.z,
                              grid_,
                              static_cast<std::uint16_t>(body)};
        int side = tile_side;
        while (any(lessThan(glm::ivec3(side), high - low))) side *= 2;
        add_block(image, low, side);

        // A body that is smaller than a cell might otherwise miss every face.
        const Vec3 corner = glm::round((centre + shift) / h);
        if (all(lessThan(upper - lower, Vec3(h))) && corner == glm::clamp(corner, Vec3(0), cells))
            merge_distance(corner, -surface_tolerance, image.body);
    });
}

/// Subdivides a block, so that only the tiles near a surface are evaluated at every corner.
void CutCellGeometry::add_block(const BodyImage& image, glm::ivec3 low, int side) {
    if (any(greaterThanEqual(low, grid_.counts()))) return;
    const glm::ivec3 high = glm::min(low + side, last_corner_);
    const float middle = image.distance(Vec3(low) + side / 2.0);
    const float radius = (grid_.is_3d() ? 0.87F : 0.71F) * static_cast<float>(side);
    if (middle > radius + band_width) return;
    if (middle < -radius - 1.5F) {
        for_cells(low, high,
                  [&](glm::ivec3 corner) { merge_distance(corner, -band_width, image.body); });
        widen_band(low, high);
    } else if (side == tile_side) {
        add_tile(image, low, high);
    } else {
        for_cells(glm::ivec3(0), cell_diagonal(grid_),
                  [&](glm::ivec3 part) { add_block(image, low + side / 2 * part, side / 2); });
    }
}

/// Where a thin wall passes between two corners, the nearer one counts as solid. Such a wall blocks
/// whole faces, so it has a stepped outline and does not leak.
void CutCellGeometry::add_tile(const BodyImage& image, glm::ivec3 low, glm::ivec3 high) {
    std::array<std::array<std::array<float, tile_side + 1>, tile_side + 1>, tile_side + 1> tile;
    const auto at = [&](glm::ivec3 corner) -> float& {
        return tile[corner.z - low.z][corner.y - low.y][corner.x - low.x];
    };
    for_cells(low, high, [&](glm::ivec3 b) {
        at(b) = image.distance(b);
        merge_distance(b, std::max(at(b), -band_width), image.body);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::ivec3 a = b - step_along(axis);
            if (b[axis] > low[axis] && at(a) > 0 && at(b) > 0 &&
                image.crosses(a, at(a), b, at(b), 1))
                merge_distance(at(a) <= at(b) ? a : b, -surface_tolerance, image.body);
        }
    });
    widen_band(low, high);
}

void CutCellGeometry::merge_distance(glm::ivec3 corner, float distance, std::uint16_t body) {
    if (distance < distances_[corner]) distances_[corner] = distance, bodies_[corner] = body;
}

void CutCellGeometry::widen_band(glm::ivec3 low, glm::ivec3 high) {
    const glm::ivec3 first = glm::max(low - 1, 0);
    const glm::ivec3 last = glm::min(high + 1, last_corner_);
    patches_[0] =
        Patch::between(glm::min(patches_[0].first(), first),
                       glm::max(patches_[0].last() + 1, glm::min(high + 1, grid_.counts())));
    for (const Row row : Rows{{first.y, last.y + 1}, {first.z, last.z + 1}})
        band_(0, row) = {std::min(narrow_band(row).begin, first.x),
                         std::max(narrow_band(row).end, std::min(high.x + 2, grid_.columns))};
}

/// Calls `join(axis, one, other)` for each pair of corners that a periodic boundary identifies.
template <class Join>
void CutCellGeometry::for_periodic_corners(const Join& join) const {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 period = last_corner_ * step_along(axis);
        if (boundary_[axis].periodic)
            for_cells(glm::ivec3(0), last_corner_ - period,
                      [&](glm::ivec3 corner) { join(axis, corner, corner + period); });
    }
}

/// The fraction of a face on which the signed distance is positive. That is taken to be linear
/// along the face in 2D, and in each of four triangles about its centre in 3D.
float CutCellGeometry::raw_aperture(int axis, glm::ivec3 face) const {
    const float a = signed_distance(face);
    const float c = signed_distance(face + span_of_face(axis));
    if (!grid_.is_3d())
        return (a > 0) == (c > 0) ? (a > 0 ? 1 : 0) : std::max(a, c) / std::abs(a - c);
    const float b = signed_distance(face + step_along((axis + 1) % 3));
    const float d = signed_distance(face + step_along((axis + 2) % 3));
    if (std::min({a, b, c, d}) > 0) return 1;
    const float middle = ((a + c) + (b + d)) / 4;
    return ((positive_fraction({a, b, middle}) + positive_fraction({a, d, middle})) +
            (positive_fraction({c, b, middle}) + positive_fraction({c, d, middle}))) /
           4;
}

/// Whether a cell's edges fail to connect its fluid corners. It is a flood fill on a bit mask.
bool CutCellGeometry::has_disconnected_fluid(glm::ivec3 cell) const {
    unsigned fluid = 0;
    for (int k = 0; k < 1 << grid_.axes(); ++k)
        fluid |= signed_distance(cell + glm::ivec3(k & 1, k >> 1 & 1, k >> 2)) > 0 ? 1U << k : 0;
    unsigned reached = fluid & -fluid;
    for (unsigned before = 0; std::exchange(before, reached) != reached;)
        reached |= fluid & ((before & 0x55) << 1 | (before & 0xAA) >> 1 | (before & 0x33) << 2 |
                            (before & 0xCC) >> 2 | before << 4 | before >> 4);
    return reached != fluid;
}

// A cell whose fluid is disconnected has a wall through it, so all of its faces are closed.
void CutCellGeometry::compute_apertures(FunctionRef<bool(std::uint16_t)> displaces) {
    const auto cut = [&](int axis, glm::ivec3 face) -> float {
        const float fraction = raw_aperture(axis, face);
        if (fraction == 0 || fraction > 1 - min_aperture / 2) return fraction == 0 ? 0 : 1;
        const bool moves = displaces(body_at(face, face + span_of_face(axis)));
        return fraction < (moves ? min_moving_aperture : min_aperture) ? 0 : fraction;
    };
    for_periodic_corners([&](int, glm::ivec3 a, glm::ivec3 b) {
        merge_distance(a, signed_distance(b), bodies_[b]);
        merge_distance(b, signed_distance(a), bodies_[a]);
    });
    for (int axis = 0; axis < grid_.axes(); ++axis)
        for (const Row row : face_rows(grid_, axis))
            for (int x = narrow_band(row).begin;
                 x <= std::min(narrow_band(row).end, grid_.columns - (axis == 0 ? 0 : 1)); ++x)
                apertures_[axis](x, row) = cut(axis, row.cell(x));
    for (const Row row : rows_of(grid_)) {
        for (int x = narrow_band(row).begin; x < narrow_band(row).end; ++x) {
            if (std::abs(distances_(x, row)) > 2 || !has_disconnected_fluid(row.cell(x))) continue;
            for (int axis = 0; axis < grid_.axes(); ++axis)
                apertures_[axis](x, row) = apertures_[axis][row.cell(x) + step_along(axis)] = 0;
        }
    }
    for_periodic_corners([&](int axis, glm::ivec3 a, glm::ivec3 b) {
        Table<float>& faces = apertures_[axis];
        faces[a] = faces[b] = std::min(faces[a], faces[b]);
    });
}

Vec3 CutCellGeometry::open_centroid(int axis, glm::ivec3 face) const {
    const glm::ivec3 span = span_of_face(axis);
    Vec3 gradient(0);
    for_cells(glm::ivec3(0), span, [&](glm::ivec3 corner) {
        gradient += Vec3(2 * corner - span) * double{signed_distance(face + corner)};
    });
    if (gradient == Vec3(0)) gradient = -Vec3(span);
    return gradient / glm::length(gradient) * 0.5 * double{1 - aperture(axis, face)};
}

std::uint16_t CutCellGeometry::body_at(glm::ivec3 low, glm::ivec3 high) const {
    glm::ivec3 nearest = low;
    for_cells(low, high, [&](glm::ivec3 corner) {
        if (signed_distance(corner) < signed_distance(nearest)) nearest = corner;
    });
    return bodies_[nearest];
}

} // namespace whorl
