#include "method/liquid/separation.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::liquid {
namespace {

/// A surface is a ceiling if the cosine between gravity and its normal is above this.
constexpr double min_overhang = 0.3;

bool is_ceiling(Vec2 into_solid, Vec2 gravity) {
    return glm::dot(into_solid, gravity) <
           -min_overhang * glm::length(into_solid) * glm::length(gravity);
}

bool has_suction(const Simulation& sim, const Field& before, glm::ivec3 cell) {
    const double weight = glm::length(sim.scene.forces.gravity) * sim.setup.flow.h;
    return sim.state.liquid->density[cell] > surface_density &&
           (before[cell] > 0 || sim.state.pressure[cell] < -0.01 * weight);
}

/// The flux out of a cut cell through its open faces, relative to its body.
float relative_outflow(const Simulation& sim, const CutCell& cut, glm::ivec3 cell) {
    const Motion& motion = sim.state.bodies[cut.body].motion;
    const Vec2 arm = sim.derived.solids->arm(cut.body, Vec2(cell) + 0.5);
    const glm::vec2 own = motion.velocity_at(arm);
    float sum = 0;
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        sum += static_cast<float>(side % 2 * 2 - 1) * cut.apertures[side] *
               (sim.state.velocity[axis][face_of(cell, side)] - own[axis]);
    }
    return sum;
}

void separate_from_obstacles(const Simulation& sim, const Field& before) {
    LiquidState& liquid = *sim.state.liquid;
    const Solids& solids = *sim.derived.solids;
    std::vector<glm::ivec3> candidates;
    for (const Row row : rows_of(sim.setup.flow))
        for (const CutCell& cut : solids.surface.cells.row(row))
            if (const glm::ivec3 cell = row.cell(cut.x);
                has_suction(sim, before, cell) &&
                is_ceiling(
                    {cut.apertures[0] - cut.apertures[1], cut.apertures[2] - cut.apertures[3]},
                    sim.scene.forces.gravity) &&
                relative_outflow(sim, cut, cell) > 0)
                candidates.push_back(cell);
    const auto separates = [&](glm::ivec3 cell) {
        for (int side = 0; side < 4; ++side)
            if (const glm::ivec3 next = solids.geometry.neighbour(cell, side);
                solids.geometry.side_aperture(cell, side) > 0 &&
                (liquid.density[next] <= surface_density || liquid.separated[next] > 0))
                liquid.separated[cell] = 1;
        return liquid.separated[cell] > 0;
    };
    while (std::erase_if(candidates, separates) > 0) std::ranges::reverse(candidates);
}

} // namespace

void separate_from_ceilings(const Simulation& sim) {
    Field& separated = sim.state.liquid->separated;
    Field& before = sim.derived.liquid->spare[0];
    std::swap(separated, before);
    separated.clear();
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        if (sim.setup.open_sides[side] || sim.setup.pressure_boundary[axis].periodic ||
            !is_ceiling(Vec2(toward_side(side)), sim.scene.forces.gravity))
            continue;
        for_faces_on(side, sim.setup.flow, [&](glm::ivec3 face) {
            const glm::ivec3 cell = cell_with_face(face, side);
            const float outward = sim.state.velocity[axis][face - toward_side(side)] *
                                  static_cast<float>(toward_side(side)[axis]);
            if (has_suction(sim, before, cell) && outward < 0) separated[cell] = 1;
        });
    }
    if (sim.derived.solids) separate_from_obstacles(sim, before);
}

} // namespace whorl::liquid
