#include "method/bodies/fluid_forces.h"
#include "scene/scales.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

/// Calls `work(sample, axis, its speed)` for each sample of the velocity that is beside a solid.
template <class Work>
void for_cut_samples(Velocity& velocity, const Solids& solids, const Work& work) {
    for (int axis = 0; axis < std::ssize(velocity); ++axis)
        for (const Row row : rows_of(velocity[axis].grid()))
            for (const CutSample& sample : solids.velocity[axis].samples.row(row))
                work(sample, axis, velocity[axis].row(row)[sample.x]);
}

} // namespace

void give_impulse(State& state, const CutSample& sample, int axis, SampleImpulse given,
                  double stiffness) {
    const double volume = state.pressure.grid().integral(1);
    Body& body = state.bodies[sample.body];
    body.add_impulse(axis, volume * given.momentum, volume * given.angular_momentum);
    if (axis == 2) return;
    body.exchange.stiffness[axis] += volume * stiffness;
    body.exchange.stiffness.z += volume * stiffness * sample.lever * sample.lever;
}

double viscous_stiffness(const CutSample& sample, double number) {
    return std::min(number * sample.surface_weight, 1 + 2 * std::sqrt(number));
}

void accumulate_pressure_force(const Simulation& sim, const Field& pressure, double seconds) {
    if (!sim.derived.solids) return;
    const double face_area = pressure.grid().integral(1) / pressure.grid().h;
    const Vec3 along_stream = wind_axes(sim.scene)[0];
    for (const SurfacePiece& piece : sim.derived.solids->surface.pieces) {
        const double impulse = seconds * face_area * pressure[piece.cell];
        Body& body = sim.state.bodies[piece.body];
        body.impulse += impulse * Vec3(piece.area);
        body.pressure_impulse += impulse * glm::dot(Vec3(piece.area), along_stream);
        body.angular_impulse += impulse * piece.moment;
    }
}

void apply_pressure_to_bodies(const Simulation& sim, const Field& pressure, double seconds,
                              double force_scale) {
    accumulate_pressure_force(sim, pressure, seconds / force_scale);
    if (!sim.derived.coupling) return;
    sim.derived.coupling->accelerate(sim.state.bodies, pressure, seconds);
    sim.derived.solids->update(sim.state.bodies, sim.derived.regions);
    sim.backend.impose_solid_velocity();
}

void apply_step_pressure_to_bodies(const Simulation& sim) {
    apply_pressure_to_bodies(sim, sim.state.pressure, sim.scene.time.step);
    sim.state.progress.substeps = 0; // In case a Runge-Kutta step began this one.
}

void accumulate_outside_pressure_force(const Simulation& sim, double seconds) {
    if (sim.derived.outside_pressure)
        accumulate_pressure_force(sim, sim.derived.outside_pressure->field(), seconds);
}

void accumulate_viscous_force(const Simulation& sim, double spread) {
    if (!sim.derived.solids) return;
    const double number = spread / (sim.setup.flow.h * sim.setup.flow.h);
    sim.backend.read_back_cut_samples();
    for_cut_samples(sim.state.velocity, *sim.derived.solids,
                    [&](const CutSample& sample, int axis, float speed) {
                        const auto rate = static_cast<float>(number * sample.surface_weight);
                        // The stress, unlike ν ∂u/∂n, is zero where the fluid turns with the body.
                        const float slip = speed - sample.rigid_velocity[axis];
                        give_impulse(sim.state, sample, axis,
                                     {rate * (speed - sample.speed), rate * slip * sample.lever},
                                     viscous_stiffness(sample, number));
                    });
}

void accumulate_stage_forces(const Simulation& sim, const MomentumStages& stages,
                             double force_scale) {
    if (!sim.derived.solids) return;
    const Solids& solids = *sim.derived.solids;
    const auto scale = static_cast<float>(force_scale);
    for (int axis = 0; axis < sim.setup.flow.axes(); ++axis) {
        const SampleImpulse* given = sim.derived.stage_impulses[axis].data();
        for (const CutSample& sample : solids.velocity[axis].samples.all()) {
            const auto [momentum, angular] = *given++;
            give_impulse(sim.state, sample, axis, {momentum / scale, angular / scale},
                         viscous_stiffness(sample, stages.diffusion_number));
        }
    }
}

void wall_friction(State& state, const Solids& solids, double viscosity, double dt) {
    const double h = state.pressure.grid().h;
    for_cut_samples(state.velocity, solids, [&](const CutSample& sample, int axis, float& speed) {
        const double slip = speed - sample.speed;
        const double added_viscosity = std::max(std::abs(slip) * h / 10 - viscosity, 0.0);
        const double rate =
            added_viscosity * dt * sample.surface_weight / (h * h * sample.open_fraction);
        const double lost = slip * rate / (1 + rate); // By backward Euler.
        speed -= static_cast<float>(lost);
        const auto momentum = static_cast<float>(lost * sample.open_fraction);
        give_impulse(state, sample, axis, {momentum, momentum * sample.lever},
                     2 * sample.open_fraction * rate / (1 + rate));
    });
}

void sample_forces(const Simulation& sim, double time, double seconds) {
    for (Body& body : sim.state.bodies) {
        const Vec3 force = (body.impulse - std::exchange(body.sampled, body.impulse)) / seconds;
        body.shedding.add(time, glm::dot(force, wind_axes(sim.scene)[1]), glm::length(force));
    }
}

void average_forces_on_bodies(const Simulation& sim) {
    const double dt = sim.scene.time.step;
    for (Body& body : sim.state.bodies) {
        body.force = body.impulse / dt, body.torque = body.angular_impulse / dt;
        body.pressure_drag = body.pressure_impulse / dt;
    }
    if (sim.state.progress.substeps == 0) sample_forces(sim, sim.state.time, dt);
}

} // namespace whorl
