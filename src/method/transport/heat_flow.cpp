#include "method/transport/heat_flow.h"

#include "method/simulation.h"
#include "scene/edges.h"
#include "scene/scales.h"

#include <glm/geometric.hpp>

namespace whorl {
namespace {

/// A line along one side of a 2D box, whose samples read all of the cells beside it.
Probe line_along(int side, const Grid& grid) {
    Vec2 from(0, 0);
    Vec2 to = grid.size();
    from[side / 2] = to[side / 2] = side % 2 * grid.size()[side / 2];
    return {from, to, grid.counts()[1 - side / 2] / 4 + 2};
}

} // namespace

void measure_surfaces(const Simulation& sim, std::span<BodyReadout> bodies) {
    if (!sim.derived.solids) return;
    const Grid& grid = sim.setup.flow;
    const ByRow<CutCell>& cells = sim.derived.solids->surface.cells;
    for (const CutCell& cut : cells.all())
        bodies[cut.body].wetted_area += glm::length(cut.area()) * grid.integral(1) / grid.h;
    const Scalar* const heat = sim.state.find_scalar(temperature_scalar);
    if (!heat || !heat->fixed_on_obstacles) return;
    dirichlet_surfaces_of(sim, *heat)
        .integrate_gradient(heat->channels[0], [&](std::size_t body, double part) {
            bodies[body].heat_flow += sim.scene.heat.diffusion * part;
        });
}

void measure_edges(const Simulation& sim, std::span<EdgeReadout> edges) {
    const Scalar* const heat = sim.state.find_scalar(temperature_scalar);
    const Grid& grid = sim.setup.flow;
    for (int side = 0; heat && side < 2 * grid.axes(); ++side) {
        if (!heat->boundary.is_dirichlet(side)) continue;
        if (!grid.is_3d()) sim.backend.read_back_probed_cells(std::array{line_along(side, grid)});
        double differences = 0;
        double faces = 0;
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            const glm::ivec3 cell = glm::min(face, grid.counts() - 1);
            const double open =
                sim.derived.solids ? sim.derived.solids->geometry.aperture(side / 2, face) : 1;
            differences +=
                open * (heat->channels[0][cell + toward_side(side)] - heat->channels[0][cell]);
            faces += open;
        });
        edges[side].heat_flow =
            sim.scene.heat.diffusion * grid.integral(differences) / (grid.h * grid.h);
        const double own = all_edges(sim.scene)[side]->temperature.value_or(0);
        if (const double excess = own - reference_temperature(sim.scene, own); excess * faces != 0)
            edges[side].nusselt = differences / faces * grid.counts()[side / 2] / excess;
    }
}

} // namespace whorl
