#include "geometry/cut_cells/cut_cell_geometry.h"

#include "base/compiler_hints.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace whorl {
namespace {

constexpr float band_width = 3.5F;         ///< The half-width of the narrow band, in cells.
constexpr float surface_tolerance = 1e-4F; ///< A corner this near to a surface is inside.
constexpr double max_image_offset = 4;

/// A face with a smaller aperture is closed, because it would only make the equations stiff.
constexpr float min_aperture = 0.01F;
// Beside a moving body, a gap of fewer cells than the first is closed, and so is a small aperture
// in one of fewer than the second.
constexpr float min_throat = 0.8F;
constexpr float max_sliver_gap = 2.5F;
constexpr float min_gap_aperture = 0.15F;

/// The fraction of a triangle in which a linear function with these corner values is positive.
float positive_fraction(std::array<float, 3> values) {
    std::ranges::sort(values);
    const auto [a, b, c] = values;
    if (a > 0 || c <= 0) return a > 0 ? 1 : 0;
    return b <= 0 ? c * c / ((c - a) * (c - b)) : 1 - a * a / ((b - a) * (c - a));
}

/// The fraction of a face on which the signed distance is positive. That is taken to be linear
/// along the face in 2D, and in each of four triangles about its centre in 3D.
template <int Axes>
float raw_aperture(const CutCellView<Axes>& view, int axis, std::ptrdiff_t face) {
    const float* const first = view.distances + face;
    const float a = *first;
    const float b = first[view.pitch((axis + 1) % Axes)];
    if constexpr (Axes == 2)
        return (a > 0) == (b > 0) ? (a > 0 ? 1 : 0) : std::max(a, b) / std::abs(a - b);
    const float c = first[view.pitch((axis + 1) % 3) + view.pitch((axis + 2) % 3)];
    const float d = first[view.pitch((axis + 2) % 3)];
    if (std::min({a, b, c, d}) > 0) return 1;
    if (std::max({a, b, c, d}) <= 0) return 0;
    const float middle = ((a + c) + (b + d)) / 4;
    return ((positive_fraction({a, b, middle}) + positive_fraction({a, d, middle})) +
            (positive_fraction({c, b, middle}) + positive_fraction({c, d, middle}))) /
           4;
}

/// For each bit mask of a cell's fluid corners, whether the cell's edges fail to connect them.
constexpr std::array<bool, 256> is_disconnected = [] {
    std::array<bool, 256> table{};
    for (unsigned fluid = 0; fluid < table.size(); ++fluid) {
        unsigned reached = fluid & -fluid;
        for (unsigned before = 0; std::exchange(before, reached) != reached;)
            reached |= fluid & ((before & 0x55) << 1 | (before & 0xAA) >> 1 | (before & 0x33) << 2 |
                                (before & 0xCC) >> 2 | before << 4 | before >> 4);
        table[fluid] = reached != fluid;
    }
    return table;
}();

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
    Vec3 centre; ///< In cells.
    double cells_per_length = 1 / grid.h;
    double radius = (sdf.radius() + margin) * cells_per_length; ///< Of a round body, in cells.

    [[nodiscard]] float round_distance(double squared) const {
        return static_cast<float>(std::sqrt(squared) - radius) - surface_tolerance;
    }

    /// The body crosses no edge of a cell whose ends are both further from it than this.
    [[nodiscard]] float max_crossed_distance() const {
        return sdf.is_round() ? static_cast<float>(std::hypot(radius + 0.01, 0.5) - radius) : 0.5F;
    }

    [[nodiscard]] float distance(Vec3 at) const {
        if (sdf.is_round()) return round_distance(glm::dot(at - centre, at - centre));
        const Vec2 local = origin + at.x * step_x + at.y * step_y;
        const double length =
            grid.is_3d() ? sdf.distance_3d({local, depth + at.z * grid.h}) : sdf.distance(local);
        return static_cast<float>((length - margin) * cells_per_length) - surface_tolerance;
    }

