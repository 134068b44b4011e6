#include "method/liquid/crowding.h"

#include "method/liquid/liquid_data.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <tuple>
#include <vector>

namespace whorl::liquid {
namespace {

constexpr float crowded_density = 2;
/// By how much the particles in a cell may exceed its open volume, in cells.
constexpr float tolerated_excess = 0.5F;

/// How many of the nearest particles are tried as places to go to.
constexpr std::size_t max_hosts = 200;

/// The cell's particles are those from `first` up to `end`, and the last of them leave.
void release_excess(const Simulation& sim, glm::ivec2 cell, std::size_t first, std::size_t end) {
    Particles& particles = sim.state.liquid->particles;
    const Field& density = sim.state.liquid->density;
    const Field& open = sim.derived.liquid->container.open;
    if (density[{cell, 0}] < crowded_density && open[{cell, 0}] > 0) return;
    float room = open_volume(sim.derived.solids, cell) + tolerated_excess;
    for (; first < end && room >= particles[Particles::volume][first]; ++first)
        room -= particles[Particles::volume][first];
    if (first == end || open[{cell, 0}] == 1) return;
    std::vector<glm::vec2> hosts;
    for (std::size_t k = 0; k < particles.size(); ++k)
        if (const glm::ivec3 other(particles.position(k), 0); open[other] > 0.9F &&
                                                              density[other] > surface_density &&
                                                              density[other] < crowded_density)
            hosts.push_back(particles.position(k));
    const std::size_t tried = std::min(max_hosts, hosts.size());
    std::ranges::partial_sort(
        hosts, hosts.begin() + static_cast<std::ptrdiff_t>(tried), {}, [&](glm::vec2 at) {
            return std::tuple(glm::distance(at, glm::vec2(cell) + 0.5F), at.x, at.y);
        });
    for (std::size_t k = 0; k < tried && first < end; ++k)
        if (!sim.derived.liquid->colliders.crosses_wall(particles.position(first), hosts[k],
                                                        sim.scene))
            // Two particles in one place would never part.
            particles.place(first++, glm::mix(hosts[k], glm::floor(hosts[k]) + 0.5F, 0.3F));
}

} // namespace

void release_crowded_particles(const Simulation& sim) {
    if (!sim.derived.solids) return;
    sim.derived.liquid->colliders.begin(sim.derived.solids, sim.state.bodies);
    const Particles& particles = sim.state.liquid->particles;
    for (std::size_t first = 0, end = 0; first < particles.size(); first = end) {
        const glm::ivec2 cell = particles.position(first);
        while (end < particles.size() && glm::ivec2(particles.position(end)) == cell) ++end;
        release_excess(sim, cell, first, end);
    }
}

} // namespace whorl::liquid
