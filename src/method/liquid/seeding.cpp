#include "method/liquid/seeding.h"

#include "method/liquid/density.h"
#include "method/liquid/ledger.h"
#include "method/liquid/scalars.h"
#include "method/sources/initial_conditions.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::liquid {
namespace {

constexpr float min_site_share = 2e-3F;
constexpr float seed_clearance = 0.05F;

/// A field with a sample at each site of the particles' lattice.
Field site_field(const Discretization& setup) {
    return Field({2 * setup.flow.columns, 2 * setup.flow.rows, setup.flow.h / 2},
                 setup.neumann_boundary());
}

glm::vec2 position_of_site(glm::ivec2 site) {
    return (glm::vec2(site) + 0.5F) * site_spacing;
}

glm::ivec3 site_of(glm::vec2 at) {
    return {at / site_spacing, 0};
}

glm::vec2 slope_at(const Field& field, glm::ivec3 at) {
    return {field[at + step_along(0)] - field[at - step_along(0)],
            field[at + step_along(1)] - field[at - step_along(1)]};
}

/// Two shapes that cover a site in part add up if they come from opposite sides, and else overlap.
void unite(Field& all, const Field& one) {
    const Field before = all;
    for_cells(glm::ivec3(0), all.grid().counts() - 1, [&](glm::ivec3 site) {
        const bool abut = glm::dot(slope_at(before, site), slope_at(one, site)) < 0;
        all[site] =
            std::min(abut ? before[site] + one[site] : std::max(before[site], one[site]), 1.0F);
    });
    all.fill_ghosts();
}

/// The density that a cell beside a solid would have if the liquid went on into the solid at its
/// own level. Each of the four rows of sites around it has the mean coverage of its open part.
float level_density(const Field& coverage, const Field& open, glm::ivec2 cell, const Field& like,
                    bool is_over_liquid) {
    std::array<float, 4> covered{};
    std::array<float, 4> given{};
    std::array<bool, 4> is_solid{};
    for (int j = 0; j < 4; ++j) {
        float weights = 0;
        for (int i = 0; i < 4; ++i) {
            const glm::ivec3 site(site_in_box(like, 2 * cell + glm::ivec2(i - 1, j - 1)), 0);
            const float weight = site_weights[i] * (open[site] > 0.5F ? open[site] : 0);
            covered[j] += weight * coverage[site], weights += weight;
            given[j] += site_weights[i] * coverage[site];
        }
        is_solid[j] = weights == 0;
        if (!is_solid[j]) covered[j] /= weights;
    }
    const bool is_dry = std::ranges::max(covered) == 0;
    if (is_dry && !is_over_liquid) return 0;
    float sum = 0;
    for (int j = 3; j >= 0; --j) {
        if (is_solid[j]) covered[j] = j < 3 && covered[j + 1] > 0 ? 1 : given[j];
        sum += site_weights[j] * covered[j];
    }
    return is_dry ? std::min(sum, surface_density) : sum;
}

/// Whether one of the four cells around a site will be wet. A thinner wedge, as at the shore of a
/// beach, would have no pressure to hold it up.
bool is_supported(const Field& target, glm::ivec2 site) {
    bool found = false;
    for_cells({(site + 1) / 2 - 1, 0}, {(site + 1) / 2, 0},
              [&](glm::ivec3 cell) { found = found || target[cell] > surface_density; });
    return found;
}

/// Adds particles where `coverage` has sites that are in no solid and have no liquid yet.
void seed(const Simulation& sim, const Field& coverage, const Contents& contents,
          double Ledger::* entry) {
    LiquidState& liquid = *sim.state.liquid;
    LiquidData& data = *sim.derived.liquid;
    const bool was_empty = liquid.particles.size() == 0;
    data.colliders.begin(sim.derived.solids, sim.state.bodies);
    Field open = site_field(sim.setup);
    for_cells(glm::ivec3(0), open.grid().counts() - 1, [&](glm::ivec3 site) {
        open[site] = open_share_of_site(data.colliders.distance(position_of_site(site)));
    });
    Field target(liquid.density.grid(), liquid.density.boundary());
    for_cells(glm::ivec3(0), target.grid().counts() - 1, [&](glm::ivec3 cell) {
        if (sim.derived.solids && data.container.open[cell] > 0)
            target[cell] = level_density(coverage, open, cell, target,
                                         data.container.apertures[1][cell] > 0 &&
                                             target[cell - step_along(1)] > surface_density);
    });
    target.fill_ghosts();
    for_cells(glm::ivec3(0), open.grid().counts() - 1, [&](glm::ivec3 site) {
        const glm::ivec3 cell = site / 2;
        const float share = coverage[site] * open[site];
        if (share < min_site_share || liquid.density[cell] > surface_density) return;
        if (data.container.open[cell] < 1 && !is_supported(target, site)) return;
        const glm::vec2 at = wrapped_into_box(
            sim.setup, data.colliders.pushed_out(position_of_site(site), seed_clearance));
        if (data.colliders.distance(at) > seed_clearance / 2)
            add_particle(sim, at, share * site_volume, contents, entry);
    });
    measure_density(sim);
    if (!was_empty || !sim.derived.solids) return;
    for_cells(glm::ivec3(0), target.grid().counts() - 1,
              [&](glm::ivec3 cell) { liquid.bias[cell] = liquid.density[cell] - target[cell]; });
    measure_density(sim);
}

/// A start of liquid gives its full amounts to all of that, also at sites that it covers in part.
void add_start_to_particles(const Simulation& sim, std::size_t index, Scalar& scalar) {
    const Start& start = sim.scene.starts[index];
    LiquidState& liquid = *sim.state.liquid;
    Field coverage = site_field(sim.setup);
    ScalarSetup on_sites = scalar;
    on_sites.grid = coverage.grid(), on_sites.boundary = coverage.boundary();
    Scalar amounts(on_sites);
    if (scalar.spec().is_intensive() && start.shape == Pattern::everywhere)
        amounts.add(scalar.spec().from_start(start).amount);
    add_start_scalar(sim.state, sim.scene, index, amounts);
    if (start.liquid) find_start_coverage(sim.state, sim.scene, index, coverage);
    for (std::size_t c = 0; c < scalar.channels.size(); ++c) {
        const std::span<float> values = values_of(sim, scalar, c);
        for (std::size_t k = 0; k < values.size(); ++k) {
            const glm::ivec3 site = site_of(liquid.particles.position(k));
            values[k] +=
                amounts.channels[c][site] / (coverage[site] > min_site_share ? coverage[site] : 1);
        }
    }
}

} // namespace

