#include "method/bodies/rigid/velocity_solver.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

/// In cells: a contact with a smaller gap is closed, and a rope with less slack is taut.
constexpr double touching_gap = 0.05;
/// In cells. A body that slides over a curved surface ends its step a little way off it. So a
/// contact is also closed if it would close in half a step, and its gap is below this.
constexpr double closing_gap = 0.5;
constexpr int limit_attempts = 3;
constexpr double min_friction = 1e-9;
constexpr double grip_frequency = 2 * std::numbers::pi * 8; ///< Radians a second.
constexpr double max_grip_stretch = 0.2;                    ///< As a fraction of the box's height.
constexpr double grip_spin_damping = 4;                     ///< 1/s.

/// Adds the rows for the velocities at the end of a step.
struct VelocityRows : RowBuilder {
    Vec2 gravity;
    double dt;       ///< It is never zero.
    double ahead_dt; ///< The step over which the velocities will move the bodies.

    void add_contact(const Contact& c) const {
        const RigidPart& second = model.parts[c.b];
        const RigidPart& first = c.a == model.box() ? second : model.parts[c.a];
        ConstraintRow row = along(c.normal, c.a, c.arm_a, c.b, c.arm_b);
        const double approach = -row.rate(system.velocities);
        if (c.gap > model.cell *
                        std::clamp(approach * ahead_dt / 2 / model.cell, touching_gap, closing_gap))
            return;
        // An impact that is slower than a fall of two steps does not bounce. A faster one comes on
        // average in the middle of the step, and gravity acts on the rebound for the other half.
        const double fall = std::abs(glm::dot(gravity, c.normal)) * dt;
        if (approach > 2 * fall + 1e-4 * model.cell / dt)
            row.target = std::max(std::max(first.bounce, second.bounce) * approach - fall / 2, 0.0);
        const double friction = std::sqrt(first.friction * second.friction);
        if (add(RowKind::inequality, row) == nullptr || friction < min_friction) return;
        row = along(perpendicular(c.normal), c.a, c.arm_a, c.b, c.arm_b);
        row.target = glm::dot(c.wall_velocity, perpendicular(c.normal));
        row.friction = friction;
        add(RowKind::friction, row);
    }

    /// A point that circles the centre of mass leaves its tangent in a step. This is the velocity
    /// that makes up for that. Aiming at it, as SHAKE does, keeps a pendulum's energy.
    [[nodiscard]] Vec2 arc_correction(std::size_t part, Vec2 arm) const {
        const PartState& state = states[part];
        const double spin = system.velocities[part].z;
        if (std::abs(spin * ahead_dt) > 1) return {0, 0};
        return ahead_dt / 2 * spin * spin * (arm - Vec2(state.freedom) * state.arm);
    }

    void add_joint(const RigidJoint& joint) const {
        const JointGeometry ends = geometry_of(joint);
        const Vec2 correction =
            arc_correction(joint.b, ends.arm_b) - arc_correction(joint.a, ends.arm_a);
        const auto row_along = [&](Vec2 direction, bool is_rigid) {
            ConstraintRow row = joint_row(joint, ends, direction);
            if (is_rigid) row.target = glm::dot(correction, direction);
            return row;
        };
        if (joint.kind == JointKind::hinge) {
            add(RowKind::equality, row_along({1, 0}, true));
            add(RowKind::equality, row_along({0, 1}, true));
            add_spring({.a = joint.a, .b = joint.b, .on_a = {0, 0, -1}, .on_b = {0, 0, 1}},
                       states[joint.b].angle - states[joint.a].angle - joint.angle, joint.stiffness,
                       joint.damping, dt);
        } else if (joint.kind == JointKind::spring && joint.length == 0) {
            for (const Vec2 axis : {Vec2(1, 0), Vec2(0, 1)})
                add_spring(row_along(axis, false), glm::dot(ends.offset, axis), joint.stiffness,
                           joint.damping, dt);
        } else if (joint.kind == JointKind::spring) {
            add_spring(row_along(ends.direction, false), ends.distance - joint.length,
                       joint.stiffness, joint.damping, dt);
        } else if (ends.distance > joint.length - touching_gap * model.cell) {
            ConstraintRow row = row_along(-ends.direction, true);
            const double swing =
                row_along(perpendicular(ends.direction), false).rate(system.velocities);
            if (std::abs(swing * ahead_dt) < ends.distance)
                row.target += ahead_dt / 2 * swing * swing / ends.distance;
            add(RowKind::inequality, row);
        }
    }

    /// Adds a body's own spring and damper, and the pull of a grip.
    void add_tethers(std::size_t k, const Grip& grip) const {
        const RigidPart& part = model.parts[k];
        const RigidFrame& frame = states[k].frame;
        for (const Vec2 axis : {Vec2(1, 0), Vec2(0, 1)})
            add_spring(along(axis, model.box(), {}, k, {}),
                       glm::dot(frame.origin - part.start, axis), part.spring, part.damping, dt);
        if (!grip.holds) return;
        const Vec2 arm = frame.rotate(grip.point);
        Vec2 stretch = model.nearest_image(frame.origin + arm - grip.to);
        const double longest = max_grip_stretch * model.size.y;
        stretch *= longest / std::max(glm::length(stretch), longest);
        const Generalised mass = part.effective_mass();
        for (const Vec2 axis : {Vec2(1, 0), Vec2(0, 1)})
            add_spring(along(axis, model.box(), {}, k, arm), glm::dot(stretch, axis),
                       mass.x * grip_frequency * grip_frequency, 2 * mass.x * grip_frequency, dt);
        add_spring({.a = model.box(), .b = k, .on_b = {0, 0, 1}}, 0, 0, mass.z * grip_spin_damping,
                   dt);
    }
};

