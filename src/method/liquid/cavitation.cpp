#include "method/liquid/cavitation.h"

#include "method/liquid/liquid_data.h"
#include "method/liquid/taps.h"

#include <algorithm>
#include <vector>

namespace whorl::liquid {
namespace {

/// It is far enough above `surface_density` for no surface to be drawn, and still to be corrected.
constexpr float held_density = 0.65F;

/// The open cells that were wet, and no longer have the density for it.
std::vector<glm::ivec3> thinned_cells(const Field& density, const LiquidData& data) {
    std::vector<glm::ivec3> cells;
    const Patch patch = data.surface.wet_patch;
    for (int y = patch.low.y; y < patch.high.y; ++y) {
        const float* const own = density.row(y);
        const float* const wet = data.surface.wet.row(y);
        for (int x = patch.low.x; x < patch.high.x; ++x)
            if (own[x] <= surface_density * wet[x] && wet[x] * data.container.open.row(y)[x] > 0)
                cells.emplace_back(x, y, 0);
    }
    return cells;
}

} // namespace

void prevent_cavitation(const Simulation& sim) {
    Field& density = sim.state.liquid->density;
    LiquidData& data = *sim.derived.liquid;
    const std::vector<glm::ivec3> thinned = thinned_cells(density, data);
    // Calls `visit` for each cell beyond an open face. Beyond an outflow that is the cell itself.
    const auto for_neighbours = [&](glm::ivec3 cell, const auto& visit) {
        for (int side = 0; side < 4; ++side)
            if (data.container.apertures.at(side / 2)[face_of(cell, side)] > 0)
                visit(density.boundary().wrap_or_clamp(cell + toward_side(side), density.grid()));
    };
    Field& emptied = data.spare[0];
    emptied.clear();
    std::vector<glm::ivec3> front;
    const auto empty = [&](glm::ivec3 cell) { emptied[cell] = 1, front.push_back(cell); };
    for (const glm::ivec3 cell : thinned) {
        bool is_exposed = false;
        for_neighbours(cell, [&](glm::ivec3 next) {
            is_exposed = is_exposed || next == cell || data.surface.wet[next] == 0;
        });
        if (is_exposed || is_in_drain(sim, glm::vec2(cell) + 0.5F)) empty(cell);
    }
    while (!front.empty()) {
        const glm::ivec3 cell = front.back();
        front.pop_back();
        for_neighbours(cell, [&](glm::ivec3 next) {
            if (emptied[next] == 0 && data.surface.wet[next] > 0 &&
                density[next] <= surface_density)
                empty(next);
        });
    }
    for (const glm::ivec3 cell : thinned)
        if (emptied[cell] == 0) density[cell] = held_density;
    density.fill_ghosts();
}

} // namespace whorl::liquid
