#include "method/liquid/substep.h"

#include "method/bodies/body_motion.h"
#include "method/bodies/fluid_forces.h"
#include "method/forces/body_forces.h"
#include "method/liquid/buoyancy.h"
#include "method/liquid/crowding.h"
#include "method/liquid/density.h"
#include "method/liquid/extrapolation.h"
#include "method/liquid/surface_tension.h"
#include "method/liquid/taps.h"
#include "method/poisson/projection.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

constexpr double particle_cfl_limit = 3;
constexpr double body_cfl_limit = 1;
/// The limit of g dt² / h.
constexpr double max_gravity_number = 0.4;
/// Beyond this many, the substeps are longer than their limits.
constexpr int max_liquid_substeps = 400;
constexpr int steps_between_sorts = 8;

/// The largest speed along an axis. Spray counts with 0.4 of its speed, and a face that is under
/// half open in proportion, since nothing has to be resolved in either.
double fastest_liquid(const Simulation& sim) {
    const Field& field = sim.state.liquid->density;
    const float* const density = field.row(0);
    float fastest = 0;
    for (const int axis : {0, 1}) {
        const float* const speeds = sim.state.velocity[axis].row(0);
        const float* const apertures = sim.derived.liquid->container.apertures.at(axis).row(0);
        float* const columns = sim.derived.liquid->spare[0].row(0);
        std::fill_n(columns, field.columns(), 0.0F);
        for (int y = 0; y < field.rows(); ++y) {
            const Index first = index_at(field, 0, y);
            for_indices(field, {{0, y}, {field.columns(), y + 1}}, [=](Index i) {
                const float weight =
                    std::min(0.4F + density[i], 1.0F) * std::min(2 * apertures[i], 1.0F);
                columns[i - first] = std::max(columns[i - first], weight * std::abs(speeds[i]));
            });
        }
        fastest = std::max(fastest, *std::max_element(columns, columns + field.columns()));
    }
    return fastest;
}

/// Spray and films that are thinner than a cell have no viscous stress of their own. This gives
/// them the friction of a film of half a cell, beside a solid or a no-slip wall.
void slow_thin_films(const Simulation& sim, double number) {
    const LiquidData& data = *sim.derived.liquid;
    const auto retained = static_cast<float>(1 / (1 + 12 * number));
    for (const glm::ivec2 own : data.surface.fringe) {
        const glm::ivec3 cell(own, 0);
        for (const int axis : {0, 1}) {
            Field& speeds = sim.state.velocity[axis];
            if (data.surface.inverse_spacings.at(axis)[cell] > 0) continue;
            const int low = 2 * (1 - axis);
            const int across = own[1 - axis];
            if ((across == 0 && speeds.boundary().is_dirichlet(low)) ||
                (across == sim.setup.flow.counts()[1 - axis] - 1 &&
                 speeds.boundary().is_dirichlet(low + 1)))
                speeds[cell] *= retained;
            if (const CutSample* const sample =
                    sim.derived.solids ? sim.derived.solids->velocity.at(axis).samples.find(cell)
                                       : nullptr)
                speeds[cell] = sample->speed + retained * (speeds[cell] - sample->speed);
        }
    }
}

} // namespace

void begin_step(const Simulation& sim) {
    State& state = sim.state;
    LiquidData& data = *sim.derived.liquid;
    const double dt = sim.scene.time.step;
    if (sim.derived.solids && data.container.update(*sim.derived.solids)) update_free_surface(sim);
    if (std::llround(state.time / dt) % steps_between_sorts == 0) {
        state.liquid->particles.sort(sim.setup.flow);
        release_crowded_particles(sim);
    }
    if (std::exchange(state.handled.velocity, state.revisions.velocity) == state.revisions.velocity)
        return;
    // A stroke or an edit has changed the velocity at once. It must be free of divergence before
    // the particles move, and that impulse's pressure is kept apart from the next solve's first
    // guess.
    sim.backend.impose_solid_velocity();
    data.pressure.clear();
    std::swap(state.pressure, data.pressure);
    state.solve = {};
    Projection(sim, dt).run();
    std::swap(state.pressure, data.pressure);
    apply_pressure_to_bodies(sim, data.pressure, dt);
    extrapolate_velocity(sim);
}

