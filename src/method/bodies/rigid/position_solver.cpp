#include "method/bodies/rigid/position_solver.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

// These lengths are in cells.
constexpr double stride_length = 2;
constexpr double max_arc_error = 0.05;  ///< How far a turning body's corner leaves its tangent.
constexpr double spare_travel = 0.25;   ///< How much farther than planned a body may be pushed.
constexpr double overlap_slop = 0.02;   ///< A smaller overlap is left as it is.
constexpr double max_separation = 1;    ///< The most overlap that one stride removes.
constexpr double impact_distance = 0.2; ///< A body that a contact moves farther has had an impact.
constexpr double position_tolerance = 1e-3;
constexpr double max_strides = 64;
constexpr int max_corrections = 8;

/// The state after a displacement of the centre, which is taken to be linear in time for the
/// prescribed parts. For the free ones, it is the centre of mass that moves straight.
PartState displaced(PartState state, const RigidPart& part, Generalised by) {
    Vec2 shift(by);
    if (by.z != 0) {
        state.angle += by.z;
        state.frame.x_axis = {std::cos(state.angle), std::sin(state.angle)};
        const Vec2 arm = state.frame.rotate(part.shape->mass.centroid);
        shift += Vec2(state.freedom) * (by.z * perpendicular(state.arm) - (arm - state.arm));
        state.arm = arm;
    }
    state.frame.origin += shift;
    return state;
}

/// The displacement of the centre that goes with a `Path`'s.
Generalised about_centre(const PartState& state, Generalised by) {
    return by - Generalised(Vec2(state.freedom) * by.z * perpendicular(state.arm), 0);
}

double strides_for_turn(const RigidModel& model, std::size_t part, double angle) {
    const double reach = model.parts[part].shape->collider.reach();
    return std::abs(angle) * std::sqrt(reach / (2 * max_arc_error * model.cell));
}

/// The velocity after a body has turned freely from `before` to `after`. The centre of mass keeps
/// its free velocities. The spin s obeys J ds/dt + s/2 dJ/dt = −m r⊥ · dv/dt, where J = I + m
/// |r⊥|², r⊥ has the prescribed components of the perpendicular arm, and v is the centre's
/// velocity.
Generalised kept_velocity(const RigidPart& part, const PartState& before, const PartState& after,
                          Generalised velocity, Generalised driven) {
    const Vec2 free(before.freedom);
    const MassProperties& mass = part.shape->mass;
    const Vec2 lever_before = (1.0 - free) * perpendicular(before.arm);
    const Vec2 lever = (1.0 - free) * perpendicular(after.arm);
    const double inertia = mass.inertia + mass.area * squared_length(lever);
    double spin = driven.z;
    if (before.freedom.z != 0)
        spin = velocity.z *
                   std::sqrt((mass.inertia + mass.area * squared_length(lever_before)) / inertia) -
               mass.area * glm::dot(lever, Vec2(driven - velocity)) / inertia;
    const Vec2 kept = Vec2(velocity) + perpendicular(velocity.z * before.arm - spin * after.arm);
    return {glm::mix(Vec2(driven), kept, glm::bvec2(free)), spin};
}

} // namespace

/// Zero if nothing can hold any body in this step. A free body that would need too many strides
/// goes less far.
int PositionSolver::count_strides(const RigidModel& model) {
    double strides = 0;
    const auto count = [&](std::size_t k) {
        if (k == model.box()) return;
        Generalised& by = paths_[k].displacement;
        const RigidPart& part = model.parts[k];
        const double needed =
            std::max(part.travel_of(about_centre(states_[k], by)) / (stride_length * model.cell),
                     strides_for_turn(model, k, by.z));
        strides = std::max({strides, 1.0, needed});
        if (needed <= max_strides) return;
        by *= 1.0 - states_[k].freedom + states_[k].freedom * max_strides / needed;
        paths_[k].deflected = true;
    };
    plan_stride(model, 1, std::numeric_limits<double>::infinity());
    finder_.for_near_bodies(model, states_, count);
    for (const RigidJoint& joint : model.joints)
        if (joint.kind != JointKind::spring) count(joint.a), count(joint.b);
    return static_cast<int>(std::ceil(std::min(max_strides, strides)));
}

