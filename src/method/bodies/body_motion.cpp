#include "method/bodies/body_motion.h"

#include "scene/dimensions.h"
#include "scene/methods.h"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace whorl {
namespace {

/// A body that a `Move` has left behind its position in the scene closes the gap at a steady speed.
void advance_body(Body& body, const Obstacle& obstacle, double dt, double end) {
    const bool arrives = body.offset_seconds < dt * (1 + 1e-6);
    const double closed = arrives ? 1 : dt / body.offset_seconds;
    body.motion.velocity = vector_3d(obstacle.velocity, obstacle.z.velocity) -
                           Vec3(body.offset.at, body.offset.z) * (closed / dt);
    body.motion.spin = glm::radians(obstacle.spin) - body.offset.angle * (closed / dt);
    body.offset = {body.offset.at * (1 - closed), body.offset.angle * (1 - closed),
                   body.offset.z * (1 - closed)};
    body.offset_seconds = arrives ? 0 : body.offset_seconds - dt;
    const Pose pose = pose_of(obstacle, end);
    body.motion.pose = {pose.at + body.offset.at, pose.angle + body.offset.angle,
                        pose.z + body.offset.z};
    body.impulse = body.sampled = Vec3(0);
}

void update_solids(const Simulation& sim) {
    sim.derived.solids->update(sim.state.bodies, sim.derived.regions);
    ++sim.state.revisions.velocity;
    sim.state.discard_solve();
}

} // namespace

void position_bodies(const Simulation& sim) {
    std::vector<Body>& bodies = sim.state.bodies;
    bodies.resize(sim.scene.obstacles.size());
    if (!sim.derived.solids) return;
    sim.derived.solids->set_shapes(sim.scene.obstacles);
    for (std::size_t k = 0; k < bodies.size(); ++k)
        if (bodies[k].offset_seconds == 0)
            bodies[k].motion.pose = pose_of(sim.scene.obstacles[k], sim.state.time);
    if (!sim.derived.solids->is_stale(bodies)) return;
    update_solids(sim);
    ++sim.state.revisions.forces;
}

void move_bodies(const Simulation& sim, StepInterval interval) {
    State& state = sim.state;
    state.time = interval.end;
    for (std::size_t k = 0; k < state.bodies.size(); ++k)
        advance_body(state.bodies[k], sim.scene.obstacles[k], sim.scene.time.step, interval.end);
    if (const std::optional<Solids>& solids = sim.derived.solids) {
        if (solids->is_stale(state.bodies)) {
            if (sim.scene.pressure.warm_start || is_incremental(sim.scene))
                sim.backend.extend_pressure_into_solids();
            update_solids(sim);
        }
        state.speed_given = std::max(state.speed_given, solids->max_speed);
    }
    sim.backend.update_tables();
}

} // namespace whorl
