#include "method/bodies/body_motion.h"

#include "method/bodies/swept_samples.h"
#include "scene/methods.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

/// Two poses or velocities that differ by less than this differ only by rounding.
constexpr double rounding = 1e-11;

/// The time at which the bodies are. They move just before each projection.
double time_of_bodies(const State& state) {
    if (state.next == Stage::forces || state.next == Stage::carry) return state.time;
    const StepProgress& progress = state.progress;
    return state.time - (progress.remaining - (state.is_solving() ? progress.substep : 0));
}

Pose difference(const Pose& a, const Pose& b) {
    return {a.at - b.at, a.angle - b.angle, a.z - b.z};
}

bool is_rounding(const Pose& change) {
    return std::max({std::abs(change.at.x), std::abs(change.at.y), std::abs(change.angle),
                     std::abs(change.z)}) < rounding;
}

/// The derivative from the changes over two intervals that are each `length` long. If one is far
/// larger than the other, the formula jumps there, which moves the body but gives it no speed.
double derivative(double one, double other, double length) {
    const auto [least, most] =
        std::minmax({one, other}, [](double a, double b) { return std::abs(a) < std::abs(b); });
    return (std::abs(most) > 8 * std::abs(least) ? least : (one + other) / 2) / length;
}

/// While a `Move` drags a body, its velocity is added to the prescribed parts of the body's own,
/// and replaces the free parts.
void add_catchup(Vec3& velocity, double& spin, const Body& body, const Obstacle& obstacle) {
    if (body.catchup.seconds == 0) return;
    const Freedom free = freedom_of(obstacle);
    velocity = velocity * Vec3(!free.x, !free.y, 1) + body.catchup.velocity;
    spin = (free.turn ? 0 : spin) + body.catchup.spin;
}

/// The velocity that the scene prescribes at `time`, which includes the rate at which a formula
/// changes the pose, plus that of any `Move`.
Motion prescribed_velocity(const Body& body, const Obstacle& obstacle, double time, double step) {
    const Kinematics given = kinematics_at(obstacle, time);
    Motion motion{body.motion.pose, given.velocity, given.spin};
    if (has_motion_formula(obstacle)) {
        const double length = step / 64;
        const double middle = std::max(time, length);
        const Pose pose = middle == time ? given.pose : kinematics_at(obstacle, middle).pose;
        const Pose back = difference(pose, kinematics_at(obstacle, middle - length).pose);
        const Pose ahead = difference(kinematics_at(obstacle, middle + length).pose, pose);
        motion.velocity +=
            Vec3(derivative(back.at.x, ahead.at.x, length),
                 derivative(back.at.y, ahead.at.y, length), derivative(back.z, ahead.z, length));
        motion.spin += derivative(back.angle, ahead.angle, length);
    }
    add_catchup(motion.velocity, motion.spin, body, obstacle);
    return motion;
}

void take_prescribed_parts(Body& body, const Obstacle& obstacle, const Motion& prescribed) {
    const Freedom free =
        body.catchup.seconds > 0 ? Freedom{false, false, false} : freedom_of(obstacle);
    if (!free.x) body.motion.velocity.x = prescribed.velocity.x;
    if (!free.y) body.motion.velocity.y = prescribed.velocity.y;
    if (!free.turn) body.motion.spin = prescribed.spin;
    body.motion.velocity.z = prescribed.velocity.z;
}

/// The motion that a body would have at `end` if it were not free. Its pose is that of the scene
/// plus its displacement from there, which stays exactly zero for a body at rest.
Motion driven_motion(const Body& body, const Obstacle& obstacle, double end, double dt,
                     double step) {
    Motion motion = prescribed_velocity(body, obstacle, end, step);
    Kinematics middle = kinematics_at(obstacle, end - dt / 2);
    add_catchup(middle.velocity, middle.spin, body, obstacle);
    Pose displacement = difference(body.motion.pose, body.given->pose)
                            .displaced(dt * middle.velocity, dt * middle.spin);
    if (body.catchup.seconds > 0 && is_rounding(displacement)) displacement = {};
    motion.pose = kinematics_at(obstacle, end)
                      .pose.displaced({displacement.at, displacement.z}, displacement.angle);
    return motion;
}

void catch_up(Catchup& catchup, double dt) {
    if (catchup.seconds == 0) return;
    catchup.offset = catchup.offset.displaced(dt * catchup.velocity, dt * catchup.spin);
    catchup.seconds = std::max(catchup.seconds - dt, std::numeric_limits<double>::min());
    if (is_rounding(catchup.offset)) catchup = {};
}

void follow_edit(Body& body, const Obstacle& obstacle, const Kinematics& now) {
    const bool free = is_free(obstacle);
    const auto differs = [](double a, double b) { return std::abs(a - b) >= rounding; };
    const Kinematics& old = *body.given;
    Motion& motion = body.motion;
    if (differs(now.pose.at.x, old.pose.at.x) || differs(now.pose.at.y, old.pose.at.y))
        motion.pose.at = now.pose.at + (free ? Vec2(0) : motion.pose.at - old.pose.at);
    if (differs(now.pose.z, old.pose.z)) motion.pose.z = now.pose.z + (motion.pose.z - old.pose.z);
    if (differs(now.pose.angle, old.pose.angle))
        motion.pose.angle = now.pose.angle + (free ? 0 : motion.pose.angle - old.pose.angle);
    if (differs(now.velocity.x, old.velocity.x) || differs(now.velocity.y, old.velocity.y))
        motion.velocity = now.velocity;
    if (differs(now.spin, old.spin)) motion.spin = now.spin;
    if (!free) body.grip = {}, body.exchange.owed = body.load = {};
}

