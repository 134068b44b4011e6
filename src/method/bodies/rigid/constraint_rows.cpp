#include "method/bodies/rigid/constraint_rows.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {

void RowBuilder::start() const {
    system.rows.clear();
    system.freedoms.resize(states.size());
    system.masses.resize(states.size());
    system.impulses.assign(states.size(), Generalised(0));
    for (std::size_t k = 0; k < states.size(); ++k) {
        system.freedoms[k] = states[k].freedom;
        system.masses[k] = states[k].is_free()
                               ? mass_matrix(model.parts[k].effective_mass(), states[k].arm)
                               : MassMatrix(0);
    }
}

JointGeometry RowBuilder::geometry_of(const RigidJoint& joint) const {
    const RigidFrame& a = states[joint.a].frame;
    const RigidFrame& b = states[joint.b].frame;
    JointGeometry ends{a.rotate(joint.anchor_a), b.rotate(joint.anchor_b)};
    ends.offset = b.origin - a.origin + ends.arm_b - ends.arm_a;
    if (joint.kind == JointKind::hinge) ends.offset = model.nearest_image(ends.offset);
    ends.distance = glm::length(ends.offset);
    if (ends.distance > 0) ends.direction = ends.offset / ends.distance;
    return ends;
}

ConstraintRow RowBuilder::along(Vec2 direction, std::size_t a, Vec2 arm_a, std::size_t b,
                                Vec2 arm_b) {
    return {.a = a,
            .b = b,
            .on_a = -Generalised(direction, cross(arm_a, direction)),
            .on_b = Generalised(direction, cross(arm_b, direction))};
}

ConstraintRow RowBuilder::joint_row(const RigidJoint& joint, const JointGeometry& ends,
                                    Vec2 direction) const {
    ConstraintRow row = along(direction, joint.a, ends.arm_a, joint.b, ends.arm_b);
    row.lever_a = glm::length(ends.arm_a - states[joint.a].arm);
    row.lever_b = glm::length(ends.arm_b - states[joint.b].arm);
    if (joint.kind != JointKind::hinge && joint.length > 0)
        row.span = std::max(ends.distance, model.cell);
    return row;
}

ConstraintRow* RowBuilder::add(RowKind kind, ConstraintRow row) const {
    double inverse_mass = 0;
    double free_share = 0;
    for (const auto& [part, on] : {std::pair(row.a, row.on_a), std::pair(row.b, row.on_b)}) {
        const PartState& state = states[part];
        if (!state.is_free()) continue;
        const Generalised mass = model.parts[part].effective_mass();
        const Generalised central(on.x, on.y, on.z - cross(state.arm, Vec2(on)));
        inverse_mass += glm::dot(central, central / mass);
        free_share += glm::dot(on * state.freedom, on / mass);
    }
    if (!(free_share > 1e-9 * inverse_mass) || row.a == row.b) return nullptr;
    row.kind = kind;
    row.mass = 1 / inverse_mass;
    row.penalty = penalty_ratio * row.mass;
    if (kind == RowKind::equality) row.weight = row.penalty;
    return &system.rows.emplace_back(row);
}

void RowBuilder::add_spring(const ConstraintRow& row, double extension, double stiffness,
                            double damping, double dt) const {
    ConstraintRow* added = stiffness > 0 || damping > 0 ? add(RowKind::spring, row) : nullptr;
    if (added == nullptr) return;
    const double impulse_per_length = std::min(stiffness * dt, added->penalty / dt);
    const double inertia = impulse_per_length * dt / 2;
    added->weight = inertia + std::min(damping * dt, added->penalty);
    added->impulse = inertia * row.rate(system.velocities) - impulse_per_length * extension;
}

void add_geometric_stiffness(std::span<const ConstraintRow> solved,
                             std::span<const Generalised> results,
                             std::span<Generalised> stiffnesses) {
    for (const ConstraintRow& row : solved) {
        if (row.lever_a == 0 && row.lever_b == 0 && row.span == 0) continue;
        const double pull = std::abs(row.is_bounded() ? row.impulse : row.lambda(results));
        const double across = row.span > 0 ? pull / row.span : 0;
        stiffnesses[row.a] +=
            Generalised(across, across, row.lever_a * (pull + across * row.lever_a));
        stiffnesses[row.b] +=
            Generalised(across, across, row.lever_b * (pull + across * row.lever_b));
    }
}

} // namespace whorl
