#include "method/bodies/fluid_forces.h"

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

/// Forces in 2D are for a unit of depth.
double cell_depth(const Grid& grid) {
    return grid.is_3d() ? grid.h : 1;
}

} // namespace

void accumulate_pressure_force(const Simulation& sim, const Field& pressure, double seconds) {
    if (!sim.derived.solids) return;
    const Grid& grid = pressure.grid();
    for (const Row row : rows_of(grid))
        for (const auto& [x, open, body] : sim.derived.solids->cells.row(row))
            sim.state.bodies[body].impulse +=
                seconds * grid.h * pressure.row(row)[x] * cell_depth(grid) *
                Vec3(open[0] - open[1], open[2] - open[3], open[4] - open[5]);
}

void accumulate_step_pressure_force(const Simulation& sim) {
    accumulate_pressure_force(sim, sim.state.pressure, sim.scene.time.step);
    sim.state.progress.substeps = 0; // In case a Runge-Kutta step began this one.
}

void accumulate_outside_pressure_force(const Simulation& sim, double seconds) {
    if (sim.derived.outside_pressure)
        accumulate_pressure_force(sim, sim.derived.outside_pressure->field(), seconds);
}

void accumulate_viscous_force(const Simulation& sim, double spread, double flux_seconds) {
    if (!sim.derived.solids) return;
    const Grid& grid = sim.setup.flow;
    sim.backend.read_back_cut_samples();
    for_cut_samples(sim.state.velocity, *sim.derived.solids,
                    [&](const CutSample& sample, int axis, float speed) {
                        sim.state.bodies[sample.body].impulse[axis] +=
                            (spread * sample.surface_weight +
                             flux_seconds * sample.upwind_speed * grid.h) *
                            (speed - sample.speed) * cell_depth(grid);
                    });
}

void wall_friction(State& state, const Solids& solids, double viscosity, double dt) {
    const Grid& grid = state.pressure.grid();
    const double h = grid.h;
    for_cut_samples(state.velocity, solids, [&](const CutSample& sample, int axis, float& speed) {
        const double slip = speed - sample.speed;
        const double added_viscosity = std::max(std::abs(slip) * h / 10 - viscosity, 0.0);
        const double rate =
            added_viscosity * dt * sample.surface_weight / (h * h * sample.open_fraction);
        const double lost = slip * rate / (1 + rate); // By backward Euler.
        speed -= static_cast<float>(lost);
        state.bodies[sample.body].impulse[axis] += grid.integral(lost * sample.open_fraction);
    });
}

void sample_forces(State& state, double time, double seconds) {
    for (Body& body : state.bodies) {
        const Vec3 force = (body.impulse - std::exchange(body.sampled, body.impulse)) / seconds;
        body.shedding.add(time, force.y, glm::length(force));
    }
}

void average_forces_on_bodies(const Simulation& sim) {
    const double dt = sim.scene.time.step;
    for (Body& body : sim.state.bodies) body.force = body.impulse / dt;
    if (sim.state.progress.substeps == 0) sample_forces(sim.state, sim.state.time, dt);
}

} // namespace whorl
