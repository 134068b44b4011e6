#include "method/bodies/surface_closure.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace whorl {

/// The index of a cell's region if that is closed by itself, and otherwise −1.
int SurfaceClosure::sealed_region_at(const FluidRegions& regions, glm::ivec3 cell) const {
    const int found = regions.region_at(cell);
    if (found < 0) return -1;
    const FluidRegions::Region& region = regions.region(found);
    return region.sealed && region.cells <= max_closed_cells ? found : -1;
}

int SurfaceClosure::part_of(std::uint16_t body, int region) {
    int index = first_parts_[body];
    while (index >= 0 && parts_[index].region != region) index = parts_[index].next;
    if (index >= 0) return index;
    index = static_cast<int>(parts_.size());
    parts_.push_back({region, std::exchange(first_parts_[body], index), body});
    return index;
}

int SurfaceClosure::gap_between(int one, int other) {
    for (int index = parts_[one].first_gap; index >= 0;) {
        const Gap& gap = gaps_[index];
        const int own = gap.parts[0] == one ? 0 : 1;
        if (gap.parts[1 - own] == other) return index;
        index = gap.next[own];
    }
    const auto index = static_cast<int>(gaps_.size());
    gaps_.push_back({{one, other},
                     {std::exchange(parts_[one].first_gap, index),
                      std::exchange(parts_[other].first_gap, index)}});
    return index;
}

// A gap's dry area begins as that which each body has handed to the other across it.
void SurfaceClosure::find_gaps(const ByRow<CutCell>& cells, const CutCellGeometry& geometry,
                               const FluidRegions& regions, std::span<const SurfaceBody> bodies) {
    for (const Row row : rows_of(geometry.grid())) {
        for (const CutCell& cut : cells.row(row)) {
            const bool at_wall = cut.acting != glm::vec3(1);
            if (!cut.near_other && !at_wall) continue;
            const bool own_free = bodies[cut.body].free;
            const bool other_free = cut.near_other && bodies[cut.other].free;
            if (!own_free && !other_free) continue;
            const glm::ivec3 cell = row.cell(cut.x);
            const int region = sealed_region_at(regions, cell);
            const int own = part_of(own_free ? cut.body : cut.other, region);
            if (at_wall || !own_free || !other_free) parts_[own].grounded = true;
            if (!own_free || !other_free) continue;
            const int index = gap_between(own, part_of(cut.other, region));
            Gap& gap = gaps_[index];
            // The narrowest cells keep a little weight, in case a gap has no others.
            const float weight = geometry.open_fraction(cell) * (1.02F - 2 * cut.share);
            gap.dry_area += (gap.parts[0] == own ? cut.share : -cut.share) * cut.area();
            gap.weight += weight;
            mouths_.push_back({index, weight, cell});
        }
    }
}

/// Adds the pieces that are not yet in `wetted_` to their parts.
void SurfaceClosure::sum_parts(std::span<const SurfacePiece> pieces,
                               const CutCellGeometry& geometry, const FluidRegions& regions,
                               std::span<const SurfaceBody> bodies) {
    for (const SurfacePiece& piece : pieces.subspan(wetted_.size())) {
        if (!bodies[piece.body].free) {
            wetted_.push_back({-1, 0, piece.cell});
            continue;
        }
        const int index = part_of(piece.body, sealed_region_at(regions, piece.cell));
        const float weight = geometry.open_fraction(piece.cell) * (glm::length(piece.area) + 1e-6F);
        Part& part = parts_[index];
        part.area += piece.area, part.moment += piece.moment, part.weight += weight;
        wetted_.push_back({index, weight, piece.cell});
    }
}

