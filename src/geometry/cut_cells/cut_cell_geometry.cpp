#include "geometry/cut_cells/cut_cell_geometry.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

constexpr float distance_band = 3.5F; ///< Distances are kept up to this many cells.
constexpr float skin = 1e-4F;         ///< A corner this near to a surface counts as inside.
constexpr int tile = 4;
constexpr double most_laps = 4;

/// A face that is less open than this is closed: it would only make the equations stiff.
constexpr float sliver = 0.01F;
constexpr float squeezed_sliver = 0.15F;

/// The share of a triangle in which what has these values at its corners, and is linear, is
/// positive.
float positive_share(std::array<float, 3> values) {
    std::ranges::sort(values);
    const auto [a, b, c] = values;
    if (a > 0 || c <= 0) return a > 0 ? 1 : 0;
    return b <= 0 ? c * c / ((c - a) * (c - b)) : 1 - a * a / ((b - a) * (c - a));
}

} // namespace

/// One image of one figure, in cells.
struct CutCellGeometry::Drawing {
    const SignedDistance& sdf;
    Vec2 origin; ///< The corner of the box, and the sides of a cell, as the figure sees them.
    Vec2 across;
    Vec2 up;
    double depth; ///< Of the back of the box, as the figure sees it.
    const Grid& grid;
    std::uint16_t body;

    [[nodiscard]] float distance(Vec3 at) const {
        const Vec2 local = origin + at.x * across + at.y * up;
        const double length =
            grid.is_3d() ? sdf.distance_3d({local, depth + at.z * grid.h}) : sdf.distance(local);
        return static_cast<float>(length / grid.h) - skin;
    }

    /// Whether it passes between two points outside it that are `length` apart.
    [[nodiscard]] bool parts(Vec3 a, float from_a, Vec3 b, float from_b, float length) const {
        if (from_a + from_b > length) return false;
        const Vec3 middle = (a + b) / 2.0;
        const float from_middle = distance(middle);
        if (from_middle <= 0 || length < 0.01F) return true;
        return parts(a, from_a, middle, from_middle, length / 2) ||
               parts(middle, from_middle, b, from_b, length / 2);
    }
};

CutCellGeometry::CutCellGeometry(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), last_corner_(grid.columns, grid.rows, grid.layers),
      distances_(last_corner_ + 1), bodies_(last_corner_ + 1),
      near_({1, grid.rows + 1, grid.layers + 1}), patches_{Patch::all_of(grid), {}} {
    for (int axis = 0; axis < grid.axes(); ++axis) apertures_.emplace_back(last_corner_ + 1);
}

void CutCellGeometry::clear() {
    distances_.fill(distance_band);
    bodies_.fill(0);
    for (Table<float>& apertures : apertures_) apertures.fill(1);
    near_.fill({grid_.columns, 0});
    patches_ = {Patch::between(grid_.counts(), glm::ivec3(0)), patches_[0]};
}

void CutCellGeometry::draw(const SignedDistance& sdf, const Pose& pose, std::size_t body) {
    const double h = grid_.h;
    const Vec3 cells(last_corner_);
    const Vec3 wraps(boundary_.periodic_axes());
    const Vec3 centre(pose.at, grid_.is_3d() ? pose.z : 0);
    const Bounds flat = sdf.bounds(pose);
    const double half_depth = grid_.is_3d() ? sdf.half_depth() : 0;
    const Vec3 least(flat.low, centre.z - half_depth);
    const Vec3 most(flat.high, centre.z + half_depth);
    const Vec3 home = wraps * glm::floor(centre / grid_.extent());
    const glm::ivec3 laps =
        wraps *
        glm::min(glm::ceil(((most - least) / h + 2.0 * distance_band) / Vec3(grid_.counts())),
                 most_laps);
    const Pose turn{{0, 0}, pose.angle};
    for_cells(-laps, laps, [&](glm::ivec3 lap) {
        const Vec3 shift = (Vec3(lap) - home) * grid_.extent();
        const glm::ivec3 low =
            glm::clamp((least + shift) / h - 1.0 * distance_band, Vec3(0), cells);
        const glm::ivec3 high =
            glm::clamp((most + shift) / h + (distance_band + 1.0), Vec3(0), cells);
        if (any(lessThan(high - low, diagonal_of(grid_)))) return;
        const Drawing drawing{sdf,
                              pose.to_local(-Vec2(shift)),
                              turn.to_local({h, 0}),
                              turn.to_local({0, h}),
                              -shift.z - centre.z,
                              grid_,
                              static_cast<std::uint16_t>(body)};
        int side = tile;
        while (any(lessThan(glm::ivec3(side), high - low))) side *= 2;
        draw_block(drawing, low, side);

        // A body that is smaller than a cell could else lie between all of the faces.
        const Vec3 corner = glm::round((centre + shift) / h);
        if (all(lessThan(most - least, Vec3(h))) && corner == glm::clamp(corner, Vec3(0), cells))
            lower(corner, -skin, drawing.body);
    });
}

