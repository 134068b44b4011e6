#include "method/liquid/scalars.h"

#include "method/liquid/density.h"
#include "method/liquid/ledger.h"
#include "method/transport/transport.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

bool is_in_use(const Simulation& sim, const Scalar& scalar) {
    return scalar.spec().is_intensive() || sim.state.records_of(scalar).nonzero;
}

/// Writes the particles' mean value around each cell, or `otherwise` where there are none.
void deposit_means(const Particles& particles, std::span<const float> values, const Field& weights,
                   float otherwise, Field& means) {
    spread_particles(particles, values, means);
    float* const mean = means.row(0);
    const float* const weight = weights.row(0);
    for_indices(means, [=](Index i) {
        mean[i] = weight[i] > 0 ? mean[i] / std::max(weight[i], 1e-30F) : otherwise;
    });
}

/// Gives each cell with no weight the value of a neighbour that has one, in two sweeps. Little of a
/// scalar then diffuses through the surface.
void extend_into_empty_space(const Field& weights, Field& known, Field& field) {
    known = weights;
    for (const int step : {1, -1}) {
        const auto nth = [&](int n, int count) { return step > 0 ? n : count - 1 - n; };
        for (int j = 0; j < field.rows(); ++j) {
            for (int i = 0; i < field.columns(); ++i) {
                const glm::ivec3 cell(nth(i, field.columns()), nth(j, field.rows()), 0);
                for (const int axis : {1, 0}) {
                    const glm::ivec3 from = cell - step * step_along(axis);
                    if (known[cell] > 0 || (axis == 0 ? i : j) == 0 || known[from] == 0) continue;
                    field[cell] = field[from], known[cell] = 1;
                }
            }
        }
    }
    field.fill_ghosts();
}

/// The grid finds the change, and the particles add it to their values. Their differences within a
/// cell, which the grid cannot see, fade as the shortest waves would.
void diffuse_on_particles(const Simulation& sim, Scalar& scalar, double number) {
    std::vector<Field>& spare = sim.derived.liquid->spare;
    const Particles& particles = sim.state.liquid->particles;
    spread_particles(particles, {}, spare[0]);
    for (std::size_t c = 0; c < scalar.channels.size(); ++c) {
        deposit_means(particles, values_of(sim, scalar, c), spare[0], 0, scalar.channels[c]);
        extend_into_empty_space(spare[0], spare[1], scalar.channels[c]);
    }
    const auto add_field = [&](float own, float factor) {
        for (std::size_t c = 0; c < scalar.channels.size(); ++c) {
            spare[1].assign(scalar.channels[c].view()), spare[1].fill_ghosts();
            const std::span<float> values = values_of(sim, scalar, c);
            for (std::size_t k = 0; k < values.size(); ++k)
                values[k] =
                    own * values[k] +
                    factor * CentreStencil(spare[1], particles.position(k)).sample(spare[1].row(0));
        }
    };
    const double before = carried_amount(sim, scalar);
    Ledger& ledger = sim.state.records_of(scalar).ledger;
    const Ledger entries = ledger;
    const auto kept = static_cast<float>(std::exp(-number / 8));
    add_field(kept, -kept);
    diffuse_field(sim, scalar, sim.scene.time.step);
    add_field(1, 1);
    ledger = entries;
    if (scalar.boundary.has_dirichlet_edge() || scalar.fixed_on_obstacles)
        ledger.conducted += before - carried_amount(sim, scalar);
}

void fade_on_particles(const Simulation& sim, Scalar& scalar, double exponent) {
    const double before = carried_amount(sim, scalar);
    const auto retained = static_cast<float>(std::exp(-exponent));
    const auto offset = static_cast<float>(scalar.offset.fading_of_origin(exponent));
    for (std::size_t c = 0; c < scalar.channels.size(); ++c)
        for (float& value : values_of(sim, scalar, c)) value = retained * value + offset;
    sim.state.records_of(scalar).ledger.faded += before - carried_amount(sim, scalar);
}

