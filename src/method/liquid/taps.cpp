#include "method/liquid/taps.h"

#include "method/liquid/density.h"
#include "method/liquid/ledger.h"
#include "scene/edges.h"
#include "scene/formulas/formulas.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl::liquid {
namespace {

/// In cells. A thinner stream would never have a wet cell.
constexpr double min_tap_radius = 1;
/// No particle is added where the density is already above this.
constexpr float full_density = 0.75F;
constexpr float min_source_clearance = 0.1F;

/// The points within `radius` of a segment, in cells.
struct Capsule {
    Capsule(const Grid& grid, Vec2 start, Vec2 end, double world_radius)
        : from(start / grid.h), to(end / grid.h),
          radius(std::max(world_radius / grid.h, min_tap_radius)) {}

    /// It reaches across a periodic boundary with the image that is nearest to `at`.
    [[nodiscard]] bool contains(const Discretization& setup, Vec2 at, double margin = 0) const {
        const Vec2 half = (to - from) / 2.0;
        Vec2 arm = at - (from + half);
        for (const int axis : {0, 1})
            if (setup.pressure_boundary[axis].periodic)
                arm[axis] = std::remainder(arm[axis], setup.flow.counts()[axis]);
        if (half != Vec2(0))
            arm -= half * std::clamp(glm::dot(arm, half) / glm::dot(half, half), -1.0, 1.0);
        return glm::dot(arm, arm) <= (radius + margin) * (radius + margin);
    }
    /// The cells that it may touch. Along a periodic axis that it crosses, those are all of them.
    [[nodiscard]] Patch cells(const Discretization& setup, double margin = 0) const {
        const Vec2 size(setup.flow.counts());
        Vec2 low = glm::min(from, to) - (radius + margin);
        Vec2 high = glm::max(from, to) + (radius + margin + 1);
        for (const int axis : {0, 1})
            if (setup.pressure_boundary[axis].periodic &&
                (low[axis] < 0 || high[axis] > size[axis]))
                low[axis] = 0, high[axis] = size[axis];
        return {glm::clamp(low, Vec2(0), size), glm::clamp(high, Vec2(0), size)};
    }