/// Only a body that is far from all others, or a prescribed one that jumps, exceeds `max_travel`.
void PositionSolver::plan_stride(const RigidModel& model, double fraction, double max_travel) {
    system_.velocities.assign(states_.size(), Generalised(0));
    extra_masses_.assign(states_.size(), Generalised(0));
    for (std::size_t k = 0; k < model.box(); ++k) {
        system_.velocities[k] = about_centre(states_[k], fraction * paths_[k].displacement);
        states_[k].travel = std::min(model.parts[k].travel_of(system_.velocities[k]), max_travel) +
                            (states_[k].is_free() ? spare_travel * model.cell : 0);
    }
}

/// Returns whether the planned displacements violate any row.
bool PositionSolver::add_rows(const RigidModel& model, std::span<const Contact> contacts) {
    const RowBuilder builder{model, states_, system_};
    builder.start();
    for (std::size_t k = 0; k < model.box(); ++k)
        for (int axis = 0; axis < 3; ++axis)
            system_.masses[k][axis][axis] += extra_masses_[k][axis];
    const double limit = max_separation * model.cell;
    const double tolerance = position_tolerance * model.cell;
    bool violated = false;
    const auto add = [&](RowKind kind, const ConstraintRow& row) {
        if (builder.add(kind, row) == nullptr) return;
        const double violation = row.target - row.rate(system_.velocities);
        violated =
            violated || (kind == RowKind::equality ? std::abs(violation) : violation) > tolerance;
    };
    for (const Contact& c : contacts) {
        ConstraintRow row = RowBuilder::along(c.normal, c.a, c.arm_a, c.b, c.arm_b);
        // An overlap may grow to the slop, so that a pile at rest needs no correction.
        const double overlap = -c.gap - overlap_slop * model.cell;
        row.target =
            overlap > 0 ? std::min(overlap / 2, limit) : std::max(overlap, -c.gap - tolerance * 5);
        row.may_yield = c.a != model.box();
        add(RowKind::inequality, row);
    }
    if (model.joints.empty()) return violated;
    // The joints are linearised about the places that the bodies would reach.
    predicted_ = states_;
    for (std::size_t k = 0; k < model.box(); ++k)
        predicted_[k] = displaced(states_[k], model.parts[k], system_.velocities[k]);
    const RowBuilder ahead{model, predicted_, system_};
    for (const RigidJoint& joint : model.joints) {
        const JointGeometry ends = ahead.geometry_of(joint);
        const auto add_along = [&](RowKind kind, Vec2 direction, double error) {
            ConstraintRow row = ahead.joint_row(joint, ends, direction);
            row.target = row.rate(system_.velocities) + error;
            add(kind, row);
        };
        const double longest = 2 * stride_length * model.cell;
        if (joint.kind == JointKind::rope)
            add_along(RowKind::inequality, -ends.direction,
                      std::min(ends.distance - joint.length, longest));
        if (joint.kind != JointKind::hinge) continue;
        const Vec2 error = -ends.direction * std::min(ends.distance, longest);
        add_along(RowKind::equality, {1, 0}, error.x);
        add_along(RowKind::equality, {0, 1}, error.y);
    }
    return violated;
}

/// The fraction of a body's corrected displacement for which the rows are valid. If that is not
/// all, the next correction seeks its contacts farther away, or turns it less.
double PositionSolver::trusted_fraction(const RigidModel& model, std::size_t part) {
    const Generalised by = system_.results[part];
    const double travel = model.parts[part].travel_of(by);
    const double sought = states_[part].travel;
    if (travel > sought)
        states_[part].travel = std::min(1.5 * travel, sought + stride_length * model.cell);
    const double turn = strides_for_turn(model, part, by.z * states_[part].freedom.z) / 1.5;
    const Generalised mass = model.parts[part].effective_mass();
    if (turn > 1) extra_masses_[part].z = (mass.z + extra_masses_[part].z) * 4 * turn * turn;
    extra_masses_[part] = glm::min(extra_masses_[part], 0.01 * penalty_ratio * mass);
    return 1 / std::max({1.0, travel / sought, turn});
}

