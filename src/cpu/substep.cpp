#include "cpu/substep.h"

#include "cpu/carry.h"
#include "cpu/diffuse.h"
#include "cpu/momentum_scheme.h"
#include "cpu/pressure/project.h"
#include "cpu/solids/bodies.h"
#include "cpu/sources.h"
#include "cpu/world/body_forces.h"
#include "scene/edges.h"
#include "scene/methods.h"
#include "scene/space.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace whorl::cpu {
namespace {

/// A step that would need more covers only as much time as these can.
constexpr int most_substeps = 1'000'000;

/// Ink that gravity does not pull is carried after this many, and at the end of the step.
constexpr int substeps_for_ink = 5;
/// How many cells the fastest fluid may cross between two times that the emitters act.
constexpr double cells_between_emissions = 6;
constexpr double most_substeps_in_sample = 8;
/// The stiffness that gets four Chebyshev stages. With fewer, the error in advection has another
/// constant, and would not fall evenly as the grid is refined.
constexpr double four_stages = 3;
/// Of a whole substep: the stray speeds shrink with this, and the pressure's rounding grows.
constexpr double priming_share = 1.0 / 128;

struct Plan {
    double dt;
    Recipe recipe;
};

/// The part of a diffusivity that the substeps have to take in.
double staged(double diffusivity, const Scene& scene, const Grid& grid) {
    if (scene.diffusion.scheme != DiffusionScheme::runge_kutta) return 0;
    return bearable_spread(diffusivity * scene.time.step, grid) / scene.time.step;
}

/// The largest |u| + |v| + |w| that an emitter drives the fluid toward in this step. It is empty if
/// no emitter acts.
std::optional<double> jet_speed(const State& state, const Scene& scene) {
    std::optional<double> speed;
    for (const Emitter& emitter : scene.emitters.list) {
        if (!scene.emitters.enabled || emitter.start >= state.time ||
            emitter.stop <= state.time - scene.time.step)
            continue;
        const Vec3 sizes =
            glm::abs(emitter.velocity ? vector_of(*emitter.velocity, emitter.z.velocity) : Vec3(0));
        speed = std::max(speed.value_or(0), sizes.x + sizes.y + sizes.z);
    }
    return speed;
}

/// The time until the emitters next act, or the step ends.
double time_to_emission(const Progress& progress) {
    return progress.left - progress.unemitted;
}

/// Within a substep, the fluid may reach the speed of whatever drives it.
double driving_speed(const Scene& scene, const Scratch& scratch) {
    double speed =
        std::abs(scene.forces.wind.x) + std::abs(scene.forces.wind.y) + std::abs(wind_of(scene).z);
    for (const Edge* edge : sides_of(scene))
        if (edge->kind == EdgeKind::no_slip) speed = std::max(speed, std::abs(edge->speed));
    return std::max(speed, scratch.solids ? scratch.solids->fastest : 0);
}

Plan plan_substep(const State& state, const Scene& scene, const MomentumScheme& scheme,
                  double acceleration, Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    const double left = time_to_emission(state.progress);
    const double speed =
        std::max(fastest_crossing(state.velocity, scratch), driving_speed(scene, scratch));
    // From (speed + acceleration × dt) × dt = cells × h.
    const auto substeps_for = [&](double cells) {
        return left * (speed + std::sqrt(speed * speed + 4 * acceleration * cells * grid.h)) /
               (2 * cells * grid.h);
    };
    const auto stiffness_of = [&](double diffusivity) {
        return 4 * grid.axes() * staged(diffusivity, scene, grid) * left / (grid.h * grid.h);
    };
    const double stiffness = stiffness_of(scene.fluid.viscosity);
    const double least = Recipe::chebyshev_steps(
        scratch.load ? std::max(stiffness, stiffness_of(scene.heat.diffusion)) : stiffness);
    const double viscosity = staged(scene.fluid.viscosity, scene, grid);
    const double cfl_limit =
        viscosity > 0 ? scheme.cfl_limit_at(speed * grid.h / viscosity) : scheme.cfl_limit;
    const double plain =
        std::ceil(std::max({least, substeps_for(cfl_limit), stiffness / scheme.stiffness_limit}));
    const double stiff =
        std::ceil(std::max(least, substeps_for(MomentumScheme::chebyshev_cfl_limit)));
    const double count = std::fmin(std::min(plain, stiff), 1e30);
    return {left / count, stiff < plain
                              ? Recipe::chebyshev(std::max(stiffness / count, four_stages))
                              : Recipe::runge_kutta(scheme.first_rate)};
}

void answer_jolt(State& state, const Scene& scene, Scratch& scratch) {
    const double seconds = time_to_emission(state.progress);
    state.has_jolt = true;
    pin_velocity(state.velocity, scratch);
    std::swap(state.level_pressure(), *state.jolt);
    state.solve = {};
    Projection(state, scene, seconds, scratch).finish();
    std::swap(state.pressure, *state.jolt);
    feel_pressure(state, *state.jolt, seconds, scratch);
    state.jolted = false;
}

void emit_again(State& state, const Scene& scene, Scratch& scratch) {
    Progress& progress = state.progress;
    if (state.temperature && progress.heat_behind > 0)
        carry_heat(state, scene, std::exchange(progress.heat_behind, 0), scratch);
    if (progress.ink_behind > 0)
        carry_ink(state, scene, std::exchange(progress.ink_behind, 0), scratch);
    plan_emission(state, scene, scratch);
    with_kernels(state, scratch, [&](const Painter& painter) {
        apply_emitters(state, scene, state.time - progress.left, time_to_emission(progress),
                       painter);
    });
}

/// Jets and moving bodies push in pulses, which could pass for the frequency of the flow. So the
/// forces are sampled as their means from one pulse to the next, if those are close enough to
/// follow the flow.
bool samples_by_pulses(const State& state, const Scene& scene, const Scratch& scratch) {
    const bool jets = jet_speed(state, scene).value_or(0) > 0;
    if (jets && !state.swell) return true;
    return (jets || (scratch.solids && scratch.solids->displacing)) &&
           scene.time.step <= most_substeps_in_sample * state.progress.substep;
}

/// What gravity acts on is taken to the middle of the substep, which makes buoyancy second order.
void carry_ahead(State& state, const Scene& scene, double dt, Scratch& scratch) {
    Progress& progress = state.progress;
    if (state.temperature)
        carry_heat(state, scene, std::exchange(progress.heat_behind, -dt / 2) + dt / 2, scratch);
    if ((scratch.load && scene.ink.weight != 0) ||
        progress.ink_behind > (substeps_for_ink - 0.5) * dt)
        carry_ink(state, scene, std::exchange(progress.ink_behind, -dt / 2) + dt / 2, scratch);
}

/// The stages have felt the last pressure. It is taken out again, for the projection finds all of
/// the new one.
void take_stages(State& state, std::span<Field> last, float share, const Field* pressure, double dt,
                 Scratch& scratch) {
    scratch.team.for_blocks(state.pressure.grid(), [&](Rows rows) {
        const Row first = rows.first();
        for (int axis = 0; axis < std::ssize(last); ++axis) {
            Field& component = last[axis];
            const auto gradient = gradient_terms(state.pressure, is_staggered(state.velocity), axis,
                                                 first, pressure ? dt : 0);
            const std::array terms{gradient[0], gradient[1], Term{component.row(first), share},
                                   Term{state.velocity[axis].row(first), 1 - share}};
            combine_rows(component, std::span(terms).first(share == 1 ? 3 : 4), 0, rows);
            if (scratch.solids)
                for (const Row row : rows) scratch.solids->velocity[axis].pin_row(component, row);
            component.renew_ghosts(rows);
        }
    });
    std::ranges::swap_ranges(last, state.velocity);
}

} // namespace