void add_starts(const Simulation& sim, std::size_t first, double Ledger::* entry) {
    Field coverage = site_field(sim.setup);
    for (std::size_t k = first; k < sim.scene.starts.size(); ++k) {
        if (!sim.scene.starts[k].liquid) continue;
        Field own = site_field(sim.setup);
        find_start_coverage(sim.state, sim.scene, k, own);
        unite(coverage, own);
    }
    // At time zero, the starts that cover everything have yet to add the background.
    Contents contents = plain_contents(sim.state);
    for (const Scalar& scalar : sim.state.scalars)
        if (entry == &Ledger::start) contents[scalar.index][0] = scalar.offset.stored(0);
    seed(sim, coverage, contents, entry);
    for (Scalar& scalar : sim.state.scalars) {
        const double before = carried_amount(sim, scalar);
        for (std::size_t k = first; k < sim.scene.starts.size(); ++k)
            if (scalar.spec().from_start(sim.scene.starts[k]).amount != 0 ||
                !sim.scene.starts[k].formulas.empty())
                add_start_to_particles(sim, k, scalar);
        sim.state.records_of(scalar).ledger.*entry += carried_amount(sim, scalar) - before;
    }
    deposit_scalars(sim);
}

// The liquid of a cell that is partly full lies toward its fuller neighbour.
void load_fractions(const Simulation& sim, FieldView fractions) {
    LiquidState& liquid = *sim.state.liquid;
    liquid.clear();
    measure_density(sim);
    sim.state.liquid_ledger = {};
    for (const Scalar& scalar : sim.state.scalars) sim.state.records_of(scalar).ledger = {};
    Field shares = liquid.density;
    shares.assign(fractions);
    for_cells(glm::ivec3(0), shares.grid().counts() - 1, [&](glm::ivec3 cell) {
        const float open = std::max(open_volume(sim.derived.solids, cell), 1e-3F);
        shares[cell] = std::clamp(shares[cell] / open, 0.0F, 1.0F);
    });
    shares.fill_ghosts();
    Field coverage = site_field(sim.setup);
    for_cells(glm::ivec3(0), coverage.grid().counts() - 1, [&](glm::ivec3 site) {
        const glm::vec2 slope = slope_at(shares, site / 2);
        const int axis = std::abs(slope.x) > std::abs(slope.y) ? 0 : 1;
        const bool is_deeper = (slope[axis] > 0) == (site[axis] % 2 == 1);
        coverage[site] = std::clamp(2 * shares[site / 2] - (is_deeper ? 0.0F : 1.0F), 0.0F, 1.0F);
    });
    coverage.fill_ghosts();
    seed(sim, coverage, plain_contents(sim.state), &Ledger::start);
    deposit_scalars(sim);
}

void fit_to_container(const Simulation& sim, bool is_new) {
    constexpr float covered_depth = 0.3F; // A particle that is less deep is pushed out instead.
    Particles& particles = sim.state.liquid->particles;
    Colliders& colliders = sim.derived.liquid->colliders;
    const std::size_t before = particles.size();
    colliders.begin(sim.derived.solids, sim.state.bodies);
    for (std::size_t k = 0; k < particles.size() && sim.derived.solids; ++k)
        if (const glm::vec2 at = particles.position(k);
            solid_distance(sim.derived.solids->geometry, at) < 1 &&
            colliders.distance(at) < -covered_depth)
            take_particle(sim, k, &Ledger::added);
    particles.remove_empty();
    if (particles.size() == before && !is_new) return;
    if (particles.size() != before) sim.state.liquid->bias.clear();
    measure_density(sim);
    deposit_scalars(sim);
    ++sim.state.revisions.velocity;
    sim.state.discard_solve();
}

} // namespace whorl::liquid