    Vec2 from;
    Vec2 to;
    double radius;
};

/// Calls `work(emitter, its disc)` for the taps, or the drains, that are on in this substep.
template <class Work>
void for_open(const Simulation& sim, bool Emitter::* kind, const Work& work) {
    const double time = sim.state.middle_of_substep();
    for (const Emitter& given : sim.scene.emitters.list) {
        if (!sim.scene.emitters.enabled || !(given.*kind) || time < given.start ||
            time >= given.stop)
            continue;
        const Emitter now = emitter_at(given, time);
        work(now, Capsule(sim.setup.flow, now.at, now.at, now.radius));
    }
}

/// White is the colour that a source has if it names none, so it stands for clear liquid.
template <class DepositOf>
Contents contents_of(const State& state, Color color, const DepositOf& deposit_of) {
    Contents contents = plain_contents(state);
    const bool is_clear = std::min({color.red, color.green, color.blue}) == 1;
    for (const Scalar& scalar : state.scalars) {
        if (is_clear && scalar.spec().is_part_of_ink()) continue;
        const Deposit deposit = deposit_of(scalar.spec());
        for (std::size_t c = 0; c < scalar.channels.size(); ++c)
            contents[scalar.index].at(c) +=
                static_cast<float>(deposit.amount * deposit.weights.at(c));
    }
    return contents;
}

/// Whether the cell is in a sealed region that has no room for more liquid.
bool is_in_full_region(const Simulation& sim, glm::ivec2 cell) {
    const FluidRegions& regions = sim.derived.regions;
    const int own = regions.region_at({cell, 0});
    if (!regions.is_sealed({cell, 0})) return false;
    const Field& open = sim.derived.liquid->container.open;
    double room = 0;
    for (int y = 0; y < open.rows(); ++y) {
        const float* const density = sim.state.liquid->density.row(y);
        for (const auto& [begin, end, region] : regions.runs(y))
            for (int x = begin; x < end && region == own; ++x)
                room += open.row(y)[x] * (1 - density[x]);
    }
    return room < 1;
}

/// Calls `add(position)` for the vacant sites in `shape`, of a lattice that is shifted by `drift`.
/// A lattice that moves with the liquid gives each new particle the spacing of those before it.
template <class DensityAt, class Add>
void for_vacant_sites(const Simulation& sim, const Capsule& shape, Vec2 drift,
                      const DensityAt& density_at, const Add& add) {
    const auto [low, high, layers] = shape.cells(sim.setup);
    const glm::vec2 origin =
        Vec2(low) + glm::mod(drift, double{site_spacing}) - double{site_spacing};
    const glm::ivec2 counts = 2 * (high - low) + 1;
    std::vector<bool> taken(static_cast<std::size_t>(counts.x) * counts.y);
    const Particles& particles = sim.state.liquid->particles;
    const glm::vec2 extent = counts;
    for (std::size_t k = 0; k < particles.size(); ++k)
        if (const glm::vec2 site = (particles.position(k) - origin) / site_spacing;
            site.y >= 0 && site.y < extent.y && site.x >= 0 && site.x < extent.x)
            taken[static_cast<std::size_t>(site.y) * counts.x + static_cast<std::size_t>(site.x)] =
                true;
    std::optional<bool> is_full;
    for_cells(glm::ivec3(0), {counts - 1, 0}, [&](glm::ivec3 site) {
        const glm::vec2 at = origin + (glm::vec2(site) + 0.5F) * site_spacing;
        if (taken[static_cast<std::size_t>(site.y) * counts.x + site.x] ||
            at != glm::clamp(at, glm::vec2(low), glm::vec2(high) - 1e-3F) ||
            !shape.contains(sim.setup, at) || density_at(glm::ivec2(at)) > full_density ||
            sim.derived.liquid->colliders.distance(at) < min_source_clearance)
            return;
        if (!is_full) is_full = is_in_full_region(sim, at);
        if (!*is_full) add(at);
    });
}

void remove_within(const Simulation& sim, const Capsule& shape) {
    Particles& particles = sim.state.liquid->particles;
    const auto [low, high, layers] = shape.cells(sim.setup);
    for (std::size_t k = 0; k < particles.size(); ++k)
        if (const glm::ivec2 cell = particles.position(k);
            cell.y >= low.y && cell.y < high.y && cell.x >= low.x && cell.x < high.x &&
            shape.contains(sim.setup, particles.position(k)))
            take_particle(sim, k, &Ledger::faded);
    const Patch around = shape.cells(sim.setup, 2);
    for_cells(around.first(), around.last(),
              [&](glm::ivec3 cell) { sim.state.liquid->bias[cell] = 0; });
    particles.remove_empty();
}

void run_inflow(const Simulation& sim, int side, std::span<float> lengths) {
    const int axis = side / 2;
    const Grid& grid = sim.setup.flow;
    const auto inward = static_cast<float>(1 - side % 2 * 2);
    const auto scale = static_cast<float>(sim.state.progress.substep / grid.h);
    Contents contents = plain_contents(sim.state);
    for (const Scalar& scalar : sim.state.scalars)
        if (const auto value = scalar.spec().value_at(*all_edges(sim.scene).at(side)))
            contents[scalar.index][0] = scalar.offset.stored(*value);
    for (int site = 0; site < std::ssize(lengths); ++site) {
        const glm::ivec3 face =
            side % 2 * grid.counts() * step_along(axis) + site / 2 * step_along(1 - axis);
        glm::vec2 velocity(0);
        velocity[axis] = sim.state.velocity[axis][face];
        float& length = lengths[site];
        length += std::clamp(inward * velocity[axis] * scale, 0.0F,
                             static_cast<float>(grid.counts()[axis]) / 2);
        while (length > site_spacing) {
            length -= site_spacing;
            glm::vec2 at;
            at[axis] = static_cast<float>(face[axis]) + inward * length;
            at[1 - axis] = (static_cast<float>(site) + 0.5F) * site_spacing;
            if (sim.derived.liquid->colliders.distance(at) < min_source_clearance) continue;
            const std::size_t k = add_particle(sim, at, site_volume, contents, &Ledger::added);
            sim.derived.liquid->transfer.add(sim.state.liquid->particles.position(k), site_volume,
                                             velocity);
        }
    }
}

} // namespace

