// Stacking, friction, impacts and continuous collision, without a fluid.
#include "support/rigid_rig.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

namespace whorl::test {
namespace {

/// Uniform numbers that are the same with every standard library.
struct RigidDice {
    std::mt19937 engine;

    double between(double low, double high) {
        return std::lerp(low, high, static_cast<double>(engine()) / 0x1p32);
    }
    double scale(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    Vec2 point(Vec2 low, Vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    bool one_in(unsigned n) { return engine() % n == 0; }
};

TEST(RigidContacts, AStackOfBoxesStandsWithTheHeaviestOnTop) {
    RigidRig rig;
    rig.pull_down(5);
    for (int k = 0; k < 8; ++k)
        rig.add(Shape::box, {1 + 0.004 * (k % 3), 0.06 + 0.105 * k}, k == 7 ? 100 : 1.5).size = {
            0.1, 0.1};
    rig.start();
    rig.step(300);
    EXPECT_LT(rig.top_speed(), 1e-3 * rig.grid.h / rig.scene.time.step);
    EXPECT_NEAR(rig.at(7).y, 0.75, 0.3 * rig.grid.h);
    EXPECT_NEAR(rig.at(7).x, 1.004, 0.5 * rig.grid.h);
}

TEST(RigidContacts, APileOfAnyDensitiesComesToRestWithoutSinking) {
    for (const Shape shape : {Shape::circle, Shape::box, Shape::ellipse}) {
        RigidRig rig;
        rig.grid.columns = 64;
        rig.pull_down(2);
        RigidDice dice{std::mt19937(1)};
        for (int k = 0; k < 30; ++k) {
            const Vec2 at = Vec2(0.06, 0.1) + 0.09 * Vec2(k % 5, std::floor(k / 5.0));
            Obstacle& body =
                rig.add(shape, at + dice.point({0, 0}, {0.008, 0.008}), dice.scale(0.01, 100));
            body.radius = 0.04;
            body.size = {0.07, 0.05};
            body.damping = 0.005;
        }
        rig.start();
        rig.step(900);
        for (std::size_t k = 0; k < 30; ++k) {
            // A disc may roll on along a wall, with nothing to stop it but the damper.
            EXPECT_LT(glm::length(rig.velocity(k)) * rig.scene.time.step, 0.01 * rig.grid.h) << k;
            const SignedDistance sdf(rig.scene.obstacles[k]);
            const Bounds bounds = sdf.bounds(rig.bodies[k].motion.pose);
            EXPECT_GT(std::min(bounds.low.y, 1 - bounds.high.y), -0.1 * rig.grid.h);
            const double nearest = shape == Shape::circle ? 0.08 : 0.05;
            for (std::size_t j = 0; j < k; ++j)
                EXPECT_GT(glm::length(rig.at(k) - rig.at(j)), nearest - 0.1 * rig.grid.h);
        }
    }
}

TEST(RigidContacts, ABoxSlidesWhenTheSlopeExceedsTheFriction) {
    for (const double friction : {0.05, 0.3, 3.0}) {
        for (const double slope : {0.98 * friction, 1.02 * friction, 1.5 * friction}) {
            RigidRig rig;
            rig.scene.forces.gravity = {2 * slope, -2};
            Obstacle& box = rig.add(Shape::box, {0.3, 0.01});
            box.size = {0.2, 0.02};
            box.friction = friction;
            rig.start();
            rig.step(60);
            EXPECT_NEAR(rig.velocity(0).x, std::max(slope - friction, 0.0), 1e-3 * friction)
                << slope;
        }
    }
}

TEST(RigidContacts, ADiscRollsWithTwoThirdsOfTheAccelerationAndABeltCarriesABox) {
    RigidRig rig;
    rig.scene.forces.gravity = {0.6, -2};
    rig.add(Shape::circle, {0.3, 0.1});
    rig.start();
    rig.step(60);
    EXPECT_NEAR(rig.velocity(0).x, 0.2, 1e-4);

    rig.pull_down(2);
    rig.scene.obstacles[0].shape = Shape::box;
    rig.scene.edges.bottom = {EdgeKind::no_slip, 0.3};
    rig.start();
    rig.step(60);
    EXPECT_NEAR(rig.velocity(0).x, 0.3, 1e-6);
}

TEST(RigidContacts, ABoxDoesNotCatchOnTheSeamsBetweenConvexPieces) {
    RigidRig rig;
    rig.scene.forces.gravity = {-4, 0};
    Obstacle& comb = rig.add(Shape::polygon, {0.3, 0.5}, std::nullopt);
    comb.points = {{0.2, 0}};
    for (int k = 0; k <= 20; ++k) comb.points.emplace_back(0.1 * (k % 2), 0.05 * k);
    comb.points.emplace_back(0.2, 1);
    comb.friction = 0;
    Obstacle& box = rig.add(Shape::box, {0.45, 0.1});
    box.size = {0.1, 0.1};
    box.velocity = {0, 0.7};
    rig.start();
    rig.step(60);
    EXPECT_NEAR(rig.velocity(1).y, 0.7, 1e-4);
    EXPECT_NEAR(rig.at(1).y, 0.8, 0.1 * rig.grid.h);
    EXPECT_NEAR(rig.at(1).x, 0.45, 0.1 * rig.grid.h);
}

TEST(RigidContacts, ABallRisesToTheSquareOfItsBounceAndThenRests) {
    RigidRig rig;
    rig.pull_down(2);
    rig.scene.time.step = 1.0 / 240;
    rig.add(Shape::circle, {1, 0.9}).bounce = 0.7;
    rig.start();
    while (rig.velocity(0).y <= 0 && rig.time < 2) rig.step();
    while (rig.velocity(0).y > 0) rig.step();
    EXPECT_NEAR((rig.at(0).y - 0.1) / 0.8, 0.49, 0.005);
    rig.step(1500);
    EXPECT_LT(rig.top_speed(), 1e-6);
}

TEST(RigidContacts, AnImpactAcrossAPeriodicEdgeKeepsMomentumAndEnergy) {
    RigidRig rig;
    rig.scene.edges.left.kind = rig.scene.edges.right.kind = EdgeKind::periodic;
    rig.add(Shape::circle, {2001.6, 0.5}, 1).velocity = {1, 0};
    rig.add(Shape::circle, {-5.95, 0.5}, 5).bounce = 1;
    rig.start();
    rig.step(30);
    EXPECT_NEAR(2 * rig.velocity(0).x + 6 * rig.velocity(1).x, 2, 1e-9);
    EXPECT_NEAR(rig.velocity(0).x, -0.5, 1e-5);
}

TEST(RigidContacts, AGlancingBallIsReflectedAtAnySpeed) {
    for (const double speed : {0.1, 0.5, 0.9, 1.7, 5.0, 15.0}) {
        RigidRig rig;
        rig.scene.edges.right.kind = rig.scene.edges.top.kind = EdgeKind::outflow;
        // It meets the fixed disc at 45 degrees, so it leaves straight upward.
        Obstacle& ball = rig.add(Shape::circle, {0.7, 0.5 + 0.2 * std::sqrt(0.5)});
        ball.velocity = {speed, 0};
        ball.bounce = 1;
        ball.friction = 0;
        rig.add(Shape::circle, {1, 0.5}, std::nullopt);
        rig.start();
        while (rig.time * speed < 0.6) rig.step();
        // The impact is found within a stride of 2 cells, on a circle of 25.6 cells.
        EXPECT_LT(glm::length(rig.velocity(0) / speed - Vec2(0, 1)), 2 * 2 / 25.6) << speed;
    }
}

TEST(RigidContacts, ALightBallDoesNotThrowAHeavyOneUpByBouncingUnderIt) {
    RigidRig rig;
    Obstacle& ball = rig.add(Shape::circle, {1, 0.1}, 0.01);
    ball.velocity = {0, -1};
    ball.bounce = 1;
    rig.add(Shape::circle, {1, 0.3}, 100);
    rig.start();
    rig.step(3);
    EXPECT_LE(1.01 * squared_length(rig.velocity(0)) + 101 * squared_length(rig.velocity(1)), 1.01);
}

TEST(RigidContacts, OverlappingBodiesSeparateWithoutGainingVelocity) {
    for (const Shape shape : {Shape::circle, Shape::box, Shape::ellipse}) {
        RigidRig rig;
        rig.add(shape, {1, 0.5});
        rig.add(shape, {1.02, 0.505});
        rig.start();
        rig.step(60);
        EXPECT_GT(glm::length(rig.at(1) - rig.at(0)), 0.2 - 0.3 * rig.grid.h);
        EXPECT_EQ(rig.top_speed(), 0);
    }
}

TEST(RigidContacts, ACrushedBodyIsNeitherShotOutNorPushedThroughTheWall) {
    RigidRig rig;
    rig.add(Shape::circle, {1, 0.05}).radius = 0.05;
    Obstacle& press = rig.add(Shape::box, {1, 0.25}, std::nullopt);
    press.size = {1.5, 0.2};
    press.angle = 0.3;
    press.friction = 0;
    press.velocity = {0, -0.1};
    rig.start();
    for (int k = 0; k < 80; ++k) {
        rig.step();
        ASSERT_LT(rig.top_speed(), 10 * 0.1) << k;
        ASSERT_GT(rig.at(0).y, 0.05 - 0.1 * rig.grid.h) << k;
    }
}

Obstacle& add_random_shape(RigidRig& rig, RigidDice& dice, Vec2 at, double size) {
    constexpr std::array shapes{Shape::circle,  Shape::box,  Shape::ellipse,
                                Shape::airfoil, Shape::wall, Shape::polygon};
    Obstacle& body = rig.add(shapes[dice.engine() % shapes.size()], at, dice.scale(0.01, 100));
    body.radius = size / 2;
    body.chord = size;
    body.size = {size, size * dice.scale(0.02, 1)};
    body.thickness = dice.one_in(2) ? 0 : size / 10;
    for (int k = 0; k < 5; ++k) body.points.push_back(dice.point({0, 0}, {size, size}));
    if (dice.one_in(4)) body.cuts = {{{0, 0}, body.points[0], size * dice.scale(0.01, 0.2)}};
    body.angle = dice.between(0, 360);
    body.spin = dice.between(-2000, 2000);
    body.bounce = dice.one_in(2) ? 0 : dice.between(0, 1);
    return body;
}

TEST(RigidContacts, FastBodiesStayInsideAThinClosedWall) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        RigidRig rig;
        RigidDice dice{std::mt19937(seed)};
        rig.pull_down(2);
        Obstacle& cage = rig.add(Shape::wall, {1, 0.5}, std::nullopt);
        for (int k = 0; k <= 12; ++k)
            cage.points.push_back(Pose{{0, 0}, glm::radians(30.0 * k)}.to_world({0.4, 0}));
        cage.thickness = 0;
        cage.spin = seed % 2 * 100;
        for (int k = 0; k < 4; ++k)
            add_random_shape(rig, dice, {0.76 + 0.16 * k, 0.5}, dice.scale(0.01, 0.1)).velocity =
                dice.point({-20, -20}, {20, 20});
        rig.start();
        for (int step = 0; step < 60; ++step) {
            rig.step();
            for (std::size_t k = 1; k <= 4; ++k) {
                const Vec2 centre =
                    rig.bodies[k].motion.pose.to_world(rig.dynamics.mass_properties(k).centroid);
                ASSERT_LT(glm::length(centre - Vec2(1, 0.5)), 0.4)
                    << seed << " " << step << " " << k;
            }
        }
    }
}

TEST(RigidContacts, ABodyThatHasLeftThroughAnOpenEdgeFallsFreely) {
    RigidRig rig;
    rig.pull_down(10);
    rig.scene.edges.bottom.kind = EdgeKind::outflow;
    rig.add(Shape::box, {0.15, 0.5});
    rig.start();
    rig.step(3000);
    EXPECT_NEAR(rig.velocity(0).y, -10 * rig.time, 1e-8);
}

RigidRig extreme_rig(unsigned seed) {
    RigidRig rig;
    RigidDice dice{std::mt19937(seed)};
    rig.pull_down(dice.scale(0.1, 1000));
    if (dice.one_in(2)) rig.scene.edges.left.kind = rig.scene.edges.right.kind = EdgeKind::periodic;
    for (int k = 0; k < 6; ++k) {
        const Vec2 at = dice.point({0, 0}, {2, 1}) * (dice.one_in(8) ? 1e6 : 1);
        Obstacle& body =
            add_random_shape(rig, dice, at, dice.one_in(3) ? dice.scale(1e-6, 10) : 0.3);
        body.velocity = dice.point({-1, -1}, {1, 1}) * (dice.one_in(8) ? 1e6 : 1);
        if (dice.one_in(8)) body.cuts = {{{0, 0}, {0, 0}, 100}};
        if (dice.one_in(8)) body.points.assign(3, {1, 1});
        if (dice.one_in(4)) body.free = {dice.one_in(2), dice.one_in(2), dice.one_in(2)};
        if (k > 0 && dice.one_in(4)) body.density.reset();
        if (k > 0 && dice.one_in(3))
            rig.scene.joints.push_back({static_cast<JointKind>(dice.engine() % 3), {k - 1, k}});
    }
    return rig;
}

TEST(RigidContacts, ExtremeScenesStayFiniteAndARestoredStateGoesOnExactly) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        RigidRig rig = extreme_rig(seed);
        rig.start();
        rig.step(3);
        RigidRig restored = extreme_rig(seed);
        restored.start();
        restored.bodies = rig.bodies;
        restored.time = rig.time;
        rig.step(2);
        restored.step(2);
        for (std::size_t k = 0; k < rig.bodies.size(); ++k) {
            ASSERT_LT(glm::length(rig.at(k)) + glm::length(rig.velocity(k)), 1e12) << seed;
            ASSERT_EQ(rig.bodies[k].motion, restored.bodies[k].motion) << seed;
        }
    }
}

} // namespace
} // namespace whorl::test
