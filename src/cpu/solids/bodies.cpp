#include "cpu/solids/bodies.h"

#include "scene/methods.h"
#include "scene/space.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

/// Calls `work(sample, axis, its speed)` for each sample of the velocity that is beside a solid.
template <class Work>
void for_cut_samples(Velocity& velocity, const Scratch& scratch, const Work& work) {
    for (int axis = 0; axis < std::ssize(velocity) && scratch.solids; ++axis)
        for (const Row row : rows_of(velocity[axis].grid()))
            for (const CutSample& sample : scratch.solids->velocity[axis].samples.row(row))
                work(sample, axis, velocity[axis].row(row)[sample.x]);
}

/// Forces in 2D are for a unit of depth.
double cell_depth(const Grid& grid) {
    return grid.is_3d() ? grid.h : 1;
}

void place(State& state, Scratch& scratch) {
    scratch.place(state.bodies);
    state.equation_holds = false;
    state.jolted = true;
}

} // namespace

void seat_bodies(State& state, const Scene& scene, Scratch& scratch) {
    state.bodies.resize(scene.obstacles.size());
    if (!scratch.solids) return;
    scratch.solids->set_shapes(scene.obstacles);
    for (std::size_t k = 0; k < state.bodies.size(); ++k)
        if (state.bodies[k].lag_seconds == 0)
            state.bodies[k].motion.pose = pose_of(scene.obstacles[k], state.time);
    if (!scratch.solids->is_behind(state.bodies)) return;
    place(state, scratch);
    state.primed = false;
}

void move_bodies(State& state, const Scene& scene, double end, Scratch& scratch) {
    const double dt = scene.time.step;
    state.time = end;
    for (std::size_t k = 0; k < state.bodies.size(); ++k) {
        const Obstacle& obstacle = scene.obstacles[k];
        Body& body = state.bodies[k];
        const bool arrives = body.lag_seconds < dt * (1 + 1e-6);
        const double share = arrives ? 1 : dt / body.lag_seconds;
        body.motion.velocity = vector_of(obstacle.velocity, obstacle.z.velocity) -
                               Vec3(body.lag.at, body.lag.z) * (share / dt);
        body.motion.spin = glm::radians(obstacle.spin) - body.lag.turn * (share / dt);
        body.lag = {body.lag.at * (1 - share), body.lag.turn * (1 - share),
                    body.lag.z * (1 - share)};
        body.lag_seconds = arrives ? 0 : body.lag_seconds - dt;
        const Pose pose = pose_of(obstacle, end);
        body.motion.pose = {pose.at + body.lag.at, pose.turn + body.lag.turn, pose.z + body.lag.z};
        body.impulse = body.sampled = Vec3(0);
    }
    if (!scratch.solids) return;
    if (scratch.solids->is_behind(state.bodies)) {
        if (scene.pressure.warm_start || is_incremental(scene))
            scratch.regions.bridge(state.pressure);
        place(state, scratch);
    }
    state.fastest_given = std::max(state.fastest_given, scratch.solids->fastest);
}

void pin_velocity(Velocity& velocity, const Scratch& scratch) {
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        if (scratch.solids)
            for (const Row row : rows_of(velocity[k].grid()))
                scratch.solids->velocity[k].pin_row(velocity[k], row);
        velocity[k].renew_ghosts();
    }
}

void feel_pressure(State& state, const Field& pressure, double seconds, const Scratch& scratch) {
    if (!scratch.solids) return;
    const Grid& grid = pressure.grid();
    for (const Row row : rows_of(grid))
        for (const auto& [x, open, body] : scratch.solids->cells.row(row))
            state.bodies[body].impulse +=
                seconds * grid.h * pressure.row(row)[x] * cell_depth(grid) *
                Vec3(open[0] - open[1], open[2] - open[3], open[4] - open[5]);
}

void feel_outside_pressure(State& state, double seconds, const Scratch& scratch) {
    if (scratch.outside_pressure)
        feel_pressure(state, scratch.outside_pressure->field(), seconds, scratch);
}

void feel_friction(State& state, double spread, double churning, const Scratch& scratch) {
    const double h = state.pressure.grid().h;
    for_cut_samples(state.velocity, scratch, [&](const CutSample& sample, int axis, float speed) {
        state.bodies[sample.body].impulse[axis] +=
            (spread * sample.wall + churning * sample.churn * h) * (speed - sample.speed) *
            cell_depth(state.pressure.grid());
    });
}

void stick_to_surfaces(State& state, const Scene& scene, const Scratch& scratch) {
    const double h = state.pressure.grid().h;
    for_cut_samples(state.velocity, scratch, [&](const CutSample& sample, int axis, float& speed) {
        const double slip = speed - sample.speed;
        const double viscosity = std::max(std::abs(slip) * h / 10 - scene.fluid.viscosity, 0.0);
        const double grip = viscosity * scene.time.step * sample.wall / (h * h * sample.open);
        const double lost = slip * grip / (1 + grip);
        speed -= static_cast<float>(lost);
        state.bodies[sample.body].impulse[axis] +=
            state.pressure.grid().integral(lost * sample.open);
    });
}

void sample_forces(State& state, double time, double seconds) {
    for (Body& body : state.bodies) {
        const Vec3 force = (body.impulse - std::exchange(body.sampled, body.impulse)) / seconds;
        body.shedding.add(time, force.y, glm::length(force));
    }
}

void settle_forces(State& state, double seconds) {
    for (Body& body : state.bodies) body.force = body.impulse / seconds;
    if (state.progress.substeps == 0) sample_forces(state, state.time, seconds);
}

} // namespace whorl::cpu