void run_taps(const Simulation& sim) {
    LiquidData& data = *sim.derived.liquid;
    const double end = sim.state.middle_of_substep() + sim.state.progress.substep / 2;
    for_open(sim, &Emitter::liquid, [&](Emitter tap, const Capsule& disc) {
        const Vec2 velocity = tap.velocity.value_or(Vec2(0));
        tap.rate /= Emitter{}.rate;
        const Color color = tap.color;
        tap.color = rotate_hue(color, tap.cycle * end);
        const Contents contents = contents_of(sim.state, color, [&](const CarriedScalar& scalar) {
            return scalar.from_emitter(tap);
        });
        const auto density_at = [&](glm::ivec2 cell) {
            return data.transfer.volume_at(cell) / std::max(data.container.open[{cell, 0}], 1e-3F);
        };
        std::vector<glm::vec2> sites;
        for_vacant_sites(sim, disc, velocity * end / sim.setup.flow.h, density_at,
                         [&](glm::vec2 at) { sites.push_back(at); });
        for (const glm::vec2 at : sites) {
            add_particle(sim, at, site_volume, contents, &Ledger::added);
            data.transfer.add(at, site_volume, velocity);
        }
    });
}

void impose_tap_velocities(const Simulation& sim) {
    constexpr double margin = 0.75; // The disc's outer particles read the faces beyond it.
    for_open(sim, &Emitter::liquid, [&](const Emitter& tap, const Capsule& disc) {
        if (!tap.velocity) return;
        const Patch patch = disc.cells(sim.setup, margin + 1);
        for_cells(patch.first(), patch.last(), [&](glm::ivec3 face) {
            for (const int axis : {0, 1})
                if (disc.contains(sim.setup, Vec2(face) + 0.5 * Vec2(step_along(1 - axis)), margin))
                    sim.state.velocity[axis][face] = static_cast<float>((*tap.velocity)[axis]);
        });
    });
}

void run_inflows(const Simulation& sim) {
    std::span<float> lengths = sim.state.liquid->inflow_lengths;
    for (int side = 0; side < 4; ++side) {
        const auto sites = 2 * static_cast<std::size_t>(sim.setup.flow.counts()[1 - side / 2]);
        if (all_edges(sim.scene).at(side)->kind == EdgeKind::inflow)
            run_inflow(sim, side, lengths.first(sites));
        lengths = lengths.subspan(sites);
    }
}

void run_drains(const Simulation& sim) {
    for_open(sim, &Emitter::drain,
             [&](const Emitter&, const Capsule& disc) { remove_within(sim, disc); });
}

bool is_in_drain(const Simulation& sim, glm::vec2 at) {
    bool found = false;
    for_open(sim, &Emitter::drain, [&](const Emitter&, const Capsule& disc) {
        found = found || disc.contains(sim.setup, at);
    });
    return found;
}

double longest_substep_of_taps(const Simulation& sim) {
    double longest = std::numeric_limits<double>::infinity();
    for_open(sim, &Emitter::liquid, [&](const Emitter& tap, const Capsule& disc) {
        if (const double speed = glm::length(tap.velocity.value_or(Vec2(0))); speed > 0)
            longest = std::min(longest, std::min(disc.radius, 2.0) * sim.setup.flow.h / speed);
    });
    return longest;
}

bool has_open_tap(const Simulation& sim) {
    bool found = false;
    for_open(sim, &Emitter::liquid, [&](const Emitter&, const Capsule&) { found = true; });
    return found;
}

void pour_or_drain(const Simulation& sim, const Stir& stir) {
    const Brush& brush = stir.brush;
    const Capsule band(sim.setup.flow, stir.from, stir.to, brush.radius);
    if (brush.drain) remove_within(sim, band);
    if (brush.liquid) {
        const Field& density = sim.state.liquid->density;
        const Contents contents =
            contents_of(sim.state, brush.color,
                        [&](const CarriedScalar& scalar) { return scalar.from_brush(brush); });
        sim.derived.liquid->colliders.begin(sim.derived.solids, sim.state.bodies);
        for_vacant_sites(
            sim, band, {0, 0}, [&](glm::ivec2 cell) { return density[{cell, 0}]; },
            [&](glm::vec2 at) { add_particle(sim, at, site_volume, contents, &Ledger::added); });
    }
    measure_density(sim);
}

} // namespace whorl::liquid
