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
    double margin;

    [[nodiscard]] float distance(Vec3 at) const {
        const Vec2 local = origin + at.x * step_x + at.y * step_y;
        const double length =
            grid.is_3d() ? sdf.distance_3d({local, depth + at.z * grid.h}) : sdf.distance(local);
        return static_cast<float>((length - margin) / grid.h) - surface_tolerance;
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

CutCellGeometry::CellRanges::CellRanges(const Grid& grid)
    : spans({1, grid.rows + 1, grid.layers + 1}) {
    clear(grid);
}

void CutCellGeometry::CellRanges::clear(const Grid& grid) {
    spans.fill({grid.columns, 0});
    patch = Patch::between(grid.counts(), glm::ivec3(0));
}

// The row past the last cells is included, because it has their high faces.
void CutCellGeometry::CellRanges::add(Patch cells, const Grid& grid) {
    patch = joined(patch, Patch::between(cells.first(), glm::min(cells.last() + 1, grid.counts())));
    for (const Row row : cells.rows()) {
        Span& span = spans(0, row);
        span = {std::min(span.begin, cells.low.x),
                std::max(span.end, std::min(cells.high.x, grid.columns))};
    }
}

CutCellGeometry::Corners::Corners(const Grid& grid)
    : distances({grid.columns + 1, grid.rows + 1, grid.layers + 1}),
      bodies({grid.columns + 1, grid.rows + 1, grid.layers + 1}),
      seconds({grid.columns + 1, grid.rows + 1, grid.layers + 1}), band(grid) {}

CutCellGeometry::CutCellGeometry(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), last_corner_(grid.columns, grid.rows, grid.layers),
      now_(grid), added_(grid), changed_(grid) {
    now_.band.patch = Patch::all_of(grid);
    for (int axis = 0; axis < grid.axes(); ++axis) apertures_.emplace_back(last_corner_ + 1);
}

void CutCellGeometry::clear() {
    last_band_ = now_.band.patch;
    now_.distances.fill(band_width);
    now_.bodies.fill(0);
    now_.seconds.fill({band_width, 0});
    now_.band.clear(grid_);
    for (Table<float>& faces : apertures_) faces.fill(1);
    changed_.add(Patch::between(glm::ivec3(0), last_corner_ + 1), grid_);
}

void CutCellGeometry::keep_as_background() {
    background_ = now_;
    added_.clear(grid_);
}

void CutCellGeometry::restore_background() {
    last_band_ = now_.band.patch;
    now_.band = background_->band;
    changed_ = added_;
    added_.clear(grid_);
    for (const Row row : Rows{{0, grid_.rows + 1}, {0, grid_.layers + 1}}) {
        const auto [begin, end] = changed(row);
        if (begin >= end) continue;
        const auto restore = [&, begin = begin, end = end](auto table) {
            std::copy_n(&(*background_.*table)(begin, row), end + 1 - begin,
                        &(now_.*table)(begin, row));
        };
        restore(&Corners::distances), restore(&Corners::bodies), restore(&Corners::seconds);
    }
}

void CutCellGeometry::add_body(const SignedDistance& sdf, const Pose& pose, std::size_t body,
                               double margin) {
    const double h = grid_.h;
    const Vec3 cells(last_corner_);
    const Vec3 periodic(boundary_.periodic_axes());
    const Vec3 centre(pose.at, grid_.is_3d() ? pose.z : 0);
    const Bounds flat = sdf.bounds(pose);
    const double half_depth = grid_.is_3d() ? sdf.half_depth() : 0;
    const Vec3 thickening = margin * Vec3(cell_diagonal(grid_));
    const Vec3 lower = Vec3(flat.low, centre.z - half_depth) - thickening;
    const Vec3 upper = Vec3(flat.high, centre.z + half_depth) + thickening;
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
                              static_cast<std::uint16_t>(body),
 margin};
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
    SecondBody& second = now_.seconds[corner];
    if (!(distance < second.distance)) return;
    float& nearest = now_.distances[corner];
    std::uint16_t& owner = now_.bodies[corner];
    if (body != owner)
        second = distance < nearest ? SecondBody{nearest, owner} : SecondBody{distance, body};
    if (distance < nearest) nearest = distance, owner = body;
}

// A change at a periodic boundary is a change at the opposite one too.
void CutCellGeometry::widen_band(glm::ivec3 low, glm::ivec3 high) {
    const glm::ivec3 first = glm::max(low - 1, 0);
    const glm::ivec3 last = glm::min(high + 1, last_corner_);
    now_.band.add(Patch::between(first, last + 1), grid_);
    const glm::ivec3 periodic(boundary_.periodic_axes());
    const glm::ivec3 wraps_low = periodic * glm::ivec3(equal(first, glm::ivec3(0)));
    const glm::ivec3 wraps_high = periodic * glm::ivec3(equal(last, last_corner_));
    for_cells(-wraps_high, wraps_low, [&](glm::ivec3 image) {
        const glm::ivec3 shift = image * last_corner_;
        const Patch cells =
            Patch::between(glm::max(first + shift - glm::abs(image), 0),
                           glm::min(last + shift + glm::abs(image), last_corner_) + 1);
        added_.add(cells, grid_), changed_.add(cells, grid_);
    });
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
void CutCellGeometry::close_disconnected_cells() {
    const Patch around = Patch::between(glm::max(changed_.patch.first() - 1, 0),
                                        glm::min(changed_.patch.last() + 2, grid_.counts()));
    for (const Row row : around.rows()) {
        const int end = std::min(narrow_band(row).end, around.high.x);
        for (int x = std::max(narrow_band(row).begin, around.low.x); x < end; ++x) {
            if (std::abs(now_.distances(x, row)) > 2 || !has_disconnected_fluid(row.cell(x)))
                continue;
            for (int axis = 0; axis < grid_.axes(); ++axis)
                apertures_[axis](x, row) = apertures_[axis][row.cell(x) + step_along(axis)] = 0;
        }
    }
}

void CutCellGeometry::compute_apertures() {
    const auto cut = [&](int axis, glm::ivec3 face) -> float {
        const float fraction = raw_aperture(axis, face);
        return fraction < min_aperture ? 0 : fraction > 1 - min_aperture / 2 ? 1 : fraction;
    };
    for_periodic_corners([&](int, glm::ivec3 a, glm::ivec3 b) {
        merge_distance(a, signed_distance(b), nearest_body(b));
        merge_distance(a, second_body(b).distance, second_body(b).body);
        now_.distances[b] = now_.distances[a], now_.bodies[b] = now_.bodies[a];
        now_.seconds[b] = now_.seconds[a];
    });
    for (int axis = 0; axis < grid_.axes(); ++axis) {
        for (const Row row : face_rows(grid_, axis)) {
            const int last = std::min(changed(row).end, grid_.columns) - (axis == 0 ? 0 : 1);
            for (int x = changed(row).begin; x <= last; ++x)
                apertures_[axis](x, row) =
                    now_.distances(x, row) < band_width ? cut(axis, row.cell(x)) : 1;
        }
    }
    close_disconnected_cells();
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
    return nearest_body(nearest);
}

} // namespace whorl
