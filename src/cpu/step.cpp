#include "cpu/step.h"

#include "cpu/advect.h"
#include "cpu/confine.h"
#include "cpu/diffuse.h"
#include "cpu/project.h"
#include "cpu/sources.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

float kept_after(double fade, double dt) {
    return static_cast<float>(std::exp(-fade * dt));
}

void apply_forces(State& state, const Scene& scene, double time, Scratch& scratch) {
    const double dt = scene.time.step;
    if (scene.emitters.enabled) {
        for (const Emitter& emitter : scene.emitters.list) {
            const double idle =
                std::max(emitter.start - time, 0.0) + std::max(time + dt - emitter.stop, 0.0);
            if (idle < dt) emit(state, emitter, dt - idle, scratch.team);
        }
    }
    if (scene.fluid.vorticity > 0) confine(state.velocity, scene.fluid.vorticity * dt, scratch);
}

void diffuse_velocity(State& state, const Scene& scene, Scratch& scratch) {
    if (scene.fluid.viscosity == 0) return;
    for (Field& component : state.velocity)
        diffuse(component, scene.fluid.viscosity * scene.time.step, scene.diffusion.sweeps,
                scratch.system, scratch.team);
}

void advect_velocity(State& state, const Scene& scene, Scratch& scratch) {
    const double dt = scene.time.step;
    advect(scratch.velocity, state.velocity, state.velocity, dt, kept_after(scene.fluid.fade, dt),
           scratch);
    std::swap(state.velocity, scratch.velocity);
}

void carry_ink(State& state, const Scene& scene, Scratch& scratch) {
    const double dt = scene.time.step;
    advect(scratch.ink, state.ink, state.velocity, dt, kept_after(scene.ink.fade, dt), scratch);
    std::swap(state.ink, scratch.ink);
    if (scene.ink.diffusion == 0) return;
    for (Field& channel : state.ink)
        diffuse(channel, scene.ink.diffusion * dt, scene.diffusion.sweeps, *scratch.ink_system,
                scratch.team);
}

} // namespace

void step(State& state, const Scene& scene, double time, Scratch& scratch) {
    apply_forces(state, scene, time, scratch);
    diffuse_velocity(state, scene, scratch);
    advect_velocity(state, scene, scratch);
    project(state, scene.time.step, scene.pressure.sweeps, scratch);
    carry_ink(state, scene, scratch);
    state.last_step.substeps = 1;
}

} // namespace whorl::cpu