double force_scale(const Scene& scene, const Grid& grid) {
    const double viscosity = staged(scene.fluid.viscosity, scene, grid);
    return viscosity > 0 ? viscosity / scene.fluid.viscosity : 1;
}

// The swell is kept as a share for the whole step, so emitters that have one act all at once.
void plan_emission(State& state, const Scene& scene, Scratch& scratch) {
    Progress& progress = state.progress;
    progress.unemitted = 0;
    const std::optional<double> jets = jet_speed(state, scene);
    if (!jets || state.swell) return;
    const double speed =
        std::max({fastest_crossing(state.velocity, scratch), driving_speed(scene, scratch), *jets});
    const double cells = progress.left * speed / state.pressure.grid().h;
    const double times = std::fmin(std::ceil(cells / cells_between_emissions), most_substeps);
    if (times > 1) progress.unemitted = progress.left - progress.left / times;
}

void begin_substep(State& state, const Scene& scene, Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    if (!(time_to_emission(state.progress) > 0)) emit_again(state, scene, scratch);
    if (state.jolted) answer_jolt(state, scene, scratch);
    if (!state.has_jolt && state.progress.substeps == 0) state.jolt->clear();
    const double force_share = force_scale(scene, grid);
    const MomentumScheme scheme = momentum_scheme(scene, state);
    const Plan plan = plan_substep(state, scene, scheme,
                                   force_share * weigh_fluid(state, scene, scratch), scratch);
    double dt = plan.dt;
    // A pressure that does not fit would set still fluid going. A very short substep finds one.
    if (!std::exchange(state.primed, true) && is_incremental(scene) &&
        is_staggered(state.velocity) && (scratch.load || scratch.solids))
        dt *= priming_share;
    state.progress.substep = dt;
    // What has acted at a stroke is no part of this substep's force.
    if (!samples_by_pulses(state, scene, scratch))
        for (Body& body : state.bodies) body.sampled = body.impulse;

    carry_ahead(state, scene, dt, scratch);
    weigh_fluid(state, scene, scratch);
    feel_outside_pressure(state, dt, scratch);
    scratch.outflow_excess->put_aside(state.velocity, dt);
    if (has_edge(scene, EdgeKind::outflow))
        for (Field& component : state.velocity) component.renew_ghosts();
    // Half before the stages and half after, for second order.
    const auto drag = [&] {
        apply_drags(state.velocity, scene, scene.fluid.fade, force_share * dt / 2, scratch.team);
    };
    drag();
    const Change change{staged(scene.fluid.viscosity, scene, grid) * dt / (grid.h * grid.h),
                        &*scratch.push, dt,
                        scratch.solids ? scratch.solids->velocity.data() : nullptr};
    const auto make_stages = [&](const Field* pressure) {
        add_acceleration(*scratch.push, 0, force_share, pressure, scene,
                         state.time - state.progress.left + dt / 2, scratch);
        add_backflow_drag(*scratch.push, state.velocity, scene, force_share);
        return integrate_momentum(state.velocity, scheme, plan.recipe, change, scratch);
    };
    // After a violent change, the last pressure can be so wrong that it takes the stages past what
    // is stable. They are then made again without it.
    const Field* pressure = is_incremental(scene) ? &state.pressure : nullptr;
    auto last = make_stages(pressure);
    if (pressure && !(fastest_crossing(last, scratch) * dt < 2 * scheme.cfl_limit * grid.h))
        last = make_stages(pressure = nullptr);
    take_stages(state, last, plan.recipe.share(), pressure, dt, scratch);
    drag();
    scratch.outflow_excess->give_back(state.velocity);
}

bool end_substep(State& state, const Scene& scene, const Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    Progress& progress = state.progress;
    const double felt = progress.substep / force_scale(scene, grid);
    feel_pressure(state, state.pressure, felt, scratch);
    feel_friction(state, staged(scene.fluid.viscosity, scene, grid) * felt, progress.substep,
                  scratch);
    const bool emits_next = progress.substep >= time_to_emission(progress);
    progress.left = emits_next ? progress.unemitted : progress.left - progress.substep;
    progress.unsampled += progress.substep;
    if (emits_next || !samples_by_pulses(state, scene, scratch))
        sample_forces(state, state.time - progress.left, std::exchange(progress.unsampled, 0));
    progress.ink_behind += progress.substep;
    progress.heat_behind += progress.substep;
    ++progress.substeps;
    if (!(progress.left > 0 && std::isfinite(state.solve.right_side))) return false;
    state.last_step.lagging = state.last_step.lagging || progress.substeps == most_substeps;
    return progress.substeps < most_substeps;
}

} // namespace whorl::cpu