/// After an impact a body waits for the end of the step, where its velocity will change. Otherwise
/// it would slide around what it hit, and go on as before.
void PositionSolver::stop_at_impacts(const RigidModel& model,
                                     const ConstraintSystem::Island& island) {
    const double least = impact_distance * model.cell;
    for (const ConstraintRow& row : system_.rows_of(island)) {
        if (!row.is_bounded() || row.weight == 0 || row.excess(system_.velocities) > -least)
            continue;
        for (const std::size_t k : {row.a, row.b})
            if (states_[k].is_free() && model.parts[k].travel_of(system_.changes[k]) > least / 2)
                paths_[k].displacement *= 1.0 - states_[k].freedom;
    }
}

/// Corrects the displacements. Returns whether that must be repeated, because joints are not linear
/// or because the correction is too large to trust. The last time, the bodies then go less far.
bool PositionSolver::correct_stride(const RigidModel& model, bool is_last) {
    if (!add_rows(model, finder_.find(model, states_, 0))) return false;
    system_.arrange();
    bool again = !model.joints.empty();
    for (const ConstraintSystem::Island& island : system_.islands()) {
        if (system_.rows_of(island).empty()) continue;
        solver_.solve(system_, island);
        add_geometric_stiffness(system_.rows_of(island), system_.results, extra_masses_);
        double fraction = 1;
        for (const std::size_t k : system_.bodies_of(island))
            fraction = std::min(fraction, trusted_fraction(model, k));
        again = again || fraction < 1;
        if (fraction < 1 && !is_last) continue;
        stop_at_impacts(model, island);
        for (const std::size_t k : system_.bodies_of(island)) {
            const double change = model.parts[k].travel_of(system_.changes[k]);
            if (fraction == 1 && change < position_tolerance / 10 * model.cell) continue;
            system_.velocities[k] =
                system_.results[k] * (1.0 - states_[k].freedom * (1 - fraction));
            paths_[k].deflected = true;
        }
    }
    return again;
}

void PositionSolver::advance(const RigidModel& model, std::span<Body> bodies,
                             std::span<const Motion> driven, double dt) {
    states_.assign(model.parts.size(), {});
    paths_.assign(model.parts.size(), {});
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        const Motion& motion = bodies[k].motion;
        const PartState& state = states_[k] = PartState::of(model.parts[k], bodies[k]);
        const Generalised coasting =
            motion.generalised_velocity() + Generalised(motion.spin * perpendicular(state.arm), 0);
        const Generalised led(driven[k].pose.at - motion.pose.at,
                              driven[k].pose.angle - motion.pose.angle);
        const Generalised by = glm::mix(led, dt * coasting, glm::bvec3(state.freedom));
        if (std::isfinite(glm::dot(by, by))) paths_[k].displacement = by;
    }
    const int strides = count_strides(model);
    for (int stride = 0; stride < strides; ++stride) {
        plan_stride(model, 1.0 / strides, 2 * stride_length * model.cell);
        for (int k = 1; correct_stride(model, k == max_corrections) && k < max_corrections;) ++k;
        for (std::size_t k = 0; k < bodies.size(); ++k)
            states_[k] = displaced(states_[k], model.parts[k], system_.velocities[k]);
    }
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        const RigidPart& part = model.parts[k];
        Motion& motion = bodies[k].motion;
        if (!states_[k].is_free()) {
            // A motion that is not finite stays, so that the caller finds it.
            if (part.freedom == Generalised(0) || bodies[k].catchup.seconds > 0) motion = driven[k];
            continue;
        }
        const PartState before = PartState::of(part, bodies[k]);
        const PartState after =
            paths_[k].deflected
                ? states_[k]
                : displaced(before, part, about_centre(before, paths_[k].displacement));
        const Generalised place =
            glm::mix(Generalised(driven[k].pose.at, driven[k].pose.angle),
                     Generalised(after.frame.origin, after.angle), glm::bvec3(before.freedom));
        const Generalised velocity = kept_velocity(
            part, before, after, motion.generalised_velocity(), driven[k].generalised_velocity());
        motion = {{Vec2(place), place.z, driven[k].pose.z}, Vec3(Vec2(velocity), 0), velocity.z};
    }
}

} // namespace whorl
