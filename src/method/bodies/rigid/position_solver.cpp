#include "method/bodies/rigid/position_solver.h"

#include "method/bodies/rigid/active_set.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

// These lengths are in cells.
constexpr double stride_length = 2;
constexpr double max_arc_error = 0.05; ///< How far a turning body's corner leaves its tangent.
constexpr double spare_travel = 0.25;  ///< How much farther than planned a body may be pushed.
constexpr double overlap_slop = 0.02;  ///< A smaller overlap is left as it is.
constexpr double max_separation = 1;   ///< The most overlap that one stride removes.
constexpr double position_tolerance = 1e-3;
constexpr double max_strides = 64;
constexpr int max_corrections = 4;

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

double travel_of(const RigidPart& part, Generalised by) {
    const double reach = part.shape->collider.reach() + glm::length(part.shape->mass.centroid);
    return glm::length(Vec2(by)) + std::abs(by.z) * reach;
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

/// Zero if nothing can hold any body in this step.
int PositionSolver::count_strides(const RigidModel& model) {
    double strides = 0;
    const auto count = [&](std::size_t k) {
        if (k == model.box()) return;
        const double turn = std::abs(paths_[k].displacement.z);
        const double reach = model.parts[k].shape->collider.reach();
        strides = std::max({strides, 1.0, states_[k].travel / (stride_length * model.cell),
                            turn * std::sqrt(reach / (2 * max_arc_error * model.cell))});
    };
    plan_stride(model, 1);
    for (std::size_t k = 0; k < model.box(); ++k) count(k);
    if (strides == 1) return 1;
    strides = 0;
    for (const Contact& contact : finder_.find(model, states_, 0))
        count(contact.a), count(contact.b);
    for (const RigidJoint& joint : model.joints)
        if (joint.kind != JointKind::spring) count(joint.a), count(joint.b);
    return static_cast<int>(std::ceil(std::min(max_strides, strides)));
}

void PositionSolver::plan_stride(const RigidModel& model, double fraction) {
    system_.velocities.assign(states_.size(), Generalised(0));
    for (std::size_t k = 0; k < model.box(); ++k) {
        system_.velocities[k] = about_centre(states_[k], fraction * paths_[k].displacement);
        states_[k].travel = travel_of(model.parts[k], system_.velocities[k]) +
                            (states_[k].is_free() ? spare_travel * model.cell : 0);
    }
}

/// Returns whether the planned displacements violate any row.
bool PositionSolver::add_rows(const RigidModel& model, std::span<const Contact> contacts) {
    const RowBuilder builder{model, states_, system_};
    builder.start();
    const double limit = max_separation * model.cell;
    const double tolerance = position_tolerance * model.cell;
    bool violated = false;
    const auto add = [&](RowKind kind, const ConstraintRow& row) {
        ConstraintRow* added = builder.add(kind, row);
        if (added == nullptr) return;
        const double violation = row.target - row.rate(system_.velocities);
        if (violation > -tolerance) added->weight = added->penalty;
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
    for (const RigidJoint& joint : model.joints) {
        const JointGeometry ends = RowBuilder{model, predicted_, system_}.geometry_of(joint);
        const auto add_along = [&](RowKind kind, Vec2 direction, double error) {
            ConstraintRow row =
                RowBuilder::along(direction, joint.a, ends.arm_a, joint.b, ends.arm_b);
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

/// Corrects the displacements. Returns whether that must be repeated, because joints are not linear
/// or because a body now goes farther than contacts were sought. The last time, it goes less far.
bool PositionSolver::correct_stride(const RigidModel& model, bool is_last) {
    if (!add_rows(model, finder_.find(model, states_, 0))) return false;
    system_.arrange();
    bool again = !model.joints.empty();
    for (const ConstraintSystem::Island& island : system_.islands()) {
        if (system_.rows_of(island).empty()) continue;
        solve_active_set(system_, island);
        double fraction = 1;
        for (const std::size_t k : system_.bodies_of(island)) {
            const double travel = travel_of(model.parts[k], system_.results[k]);
            if (travel <= states_[k].travel) continue;
            fraction = std::min(fraction, states_[k].travel / travel);
            states_[k].travel =
                std::min(1.5 * travel, states_[k].travel + stride_length * model.cell);
        }
        again = again || fraction < 1;
        if (fraction < 1 && !is_last) continue;
        for (const std::size_t k : system_.bodies_of(island)) {
            if (system_.changes[k] == Generalised(0) && fraction == 1) continue;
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
        plan_stride(model, 1.0 / strides);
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
