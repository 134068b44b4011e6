#include "method/bodies/wetted_surface.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace whorl {
namespace {

/// How much of the squeezing is left out in a gap that is so many cells wide.
float narrowness(float gap) {
    constexpr float narrow = 1;
    constexpr float wide = 2.5F;
    return std::clamp((wide - gap) / (wide - narrow), 0.0F, 1.0F);
}

float moment_about_centre(const CutCellGeometry& geometry, glm::ivec3 cell, const PerSide& open) {
    double moment = 0;
    for (int side = 0; side < 4; ++side) {
        if (open[side] == 0 || open[side] == 1) continue;
        const int axis = side / 2;
        const Vec3 centroid = geometry.open_centroid(axis, cell + side % 2 * step_along(axis));
        moment += (side % 2 == 0 ? 1 : -1) * double{open[side]} *
                  (axis == 0 ? -centroid.y : centroid.x);
    }
    return static_cast<float>(moment);
}

/// The sum of the distances to the two nearest bodies is the width of the gap between them. Its
/// gradient is zero between parallel surfaces, and √2 in a right angle, which squeezes nothing.
void find_gap_between_bodies(CutCell& cut, const CutCellGeometry& geometry, glm::ivec3 cell,
                             std::span<const WettedSurface::BodyInfo> bodies) {
    const glm::ivec3 diagonal = cell_diagonal(geometry.grid());
    const float corners = diagonal.z == 0 ? 4 : 8;
    float gap = 0;
    glm::vec3 gradient(0);
    CutCellGeometry::SecondBody other{3, cut.body};
    for_cells(glm::ivec3(0), diagonal, [&](glm::ivec3 offset) {
        const glm::ivec3 corner = cell + offset;
        const CutCellGeometry::SecondBody nearest{geometry.signed_distance(corner),
                                                  geometry.nearest_body(corner)};
        const CutCellGeometry::SecondBody second = geometry.second_body(corner);
        const auto& rival = nearest.body == cut.body ? second : nearest;
        if (rival.distance < other.distance) other = rival;
        const float sum = (nearest.distance + second.distance) / corners;
        gap += sum;
        gradient += 2 * sum * glm::vec3(2 * offset - diagonal);
    });
    if (other.body == cut.body || !(bodies[cut.body].displaces || bodies[other.body].displaces))
        return;
    const float opposed = std::clamp((1.4F - glm::length(gradient)) / 0.5F, 0.0F, 1.0F);
    cut.other = other.body;
    cut.share = (other.distance <= 0 ? 1 : opposed * narrowness(gap)) / 2;
}

void find_gaps_at_walls(CutCell& cut, const CutCellGeometry& geometry, glm::ivec3 cell,
                        const std::array<bool, max_sides>& open_sides) {
    const Grid& grid = geometry.grid();
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const int axis = side / 2;
        const int beyond = side % 2 == 0 ? cell[axis] : grid.counts()[axis] - 1 - cell[axis];
        const bool yields =
            geometry.boundary()[axis].periodic ||
            (open_sides[side] && geometry.boundary().is_dirichlet(side));
        // Only a surface that faces the wall makes a gap with it.
        if (beyond > 2 || yields || cut.apertures[side] <= cut.apertures[side ^ 1]) continue;
        float sum = 0;
        for_cells(cell, cell + cell_diagonal(grid),
                  [&](glm::ivec3 corner) { sum += geometry.signed_distance(corner); });
        const float gap = static_cast<float>(beyond) + 0.5F + sum / (grid.is_3d() ? 8.0F : 4.0F);
        cut.acting[axis] *= 1 - narrowness(gap);
    }
}

} // namespace