/// The impulse of the weight less the buoyancy.
Generalised gravity_impulse(const RigidPart& part, const PartState& state, const FluidTerms& fluid,
                            Vec2 gravity, double dt) {
    const Vec2 impulse =
        dt * (part.density - fluid.ambient_density) * part.shape->mass.area * gravity;
    return {impulse, cross(state.arm, impulse)};
}

/// The targets of the rows can create energy together: a light body may have to rebound from under
/// a heavy one, or a light link's arc may shorten a taut chain under a heavy load. If the solution
/// does create energy, this lowers the targets and returns true.
bool limit_targets(ConstraintSystem& system, const ConstraintSystem::Island& island, bool is_last) {
    const auto is_rigid = [](const ConstraintRow& row) {
        return row.kind == RowKind::equality || row.kind == RowKind::inequality;
    };
    double absorbed = 0;
    double returned = 0;
    for (const ConstraintRow& row : system.rows_of(island)) {
        const double impulse = row.is_bounded() ? row.impulse : row.lambda(system.results);
        if (row.kind == RowKind::friction) {
            absorbed -= impulse * (row.excess(system.velocities) + row.excess(system.results));
        } else if (is_rigid(row)) {
            absorbed -= impulse * row.rate(system.velocities);
            returned += impulse * row.target;
        }
    }
    if (!(returned > 0 && returned > 1.01 * absorbed)) return false;
    const double factor = is_last ? 0 : std::sqrt(std::max(absorbed, 0.0) / returned);
    for (ConstraintRow& row : system.rows_of(island))
        if (is_rigid(row)) row.target *= 0.9 * factor;
    return true;
}

/// Leaves the rows with only the weights that the trial step gave them. Over no time, springs and
/// sliding friction do nothing.
void linearise_rows(std::span<ConstraintRow> rows, double dt) {
    for (ConstraintRow& row : rows) {
        const bool slides = row.kind == RowKind::friction && row.weight < row.penalty;
        if (dt == 0 && (slides || row.kind == RowKind::spring)) row.weight = row.impulse = 0;
        if (row.is_bounded()) row.impulse = 0;
    }
}

} // namespace

void VelocitySolver::assemble(const RigidModel& model, std::span<const Body> bodies,
                              std::span<const FluidTerms> fluid, Vec2 gravity, double dt) {
    states_.assign(model.parts.size(), {});
    system_.velocities.assign(model.parts.size(), Generalised(0));
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        states_[k] = PartState::of(model.parts[k], bodies[k]);
        system_.velocities[k] = bodies[k].motion.generalised_velocity();
        states_[k].travel = std::min(model.parts[k].travel_of(system_.velocities[k]) * dt / 2,
                                     closing_gap * model.cell);
    }
    const VelocityRows rows{{model, states_, system_}, gravity, dt > 0 ? dt : model.step, dt};
    rows.start();
    for (const Contact& contact : finder_.find(model, states_, touching_gap * model.cell))
        rows.add_contact(contact);
    for (const RigidJoint& joint : model.joints) rows.add_joint(joint);
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        if (!states_[k].is_free()) continue;
        rows.add_tethers(k, bodies[k].grip);
        system_.impulses[k] =
            rows.dt * bodies[k].load +
            gravity_impulse(model.parts[k], states_[k], fluid[k], gravity, rows.dt);
    }
    system_.arrange();
    for (const ConstraintSystem::Island& island : system_.islands()) {
        if (system_.rows_of(island).empty()) continue;
        solver_.solve(system_, island);
        for (int k = 1; limit_targets(system_, island, k >= limit_attempts); ++k)
            solver_.solve(system_, island);
    }

    // A chain's sideways vibration is explicit in the step, which is stable while dt² × the
    // geometric stiffness is below the mass. Under greater tension, the excess is taken implicitly.
    stiffnesses_.assign(states_.size(), Generalised(0));
    add_geometric_stiffness(system_.rows, system_.results, stiffnesses_);
    linearise_rows(system_.rows, dt);
    for (const ConstraintSystem::Island& island : system_.islands()) {
        for (const std::size_t k : system_.bodies_of(island)) {
            const RigidPart& part = model.parts[k];
            const Generalised own = part.density * part.unit_mass();
            const Generalised mass = glm::max(own + fluid[k].inertia, own / 2.0);
            const MassMatrix implicit =
                mass_matrix(glm::max(dt * stiffnesses_[k] - mass, 0.0), states_[k].arm);
            system_.masses[k] = mass_matrix(mass, states_[k].arm) + implicit;
            system_.impulses[k] = fluid[k].impulse +
                                  gravity_impulse(part, states_[k], fluid[k], gravity, dt) -
                                  implicit * system_.velocities[k];
        }
        system_.factor(island);
        system_.solve(island);
    }
}

} // namespace whorl
