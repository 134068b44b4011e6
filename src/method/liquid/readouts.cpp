#include "method/liquid/readouts.h"

#include "method/liquid/density.h"
#include "method/liquid/taps.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

glm::vec2 centred_velocity(const Velocity& velocity, glm::ivec3 cell) {
    return glm::vec2(velocity[0][cell] + velocity[0][cell + step_along(0)],
                     velocity[1][cell] + velocity[1][cell + step_along(1)]) /
           2.0F;
}

} // namespace

void measure(const Simulation& sim, Readouts& readouts) {
    LiquidData& data = *sim.derived.liquid;
    const Grid& grid = sim.setup.flow;
    Field& fractions = data.spare[0];
    find_volume_fractions(sim, fractions);
    const FieldView divergence = sim.backend.liquid()->divergence(sim.scene);
    constexpr float min_density = 0.25F; // The fastest liquid is more than one particle of spray.
    double volume = 0;
    double energy = 0;
    double fastest = 0;
    double squares = 0;
    double wet = 0;
    double open = 0;
    for_cells(glm::ivec3(0), grid.counts() - 1, [&](glm::ivec3 cell) {
        open += data.container.open[cell] > 0 ? 1 : 0;
        if (fractions[cell] == 0) return;
        const Vec2 velocity = centred_velocity(sim.state.velocity, cell);
        volume += fractions[cell];
        energy += fractions[cell] * glm::dot(velocity, velocity) / 2;
        if (sim.state.liquid->density[cell] > min_density)
            fastest = std::max(fastest, glm::dot(velocity, velocity));
        squares += std::pow(divergence(cell.x, cell.y), 2), wet += data.surface.wet[cell];
    });
    readouts.has_liquid = true;
    readouts.particles = static_cast<std::int64_t>(sim.state.liquid->particles.size());
    readouts.liquid = grid.integral(volume);
    readouts.energy = grid.integral(energy);
    readouts.max_speed = std::sqrt(fastest);
    readouts.divergence = std::sqrt(squares / std::max(wet, 1.0));
    Ledger& ledger = readouts.liquid_ledger = sim.state.liquid_ledger;
    ledger.numerical =
        ledger.start + ledger.added - ledger.faded - ledger.outflow - readouts.liquid;
    readouts.notices.squeezed =
        ledger.numerical > 0.2 * (readouts.liquid + ledger.numerical) + grid.integral(16);
    readouts.notices.liquid_fills_box = volume > 0.97 * open && has_open_tap(sim);
}

std::vector<Particle> list_particles(const Simulation& sim, double max_density) {
    const LiquidState& liquid = *sim.state.liquid;
    std::vector<Particle> list;
    for (std::size_t k = 0; k < liquid.particles.size(); ++k) {
        const glm::vec2 at = liquid.particles.position(k);
        const glm::ivec3 cell(at, 0);
        if (liquid.density[cell] > max_density) continue;
        list.push_back(
            {at * static_cast<float>(sim.setup.flow.h), centred_velocity(sim.state.velocity, cell),
             static_cast<float>(sim.setup.flow.integral(liquid.particles[Particles::volume][k])),
             liquid.particles[Particles::foam][k]});
    }
    return list;
}

} // namespace whorl::liquid
