#pragma once

#include "method/bodies/rigid/constraint_system.h"
#include "method/bodies/rigid/contacts.h"

#include <span>

namespace whorl {

/// The ends of a joint.
struct JointGeometry {
    Vec2 arm_a{0, 0}; ///< From the centre of `a` to its end.
    Vec2 arm_b{0, 0};
    Vec2 offset{0, 0}; ///< From the end on `a` to that on `b`.
    double distance = 0;
    Vec2 direction{0, 1};
};

/// Makes the rows of a system, for the parts in their present states.
struct RowBuilder {
    const RigidModel& model;
    std::span<const PartState> states;
    ConstraintSystem& system;

    /// Empties the system, and gives it the parts' freedoms and effective masses.
    void start() const;
    [[nodiscard]] JointGeometry geometry_of(const RigidJoint& joint) const;

    /// A row for the velocity along `direction` of a point of `b`, relative to a point of `a`.
    [[nodiscard]] static ConstraintRow along(Vec2 direction, std::size_t a, Vec2 arm_a,
                                             std::size_t b, Vec2 arm_b);
    [[nodiscard]] ConstraintRow joint_row(const RigidJoint& joint, const JointGeometry& ends,
                                          Vec2 direction) const;
    /// Adds a row with its penalty, unless it moves nothing that is free. Returns it, or null.
    ConstraintRow* add(RowKind kind, ConstraintRow row) const;
    /// Adds a spring with a damper. The spring's force is explicit, so it has no numerical damping.
    /// A weight of stiffness × dt² / 2 on the change of the rate makes any stiffness stable.
    void add_spring(const ConstraintRow& row, double extension, double stiffness, double damping,
                    double dt) const;
};

/// Tension resists the turning of the bodies of a joint, and their motion across a rope or a
/// spring. Adds a bound on that stiffness, in units of λ for each length or radian, to each part's
/// entry.
void add_geometric_stiffness(std::span<const ConstraintRow> solved,
                             std::span<const Generalised> results,
                             std::span<Generalised> stiffnesses);

} // namespace whorl