void choose_substep(const Simulation& sim) {
    StepProgress& progress = sim.state.progress;
    const double h = sim.setup.flow.h;
    const double gravity = glm::length(sim.scene.forces.gravity);
    progress.substep = progress.remaining;
    const double rate =
        std::max({fastest_liquid(sim) / (particle_cfl_limit * h),
                  max_body_speed(sim, progress.remaining) / (body_cfl_limit * h),
                  std::sqrt(gravity / (max_gravity_number * h)), 1 / longest_capillary_substep(sim),
                  1 / longest_substep_of_taps(sim)});
    const double wanted = std::max(std::ceil(progress.remaining * rate), 1.0);
    const double count = std::fmin(wanted, std::max(max_liquid_substeps - progress.substeps, 1));
    sim.state.last_step.lagging = sim.state.last_step.lagging || count < wanted;
    progress.substep = progress.remaining / count;
}

void apply_forces(const Simulation& sim) {
    const double dt = sim.state.progress.substep;
    if (prepare_body_forces(sim) > 0)
        sim.backend.accelerate(body_forces_at(sim.scene, sim.state.middle_of_substep()), dt);
    const Damping damping = wind_and_damping(sim.scene, sim.scene.fluid.fade, dt);
    for (const int axis : {0, 1}) {
        float* const speeds = sim.state.velocity[axis].row(0);
        const auto gain =
            static_cast<float>(damping.gain[axis] + dt * sim.scene.forces.gravity[axis]);
        const float* const volumes = sim.derived.liquid->face_volumes.at(axis).row(0);
        const float* const density = sim.state.liquid->density.row(0);
        const Index pitch = sim.state.pressure.pitch(axis);
        for_indices(sim.state.pressure, [=, retained = damping.retained](Index i) {
            const bool has_liquid =
                (volumes[i] > 0) | (std::max(density[i], density[i - pitch]) > surface_density);
            speeds[i] = has_liquid ? retained * speeds[i] + gain : 0;
        });
    }
    impose_tap_velocities(sim);
    sim.backend.impose_solid_velocity();
}

void apply_viscosity(const Simulation& sim) {
    State& state = sim.state;
    LiquidData& data = *sim.derived.liquid;
    const double h = sim.setup.flow.h;
    const double number = sim.scene.fluid.viscosity * state.progress.substep / (h * h);
    if (!(number > 0)) return;
    if (!data.viscosity) data.viscosity.emplace(data.surface.wet);
    slow_thin_films(sim, number);
    // The stress acts on the projected velocity. Otherwise a wall's friction would act on the speed
    // that gravity has just added and the pressure is about to take back, and a pool would stir.
    data.velocity = state.velocity;
    state.solve = {};
    Projection(sim).run();
    sim.backend.fill_velocity_ghosts();
    data.viscosity->solve(sim);
    std::swap(state.velocity, data.velocity);
    data.viscosity->add_change(state.velocity);
}

// The last pressure is the first guess. Beside the surface it is proportional to the distance θ
// from that, which has changed. So a cell that is new, or whose θ is under about ¼, gets one Jacobi
// sweep. That assumes zero pressure on the surface, which is not so with surface tension.
void prepare_projection(const Simulation& sim) {
    const LiquidData& data = *sim.derived.liquid;
    float* const pressure = sim.state.pressure.row(0);
    const float* const wet = data.surface.wet.row(0);
    const Index stride = sim.state.pressure.stride();
    for_indices(sim.state.pressure, [=](Index i) { pressure[i] *= wet[i]; });
    if (sim.derived.solids) add_weight_of_cut_cells(sim), add_uplift(sim);
    if (sim.scene.liquid.surface_tension > 0) return;
    for (const FreeSurface::Face& face : data.surface.faces) {
        const Index i = face.wet_cell;
        const float dirichlet = data.surface.dirichlet_weights.row(0)[i] / Poisson::open_weight;
        float sum = 0;
        float count = 0;
        for (const Index step : {Index{-1}, Index{1}, -stride, stride})
            sum += wet[i + step] * pressure[i + step], count += wet[i + step];
        if (dirichlet > 4 || pressure[i] == 0) pressure[i] = sum / (count + dirichlet);
    }
}

void finish_substep(const Simulation& sim) {
    StepProgress& progress = sim.state.progress;
    apply_pressure_to_bodies(sim, sim.state.pressure, progress.substep);
    extrapolate_velocity(sim);
    progress.remaining -= progress.substep;
    sample_forces(sim, sim.state.time - progress.remaining, progress.substep);
    sim.state.last_step.substeps = ++progress.substeps;
}

} // namespace whorl::liquid
