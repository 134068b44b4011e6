#include "method/bodies/wetted_surface.h"

#include "base/compiler_hints.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// With more whole cells than this between it and a wall, a cut cell is in no narrow gap.
constexpr int max_wall_gap = 2;

/// How much of the squeezing is left out in a gap that is so many cells wide.
float narrowness(float gap) {
    constexpr float narrow = 1;
    constexpr float wide = 2.5F;
    return std::clamp((wide - gap) / (wide - narrow), 0.0F, 1.0F);
}

template <int Axes>
float moment_about_centre(const CutCellView<Axes>& view, std::ptrdiff_t cell) {
    float moment = 0;
    WHORL_UNROLL(4)
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const glm::vec3 centroid = view.open_centroid(axis, cell + side % 2 * view.pitch(axis));
        moment += (side % 2 == 0 ? 1.0F : -1.0F) * view.side_aperture(cell, side) *
                  (axis == 0 ? -centroid.y : centroid.x);
    }
    return moment;
}

/// The sum of the distances to the two nearest bodies is the width of the gap between them. Its
/// gradient is zero between parallel surfaces, and √2 in a right angle, which squeezes nothing.
template <int Axes>
void find_gap_between_bodies(CutCell& cut, const CutCellView<Axes>& view,
                             const CutCellGeometry& geometry, Row row,
                             std::span<const SurfaceBody> bodies) {
    float gap = 0;
    glm::vec3 gradient(0);
    BodyDistance other{3, cut.body};
    view.for_corners(
        view.index(cut.x, row), view.whole_cell, [&](std::ptrdiff_t corner, glm::ivec3 offset) {
            const BodyDistance nearest{view.distances[corner], view.bodies[corner]};
            const BodyDistance second = geometry.second_body(row.cell(cut.x) + offset);
            const BodyDistance rival = nearest.body == cut.body ? second : nearest;
            if (rival.distance < other.distance) other = rival;
            const float sum = (nearest.distance + second.distance) / (1 << Axes);
            gap += sum;
            gradient += 2 * sum * glm::vec3(2 * offset - view.span_of(view.whole_cell));
        });
    if (other.body == cut.body || !(bodies[cut.body].displaces || bodies[other.body].displaces))
        return;
    const float opposed = std::clamp((1.4F - glm::length(gradient)) / 0.5F, 0.0F, 1.0F);
    cut.other = other.body, cut.near_other = true;
    cut.share = (other.distance <= 0 ? 1 : opposed * narrowness(gap)) / 2;
}

bool is_far_from_edges(glm::ivec3 cell, const Grid& grid) {
    const glm::ivec3 beyond = glm::min(cell, grid.counts() - 1 - cell);
    return std::min(beyond.x, beyond.y) > max_wall_gap &&
           (!grid.is_3d() || beyond.z > max_wall_gap);
}

void find_gaps_at_walls(CutCell& cut, const CutCellGeometry& geometry, glm::ivec3 cell,
                        const std::array<bool, max_sides>& open_sides) {
    const Grid& grid = geometry.grid();
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const int axis = side / 2;
        const int beyond = side % 2 == 0 ? cell[axis] : grid.counts()[axis] - 1 - cell[axis];
        const bool yields = geometry.boundary()[axis].periodic ||
                            (open_sides[side] && geometry.boundary().is_dirichlet(side));
        // Only a surface that faces the wall makes a gap with it.
        if (beyond > max_wall_gap || yields || cut.apertures[side] <= cut.apertures[side ^ 1])
            continue;
        float sum = 0;
        for_cells(cell, cell + cell_diagonal(grid),
                  [&](glm::ivec3 corner) { sum += geometry.signed_distance(corner); });
        const float gap = static_cast<float>(beyond) + 0.5F + sum / (grid.is_3d() ? 8.0F : 4.0F);
        cut.acting[axis] *= 1 - narrowness(gap);
    }
}

} // namespace

template <int Axes>
WHORL_FLATTEN void WettedSurface::list_cells(CutCellView<Axes> view,
                                             const CutCellGeometry& geometry,
                                             const std::array<bool, max_sides>& open_sides,
                                             std::span<const SurfaceBody> bodies) {
    const Rows rows = rows_of(geometry.grid());
    cells.clear(rows);
    for (const Row row : rows) {
        cells.begin_row(row, geometry.changed(row));
        for (auto [x, end] = geometry.changed_in_band(row); x < end; ++x) {
            const std::ptrdiff_t cell = view.index(x, row);
            if (const float open = view.open_fraction(cell); open == 0 || open == 1) continue;
            if (view.distances[cell] > 3) continue;
            CutCell& cut = cells.add();
            cut.x = x, cut.apertures = view.side_apertures(cell);
            cut.body = view.body_at(cell, view.whole_cell);
            cut.moment = moment_about_centre(view, cell);
            if (bodies.size() > 1) find_gap_between_bodies(cut, view, geometry, row, bodies);
            if (bodies[cut.body].displaces && !is_far_from_edges(row.cell(x), geometry.grid()))
                find_gaps_at_walls(cut, geometry, row.cell(x), open_sides);
        }
        cells.end_row(row, geometry.changed(row));
    }
}

void WettedSurface::update(const CutCellGeometry& geometry, const FluidRegions& regions,
                           const std::array<bool, max_sides>& open_sides,
                           std::span<const SurfaceBody> bodies, const BodyCentres& centres) {
    geometry.with_view([&](auto view) { list_cells(view, geometry, open_sides, bodies); });
    pieces.clear();
    for (const Row row : rows_of(geometry.grid())) {
        for (const CutCell& cut : cells.row(row)) {
            const glm::vec3 area = cut.area();
            const auto add = [&](std::uint16_t body, float share) {
                const Vec2 to = centres.arm(body, Vec2(cut.x, row.y) + 0.5);
                const double own = geometry.grid().h * cut.moment * cut.acting.x * cut.acting.y;
                const double moment = bodies[body].round ? 0 : own + to.x * area.y - to.y * area.x;
                pieces.push_back(
                    {row.cell(cut.x), body, share * area, share * static_cast<float>(moment)});
            };
            add(cut.body, 1 - cut.share);
            if (cut.share > 0) add(cut.other, cut.share);
        }
    }
    if (std::ranges::any_of(bodies, &SurfaceBody::free))
        closure.close(pieces, cells, geometry, regions, bodies, centres);
}

} // namespace whorl
