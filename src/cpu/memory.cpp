#include "cpu/memory.h"

#include "cpu/measure.h"
#include "cpu/restore_mean.h"
#include "cpu/solids/bodies.h"
#include "cpu/world/starts.h"
#include "scene/temperatures.h"

namespace whorl::cpu {

std::size_t Memory::bytes(const Layout& layout, int threads) {
    return State::bytes(layout) * (layout.guarded ? 2 : 1) + Scratch::bytes(layout, threads);
}

void Memory::take_over(Memory& old) {
    if (layout.flow.axes() != old.layout.flow.axes()) {
        state.time = old.state.time; // No flow carries over to another number of axes.
        return;
    }
    state.resample(old.state);
    if (layout.ink_scheme == Advection::conservative && layout.ink != old.layout.ink)
        for (std::size_t k = 0; k < state.ink.size(); ++k)
            restore_mean(state.ink[k], mean_of(old.state.ink[k], old.scratch), scratch);
    if (layout.flow == old.layout.flow && layout.boundary == old.layout.boundary &&
        !layout.solids && !old.layout.solids) {
        scratch.equation = old.scratch.equation;
        state.equation_holds = old.state.equation_holds;
    }
}

void Memory::follow(const Scene& scene) {
    const auto seed = static_cast<std::uint32_t>(scene.seed);
    if (scene.forces.turbulence == 0)
        scratch.eddies.reset();
    else if (!scratch.eddies || !scratch.eddies->were_made_with(scene.forces.eddy_size, seed))
        scratch.eddies.emplace(state.velocity, scene.forces.eddy_size, seed);
    seat_bodies(state, scene, scratch);
    if (before) before->bodies = state.bodies;
}

void Memory::restart(const Scene& scene) {
    state.clear();
    follow(scene);
    state.warm_by(background_temperature(scene) - state.temperature_scale.ambient);
    if (scene.starts.empty()) return;
    add_starts(state, scene);
    pin_velocity(state.velocity, scratch);
    state.ledger.start = measure_ink(state.ink, scratch).amount;
    state.fastest_given = measure_flow(state.velocity, scratch).max_speed;
}

} // namespace whorl::cpu