/// Updates the cut cells after a sudden change, to which the fluid responds impulsively.
void update_solids_impulsively(const Simulation& sim) {
    if (!sim.derived.solids->update(sim.state.bodies, sim.derived.regions)) return;
    ++sim.state.revisions.velocity;
    sim.state.discard_solve();
}

} // namespace

void position_bodies(const Simulation& sim) {
    State& state = sim.state;
    state.bodies.resize(sim.scene.obstacles.size());
    if (!sim.derived.solids) return;
    const double time = time_of_bodies(state);
    for (std::size_t k = 0; k < state.bodies.size(); ++k) {
        Body& body = state.bodies[k];
        const Obstacle& obstacle = sim.scene.obstacles[k];
        const Kinematics now = kinematics_at(obstacle, time);
        if (body.given) {
            follow_edit(body, obstacle, now);
        } else {
            body.motion = {now.pose, now.velocity, now.spin};
            take_prescribed_parts(body, obstacle,
                                  prescribed_velocity(body, obstacle, time, sim.scene.time.step));
        }
        body.given = now;
    }
    sim.derived.driven.resize(state.bodies.size());
    sim.derived.solids->set_shapes(sim.scene.obstacles);
    if (sim.derived.solids->has_moved(state.bodies)) ++state.revisions.forces;
    update_solids_impulsively(sim);
    if (sim.derived.coupling || has_free_bodies(sim.scene)) state.discard_solve();
    if (!has_free_bodies(sim.scene)) return sim.derived.coupling.reset();
    if (!sim.derived.coupling) sim.derived.coupling.emplace();
    sim.derived.coupling->rigid.set_scene(sim.scene, sim.setup.flow);
}

void note_given_kinematics(State& state, const Scene& scene) {
    for (std::size_t k = 0; k < state.bodies.size(); ++k)
        state.bodies[k].given = kinematics_at(scene.obstacles[k], time_of_bodies(state));
}

void prescribe_body_velocities(const Simulation& sim, StepInterval interval) {
    const double step = sim.scene.time.step;
    for (std::size_t k = 0; k < sim.state.bodies.size(); ++k) {
        Body& body = sim.state.bodies[k];
        Catchup& catchup = body.catchup;
        if (catchup.seconds > 0) {
            const double seconds = catchup.seconds < step * (1 + 1e-6) ? step : catchup.seconds;
            catchup.velocity = -Vec3(catchup.offset.at, catchup.offset.z) / seconds;
            catchup.spin = -catchup.offset.angle / seconds;
        }
        const Obstacle& obstacle = sim.scene.obstacles[k];
        take_prescribed_parts(body, obstacle,
                              prescribed_velocity(body, obstacle, interval.begin, step));
        body.impulse = body.sampled = body.exchange.applied = body.exchange.stiffness = Vec3(0);
        body.angular_impulse = body.pressure_impulse = 0;
    }
    if (sim.derived.solids) update_solids_impulsively(sim);
    if (sim.derived.coupling && interval.begin == 0 && !sim.setup.has_liquid)
        sim.derived.coupling->owe_starting_momentum(sim.state.bodies, sim.scene,
                                                    *sim.derived.solids, sim.state.velocity);
    sim.backend.update_tables();
}

double max_body_speed(const Simulation& sim, double seconds) {
    if (!sim.derived.solids) return 0;
    const Solids& solids = *sim.derived.solids;
    const double now = sim.state.time - sim.state.progress.remaining;
    double speed = solids.max_speed;
    for (std::size_t k = 0; k < sim.state.bodies.size(); ++k) {
        const Obstacle& obstacle = sim.scene.obstacles[k];
        if (!has_motion_formula(obstacle)) continue;
        for (const double time : {now + seconds / 2, now + seconds})
            speed = std::max(
                speed, solids.speed_bound(k, prescribed_velocity(sim.state.bodies[k], obstacle,
                                                                 time, sim.scene.time.step)));
    }
    return speed;
}

void move_bodies(const Simulation& sim) {
    if (!sim.derived.solids) return;
    State& state = sim.state;
    Solids& solids = *sim.derived.solids;
    const double dt = state.progress.substep;
    const double end = state.time - (state.progress.remaining - dt);
    std::vector<Motion>& driven = sim.derived.driven;
    for (std::size_t k = 0; k < driven.size(); ++k)
        driven[k] =
            driven_motion(state.bodies[k], sim.scene.obstacles[k], end, dt, sim.scene.time.step);
    if (sim.derived.coupling) sim.derived.coupling->rigid.advance(state.bodies, driven, dt);
    for (std::size_t k = 0; k < driven.size(); ++k) {
        Body& body = state.bodies[k];
        if (!sim.derived.coupling) body.motion = driven[k];
        body.given = kinematics_at(sim.scene.obstacles[k], end);
        catch_up(body.catchup, dt);
    }

    const bool moved = solids.has_moved(state.bodies);
    if (moved && (sim.scene.pressure.warm_start || is_incremental(sim.scene)))
        sim.backend.extend_pressure_into_solids();
    const bool changed = solids.update(state.bodies, sim.derived.regions);
    state.speed_given = std::max(state.speed_given, solids.max_speed);
    if (!changed) return;
    sim.backend.update_tables();
    // A backtrace has already taken the fluid along with the surface, and the stages have not.
    if (!uses_runge_kutta(sim.scene)) return;
    if (moved && sim.setup.staggered) exchange_swept_momentum(sim);
    sim.backend.impose_solid_velocity();
}

} // namespace whorl
