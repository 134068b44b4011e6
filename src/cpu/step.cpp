#include "cpu/step.h"

#include "cpu/advect/advect.h"
#include "cpu/carry.h"
#include "cpu/confine.h"
#include "cpu/diffuse.h"
#include "cpu/limited_confinement.h"
#include "cpu/pressure/project.h"
#include "cpu/solids/bodies.h"
#include "cpu/sources.h"
#include "cpu/substep.h"
#include "cpu/world/body_forces.h"
#include "scene/edges.h"
#include "scene/methods.h"
#include "scene/space.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

void apply_confinement(State& state, const Scene& scene, Scratch& scratch) {
    if (!has_substeps(scene))
        return confine(state.velocity, scene.fluid.vorticity * scene.time.step, scratch);
    confine_within_dissipation(state.velocity, scene, scratch);
    state.jolted = true;
}

void apply_forces(State& state, const Scene& scene, Solver::Interval interval, Scratch& scratch) {
    if (has_substeps(scene)) plan_emission(state, scene, scratch);
    with_kernels(state, scratch,
                 [&](const Painter& painter) { apply_sources(state, scene, interval, painter); });
    if (scene.fluid.vorticity > 0) apply_confinement(state, scene, scratch);
    if (scratch.solids && !has_substeps(scene)) pin_velocity(state.velocity, scratch);
}

bool diffuses_apart(const Scene& scene) {
    return scene.fluid.viscosity > 0 &&
           !(has_substeps(scene) && scene.diffusion.scheme == DiffusionScheme::runge_kutta);
}

void diffuse_velocity(State& state, const Scene& scene, Scratch& scratch) {
    if (!diffuses_apart(scene)) return;
    const double spread = scene.fluid.viscosity * scene.time.step;
    for (std::size_t k = 0; k < state.velocity.size(); ++k)
        diffuse_component(state.velocity, k, spread, scene.diffusion, scratch);
    feel_friction(state, spread, 0, scratch);
    state.equation_holds = false;
    state.jolted = true;
}

void advect_velocity(State& state, const Scene& scene, Scratch& scratch) {
    const double dt = scene.time.step;
    const Transport transport{state.velocity, dt,
                              static_cast<float>(std::exp(-scene.fluid.fade * dt)),
                              scratch.barriers()};
    const auto predicted = scratch.predicted_velocity
                               ? std::span<Field>(*scratch.predicted_velocity)
                               : std::span<Field>();
    advect(state.velocity, scratch.velocity, predicted, scene.advection.velocity, transport,
           scratch);
}

/// They come last, so that the projection meets them whole: still fluid then stays still.
void add_body_forces(State& state, const Scene& scene, Scratch& scratch) {
    const double dt = scene.time.step;
    stick_to_surfaces(state, scene, scratch);
    apply_drags(state.velocity, scene, 0, dt, scratch.team);
    slow_backflow(state.velocity, scene, dt);
    if (weigh_fluid(state, scene, scratch) > 0 || scratch.outside_pressure)
        add_acceleration(state.velocity, 1, dt, nullptr, scene, state.time - dt / 2, scratch);
    feel_outside_pressure(state, dt, scratch);
    if (scratch.solids) pin_velocity(state.velocity, scratch);
}

Stage after_projection(State& state, const Scene& scene, const Scratch& scratch) {
    if (has_substeps(scene))
        return end_substep(state, scene, scratch) ? Stage::advect : Stage::carry;
    feel_pressure(state, state.pressure, scene.time.step, scratch);
    state.progress.substeps = 0; // The scheme may have been changed within the step.
    return Stage::carry;
}

void carry_scalars(State& state, const Scene& scene, Scratch& scratch) {
    const Progress& progress = state.progress;
    const bool cut_up = progress.substeps > 0;
    if (state.temperature)
        carry_heat(state, scene, cut_up ? progress.heat_behind : scene.time.step, scratch);
    carry_ink(state, scene, cut_up ? progress.ink_behind : scene.time.step, scratch);
    if (cut_up) state.last_step.substeps = progress.substeps;
}

void end_step(State& state, const Scene& scene) {
    settle_forces(state, scene.time.step);
    if (!std::exchange(state.swelling, false)) return;
    state.swell->clear();
    state.jolted = true;
}

Stage advect_and_push(State& state, const Scene& scene, Scratch& scratch) {
    if (has_substeps(scene)) {
        begin_substep(state, scene, scratch);
    } else {
        advect_velocity(state, scene, scratch);
        add_body_forces(state, scene, scratch);
    }
    state.solve = {};
    return Stage::solve;
}

/// Returns the stage that follows.
Stage run_stage(State& state, const Scene& scene, Solver::Interval interval,
                std::optional<int> iterations, Scratch& scratch) {
    Projection projection(state, scene, scratch);
    switch (state.next) {
    case Stage::forces:
        begin_step(state, scene, interval, scratch);
        apply_forces(state, scene, interval, scratch);
        return diffuses_apart(scene) ? Stage::diffuse : Stage::advect;
    case Stage::diffuse: diffuse_velocity(state, scene, scratch); return Stage::advect;
    case Stage::advect: return advect_and_push(state, scene, scratch);
    case Stage::solve:
        if (iterations) {
            projection.iterate(*iterations);
            return state.solve.finished ? Stage::correct : Stage::solve;
        }
        projection.finish();
        return after_projection(state, scene, scratch);
    case Stage::correct: projection.correct(); return after_projection(state, scene, scratch);
    case Stage::carry: carry_scalars(state, scene, scratch); break;
    }
    end_step(state, scene);
    return Stage::forces;
}

} // namespace

void begin_step(State& state, const Scene& scene, Solver::Interval interval, Scratch& scratch) {
    const double dt = scene.time.step;
    const auto parity = static_cast<int>(std::llround(interval.begin / dt) % 2);
    state.progress = {.left = dt, .substep = dt, .ink_carries = parity, .heat_carries = parity};
    state.last_step.lagging = state.last_step.squeezed = state.has_jolt = false;
    state.last_step.force_scale =
        has_substeps(scene) ? force_scale(scene, state.pressure.grid()) : 1;
    state.fastest_given = std::max(
        state.fastest_given,
        std::hypot(std::hypot(scene.forces.wind.x, scene.forces.wind.y), wind_of(scene).z));
    for (const Edge* edge : sides_of(scene))
        state.fastest_given = std::max(state.fastest_given, std::abs(edge->speed));
    move_bodies(state, scene, interval.end, scratch);
}

void advance(State& state, const Scene& scene, Solver::Interval interval,
             std::optional<int> iterations, Scratch& scratch) {
    state.obey_edges();
    state.next = run_stage(state, scene, interval, iterations, scratch);
}

} // namespace whorl::cpu