/// Foam only colours the liquid. It forms near the surface where the velocity changes across a cell
/// by more than the speed of a wave of that length, as in a breaking wave or under a jet.
void make_foam(const Simulation& sim) {
    const double h = sim.setup.flow.h;
    const double height = sim.setup.flow.size().y;
    const double gravity = std::max(glm::length(sim.scene.forces.gravity), 0.1 * height);
    const auto per_speed =
        static_cast<float>(1 / (std::sqrt(gravity * h + sim.scene.liquid.surface_tension / h) +
                                sim.scene.fluid.viscosity / h));
    Field& agitation = sim.derived.liquid->spare[0];
    float* const made = agitation.row(0);
    const float* const u = sim.state.velocity[0].row(0);
    const float* const v = sim.state.velocity[1].row(0);
    const float* const density = sim.state.liquid->density.row(0);
    const float* const wet = sim.derived.liquid->surface.wet.row(0);
    const float* const open = sim.derived.liquid->container.open.row(0);
    const Index stride = agitation.stride();
    for_indices(agitation, [=](Index i) {
        const float strain = std::abs(u[i + 1] - u[i]) + std::abs(v[i + stride] - v[i]);
        const float aeration = std::min(std::max(4 * (0.85F - density[i]), 0.0F), 1.0F);
        const float amount = std::min(std::max(strain * per_speed - 0.6F, 0.0F), 1.0F);
        made[i] = amount * aeration * wet[i] * (open[i] < 1 ? 0.0F : 1.0F);
    });
    const auto retained =
        static_cast<float>(std::exp(-sim.scene.time.step / (1.6 * std::sqrt(height / gravity))));
    Particles& particles = sim.state.liquid->particles;
    const std::span<float> foam = particles[Particles::foam];
    for (std::size_t k = 0; k < foam.size(); ++k) {
        const float left =
            std::max(retained * foam[k], agitation[{glm::ivec2(particles.position(k)), 0}]);
        foam[k] = left > 0.02F ? left : 0;
    }
}

} // namespace

void update_scalars(const Simulation& sim) {
    const double dt = sim.scene.time.step;
    for (Scalar& scalar : sim.state.scalars) {
        if (!is_in_use(sim, scalar)) continue;
        const auto [fade, diffusivity, density] = scalar.spec().coefficients(sim.scene);
        if (fade > 0) fade_on_particles(sim, scalar, fade * dt);
        if (diffusivity > 0)
            diffuse_on_particles(sim, scalar, diffusivity * dt / (scalar.grid.h * scalar.grid.h));
    }
    make_foam(sim);
    deposit_scalars(sim);
}

void deposit_scalars(const Simulation& sim) {
    LiquidState& liquid = *sim.state.liquid;
    Field& weights = sim.derived.liquid->spare[0];
    Field& shares = sim.derived.liquid->spare[1];
    const auto in_use = [&](const Scalar& scalar) { return is_in_use(sim, scalar); };
    spread_particles(liquid.particles, liquid.particles[Particles::foam], liquid.foam);
    if (std::ranges::none_of(sim.state.scalars, in_use)) return;
    spread_particles(liquid.particles, {}, weights);
    find_filled_shares(sim, shares);
    for (Scalar& scalar : sim.state.scalars) {
        for (std::size_t c = 0; c < scalar.channels.size() && in_use(scalar); ++c) {
            Field& field = scalar.channels[c];
            deposit_means(liquid.particles, values_of(sim, scalar, c), weights,
                          scalar.offset.stored(scalar.offset.ambient), field);
            float* const values = field.row(0);
            const float* const share = shares.row(0);
            if (!scalar.spec().is_intensive())
                for_indices(field, [=](Index i) { values[i] *= share[i]; });
            field.fill_ghosts();
        }
    }
}

void splat_particles(const Simulation& sim, Scalar& scalar, const Splat& splat) {
    const Particles& particles = sim.state.liquid->particles;
    const Span rows = splat.footprint.rows();
    const Span columns = splat.footprint.span_along(0);
    double added = 0;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        const glm::vec2 at = particles.position(k);
        if (!rows.contains(static_cast<int>(at.y)) || !columns.contains(static_cast<int>(at.x)))
            continue;
        const auto weight = static_cast<float>(splat.footprint.weight(Vec3(at - 0.5F, 0)));
        for (std::size_t c = 0; c < scalar.channels.size(); ++c) {
            float& value = values_of(sim, scalar, c)[k];
            const float change =
                splat.adds() ? weight * splat.values.at(c)
                             : std::expm1(-splat.strength * weight) * (value - splat.values.at(c));
            value += change, added += double{change} * particles[Particles::volume][k];
        }
    }
    if (splat.adds()) sim.state.records_of(scalar).ledger.added += scalar.integral(added);
}

void pick_up_channel(const Simulation& sim, const Scalar& scalar, std::size_t channel) {
    const Particles& particles = sim.state.liquid->particles;
    Field& shares = sim.derived.liquid->spare[0];
    find_filled_shares(sim, shares);
    const std::span<float> values = values_of(sim, scalar, channel);
    for (std::size_t k = 0; k < values.size(); ++k) {
        const glm::ivec3 cell(particles.position(k), 0);
        values[k] = scalar.channels[channel][cell] /
                    (scalar.spec().is_intensive() ? 1 : std::max(shares[cell], 0.05F));
    }
}

} // namespace whorl::liquid