    /// Finds the distances of a row's corners from `first` on, clamped to the narrow band, and
    /// returns the range that is in the band or the body. A distance changes by at most one from
    /// corner to corner, so the corners far from the surface need not be evaluated.
    [[nodiscard]] Span sample_row(glm::ivec3 first, std::span<float> distances) const {
        const auto count = static_cast<int>(distances.size());
        if (sdf.is_round()) return sample_round_row(first, distances);
        Span nearby{count, 0};
        for (int i = 0; i < count;) {
            const float exact = distance(first + glm::ivec3(i, 0, 0));
            const int begin = i;
            distances[i++] = std::clamp(exact, -band_width, band_width);
            if (const float excess = std::abs(exact) - band_width; excess >= 1) {
                i += static_cast<int>(std::min(excess, static_cast<float>(count - i)));
                std::ranges::fill(distances.subspan(begin, i - begin), distances[begin]);
            }
            if (exact < band_width) nearby = {std::min(nearby.begin, begin), i};
        }
        return nearby;
    }

    /// The same for a circle or a sphere, where that range is a chord.
    [[nodiscard]] Span sample_round_row(glm::ivec3 first, std::span<float> distances) const {
        const Vec3 start = Vec3(first) - centre;
        const double across = start.y * start.y + start.z * start.z;
        const double reach = radius + band_width + surface_tolerance;
        const double half = std::sqrt(std::max(reach * reach - across, 0.0));
        const auto index_past = [&](double x) {
            return static_cast<int>(
                std::clamp(x - start.x + 1, 0.0, static_cast<double>(distances.size())));
        };
        const Span nearby{index_past(-half), index_past(half)};
        std::ranges::fill(distances, band_width);
        for (int i = nearby.begin; i < nearby.end; ++i)
            distances[i] =
                std::max(round_distance((start.x + i) * (start.x + i) + across), -band_width);
        return nearby;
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

void CutCellGeometry::CellRanges::add(const CellRanges& others) {
    patch = joined(patch, others.patch);
    std::ranges::transform(
        spans.all(), others.spans.all(), spans.all().begin(),
        [](Span a, Span b) { return Span{std::min(a.begin, b.begin), std::max(a.end, b.end)}; });
}

CutCellGeometry::Corners::Corners(const Grid& grid)
    : distances({grid.columns + 1, grid.rows + 1, grid.layers + 1}),
      bodies({grid.columns + 1, grid.rows + 1, grid.layers + 1}),
      seconds({grid.columns + 1, grid.rows + 1, grid.layers + 1}, {band_width, 0}), band(grid) {}

CutCellGeometry::CutCellGeometry(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), last_corner_(grid.columns, grid.rows, grid.layers),
      now_(grid), added_(grid), changed_(grid),
      recent_rows_({grid.columns + 1, grid.is_3d() ? grid.rows + 2 : 2, 1}) {
    now_.band.patch = Patch::all_of(grid);
    for (int axis = 0; axis < grid.axes(); ++axis) apertures_.emplace_back(last_corner_ + 1);
}

void CutCellGeometry::clear() {
    last_band_ = now_.band.patch;
    now_.distances.fill(band_width);
    now_.bodies.fill(0);
    now_.seconds.reset();
    now_.band.clear(grid_);
    added_.clear(grid_);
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
        const int begin = changed(row).begin;
        const int end = changed(row).end;
        if (begin >= end) continue;
        const auto restore = [&](auto table) {
            std::copy_n(&(*background_.*table)(begin, row), end + 1 - begin,
                        &(now_.*table)(begin, row));
        };
        restore(&Corners::distances), restore(&Corners::bodies);
        if (!now_.seconds.is_shared(row))
            std::copy_n(background_->seconds.row(row) + begin, end + 1 - begin,
                        now_.seconds.edit_row(row) + begin);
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
                              margin,
                              (centre + shift) / h};
        add_image(image, low, high);

        // A body that is smaller than a cell might otherwise miss every face.
        const Vec3 corner = glm::round((centre + shift) / h);
        if (all(lessThan(upper - lower, Vec3(h))) && corner == glm::clamp(corner, Vec3(0), cells)) {
            merge_distance(corner, {-surface_tolerance, image.body});
            widen(added_, corner, corner);
        }
    });
}

