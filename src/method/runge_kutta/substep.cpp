#include "method/runge_kutta/substep.h"

#include "method/bodies/body_motion.h"
#include "method/bodies/fluid_forces.h"
#include "method/bodies/swept_samples.h"
#include "method/forces/body_forces.h"
#include "method/formula_values.h"
#include "method/poisson/projection.h"
#include "method/sources/sources.h"
#include "method/transport/transport.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/formulas.h"
#include "scene/methods.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

/// A step that would need more substeps covers only as much time as these can.
constexpr int max_substeps = 1'000'000;
constexpr double cells_between_emissions = 6;
/// A scalar that does not act on the flow is transported once in this many substeps.
constexpr int substeps_between_transports = 5;
/// It is transported sooner once a body has moved by this many cells.
constexpr double body_cells_between_transports = 1;
/// The length of the substep that initialises the pressure, as a fraction of a whole one. The
/// spurious velocities shrink with it, and the pressure's rounding error grows.
constexpr double initialising_fraction = 1.0 / 128;

double sum_of_magnitudes(Vec3 vector) {
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

/// The time until the emitters next act, or the step ends.
double time_to_emission(const StepProgress& progress) {
    return progress.remaining - progress.unemitted;
}

/// The largest |u| + |v| + |w| that an emitter drives the fluid toward in this step. It is empty if
/// no emitter acts.
std::optional<double> max_emitter_speed(const Simulation& sim) {
    std::optional<double> speed;
    for (const Emitter& emitter : sim.scene.emitters.list) {
        if (!sim.scene.emitters.enabled || emitter.start >= sim.state.time ||
            emitter.stop <= sim.state.time - sim.scene.time.step)
            continue;
        const Emitter now = emitter_at(emitter, sim.state.time);
        const Vec3 target = now.velocity ? vector_3d(*now.velocity, now.z.velocity) : Vec3(0);
        speed = std::max(speed.value_or(0), sum_of_magnitudes(target));
    }
    return speed;
}

/// The largest |u| + |v| + |w| that the fluid has, or that the wind, a wall or a body may give it
/// within a substep.
double max_reachable_speed(const Simulation& sim) {
    double driven = std::max(sum_of_magnitudes(wind_of(sim.scene)), coming_wall_speed(sim));
    for (const Edge* edge : all_edges(sim.scene))
        if (edge->kind == EdgeKind::no_slip) driven = std::max(driven, std::abs(edge->speed));
    driven = std::max(driven, max_body_speed(sim, sim.state.progress.remaining));
    return std::max(sim.backend.runge_kutta()->max_speed(), driven);
}

/// Emitters act in pulses, which could pass for the frequency of the flow. The
/// forces on the bodies are therefore sampled as their means from one pulse to the next, if the
/// pulses are close enough together to resolve the flow.
bool samples_forces_by_pulses(const Simulation& sim) {
    constexpr double max_substeps_in_sample = 8;
    const bool emits = max_emitter_speed(sim).value_or(0) > 0;
    if (emits && !sim.state.divergence_source) return true;
    return emits && sim.scene.time.step <= max_substeps_in_sample * sim.state.progress.substep;
}

} // namespace

// The divergence source is stored for a whole step, so where there is one the emitters act at once.
void plan_emission(const Simulation& sim) {
    StepProgress& progress = sim.state.progress;
    progress.unemitted = 0;
    const std::optional<double> emitted = max_emitter_speed(sim);
    if (!emitted || sim.state.divergence_source) return;
    const double speed = std::max(max_reachable_speed(sim), *emitted);
    const double cells = progress.remaining * speed / sim.setup.flow.h;
    const double count = std::fmin(std::ceil(cells / cells_between_emissions), max_substeps);
    if (count > 1) progress.unemitted = progress.remaining - progress.remaining / count;
}

bool splits_off_viscosity(const Scene& scene) {
    return scene.fluid.viscosity > 0 && scene.diffusion.scheme != DiffusionScheme::runge_kutta;
}

void apply_emitters_if_due(const Simulation& sim) {
    const StepProgress& progress = sim.state.progress;
    if (time_to_emission(progress) > 0) return;
    for (Scalar& scalar : sim.state.scalars)
        if (double& lag = sim.state.records_of(scalar).lag; lag > 0)
            transport(sim, scalar, std::exchange(lag, 0));
    plan_emission(sim);
    apply_emitters(sim, sim.state.time - progress.remaining, time_to_emission(progress));
}

void project_impulses(const Simulation& sim) {
    State& state = sim.state;
    Field& impulsive = *state.impulsive_pressure;
    if (state.handled.velocity == state.revisions.velocity) {
        if (!state.has_impulsive_pressure && state.progress.substeps == 0) impulsive.clear();
        return;
    }
    const double seconds = time_to_emission(state.progress);
    sim.backend.impose_solid_velocity();
    std::swap(state.pressure_without_mean(), impulsive);
    state.solve = {};
    Projection(sim, seconds).run();
    std::swap(state.pressure, impulsive);
    apply_pressure_to_bodies(sim, impulsive, seconds);
    state.has_impulsive_pressure = true;
    state.handled.velocity = state.revisions.velocity;
}

