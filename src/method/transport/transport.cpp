#include "method/transport/transport.h"

#include "method/bodies/fluid_forces.h"
#include "method/transport/ledger.h"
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
float incoming_value(const Simulation& sim, const Scalar& scalar, int side) {
    return scalar.offset.stored(scalar.spec()
                                    .value_at(*all_edges(sim.scene)[side])
                                    .value_or(sim.setup.pressure_boundary.is_dirichlet(side)
                                                  ? scalar.offset.ambient
                                                  : scalar.spec().background(sim.scene)));
}

/// In the split step, the readout `substeps` counts those of the ink. A fire often has no ink to
/// transport, so there it counts the fuel's.
bool counts_substeps(const Simulation& sim, const Scalar& scalar) {
    return &scalar.spec() == (sim.setup.has(fuel_scalar) ? &fuel_scalar : &ink_scalar);
}

/// Takes the scalar's control volumes to the poses in `derived.poses`.
const ScalarGeometry& sweep_bodies(const Simulation& sim, const Scalar& scalar, double dt) {
    std::vector<Pose>& poses = sim.state.records_of(scalar).poses;
    BodySweep sweep{sim.derived.poses, poses, sim.state.bodies, dt};
    if (!is_conservative(sim.setup.scalar_scheme))
        sweep.backtrace = sim.backend.flow_totals(false).max_speed * dt / scalar.grid.h;
    ScalarGeometry& geometry = *sim.derived.scalar_geometry[scalar.index];
    geometry.sweep(sim.derived.shapes, sweep);
    poses = sim.derived.poses;
    return geometry;
}

void advect_scalar(const Simulation& sim, Scalar& scalar, double dt, bool follows_bodies) {
    const double fade = scalar.spec().coefficients(sim.scene).fade;
    ScalarAdvection advection{
        dt, retained_after(fade, dt), {}, sim.state.records_of(scalar).transports++ % 2 == 0};
    for (int side = 0; side < max_sides; ++side)
        if (sim.setup.open_sides[side])
            advection.incoming[side] = incoming_value(sim, scalar, side);
    enter_fading_of_fluid(sim, scalar, advection.retained);
    if (follows_bodies) advection.swept = &sweep_bodies(sim, scalar, dt);
    const AdvectionSubsteps substeps = sim.backend.advect(scalar, advection);
    if (const double fading = scalar.offset.fading_of_origin(fade * dt); fading != 0)
        sim.backend.add_constant(scalar, fading);
    StepReport& report = sim.state.last_step;
    if (counts_substeps(sim, scalar)) report.substeps = substeps.count;
    report.lagging = report.lagging || substeps.lagging;
}

void diffuse_scalar(const Simulation& sim, Scalar& scalar, double fraction, double dt,
                    bool follows_bodies) {
    const double spread = fraction * scalar.spec().coefficients(sim.scene).diffusivity * dt;
    if (!(spread > 0)) return;
    const auto [sweeps, scheme] = sim.scene.diffusion;
    DiffusionPlan plan(scalar.diffusion, scheme, sweeps, spread, scalar.grid);
    plan.restores_sum = is_conservative(sim.setup.scalar_scheme);
    if (!scalar.fixed_on_obstacles) {
        if (follows_bodies) plan.volumes = &volumes_of(sim, scalar);
        return sim.backend.diffuse(scalar, plan);
    }
    plan.surfaces = &dirichlet_surfaces_of(sim, scalar);
    const double before = ledger_amount(sim, scalar);
    sim.backend.diffuse(scalar, plan);
    if (follows_bodies) volumes_of(sim, scalar).extrapolate(scalar.channels);
    sim.state.records_of(scalar).ledger.conducted += before - ledger_amount(sim, scalar);
}

void advect_and_diffuse(const Simulation& sim, Scalar& scalar, double dt, bool follows_bodies) {
    // Where there is fuel, `burn_fuel` conducts the heat.
    if (&scalar.spec() == &temperature_scalar && sim.setup.has(fuel_scalar))
        return advect_scalar(sim, scalar, dt, follows_bodies);
    // Strang splitting, with half of the diffusion first, keeps the scheme's second order.
    const bool is_symmetric =
        scalar.spec().is_intensive() && sim.scene.diffusion.scheme == DiffusionScheme::runge_kutta;
    const double early = is_symmetric ? 0.5 : 0;
    diffuse_scalar(sim, scalar, early, dt, follows_bodies);
    advect_scalar(sim, scalar, dt, follows_bodies);
    diffuse_scalar(sim, scalar, 1 - early, dt, follows_bodies);
}

/// Whether the scalar is transported in the true volumes of the cut cells, as it is while a body
/// moves or may move. Bodies that have stopped leave it there if they divide the fluid, because the
/// flow's outline of a thin wall would put some of the scalar on the wrong side.
bool must_follow_bodies(const Simulation& sim, const Scalar& scalar) {
    const ScalarRecords& records = sim.state.records_of(scalar);
    return sim.derived.poses != records.poses || has_mobile_body(sim) ||
           (records.bodies_have_moved && sim.setup.has_solids &&
            volumes_of(sim, scalar).regions().size() > 1);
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

void transport(const Simulation& sim, Scalar& scalar, double dt, double ahead) {
    ScalarRecords& records = sim.state.records_of(scalar);
    const bool is_empty = !scalar.spec().is_intensive() && !records.nonzero;
    find_poses(sim, ahead, sim.derived.poses);
    if (is_empty || !must_follow_bodies(sim, scalar)) {
        records.bodies_have_moved = records.bodies_have_moved || records.poses != sim.derived.poses;
        records.poses = sim.derived.poses;
        if (!is_empty || (counts_substeps(sim, scalar) && !has_substeps(sim.scene)))
            advect_and_diffuse(sim, scalar, dt, false);
        return;
    }
    sim.backend.on_host(scalar, [&](Backend& backend) {
        const Simulation host{backend, sim.scene, sim.setup, sim.state, sim.derived};
        note_moving_bodies(host, scalar);
        const double volume = volumes_of(host, scalar).volume();
        advect_and_diffuse(host, scalar, dt, true);
        const FluidVolumes& volumes = volumes_of(host, scalar);
        volumes.extrapolate(scalar.channels);
        // A body that enters the box drives out fluid, and the back end counts it from the origin.
        if (sim.setup.has_open_side())
            records.ledger.outflow +=
                scalar.offset.origin * scalar.grid.integral(volume - volumes.volume());
    });
}

void diffuse_field(const Simulation& sim, Scalar& scalar, double dt) {
    diffuse_scalar(sim, scalar, 1, dt, false);
}

void diffuse_in_place(const Simulation& sim, Scalar& scalar, double dt) {
    if (!(scalar.spec().coefficients(sim.scene).diffusivity > 0)) return;
    sim.derived.poses = sim.state.records_of(scalar).poses;
    if (!must_follow_bodies(sim, scalar)) return diffuse_scalar(sim, scalar, 1, dt, false);
    sim.backend.on_host(scalar, [&](Backend& backend) {
        const Simulation host{backend, sim.scene, sim.setup, sim.state, sim.derived};
        diffuse_scalar(host, scalar, 1, dt, true);
        volumes_of(host, scalar).extrapolate(scalar.channels);
    });
}

void transport_scalars(const Simulation& sim) {
    const int substeps = sim.state.progress.substeps;
    for (Scalar& scalar : sim.state.scalars)
        transport(sim, scalar,
                  substeps > 0 ? sim.state.records_of(scalar).lag : sim.scene.time.step);
    if (substeps > 0) sim.state.last_step.substeps = substeps;
}

} // namespace whorl
