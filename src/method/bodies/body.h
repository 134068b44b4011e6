#pragma once

#include "geometry/signed_distance.h"
#include "method/bodies/shedding.h"
#include "scene/kinematics.h"

#include <glm/vec3.hpp>

#include <optional>
#include <string>

namespace whorl {

/// A generalised velocity (u, v, spin) of a body in the plane, or a generalised force or impulse
/// (x, y, torque). Both refer to the body's centre, `Pose::at`, and angles are in radians.
using Generalised = glm::dvec3;

/// The pose and the rigid-body velocity of an obstacle.
struct Motion {
    Pose pose;
    Vec3 velocity{0};
    double spin = 0; ///< The angular velocity about z, in radians a second.

    [[nodiscard]] Generalised generalised_velocity() const { return {Vec2(velocity), spin}; }
    /// The velocity in the plane of the point that is `arm` from the centre.
    [[nodiscard]] Vec2 velocity_at(Vec2 arm) const {
        return Vec2(velocity) + spin * Vec2(-arm.y, arm.x);
    }
    bool operator==(const Motion&) const = default;
};

/// The pull of a `Grab`.
struct Grip {
    bool holds = false;
    Vec2 point{0, 0}; ///< In the body's frame.
    Vec2 to{0, 0};
};

/// What is left of a `Move`, which takes a body to its new place at a steady velocity.
struct Catchup {
    Pose offset;        ///< The body's pose, less the one that it is to reach.
    double seconds = 0; ///< The time that is left.
    Vec3 velocity{0};   ///< These two are chosen as each step begins.
    double spin = 0;
};

/// How a free body has exchanged momentum with the fluid.
struct Exchange {
    /// The part of the step's impulse that is already in the body's velocity.
    Generalised applied{0};
    /// A bound of how much the rest would change for a unit change of that velocity.
    Generalised stiffness{0};
    Generalised owed{0}; ///< Momentum that `BodyCoupling` has held back, to stay stable.
};

/// The running mean and variance of a body's drag and lift, weighted by time.
struct ForceStatistics {
    double seconds = 0;
    Vec2 mean{0, 0};
    Vec2 variance{0, 0};
};

/// The state of an obstacle, which is kept from step to step.
struct Body {
    Motion motion;
    /// What the scene last gave, by which edits are recognised. A new body has none.
    std::optional<Kinematics> given;
    Catchup catchup;
    Vec3 impulse{0}; ///< The momentum that the fluid has given it so far in this step.
    double angular_impulse = 0;
    Vec3 sampled{0}; ///< The part of `impulse` that `shedding` has seen, or is to skip.
    Vec3 force{0};   ///< The fluid's mean force and torque on it over the last step.
    double torque = 0;
    double pressure_impulse = 0; ///< The pressure's part of `impulse.x`, and of `force.x`.
    double pressure_drag = 0;
    ForceStatistics statistics;
    Shedding shedding;
    Grip grip;
    Exchange exchange;
    /// For a free body, the fluid's last force without the reaction to the body's acceleration. It
    /// is an estimate, which only decides the contacts that hold.
    Generalised load{0};

    void add_impulse(int axis, double amount, double angular) {
        impulse[axis] += amount, angular_impulse += angular;
    }

    /// Visits each number that is saved, with its name in a document. `input` takes those that
    /// must be in range, and `report` those that may be anything in a flow that has blown up.
    template <class Input, class Report>
    void visit_state(bool is_3d, const Input& input, const Report& report) {
        input("body_x", motion.pose.at.x), input("body_y", motion.pose.at.y);
        input("body_turn", motion.pose.angle), input("body_spin", motion.spin);
        input("body_u", motion.velocity.x), input("body_v", motion.velocity.y);
        input("lag_x", catchup.offset.at.x), input("lag_y", catchup.offset.at.y);
        input("lag_turn", catchup.offset.angle), input("lag_seconds", catchup.seconds);
        input("lag_u", catchup.velocity.x), input("lag_v", catchup.velocity.y);
        input("lag_spin", catchup.spin);
        report("force_x", force.x), report("force_y", force.y), report("torque", torque);
        input("impulse_x", impulse.x), input("impulse_y", impulse.y);
        input("angular_impulse", angular_impulse);
        report("sampled_x", sampled.x), report("sampled_y", sampled.y);
        shedding.visit_state(report);
        report("pressure_impulse", pressure_impulse), report("pressure_drag", pressure_drag);
        input("force_seconds", statistics.seconds);
        report("mean_drag", statistics.mean.x), report("mean_lift", statistics.mean.y);
        report("drag_variance", statistics.variance.x),
            report("lift_variance", statistics.variance.y);
        input("grip", grip.holds), input("grip_x", grip.point.x), input("grip_y", grip.point.y);
        input("grip_to_x", grip.to.x), input("grip_to_y", grip.to.y);
        const auto generalised = [&](const std::string& name, Generalised& vector) {
            input(name + "_x", vector.x), input(name + "_y", vector.y);
            input(name + "_turn", vector.z);
        };
        generalised("applied", exchange.applied), generalised("stiffness", exchange.stiffness);
        generalised("owed", exchange.owed), generalised("load", load);
        if (!is_3d) return;
        input("body_z", motion.pose.z), input("body_w", motion.velocity.z);
        input("lag_z", catchup.offset.z), input("lag_w", catchup.velocity.z);
        report("force_z", force.z), report("impulse_z", impulse.z), report("sampled_z", sampled.z);
    }
};

} // namespace whorl
