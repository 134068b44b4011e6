#include "gpu/step.h"

#include "cpu/runaway.h"
#include "cpu/solids/bodies.h"
#include "cpu/step.h"
#include "gpu/advect.h"
#include "gpu/carry.h"
#include "gpu/diffuse.h"
#include "gpu/forces.h"
#include "gpu/measure.h"
#include "gpu/project.h"
#include "gpu/sources.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl::gpu {
namespace {

bool bodies_may_move(const cpu::State& state, const Scene& scene) {
    const auto drifts = [](const auto& one) {
        return Vec2(one.velocity) != Vec2(0, 0) || one.spin != 0;
    };
    return std::ranges::any_of(scene.obstacles, drifts) ||
           std::ranges::any_of(state.bodies, [&](const cpu::Body& body) {
               return body.lag_seconds > 0 || drifts(body.motion);
           });
}

/// The host bridges the pressure where a body will uncover it, which only a warm start reads.
void move_bodies(Engine& engine, const Scene& scene, Solver::Interval interval) {
    const bool bridges = scene.pressure.warm_start && bodies_may_move(engine.state, scene);
    const std::span pressure(&engine.state.pressure, 1);
    if (bridges) download(engine.fields.pressure.sheet, pressure);
    cpu::begin_step(engine.state, scene, interval, engine.host.scratch);
    if (bridges) upload(pressure, engine.fields.pressure);
    engine.follow(scene);
}

void apply_forces(Engine& engine, const Scene& scene, Solver::Interval interval) {
    with_passes(engine, [&](const cpu::Painter& painter) {
        cpu::apply_sources(engine.state, scene, interval, painter);
    });
    if (scene.fluid.vorticity > 0)
        confine(engine, scene.fluid.vorticity * scene.time.step);
    else if (engine.solids)
        pin_velocity(engine);
}

void diffuse_velocity(Engine& engine, const Scene& scene) {
    const double spread = scene.fluid.viscosity * scene.time.step;
    if (spread == 0) return;
    for (const int axis : {0, 1}) diffuse_component(engine, axis, spread, scene.diffusion);
    fetch_cut_samples(engine);
    cpu::feel_friction(engine.state, spread, 0, engine.host.scratch);
    engine.state.equation_holds = false;
}

void advect_velocity(Engine& engine, const Scene& scene) {
    const double dt = scene.time.step;
    auto& velocity = engine.fields.velocity;
    const bool amends = scene.advection.velocity == Advection::maccormack;
    for (std::size_t k = 0; k < 2; ++k)
        advect(engine, velocity.at(k), engine.spare.at(k), amends ? &engine.spare[2] : nullptr,
               {dt, static_cast<float>(std::exp(-scene.fluid.fade * dt))});
    for (std::size_t k = 0; k < 2; ++k) std::swap(velocity.at(k).sheet, engine.spare.at(k));
}

void end_step(Engine& engine, const Scene& scene) {
    cpu::settle_forces(engine.state, scene.time.step);
    if (std::exchange(engine.state.swelling, false))
        engine.kit.combine(*engine.fields.swell, engine.spare[0], 0, engine.x.sheet, 0);
}

/// Returns the stage that follows.
Stage run_stage(Engine& engine, const Scene& scene, Solver::Interval interval,
                std::optional<int> iterations) {
    Projection projection(engine, scene);
    switch (engine.state.next) {
    case Stage::forces:
        move_bodies(engine, scene, interval);
        apply_forces(engine, scene, interval);
        return scene.fluid.viscosity > 0 ? Stage::diffuse : Stage::advect;
    case Stage::diffuse: diffuse_velocity(engine, scene); return Stage::advect;
    case Stage::advect:
        advect_velocity(engine, scene);
        add_body_forces(engine, scene);
        engine.state.solve = {};
        return Stage::solve;
    case Stage::solve:
        projection.iterate(iterations.value_or(std::numeric_limits<int>::max()));
        if (iterations) return engine.state.solve.finished ? Stage::correct : Stage::solve;
        [[fallthrough]];
    case Stage::correct: projection.correct(); return Stage::carry;
    case Stage::carry: break;
    }
    if (engine.fields.temperature) carry_heat(engine, scene);
    carry_ink(engine, scene);
    end_step(engine, scene);
    return Stage::forces;
}

} // namespace

Solver::Outcome advance(Engine& engine, const Scene& scene, Solver::Interval interval,
                        std::optional<int> iterations) {
    cpu::State& state = engine.state;
    const Stage stage = state.next;
    if (engine.before && stage == Stage::forces) engine.keep_as_before();
    if (std::exchange(state.as_loaded, false))
        for (Field& component : engine.fields.velocity)
            engine.kit.combine(component, engine.spare[0], 1, component.sheet, 0);
    state.next = run_stage(engine, scene, interval, iterations);
    state.jolted = true, state.primed = false; // For methods that only the CPU has.

    return cpu::outcome_of(state, stage, scene, engine.before.has_value(),
                           {[&] { return measure_flow(engine); },
                            [&] { return measure_ink(engine); },
                            [&] { return mean_size_of(engine, *engine.fields.temperature); }},
                           [&] {
                               engine.reader.settle();
                               if (engine.before) engine.go_back(scene);
                           });
}

} // namespace whorl::gpu