/// Where a thin wall passes between two corners, the nearer one counts as solid. Such a wall blocks
/// whole faces, so it has a stepped outline and does not leak.
void CutCellGeometry::add_image(const BodyImage& image, glm::ivec3 low, glm::ivec3 high) {
    const glm::ivec3 count = high - low + 1;
    // A ring of rows reaches back to the neighbours along y and z.
    const int rows_in_slab = grid_.is_3d() ? count.y : 1;
    int number = 0;
    const auto earlier_row = [&](int by) {
        const int slot = number - by + (number < by ? rows_in_slab + 1 : 0);
        return std::span(&recent_rows_(0, slot), count.x);
    };
    const float max_crossed = image.max_crossed_distance();
    for (const Row row : Patch::between(low, high + 1).rows()) {
        number = number == rows_in_slab ? 0 : number + 1;
        const std::array rows{earlier_row(0), earlier_row(1), earlier_row(rows_in_slab)};
        const Span nearby = image.sample_row(row.cell(low.x), rows[0]);
        for (int i = nearby.begin; i < nearby.end; ++i) {
            const float from_b = rows[0][i];
            merge_distance(row.cell(low.x + i), {from_b, image.body});
            const std::array<float, 3> from_earlier{i > 0 ? rows[0][i - 1] : 0,
                                                    row.y > low.y ? rows[1][i] : 0,
                                                    row.z > low.z ? rows[2][i] : 0};
            WHORL_UNROLL(3)
            for (int axis = 0; axis < 3; ++axis) {
                // This tests both bounds in one branch, which is seldom taken.
                const float from_a = from_earlier[axis];
                const float nearer = std::min(from_a, from_b);
                if (std::min(nearer, max_crossed + surface_tolerance - nearer) <= 0) continue;
                const glm::ivec3 b = row.cell(low.x + i);
                const glm::ivec3 a = b - step_along(axis);
                if (image.crosses(a, from_a, b, from_b, 1))
                    merge_distance(from_a <= from_b ? a : b, {-surface_tolerance, image.body});
            }
        }
        if (nearby.begin < nearby.end)
            widen(added_, row.cell(low.x + nearby.begin), row.cell(low.x + nearby.end - 1));
    }
}

inline void CutCellGeometry::merge_distance(glm::ivec3 corner, BodyDistance to) {
    if (!(to.distance < second_body(corner).distance)) return;
    float& nearest = now_.distances[corner];
    std::uint16_t& owner = now_.bodies[corner];
    if (to.body != owner && nearest < band_width)
        now_.seconds.edit(corner) = to.distance < nearest ? BodyDistance{nearest, owner} : to;
    if (to.distance < nearest) nearest = to.distance, owner = to.body;
}

/// Adds the cells whose stencils read the corners from `low` to `high`, also across a periodic
/// boundary. A stencil reads the corners of its own cell and of that cell's neighbours.
WHORL_FLATTEN void CutCellGeometry::widen(CellRanges& ranges, glm::ivec3 low,
                                          glm::ivec3 high) const {
    const glm::ivec3 first = low - 2;
    const glm::ivec3 last = high + 1;
    const glm::ivec3 periodic(boundary_.periodic_axes());
    const glm::ivec3 wraps_low = periodic * glm::ivec3(lessThanEqual(first, glm::ivec3(0)));
    const glm::ivec3 wraps_high = periodic * glm::ivec3(greaterThanEqual(last, last_corner_));
    for_cells(-wraps_high, wraps_low, [&](glm::ivec3 image) {
        const glm::ivec3 shift = image * last_corner_;
        ranges.add(
            Patch::between(glm::max(first + shift, 0), glm::min(last + shift, last_corner_) + 1),
            grid_);
    });
}

