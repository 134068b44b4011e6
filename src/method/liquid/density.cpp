#include "method/liquid/density.h"

#include "method/liquid/extrapolation.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

/// A cut cell with less volume around it has no liquid of its own, as behind a thin wall.
constexpr float min_cut_volume = 0.03F;
/// The part of the density's error that one substep corrects, and the most that it counts.
constexpr float correction_rate = 0.5F;
constexpr float max_density_error = 0.5F;
constexpr float min_density_error = 1e-4F; ///< Less is taken for rounding.
constexpr float max_shift = 0.5F;          ///< In cells.

/// Writes 1 where a cell and its eight neighbours are wet or solid, and 0 elsewhere. Beside a solid
/// the surface may yet be near, so there the pressure must show that it is not.
void find_interior(const Simulation& sim, Field& interior) {
    LiquidData& data = *sim.derived.liquid;
    Field& covered = data.spare[3];
    const float* const density = sim.state.liquid->density.row(0);
    const float* const open = data.container.open.row(0);
    float* const own = covered.row(0);
    float* const to = interior.row(0);
    const auto is_covered = [=](Index i) {
        return (density[i] > surface_density ? 1.0F : 0.0F) + (open[i] == 0 ? 1.0F : 0.0F);
    };
    for_indices(covered,
                [=](Index i) { own[i] = is_covered(i - 1) * is_covered(i) * is_covered(i + 1); });
    covered.fill_ghosts();
    const Index stride = covered.stride();
    const float* const pressure = sim.state.pressure.row(0);
    const auto shallow =
        static_cast<float>(1.5 * glm::length(sim.scene.forces.gravity) * sim.setup.flow.h);
    for_indices(covered, [=](Index i) {
        const bool is_deep = (open[i] == 1) | ((open[i] > 0) & (std::abs(pressure[i]) >= shallow));
        to[i] = own[i - stride] * own[i] * own[i + stride] * (is_deep ? 1.0F : 0.0F);
    });
}

} // namespace

void spread_particles(const Particles& particles, std::span<const float> values, Field& sums) {
    sums.clear();
    const std::span<const float> volumes = particles[Particles::volume];
    for (std::size_t k = 0; k < particles.size(); ++k)
        if (const float value = values.empty() ? 1 : values[k]; value != 0)
            CentreStencil(sums, particles.position(k)).spread(volumes[k] * value, sums.row(0));
    fold_ghosts(sums);
}

void normalise_density(const Simulation& sim) {
    LiquidState& liquid = *sim.state.liquid;
    float* const density = liquid.density.row(0);
    const float* const bias = liquid.bias.row(0);
    const float* const open = sim.derived.liquid->container.open.row(0);
    if (sim.derived.solids)
        for_indices(liquid.density, [=](Index i) {
            const float volume = density[i];

            const float share = volume < min_cut_volume ? 1 : open[i];
            density[i] =
                open[i] > 0 ? std::max(volume / share - bias[i], std::min(volume, 1e-6F)) : 0;
        });
    liquid.density.fill_ghosts();
}

void measure_density(const Simulation& sim) {
    LiquidState& liquid = *sim.state.liquid;
    if (sim.derived.solids) sim.derived.liquid->container.update(*sim.derived.solids);
    spread_particles(liquid.particles, {}, liquid.density);
    normalise_density(sim);
    update_free_surface(sim);
}

void update_free_surface(const Simulation& sim) {
    // θ is the distance from a wet cell's centre to the surface, in cells. Surface tension is a
    // force of 1/θ on a face, which the pressure must cancel within its tolerance, so θ is then
    // kept larger.
    const float min_theta = sim.scene.liquid.surface_tension > 0 ? 0.05F : 0.001F;
    LiquidData& data = *sim.derived.liquid;
    if (sim.derived.solids) data.container.update(*sim.derived.solids);
    const Vec2 gravity = glm::abs(sim.scene.forces.gravity);
    data.surface.update(*sim.state.liquid, data.container, sim.derived.regions, min_theta,
                        gravity.x > gravity.y ? 1 : 0);
    if (sim.derived.coupling)
        data.surface.release_pistons(*sim.derived.solids, sim.scene, sim.derived.regions);
}