void WettedSurface::list_cells(const CutCellGeometry& geometry,
                               const std::array<bool, max_sides>& open_sides,
                               std::span<const BodyInfo> bodies) {
    const Rows rows = rows_of(geometry.grid());
    cells.clear(rows);
    for (const Row row : rows) {
        cells.begin_row(row, geometry.changed(row));
        for (auto [x, end] = geometry.changed_in_band(row); x < end; ++x) {
            const glm::ivec3 cell = row.cell(x);
            if (geometry.signed_distance(cell) > 3) continue;
            if (const float open = geometry.open_fraction(cell); open == 0 || open == 1) continue;
            CutCell cut{x, geometry.apertures(cell),
                        geometry.body_at(cell, cell + cell_diagonal(geometry.grid()))};
            cut.moment = moment_about_centre(geometry, cell, cut.apertures);
            if (bodies.size() > 1) find_gap_between_bodies(cut, geometry, cell, bodies);
            if (bodies[cut.body].displaces) find_gaps_at_walls(cut, geometry, cell, open_sides);
            cells.add(cut);
        }
        cells.end_row(row, geometry.changed(row));
    }
}

void WettedSurface::update(const CutCellGeometry& geometry, const FluidRegions& regions,
                           const std::array<bool, max_sides>& open_sides,
                           std::span<const BodyInfo> bodies,
                           FunctionRef<Vec2(std::uint16_t, Vec2)> arm) {
    list_cells(geometry, open_sides, bodies);
    pieces.clear();
    for (const Row row : rows_of(geometry.grid())) {
        for (const CutCell& cut : cells.row(row)) {
            const PerSide& open = cut.apertures;
            const glm::vec3 area =
                cut.acting * glm::vec3(open[0] - open[1], open[2] - open[3], open[4] - open[5]);
            const auto add = [&](std::uint16_t body, float share) {
                const Vec2 to = arm(body, Vec2(cut.x, row.y) + 0.5);
                const double own = geometry.grid().h * cut.moment * cut.acting.x * cut.acting.y;
                const double moment = bodies[body].round ? 0 : own + to.x * area.y - to.y * area.x;
                pieces.push_back(
                    {row.cell(cut.x), body, share * area, share * static_cast<float>(moment)});
            };
            add(cut.body, 1 - cut.share);
            if (cut.share > 0) add(cut.other, cut.share);
        }
    }
    if (std::ranges::any_of(bodies, &BodyInfo::free))
        close_free_surfaces(geometry, regions, bodies);
}

// Where a body touches another or a wall, its wetted surface is not closed, so a constant pressure
// would push it. That constant is arbitrary. The missing area is therefore spread over the rest,
// which amounts to giving the dry part the mean pressure of the wetted part.
void WettedSurface::close_free_surfaces(const CutCellGeometry& geometry,
                                        const FluidRegions& regions,
                                        std::span<const BodyInfo> bodies) {
    groups_.clear();
    first_groups_.assign(bodies.size(), -1);
    memberships_.clear();
    for (const SurfacePiece& piece : pieces) {
        if (!bodies[piece.body].free) continue;
        const int found = regions.region_at(piece.cell);
        const int region = found >= 0 && regions.region(found).sealed ? found : -1;
        int index = first_groups_[piece.body];
        while (index >= 0 && groups_[index].region != region) index = groups_[index].next;
        if (index < 0) {
            index = static_cast<int>(groups_.size());
            groups_.push_back({region, std::exchange(first_groups_[piece.body], index)});
        }
        const float weight = geometry.open_fraction(piece.cell) * (glm::length(piece.area) + 1e-6F);
        Group& group = groups_[index];
        group.area += piece.area, group.moment += piece.moment, group.weight += weight;
        memberships_.emplace_back(index, weight);
    }
    auto membership = memberships_.begin();
    for (SurfacePiece& piece : pieces) {
        if (!bodies[piece.body].free) continue;
        const auto [index, weight] = *membership++;
        const Group& group = groups_[index];
        piece.area -= group.area * (weight / group.weight);
        piece.moment -= static_cast<float>(group.moment * (weight / group.weight));
    }
}

} // namespace whorl
