// Free motion, locks, springs, hinges, ropes and grips, without a fluid.
#include "support/rigid_rig.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

namespace whorl::test {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

struct Swing {
    double period = 0;
    double last_amplitude = 0;
};

/// Follows a quantity that swings about zero through some periods.
Swing swing_of(RigidRig& rig, int periods, const std::function<double()>& value) {
    std::vector<double> rises;
    Swing swing;
    while (std::ssize(rises) <= periods && rig.time < 100) {
        const double before = value();
        rig.step();
        if (std::ssize(rises) == periods)
            swing.last_amplitude = std::max(swing.last_amplitude, value());
        if (before < 0 && value() >= 0)
            rises.push_back(rig.time - rig.scene.time.step * value() / (value() - before));
    }
    if (!rises.empty()) swing.period = (rises.back() - rises.front()) / periods;
    return swing;
}

TEST(RigidMotion, AnUntouchedBodyMovesByExactlyItsVelocityAndFallsFreely) {
    RigidRig rig;
    rig.pull_down(1);
    rig.add(Shape::box, {0.5, 0.7}).velocity = {3, 0};
    rig.start();
    for (int k = 1; k <= 20; ++k) {
        const Vec2 expected = rig.at(0) + rig.scene.time.step * rig.velocity(0);
        rig.step();
        ASSERT_NEAR(glm::length(rig.at(0) - expected), 0, 3e-16);
        ASSERT_NEAR(rig.velocity(0).y, -rig.time, 1e-14);
    }
}

Obstacle& add_triangle(RigidRig& rig) {
    Obstacle& triangle = rig.add(Shape::polygon, {0.5, 0.5});
    triangle.points = {{0, 0}, {0.3, 0}, {0, 0.3}};
    triangle.spin = glm::degrees(5.0);
    return triangle;
}

TEST(RigidMotion, TheCentreOfMassMovesStraightWhileTheBodyTurns) {
    RigidRig rig;
    add_triangle(rig).velocity = {0, 0.25};
    rig.start();
    rig.step(120);
    const Vec2 centroid = rig.bodies[0].motion.pose.to_world({-0.05, -0.05});
    EXPECT_NEAR(glm::length(centroid - Vec2(0.45 + 2 * 0.25, 0.45)), 0, 1e-12);
}

TEST(RigidMotion, PrescribedPartsAreFollowedExactly) {
    RigidRig rig;
    rig.pull_down(1);
    Obstacle& triangle = add_triangle(rig);
    triangle.free = {false, false, true};
    triangle.velocity = {0.1, 0};
    triangle.density = 1;
    rig.start();
    rig.step(100);
    EXPECT_EQ(rig.at(0), pose_of(triangle).at + triangle.velocity * rig.time);
    EXPECT_EQ(rig.velocity(0), triangle.velocity);
    EXPECT_NEAR(rig.bodies[0].motion.spin, 5, 1e-12);

    rig.bodies[0].catchup.seconds = 1;
    rig.bodies[0].motion.spin = 0;
    rig.step();
    EXPECT_EQ(rig.bodies[0].motion, rig.driven()[0]);
}

TEST(RigidJoints, APendulumHasItsPeriodAndKeepsItsSwing) {
    for (const JointKind kind : {JointKind::hinge, JointKind::rope}) {
        RigidRig rig;
        rig.pull_down(10);
        constexpr double length = 0.5;
        constexpr double angle = 0.5;
        rig.add(Shape::circle, Vec2(1, 0.9) + length * Vec2(std::sin(angle), -std::cos(angle)));
        rig.scene.joints = {{.kind = kind, .bodies = {0}, .at = Vec2(1, 0.9)}};
        rig.start();
        const Swing swing = swing_of(rig, 6, [&] { return rig.at(0).x - 1; });
        const double reduced = length + (kind == JointKind::hinge ? 0.005 / length : 0);
        const double period = whole_turn * std::sqrt(reduced / 10) * (1 + angle * angle / 16);
        EXPECT_NEAR(swing.period / period, 1, 0.005);
        EXPECT_NEAR(swing.last_amplitude / (length * std::sin(angle)), 1, 0.03);
        EXPECT_NEAR(glm::length(rig.at(0) - Vec2(1, 0.9)), length, 0.05 * rig.grid.h);
    }
}

TEST(RigidJoints, ASlackRopeLetsABodyFallUntilItIsTaut) {
    RigidRig rig;
    rig.pull_down(10);
    rig.add(Shape::circle, {1, 0.8});
    rig.scene.joints = {
        {.kind = JointKind::rope, .bodies = {0}, .at = Vec2(1, 0.9), .length = 0.6}};
    rig.start();
    rig.step(15);
    EXPECT_NEAR(rig.velocity(0).y, -10 * rig.time, 1e-12);
    rig.step(60);
    EXPECT_NEAR(rig.at(0).y, 0.3, 0.05 * rig.grid.h);
    EXPECT_LT(rig.top_speed(), 1e-6);
}

TEST(RigidJoints, SpringsHaveTheirPeriodsAndNoNumericalDamping) {
    constexpr double mass = 4 * 0.04;
    constexpr double rate = 4; // Radians a second.
    for (int kind = 0; kind < 3; ++kind) {
        RigidRig rig;
        Obstacle& box = rig.add(Shape::box, {1, 0.5});
        if (kind == 0) box.spring = mass * rate * rate;
        if (kind == 1)
            rig.scene.joints = {
                {JointKind::spring, {0}, Vec2(0.2, 0.5), {}, {}, mass * rate * rate}};
        if (kind == 2)
            rig.scene.joints = {{.bodies = {0}, .stiffness = mass * 0.04 / 6 * rate * rate}};
        (kind == 2 ? box.spin : box.velocity.x) = kind == 2 ? glm::degrees(0.4) : 0.4;
        rig.start();
        const Swing swing =
            swing_of(rig, 5, [&] { return rig.at(0).x - 1 + rig.bodies[0].motion.pose.angle; });
        EXPECT_NEAR(swing.period * rate / whole_turn, 1, 0.002) << kind;
        EXPECT_NEAR(swing.last_amplitude, 0.4 / rate, 5e-4) << kind;
    }
}

TEST(RigidJoints, AnyStiffnessAndDampingAreStable) {
    for (const double strength : {1e3, 1e9, 1e18}) {
        RigidRig rig;
        rig.add(Shape::box, {0.5, 0.5}).spring = strength;
        rig.add(Shape::box, {1.5, 0.5}).damping = strength;
        for (Obstacle& box : rig.scene.obstacles) box.velocity = {0.3, 0.1};
        rig.start();
        rig.step(200);
        EXPECT_LT(rig.top_speed(), 0.5);
        EXPECT_LT(glm::length(rig.velocity(1)), 1e-9);
    }
}

// The chain whips chaotically, so each slight change of gravity is a different trial.
TEST(RigidJoints, ALightChainHoldsAHeavyLoadWithoutGainingEnergy) {
    for (int trial = 0; trial < 16; ++trial) {
        RigidRig rig;
        rig.pull_down(5 * (1 + 1e-9 * trial));
        for (int k = 0; k < 10; ++k) {
            rig.add(Shape::box, {1.025 + 0.05 * k, 0.9}, 1).size = {0.05, 0.01};
            rig.scene.joints.push_back({.bodies = {k, k + 1}, .at = Vec2(1.05 + 0.05 * k, 0.9)});
        }
        rig.add(Shape::circle, {1.55, 0.9}, 20).radius = 0.05;
        rig.scene.joints.push_back({.bodies = {0}, .at = Vec2(1, 0.9)});
        rig.start();
        for (int k = 0; k < 400; ++k) {
            rig.step();
            ASSERT_LT(glm::length(rig.at(10) - Vec2(1, 0.9)), 0.55 + 0.5 * rig.grid.h) << k;
            // The height that the load's speed could carry it to is below where it started.
            const double rise = glm::dot(rig.velocity(10), rig.velocity(10)) / (2 * 10);
            ASSERT_LT(rig.at(10).y + rise, 0.9 + 0.02) << trial << ", " << k;
        }
    }
}

TEST(RigidJoints, AHingeHoldsAcrossAPeriodicEdge) {
    RigidRig rig;
    rig.scene.edges.left.kind = rig.scene.edges.right.kind = EdgeKind::periodic;
    rig.add(Shape::box, {1.9, 0.5}).velocity = {2, 0};
    rig.add(Shape::box, {0.1, 0.5});
    rig.scene.joints = {{.bodies = {0, 1}, .at = Vec2(2, 0.5)}};
    rig.start();
    rig.step(300);
    EXPECT_NEAR(rig.velocity(1).x, 1, 1e-9);
    EXPECT_NEAR(rig.at(0).x - rig.at(1).x, 1.8, 0.01 * rig.grid.h);
}

TEST(RigidGrip, LeadsABodyToThePointerButNotThroughAWall) {
    RigidRig rig;
    rig.add(Shape::box, {0.5, 0.5}, 100);
    rig.start();
    rig.bodies[0].grip = {true, {0.05, 0.05}, {1.5, 0.7}};
    rig.step(60);
    EXPECT_LT(glm::length(rig.bodies[0].motion.pose.to_world({0.05, 0.05}) - Vec2(1.5, 0.7)),
              rig.grid.h);
    rig.bodies[0].grip.to = {50, 0.5};
    rig.step(60);
    EXPECT_LT(rig.at(0).x, 1.9 + 0.1 * rig.grid.h);
    EXPECT_GT(rig.at(0).x, 1.85);
}

TEST(RigidResponse, IsSymmetricAndHeldByAContact) {
    RigidRig rig;
    rig.pull_down(10);
    rig.add(Shape::box, {0.5, 0.1}, 1.01);
    add_triangle(rig).free.y = false;
    rig.add(Shape::circle, {1, 0.5});
    rig.add(Shape::circle, {1.5, 0.5}, std::nullopt);
    rig.scene.joints = {{.bodies = {1, 2}}};
    rig.start();
    rig.step(2);
    const std::vector<Generalised> f{{1, 2, 3}, {-2, 1, 0.5}, {3, 1, -1}, {1, 1, 1}};
    const std::vector<Generalised> g{{2, -1, 1}, {1, 4, 2}, {-1, 2, 0.3}, {1, 2, 3}};
    std::vector<Generalised> to_f = f;
    std::vector<Generalised> to_g = g;
    rig.dynamics.respond(to_f);
    rig.dynamics.respond(to_g);
    double asymmetry = 0;
    for (std::size_t k = 0; k < f.size(); ++k)
        asymmetry += glm::dot(g[k], to_f[k]) - glm::dot(f[k], to_g[k]);
    EXPECT_NEAR(asymmetry, 0, 1e-8);
    EXPECT_LT(std::abs(to_f[0].y), 1e-3);
    EXPECT_EQ(to_f[1].y, 0);
    EXPECT_EQ(to_f[3], Generalised(0));
}

} // namespace
} // namespace whorl::test