/// Only the tiles that a surface comes near are worked out corner by corner.
void CutCellGeometry::draw_block(const Drawing& drawing, glm::ivec3 low, int side) {
    if (any(greaterThanEqual(low, grid_.counts()))) return;
    const glm::ivec3 high = glm::min(low + side, last_corner_);
    const float middle = drawing.distance(Vec3(low) + side / 2.0);
    const float reach = (grid_.is_3d() ? 0.87F : 0.71F) * static_cast<float>(side);
    if (middle > reach + distance_band) return;
    if (middle < -reach - 1.5F) {
        for_cells(low, high,
                  [&](glm::ivec3 corner) { lower(corner, -distance_band, drawing.body); });
        widen(low, high);
    } else if (side == tile) {
        draw_tile(drawing, low, high);
    } else {
        for_cells(glm::ivec3(0), diagonal_of(grid_),
                  [&](glm::ivec3 part) { draw_block(drawing, low + side / 2 * part, side / 2); });
    }
}

/// Where a thin part slips between two corners, the nearer of them is taken to be in it.
void CutCellGeometry::draw_tile(const Drawing& drawing, glm::ivec3 low, glm::ivec3 high) {
    std::array<std::array<std::array<float, tile + 1>, tile + 1>, tile + 1> found;
    const auto at = [&](glm::ivec3 corner) -> float& {
        return found[corner.z - low.z][corner.y - low.y][corner.x - low.x];
    };
    for_cells(low, high, [&](glm::ivec3 b) {
        at(b) = drawing.distance(b);
        lower(b, std::max(at(b), -distance_band), drawing.body);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::ivec3 a = b - step_along(axis);
            if (b[axis] > low[axis] && at(a) > 0 && at(b) > 0 &&
                drawing.parts(a, at(a), b, at(b), 1))
                lower(at(a) <= at(b) ? a : b, -skin, drawing.body);
        }
    });
    widen(low, high);
}

void CutCellGeometry::lower(glm::ivec3 corner, float distance, std::uint16_t body) {
    if (distance < distances_[corner]) distances_[corner] = distance, bodies_[corner] = body;
}

void CutCellGeometry::widen(glm::ivec3 low, glm::ivec3 high) {
    const glm::ivec3 first = glm::max(low - 1, 0);
    const glm::ivec3 last = glm::min(high + 1, last_corner_);
    patches_[0] =
        Patch::between(glm::min(patches_[0].first(), first),
                       glm::max(patches_[0].last() + 1, glm::min(high + 1, grid_.counts())));
    for (const Row row : Rows{{first.y, last.y + 1}, {first.z, last.z + 1}})
        near_(0, row) = {std::min(near(row).begin, first.x),
                         std::max(near(row).end, std::min(high.x + 2, grid_.columns))};
}

/// Calls `join(axis, one, other)` for each corner on a seam, and its twin on the far side.
template <class Join>
void CutCellGeometry::along_seams(const Join& join) const {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 across = last_corner_ * step_along(axis);
        if (boundary_[axis].periodic)
            for_cells(glm::ivec3(0), last_corner_ - across,
                      [&](glm::ivec3 corner) { join(axis, corner, corner + across); });
    }
}