// Whatever a part still lacks is dry against its parent in a breadth-first spanning tree. The roots
// are the grounded parts, or any one of a cluster that has none, whose total is then zero.
void SurfaceClosure::pass_dry_area_to_roots() {
    for (Part& part : parts_) part.unclosed = part.area;
    for (const Gap& gap : gaps_) {
        parts_[gap.parts[0]].unclosed += gap.dry_area;
        parts_[gap.parts[1]].unclosed -= gap.dry_area;
    }
    order_.clear();
    std::size_t visited = 0;
    const auto reach = [&](int part, int gap) {
        if (std::exchange(parts_[part].reached, true)) return;
        parts_[part].parent_gap = gap;
        order_.push_back(part);
    };
    const auto spread = [&] {
        for (; visited < order_.size(); ++visited) {
            for (int index = parts_[order_[visited]].first_gap; index >= 0;) {
                const int own = gaps_[index].parts[0] == order_[visited] ? 0 : 1;
                reach(gaps_[index].parts[1 - own], index);
                index = gaps_[index].next[own];
            }
        }
    };
    for (int part = 0; part < std::ssize(parts_); ++part)
        if (parts_[part].grounded) reach(part, -1);
    for (int part = 0; part < std::ssize(parts_); ++part) spread(), reach(part, -1);
    std::ranges::reverse(order_);
    for (const int child : order_) {
        const Part& part = parts_[child];
        // No contact is larger than the wetted surface. More than that has added up along a row of
        // bodies that covers other regions, as on a pile, and must not press on one gap.
        if (part.parent_gap < 0 || glm::length(part.unclosed) > part.weight) continue;
        Gap& gap = gaps_[part.parent_gap];
        const int own = gap.parts[0] == child ? 0 : 1;
        gap.dry_area -= own == 0 ? part.unclosed : -part.unclosed;
        parts_[gap.parts[1 - own]].unclosed += part.unclosed;
    }
}

void SurfaceClosure::close(std::vector<SurfacePiece>& pieces, const ByRow<CutCell>& cells,
                           const CutCellGeometry& geometry, const FluidRegions& regions,
                           std::span<const SurfaceBody> bodies, const BodyCentres& centres) {
    parts_.clear(), gaps_.clear(), mouths_.clear(), wetted_.clear();
    first_parts_.assign(bodies.size(), -1);
    sum_parts(pieces, geometry, regions, bodies);
    find_gaps(cells, geometry, regions, bodies);
    pass_dry_area_to_roots();
    for (const auto& [index, weight, cell] : mouths_) {
        const Gap& gap = gaps_[index];
        for (const int own : {0, 1}) {
            const std::uint16_t body = parts_[gap.parts[own]].body;
            const glm::vec3 area = gap.dry_area * ((own == 0 ? weight : -weight) / gap.weight);
            const Vec2 arm = centres.arm(body, Vec2(cell) + 0.5);
            const double moment = bodies[body].round ? 0 : arm.x * area.y - arm.y * area.x;
            pieces.push_back({cell, body, area, static_cast<float>(moment)});
        }
    }
    sum_parts(pieces, geometry, regions, bodies);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
        if (wetted_[k].index < 0) continue;
        const Part& part = parts_[wetted_[k].index];
        pieces[k].area -= part.area * (wetted_[k].weight / part.weight);
        pieces[k].moment -= static_cast<float>(part.moment * (wetted_[k].weight / part.weight));
    }
}

double SurfaceClosure::max_sealed_flux(const FluidRegions& regions,
                                       FunctionRef<FreeMotion(std::size_t)> motion_of) const {
    double largest = 0;
    for (std::size_t body = 0; body < first_parts_.size(); ++body) {
        if (first_parts_[body] < 0) continue;
        const FreeMotion motion = motion_of(body);
        const auto for_large_parts = [&](const auto& work) {
            for (int index = first_parts_[body]; index >= 0; index = parts_[index].next)
                if (const Part& part = parts_[index];
                    part.region < 0 || regions.region(part.region).cells > motion.cells)
                    work(part, glm::dot(part.area, motion.velocity) + part.moment * motion.spin);
        };
        double dry_flux = 0;
        double weight = 0;
        for_large_parts(
            [&](const Part& part, double flux) { dry_flux += flux, weight += part.weight; });
        for_large_parts([&](const Part& part, double flux) {
            if (part.region >= 0)
                largest = std::max(largest, std::abs(flux - dry_flux * part.weight / weight));
        });
    }
    return largest;
}

} // namespace whorl
