#include "method/forces/body_forces.h"

#include "method/bodies/fluid_forces.h"
#include "method/forces/buoyancy.h"
#include "scene/dimensions.h"

#include <cmath>

namespace whorl {

void confine_vorticity(const Simulation& sim) {
    if (const double rate = sim.scene.fluid.vorticity; rate > 0)
        sim.backend.confine_vorticity(rate * sim.scene.time.step);
    else if (sim.derived.solids)
        sim.backend.impose_solid_velocity();
}

void confine_vorticity_within_dissipation(const Simulation& sim) {
    const Scene::Fluid& fluid = sim.scene.fluid;
    const double dt = sim.scene.time.step;
    if (!(fluid.vorticity > 0)) return;
    sim.backend.runge_kutta()->confine_within_dissipation(fluid.vorticity * dt, fluid.viscosity,
                                                          dt);
    ++sim.state.revisions.velocity;
}

void apply_body_forces(const Simulation& sim) {
    const double dt = sim.scene.time.step;
    sim.backend.apply_friction(sim.scene.fluid.viscosity, dt, wind_and_damping(sim.scene, 0, dt));
    sim.backend.damp_backflow(dt);
    if (prepare_body_forces(sim) > 0 || sim.derived.outside_pressure)
        sim.backend.accelerate(body_forces_at(sim.scene, sim.state.time - dt / 2), dt);
    else if (sim.derived.solids)
        sim.backend.impose_solid_velocity();
    accumulate_outside_pressure_force(sim, dt);
}

double prepare_body_forces(const Simulation& sim) {
    constexpr double peak_over_rms = 5;
    return peak_over_rms * sim.scene.forces.turbulence + update_buoyancy(sim);
}

BodyForces body_forces_at(const Scene& scene, double time) {
    return {gravity_of(scene), scene.forces.turbulence, time};
}

Damping wind_and_damping(const Scene& scene, double fade, double dt) {
    const Vec3 wind = wind_of(scene);
    const double wind_rate = wind == Vec3(0) ? 0 : scene.forces.wind_rate;
    const double rate = wind_rate + fade;
    if (!(rate > 0)) return {};
    const auto retained = static_cast<float>(std::exp(-rate * dt));
    return {retained, wind * (wind_rate / rate * (1.0 - retained)), true};
}

} // namespace whorl