void CutCellGeometry::close_face(int axis, glm::ivec3 face) {
    apertures_[axis][face] = 0;
    widen(now_.band, face, face), widen(changed_, face, face);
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

/// Whether the most open corner of a face is between two surfaces that are too close together.
template <int Axes>
bool CutCellGeometry::is_in_throat(CutCellView<Axes> cut, int axis, glm::ivec3 face,
                                   FunctionRef<bool(std::uint16_t)> displaces) const {
    glm::ivec3 open = face;
    cut.for_corners(index(face), axis, [&](std::ptrdiff_t corner, glm::ivec3 offset) {
        if (cut.distances[corner] > signed_distance(open)) open = face + offset;
    });
    // A sliver may be all that joins the two ends of a wider gap.
    const float narrow = aperture(axis, face) < min_gap_aperture ? max_sliver_gap : min_throat;
    const float distance = signed_distance(open);
    const BodyDistance second = second_body(open);
    if (distance + second.distance < narrow)
        return displaces(nearest_body(open)) || displaces(second.body);
    for (int side = 0; side < 2 * Axes; ++side) {
        const int along = side / 2;
        const int to_wall = side % 2 == 0 ? open[along] : last_corner_[along] - open[along];
        if (along != axis && distance + static_cast<float>(to_wall) < narrow &&
            !boundary_[along].periodic && !boundary_.is_dirichlet(side))
            return displaces(nearest_body(open));
    }
    return false;
}

template <int Axes, int Axis>
void CutCellGeometry::cut_faces(CutCellView<Axes> cut, FunctionRef<bool(std::uint16_t)> displaces) {
    for (const Row row : face_rows(grid_, Axis)) {
        float* const faces = &apertures_[Axis](0, row);
        const std::ptrdiff_t first = cut.index(0, row);
        const int end = changed(row).end + (Axis == 0 ? 1 : 0);
        for (int x = changed(row).begin; x < end; ++x) {
            const float fraction =
                cut.distances[first + x] < band_width ? raw_aperture(cut, Axis, first + x) : 1;
            faces[x] = fraction < min_aperture ? 0 : fraction > 1 - min_aperture / 2 ? 1 : fraction;
            if (faces[x] > 0 && faces[x] < 1 && is_in_throat(cut, Axis, row.cell(x), displaces))
                faces[x] = 0;
        }
    }
}

// A cell whose fluid is disconnected has a wall through it, so all of its faces are closed.
template <int Axes>
void CutCellGeometry::close_disconnected_cells(CutCellView<Axes> cut) {
    const Patch around = Patch::between(glm::max(changed_.patch.first() - 1, 0),
                                        glm::min(changed_.patch.last() + 2, grid_.counts()));
    for (const Row row : around.rows()) {
        const int end = std::min(narrow_band(row).end, around.high.x);
        for (int x = std::max(narrow_band(row).begin, around.low.x); x < end; ++x) {
            unsigned fluid = 0;
            cut.for_corners(cut.index(x, row), cut.whole_cell, [&](auto corner, glm::ivec3 offset) {
                fluid |= static_cast<unsigned>(cut.distances[corner] > 0)
                         << (offset.x + 2 * offset.y + 4 * offset.z);
            });
            if (!is_disconnected[fluid] || std::abs(now_.distances(x, row)) > 2) continue;
            for (int axis = 0; axis < Axes; ++axis)
                apertures_[axis](x, row) = apertures_[axis][row.cell(x) + step_along(axis)] = 0;
        }
    }
}

void CutCellGeometry::compute_apertures(FunctionRef<bool(std::uint16_t)> displaces) {
    now_.band.add(added_), changed_.add(added_);
    for_periodic_corners([&](int, glm::ivec3 a, glm::ivec3 b) {
        merge_distance(a, {signed_distance(b), nearest_body(b)});
        merge_distance(a, second_body(b));
        now_.distances[b] = now_.distances[a], now_.bodies[b] = now_.bodies[a];
        if (second_body(a).distance < band_width) now_.seconds.edit(b) = second_body(a);
    });
    with_view([&]<int Axes>(CutCellView<Axes> cut) {
        cut_faces<Axes, 0>(cut, displaces), cut_faces<Axes, 1>(cut, displaces);
        if constexpr (Axes == 3) cut_faces<Axes, 2>(cut, displaces);
        close_disconnected_cells(cut);
    });
    for_periodic_corners([&](int axis, glm::ivec3 a, glm::ivec3 b) {
        Table<float>& faces = apertures_[axis];
        faces[a] = faces[b] = std::min(faces[a], faces[b]);
    });
}

std::uint16_t CutCellGeometry::body_at(glm::ivec3 low, glm::ivec3 high) const {
    glm::ivec3 nearest = low;
    for_cells(low, high, [&](glm::ivec3 corner) {
        if (signed_distance(corner) < signed_distance(nearest)) nearest = corner;
    });
    return nearest_body(nearest);
}

} // namespace whorl