void fade_bias(const Simulation& sim) {
    if (!sim.derived.solids) return;
    const double h = sim.setup.flow.h;
    // Rounding errors must not set it off, since its fading moves the liquid in turn.
    const auto still =
        static_cast<float>(0.01 * std::sqrt(glm::length(sim.scene.forces.gravity) * h));
    const auto scale = static_cast<float>(sim.state.progress.substep / h);
    float* const bias = sim.state.liquid->bias.row(0);
    const float* const u = sim.state.velocity[0].row(0);
    const float* const v = sim.state.velocity[1].row(0);
    const Index stride = sim.state.pressure.stride();
    for_indices(sim.state.pressure, [=](Index i) {
        const float speed =
            std::abs(u[i]) + std::abs(u[i + 1]) + std::abs(v[i]) + std::abs(v[i + stride]);
        bias[i] *= std::max(1 - scale * std::max(speed / 2 - still, 0.0F), 0.0F);
    });
}

// Near the surface a low density is no error, so there only an excess is corrected.
void correct_density(const Simulation& sim) {
    LiquidState& liquid = *sim.state.liquid;
    LiquidData& data = *sim.derived.liquid;
    Field& source = data.spare[0];
    find_interior(sim, source);
    float* const values = source.row(0);
    const float* const density = liquid.density.row(0);
    const float* const open = data.container.open.row(0);
    for_indices(source, [=](Index i) {
        const float excess = density[i] - 1;
        const float counted =
            excess - std::min(std::max(excess, -min_density_error), min_density_error);
        const float error = std::max(counted, -max_density_error * values[i]);
        values[i] = Poisson::open_weight * correction_rate * open[i] * open[i] *
                    std::min(error, max_density_error);
    });
    sim.backend.liquid()->solve_roughly(source);
    for (Field& shift : liquid.shifts) shift.clear();
    data.surface.subtract_gradient(source, liquid.shifts[0], liquid.shifts[1]);
    for (const int axis : {0, 1}) {
        Field& field = liquid.shifts.at(axis);
        float* const shift = field.row(0);
        for_indices(field, [=](Index i) {
            shift[i] = std::min(std::max(shift[i], -max_shift), max_shift);
        });
        wrap_ghosts(field);
        extrapolate_across_surface(data, axis, field);
        wrap_ghosts(field);
    }
}

// The density is blurred over two cells. Moving what lies outside the surface into the cell inside
// sharpens it, and keeps the sum.
void find_filled_shares(const Simulation& sim, Field& shares) {
    const LiquidData& data = *sim.derived.liquid;
    find_interior(sim, shares);
    float* const share = shares.row(0);
    const float* const density = sim.state.liquid->density.row(0);
    const float* const open = data.container.open.row(0);
    for_indices(shares, [=](Index i) {
        const float own = open[i] < 1 && density[i] < min_cut_volume ? 0 : density[i];
        share[i] = std::max(share[i], std::min(own, 1.0F));
    });
    for (const FreeSurface::Face& face : data.surface.faces) {
        if (open[face.wet_cell] < 1 || open[face.empty_cell] < 1) continue;
        const float moved = std::min(share[face.empty_cell], 1 - share[face.wet_cell]);
        share[face.empty_cell] -= moved, share[face.wet_cell] += moved;
    }
    shares.fill_ghosts();
}

void find_volume_fractions(const Simulation& sim, Field& fractions) {
    find_filled_shares(sim, fractions);
    for (int y = 0; y < fractions.rows() && sim.derived.solids; ++y)
        for (auto [x, end] = sim.derived.solids->geometry.narrow_band(y); x < end; ++x)
            if (fractions.row(y)[x] > 0)
                fractions.row(y)[x] *= open_volume(sim.derived.solids, {x, y});
}

} // namespace whorl::liquid
