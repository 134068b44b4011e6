#include "cpu/step.h"

#include "core/stroke.h"
#include "cpu/advect/advect.h"
#include "cpu/confine.h"
#include "cpu/diffuse.h"
#include "cpu/measure.h"
#include "cpu/pressure/project.h"
#include "cpu/restore_mean.h"
#include "cpu/sources.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

Transport transport_by(const State& state, const Scene& scene, double fade) {
    return {state.velocity, scene.time.step, static_cast<float>(std::exp(-fade * scene.time.step))};
}

template <class Fields>
void advect(Fields& fields, Fields& spare, std::optional<Fields>& predicted, Advection scheme,
            Transport transport, Scratch& scratch) {
    if (scheme == Advection::maccormack)
        advect_maccormack(spare, fields, *predicted, transport, scratch);
    else if (scheme == Advection::forward)
        advect_forward(spare, fields, transport, scratch);
    else
        advect_semi_lagrangian(spare, fields, transport, scratch);
    std::swap(fields, spare);
}

void apply_forces(State& state, const Scene& scene, Solver::Interval interval, Scratch& scratch) {
    const double dt = scene.time.step;
    for (const Stroke& stroke : scene.strokes)
        play_stroke(stroke, interval.begin, interval.end,
                    [&](const Stir& piece) { stir(state, piece, scratch); });
    if (scene.emitters.enabled) {
        for (const Emitter& emitter : scene.emitters.list) {
            const double idle = std::max(emitter.start - interval.begin, 0.0) +
                                std::max(interval.begin + dt - emitter.stop, 0.0);
            if (idle < dt) emit(state, emitter, dt - idle, scratch);
        }
    }
    if (scene.fluid.vorticity > 0) confine(state.velocity, scene.fluid.vorticity * dt, scratch);
}

void spread_explicitly(Field& field, Field& spare, double spread, const Team& team) {
    diffuse_explicitly(spare, field, spread, team);
    std::swap(field, spare);
}

void diffuse_velocity(State& state, const Scene& scene, Scratch& scratch) {
    const double spread = scene.fluid.viscosity * scene.time.step;
    for (std::size_t k = 0; k < state.velocity.size() && spread > 0; ++k) {
        if (scene.diffusion.scheme == DiffusionScheme::explicit_euler)
            spread_explicitly(state.velocity[k], scratch.velocity[k], spread, scratch.team);
        else
            diffuse(state.velocity[k], spread, scene.diffusion.sweeps, scratch.equation,
                    scratch.team);
    }
    state.equation_holds = false;
}

/// Sweeps that fall short do not quite keep the sum, which conservative ink must.
void diffuse_ink(State& state, const Scene& scene, Scratch& scratch) {
    const double spread = scene.ink.diffusion * scene.time.step;
    const bool conserve = scene.advection.ink == Advection::conservative;
    for (std::size_t k = 0; k < state.ink.size() && spread > 0; ++k) {
        if (scratch.ink_system) {
            const double mean = conserve ? mean_of(state.ink[k], scratch) : 0;
            diffuse(state.ink[k], spread, scene.diffusion.sweeps, *scratch.ink_system,
                    scratch.team);
            if (conserve) restore_mean(state.ink[k], mean, scratch);
        } else {
            spread_explicitly(state.ink[k], scratch.ink[k], spread, scratch.team);
        }
    }
}

void advect_velocity(State& state, const Scene& scene, Scratch& scratch) {
    advect(state.velocity, scratch.velocity, scratch.predicted_velocity, scene.advection.velocity,
           transport_by(state, scene, scene.fluid.fade), scratch);
}

void carry_ink(State& state, const Scene& scene, Solver::Interval interval, Scratch& scratch) {
    const Transport transport = transport_by(state, scene, scene.ink.fade);
    state.last_step.substeps = 1;
    if (scene.advection.ink == Advection::conservative) {
        const bool even_step = std::llround(interval.begin / transport.dt) % 2 == 0;
        state.last_step.substeps = advect_conservative(state.ink, transport, even_step, scratch);
    } else {
        advect(state.ink, scratch.ink, scratch.predicted_ink, scene.advection.ink, transport,
               scratch);
    }
    const double unfaded = ink_amount(scratch.add_up(0, state.ink[0].rows())[0], state.ink);
    state.ledger.faded += (1.0 - transport.keep) * unfaded;
    diffuse_ink(state, scene, scratch);
}

/// Returns the stage that follows.
Stage run_stage(State& state, const Scene& scene, Solver::Interval interval,
                std::optional<int> iterations, Scratch& scratch) {
    Projection projection(state, scene.pressure, scene.time.step, scratch);
    switch (state.next) {
    case Stage::forces:
        apply_forces(state, scene, interval, scratch);
        return scene.fluid.viscosity > 0 ? Stage::diffuse : Stage::advect;
    case Stage::diffuse: diffuse_velocity(state, scene, scratch); return Stage::advect;
    case Stage::advect:
        advect_velocity(state, scene, scratch);
        state.solve = {};
        return Stage::solve;
    case Stage::solve:
        if (!iterations) return projection.finish(), Stage::carry;
        projection.iterate(*iterations);
        return state.solve.finished ? Stage::correct : Stage::solve;
    case Stage::correct: projection.correct(); return Stage::carry;
    case Stage::carry: carry_ink(state, scene, interval, scratch); break;
    }
    return Stage::forces;
}

} // namespace

void advance(State& state, const Scene& scene, Solver::Interval interval,
             std::optional<int> iterations, Scratch& scratch) {
    state.obey_edges();
    state.next = run_stage(state, scene, interval, iterations, scratch);
}

} // namespace whorl::cpu
