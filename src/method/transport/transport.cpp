#include "method/transport/transport.h"

#include "method/bodies/fluid_forces.h"
#include "scene/edges.h"
#include "scene/methods.h"

#include <cmath>

namespace whorl {
namespace {

float retained_after(double fade, double dt) {
    return static_cast<float>(std::exp(-fade * dt));
}

/// The stored value that enters through an open edge. Backflow through an outflow that gives none
/// has the ambient value.
float incoming_value(const Scalar& scalar, const Edge& edge, const Scene& scene) {
    return scalar.offset.stored(scalar.spec().value_at(edge).value_or(
        edge.kind == EdgeKind::outflow ? scalar.offset.ambient : scalar.spec().background(scene)));
}

void advect_scalar(const Simulation& sim, Scalar& scalar, double dt) {
    const double fade = scalar.spec().coefficients(sim.scene).fade;
    ScalarAdvection advection{
        dt, retained_after(fade, dt), {}, sim.state.records_of(scalar).transports++ % 2 == 0};
    for (int side = 0; side < max_sides; ++side)
        if (const Edge& edge = *all_edges(sim.scene)[side]; is_open(edge))
            advection.incoming[side] = incoming_value(scalar, edge, sim.scene);
    const AdvectionSubsteps substeps = sim.backend.advect(scalar, advection);
    if (const double fading = scalar.offset.fading_of_origin(fade * dt); fading != 0)
        sim.backend.add_constant(scalar, fading);
    // In the split step, the readout `substeps` counts those of the ink, which is the first scalar.
    StepReport& report = sim.state.last_step;
    if (scalar.index == 0) report.substeps = substeps.count;
    report.lagging = report.lagging || substeps.lagging;
}

void diffuse_scalar(const Simulation& sim, Scalar& scalar, double fraction, double dt) {
    const double spread = fraction * scalar.spec().coefficients(sim.scene).diffusivity * dt;
    if (!(spread > 0)) return;
    const auto [sweeps, scheme] = sim.scene.diffusion;
    DiffusionPlan plan(scalar.diffusion, scheme, sweeps, spread, scalar.grid);
    plan.restores_sum = is_conservative(sim.setup.scalar_scheme);
    sim.backend.diffuse(scalar, plan);
}

} // namespace

void diffuse_velocity(const Simulation& sim) {
    const double spread = sim.scene.fluid.viscosity * sim.scene.time.step;
    const auto [sweeps, scheme] = sim.scene.diffusion;
    sim.backend.diffuse_velocity({sim.setup.viscosity, scheme, sweeps, spread, sim.setup.flow});
    accumulate_viscous_force(sim, spread);
    ++sim.state.revisions.velocity;
}

void advect_velocity(const Simulation& sim) {
    const double dt = sim.scene.time.step;
    sim.backend.advect_velocity(dt, retained_after(sim.scene.fluid.fade, dt));
}

void transport(const Simulation& sim, Scalar& scalar, double dt) {
    const bool has_solids = sim.setup.has_solids;
    if (scalar.spec().is_intensive()) {
        // Strang splitting, with half of the diffusion first, keeps the scheme's second order.
        const double early = sim.scene.diffusion.scheme == DiffusionScheme::runge_kutta ? 0.5 : 0;
        diffuse_scalar(sim, scalar, early, dt);
        advect_scalar(sim, scalar, dt);
        diffuse_scalar(sim, scalar, 1 - early, dt);
        if (has_solids) sim.backend.extrapolate_into_solids(scalar);
    } else if (sim.state.records_of(scalar).nonzero || !has_substeps(sim.scene)) {
        advect_scalar(sim, scalar, dt);
        // Extrapolation would change the integral that the conservative scheme keeps.
        if (has_solids && !is_conservative(sim.setup.scalar_scheme))
            sim.backend.extrapolate_into_solids(scalar);
        diffuse_scalar(sim, scalar, 1, dt);
    }
}

void transport_scalars(const Simulation& sim) {
    const int substeps = sim.state.progress.substeps;
    for (Scalar& scalar : sim.state.scalars)
        transport(sim, scalar,
                  substeps > 0 ? sim.state.records_of(scalar).lag : sim.scene.time.step);
    if (substeps > 0) sim.state.last_step.substeps = substeps;
}

} // namespace whorl
