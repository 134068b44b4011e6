#include "method/liquid/advection.h"

#include "method/bodies/body_motion.h"
#include "method/liquid/cavitation.h"
#include "method/liquid/density.h"
#include "method/liquid/extrapolation.h"
#include "method/liquid/ledger.h"
#include "method/liquid/taps.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

/// In cells. Only a step that has run out of substeps comes near it.
constexpr float max_travel = 24;
/// What remains of the velocity's gradient in a substep, for a particle of spray.
constexpr float spray_affine_share = 0.5F;
/// A particle that is deeper than this in a solid, in cells, has been trapped by it.
constexpr float trapped_depth = 0.1F;

void find_affine_shares(const FreeSurface& surface, Field& shares) {
    float* const share = shares.row(0);
    const float* const wet = surface.wet.row(0);
    const Index stride = shares.stride();
    for_indices(shares, [=](Index i) {
        const float wet_nearby =
            wet[i] + wet[i - 1] + wet[i + 1] + wet[i - stride] + wet[i + stride];
        share[i] = wet_nearby > 0 ? 1 : spray_affine_share;
    });
    shares.fill_ghosts();
}

/// Whether a particle at `at` may leave through `side`. Part of an inflow may be a wall.
bool lets_out(const Simulation& sim, int side, glm::vec2 at) {
    if (sim.setup.pressure_boundary.is_dirichlet(side)) return true;
    if (!sim.setup.open_sides[side]) return false;
    const glm::ivec3 counts = sim.setup.flow.counts();
    glm::ivec3 face(at, 0);
    face[side / 2] = side % 2 * counts[side / 2];
    return sim.state.velocity[side / 2][face] * static_cast<float>(side % 2 * 2 - 1) > 0;
}

/// Stops a particle short of the walls. Returns false if it leaves through an open edge.
bool stays_in_box(const Simulation& sim, glm::vec2 from, glm::vec2& to) {
    for (const int axis : {0, 1}) {
        if (sim.setup.pressure_boundary[axis].periodic) continue;
        const auto size = static_cast<float>(sim.setup.flow.counts()[axis]);
        const bool is_high = to[axis] > size / 2;
        if (lets_out(sim, 2 * axis + (is_high ? 1 : 0), from)) {
            if (to[axis] < 0 || to[axis] >= size) return false;
        } else {
            to[axis] = std::clamp(to[axis], std::min(from[axis], Transfer::edge_margin),
                                  std::max(from[axis], size - Transfer::edge_margin));
        }
    }
    return true;
}

std::optional<Transfer::Landing> resolve_collisions(const Simulation& sim, std::size_t k,
                                                    glm::vec2 to) {
    LiquidData& data = *sim.derived.liquid;
    const glm::vec2 from = sim.state.liquid->particles.position(k);
    if (const float travel = glm::distance(from, to); !(travel <= max_travel))
        to = std::isfinite(travel) ? from + (to - from) * (max_travel / travel) : from;
    const auto landing = [&, aim = to] {
        return Transfer::Landing{wrapped_into_box(sim.setup, to), to - aim};
    };
    const auto leaves = [&] {
        if (stays_in_box(sim, from, to)) return false;
        take_particle(sim, k, &Ledger::outflow);
        return true;
    };
    if (leaves()) return std::nullopt;
    if (!sim.derived.solids) return landing();
    const glm::vec2 free = to;
    to = data.colliders.trace(from, to);
    if (to == free) return landing();
    for (int attempt = 0; attempt < 3; ++attempt) {
        if (leaves()) return std::nullopt;
        if (data.colliders.distance(to) > -trapped_depth) return landing();
        to = data.colliders.pushed_out(to, trapped_depth);
    }
    data.trapped.push_back(k);
    return std::nullopt;
}

/// A particle that two surfaces have closed on joins the nearest of its neighbours in the list,
/// which is in the order of the cells. The density's correction then makes room for it.
void release_trapped_particles(const Simulation& sim) {
    constexpr std::size_t searched = 256;
    Particles& particles = sim.state.liquid->particles;
    LiquidData& data = *sim.derived.liquid;
    for (const std::size_t k : data.trapped) {
        std::optional<glm::vec2> nearest;
        const glm::vec2 own = particles.position(k);
        for (std::size_t i = k - std::min(k, searched);
             i < std::min(k + searched, particles.size()); ++i)
            if (const glm::vec2 at = particles.position(i);
                (!nearest || glm::distance(at, own) < glm::distance(*nearest, own)) &&
                particles[Particles::volume][i] > 0 &&
                !std::ranges::binary_search(data.trapped, i) &&
                !data.colliders.crosses_wall(own, at, sim.scene))
                nearest = at;
        if (!nearest) {
            take_particle(sim, k, &Ledger::numerical);
            continue;
        }
        // Two particles in one place would never part.
        const glm::vec2 at = glm::mix(*nearest, glm::floor(*nearest) + 0.5F, 0.02F);
        particles.place(k, at);
        const glm::ivec2 cell = at;
        data.transfer.add(at, particles[Particles::volume][k],
                          {data.transfer.nodes(0, cell.y)[cell.x].speed,
                           data.transfer.nodes(1, cell.y)[cell.x].speed});
    }
}

} // namespace

void advect_particles(const Simulation& sim) {
    LiquidState& liquid = *sim.state.liquid;
    LiquidData& data = *sim.derived.liquid;
    const Solids* const solids = sim.derived.solids ? &*sim.derived.solids : nullptr;
    fill_transfer_nodes(sim);
    find_affine_shares(data.surface, data.spare[0]);
    fade_bias(sim);
    data.colliders.begin(sim.derived.solids, sim.state.bodies);
    move_bodies(sim);
    data.colliders.end(sim.state.bodies);
    if (solids) data.container.update(*solids);

    run_drains(sim);
    data.trapped.clear();
    const auto resolve = [&](std::size_t k, glm::vec2 to) {
        return resolve_collisions(sim, k, to);
    };
    data.transfer.move(liquid.particles,
                       {static_cast<float>(sim.state.progress.substep / sim.setup.flow.h),
                        data.spare[0], solids ? &solids->geometry : nullptr,
                        data.colliders.travel(), resolve});
    release_trapped_particles(sim);
    liquid.particles.remove_empty();
    run_inflows(sim);
    run_taps(sim);
    data.transfer.finish(sim.state.velocity, data.face_volumes, liquid.density);
    fold_ghosts(sim.state.liquid->density);
    normalise_density(sim);
    prevent_cavitation(sim);
}

} // namespace whorl::liquid