void choose_substep_under_cfl_limit(const Simulation& sim, Substep& substep) {
    State& state = sim.state;
    const double falling = sim.derived.coupling ? sum_of_magnitudes(gravity_of(sim.scene)) : 0;
    const double acceleration = force_scale(sim) * (prepare_body_forces(sim) + falling);
    substep = longest_stable_substep(sim, time_to_emission(state.progress),
                                     max_reachable_speed(sim), acceleration);
    // An incremental pressure that does not balance the forces would set still fluid going. After
    // they have changed, a very short substep initialises it.
    if (std::exchange(state.handled.forces, state.revisions.forces) != state.revisions.forces &&
        is_incremental(sim.scene) && sim.setup.staggered &&
        (sim.setup.buoyant || sim.setup.has_solids))
        substep.dt *= initialising_fraction;
    state.progress.substep = substep.dt;
    // The impulses so far are no part of this substep's force.
    if (!samples_forces_by_pulses(sim))
        for (Body& body : state.bodies) body.sampled = body.impulse;
}

void transport_scalars_to_midpoint(const Simulation& sim) {
    const double dt = sim.state.progress.substep;
    const std::optional<Solids>& solids = sim.derived.solids;
    const double body_speed = solids && solids->displacing ? solids->max_speed : 0;
    for (Scalar& scalar : sim.state.scalars) {
        double& lag = sim.state.records_of(scalar).lag;
        const bool buoyant =
            sim.setup.buoyant && scalar.spec().coefficients(sim.scene).density != 0;
        if (buoyant || scalar.spec().is_intensive() ||
            lag > (substeps_between_transports - 0.5) * dt ||
            body_speed * lag > body_cells_between_transports * sim.setup.flow.h)
            transport(sim, scalar, std::exchange(lag, -dt / 2) + dt / 2, dt / 2);
    }
}

void integrate_momentum(const Simulation& sim, const Substep& substep) {
    RungeKuttaBackend& backend = *sim.backend.runge_kutta();
    const double dt = substep.dt;
    const double h = sim.setup.flow.h;
    const double scale = force_scale(sim);
    prepare_body_forces(sim);
    accumulate_outside_pressure_force(sim, dt);
    backend.outflow_excess().save(sim.state.velocity, dt);
    if (sim.setup.pressure_boundary.has_dirichlet_edge()) sim.backend.fill_velocity_ghosts();

    // Wind and damping act half before the stages and half after, which is Strang splitting.
    const Damping half = wind_and_damping(sim.scene, sim.scene.fluid.fade, scale * dt / 2);
    backend.damp_velocity(half);
    const StabilityLimits limits = stability_limits(sim);
    const BodyForces forces = body_forces_at(sim.scene, sim.state.middle_of_substep());
    MomentumStages stages{substep.coefficients, dt,
                          staged_diffusivity(sim, sim.scene.fluid.viscosity) * dt / (h * h),
                          limits.last_form, is_incremental(sim.scene)};
    const auto set_edges = [&](std::span<Field> velocity, double fraction) {
        set_edge_speeds(sim, velocity, fraction);
    };
    if (has_unsteady_edge_speed(sim.scene)) stages.set_edges.emplace(set_edges);
    backend.evaluate_stages(stages, forces, scale);
    // After a violent change, the last pressure can be so wrong that it takes the stages far past
    // the CFL limit. They are then evaluated again without it.
    if (stages.with_last_pressure && !(backend.max_stage_speed() * dt < 2 * limits.cfl_limit * h)) {
        stages.with_last_pressure = false;
        backend.evaluate_stages(stages, forces, scale);
    }
    accumulate_stage_forces(sim, stages, scale);
    backend.accept_stages(stages);
    backend.damp_velocity(half);
    backend.outflow_excess().restore(sim.state.velocity);
}

void apply_substep_pressure_to_bodies(const Simulation& sim) {
    apply_pressure_to_bodies(sim, sim.state.pressure, sim.state.progress.substep, force_scale(sim));
    if (sim.derived.solids && sim.derived.solids->displacing && sim.setup.staggered)
        limit_slivers(sim);
}

void finish_substep(const Simulation& sim) {
    State& state = sim.state;
    StepProgress& progress = state.progress;
    const bool emits_next = progress.substep >= time_to_emission(progress);
    progress.remaining = emits_next ? progress.unemitted : progress.remaining - progress.substep;
    progress.unsampled += progress.substep;
    if (emits_next || !samples_forces_by_pulses(sim))
        sample_forces(sim, state.time - progress.remaining, std::exchange(progress.unsampled, 0));
    for (ScalarRecords& records : state.scalar_records) records.lag += progress.substep;
    if (++progress.substeps == max_substeps && progress.remaining > 0)
        state.last_step.lagging = true;
}

bool needs_another_substep(const State& state) {
    return state.progress.remaining > 0 && state.progress.substeps < max_substeps &&
           std::isfinite(state.solve.rhs);
}

double force_scale(const Simulation& sim) {
    const double viscosity = staged_diffusivity(sim, sim.scene.fluid.viscosity);
    return uses_runge_kutta(sim.scene) && viscosity > 0 ? viscosity / sim.scene.fluid.viscosity : 1;
}

} // namespace whorl