/// Where the distance is positive, if it is linear along a side, or in four triangles about the
/// middle of a square.
float CutCellGeometry::open_share(int axis, glm::ivec3 face) const {
    const float a = distance(face);
    const float c = distance(face + span_of_face(axis));
    if (!grid_.is_3d())
        return (a > 0) == (c > 0) ? (a > 0 ? 1 : 0) : std::max(a, c) / std::abs(a - c);
    const float b = distance(face + step_along((axis + 1) % 3));
    const float d = distance(face + step_along((axis + 2) % 3));
    if (std::min({a, b, c, d}) > 0) return 1;
    const float middle = ((a + c) + (b + d)) / 4;
    return ((positive_share({a, b, middle}) + positive_share({a, d, middle})) +
            (positive_share({c, b, middle}) + positive_share({c, d, middle}))) /
           4;
}

/// Whether the edges of a cell fail to join all of its fluid corners. Each corner is a bit.
bool CutCellGeometry::is_parted(glm::ivec3 cell) const {
    unsigned fluid = 0;
    for (int k = 0; k < 1 << grid_.axes(); ++k)
        fluid |= distance(cell + glm::ivec3(k & 1, k >> 1 & 1, k >> 2)) > 0 ? 1U << k : 0;
    unsigned reached = fluid & -fluid;
    for (unsigned before = 0; std::exchange(before, reached) != reached;)
        reached |= fluid & ((before & 0x55) << 1 | (before & 0xAA) >> 1 | (before & 0x33) << 2 |
                            (before & 0xCC) >> 2 | before << 4 | before >> 4);
    return reached != fluid;
}

// A cell that is parted has fluid on both sides of a wall, so it is closed.
void CutCellGeometry::cut_faces(FunctionRef<bool(std::uint16_t)> displaces) {
    const auto cut = [&](int axis, glm::ivec3 face) -> float {
        const float share = open_share(axis, face);
        if (share == 0 || share > 1 - sliver / 2) return share == 0 ? 0 : 1;
        return share < (displaces(body_at(face, face + span_of_face(axis))) ? squeezed_sliver
                                                                            : sliver)
                   ? 0
                   : share;
    };
    along_seams([&](int, glm::ivec3 a, glm::ivec3 b) {
        lower(a, distance(b), bodies_[b]);
        lower(b, distance(a), bodies_[a]);
    });
    for (int axis = 0; axis < grid_.axes(); ++axis)
        for (const Row row : face_rows(grid_, axis))
            for (int x = near(row).begin;
                 x <= std::min(near(row).end, grid_.columns - (axis == 0 ? 0 : 1)); ++x)
                apertures_[axis](x, row) = cut(axis, row.cell(x));
    for (const Row row : rows_of(grid_)) {
        for (int x = near(row).begin; x < near(row).end; ++x) {
            if (std::abs(distances_(x, row)) > 2 || !is_parted(row.cell(x))) continue;
            for (int axis = 0; axis < grid_.axes(); ++axis)
                apertures_[axis](x, row) = apertures_[axis][row.cell(x) + step_along(axis)] = 0;
        }
    }
    along_seams([&](int axis, glm::ivec3 a, glm::ivec3 b) {
        Table<float>& faces = apertures_[axis];
        faces[a] = faces[b] = std::min(faces[a], faces[b]);
    });
}

Vec3 CutCellGeometry::open_offset(int axis, glm::ivec3 face) const {
    const glm::ivec3 span = span_of_face(axis);
    Vec3 rise(0);
    for_cells(glm::ivec3(0), span, [&](glm::ivec3 corner) {
        rise += Vec3(2 * corner - span) * double{distance(face + corner)};
    });
    if (rise == Vec3(0)) rise = -Vec3(span);
    return rise / glm::length(rise) * 0.5 * double{1 - aperture(axis, face)};
}

std::uint16_t CutCellGeometry::body_at(glm::ivec3 low, glm::ivec3 high) const {
    glm::ivec3 nearest = low;
    for_cells(low, high, [&](glm::ivec3 corner) {
        if (distance(corner) < distance(nearest)) nearest = corner;
    });
    return bodies_[nearest];
}

} // namespace whorl
