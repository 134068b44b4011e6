// Bodies whose motion is prescribed.
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

BodyReadout body_of(Session& session, std::size_t index = 0) {
    return session.object_readouts().bodies.at(index);
}

/// The first body's force in each step after `from`.
std::vector<Vec2> forces_until(Session session, double from, double until) {
    std::vector<Vec2> forces;
    while (session.time() < until - 1e-9) {
        session.step();
        const BodyReadout body = body_of(session);
        if (session.time() > from) forces.emplace_back(body.drag, body.lift);
    }
    return forces;
}

/// The mean and the RMS of the difference in one component, over the mean of `held` along `scale`.
Vec2 force_difference(const std::vector<Vec2>& moving, const std::vector<Vec2>& held, int axis,
                      int scale) {
    Vec3 sums(0);
    for (std::size_t k = 0; k < held.size(); ++k) {
        const double difference = moving.at(k)[axis] - held[k][axis];
        sums += Vec3(difference, difference * difference, held[k][scale]);
    }
    sums /= static_cast<double>(held.size());
    return Vec2(std::abs(sums.x), std::sqrt(sums.y)) / std::abs(sums.z);
}

Settings periodic_box() {
    return Settings{"preset=accurate", "ink.scale=1"} + periodic_x() + periodic_y();
}

TEST(MovingBodies, ASinkingPlateHasTheLiftOfOneHeldInAStream) {
    const Settings plate{
        "domain.size=[1,0.5]", "grid.resolution=64", "fluid.viscosity=0.0025",
        "start=[{velocity=[0.5,0]}]",
        "obstacle=[{shape='wall', points=[[0.25,0.25],[0.75,0.25]], thickness=0.02}]"};
    for (const std::string step : {"0.016667", "0.0025"}) {
        const Settings scene = periodic_box() + plate + Settings{"time.step=" + step};
        const auto forces = [&](const std::string& change) {
            return forces_until(start("empty", scene + Settings{change}), 0.3, 0.62);
        };
        const Vec2 off = force_difference(forces("obstacle.0.velocity=[0,-0.05]"),
                                          forces("start.0.velocity=[0.5,0.05]"), 1, 1);
        EXPECT_LT(off.x, 0.03) << step;
        EXPECT_LT(off.y, 0.05) << step;
        if (is_slow_build) break;
    }
}

// The disc has 16 cells across, at a Reynolds number of 50.
TEST(MovingBodies, ADiscHasTheSameForceInAnyFrame) {
    const Settings disc{"domain.size=[4,4]", "grid.resolution=64", "fluid.viscosity=0.02",
                        "time.step=0.025", "obstacle=[{at=[2,2], radius=0.5}]"};
    const auto forces = [&](const std::string& body, const std::string& stream) {
        const Settings frame{"obstacle.0.velocity=" + body, "start=[{velocity=" + stream + "}]"};
        return forces_until(start("empty", periodic_box() + disc + frame), 0.5, 1.5);
    };
    const std::vector<Vec2> held = forces("[0,0]", "[1,0]");
    for (const auto& moving : {forces("[-1,0]", "[0,0]"), forces("[0,0.6]", "[1,0.6]")}) {
        for (const int axis : {0, 1}) {
            const Vec2 off = force_difference(moving, held, axis, 0);
            EXPECT_LT(off.x, 0.03) << axis;
            EXPECT_LT(off.y, 0.05) << axis;
        }
    }
}

TEST(MovingBodies, APeriodicBoundaryDoesNotChangeTheDragOfATowedBox) {
    for (const std::string preset : {"accurate", "vivid"}) {
        const auto forces = [&](const std::string& at) {
            const Settings box{"preset=" + preset,
                               "domain.size=[2,1]",
                               "grid.resolution=32",
                               "fluid.viscosity=0.005",
                               "pressure.tolerance=1e-6",
                               "obstacle=[{shape='box', velocity=[-0.4,0], at=" + at + "}]"};
            return forces_until(start("empty", periodic_box() + box), 0.1, 1.2);
        };
        EXPECT_LT(force_difference(forces("[0.25,0.5]"), forces("[1.25,0.5]"), 0, 0).y, 1e-3)
            << preset;
    }
}

// Potential flow around a disc reaches the disc's own speed, and in a gap a few times that.
TEST(MovingBodies, MakeNoJetAsTheyRunThroughEachOtherAndTheWalls) {
    for (const std::string preset : {"accurate", "vivid", "classic"}) {
        Session session =
            start("empty",
                  {"preset=" + preset, "domain.size=[0.75,1]", "grid.resolution=27", "ink.scale=1",
                   std::string("obstacle=[{at=[0.178,0.794]}, "
                               "{at=[0.146,0.582], radius=0.198, velocity=[-0.463,0.375]}, "
                               "{shape='box', at=[0.5,0.3], velocity=[0,-0.6]}]")});
        double fastest = 0;
        for (int step = 0; step < 60; ++step)
            session.step(), fastest = std::max(fastest, session.readouts().max_speed);
        EXPECT_LT(fastest, 4 * 0.6) << preset;
    }
}

// Between concentric cylinders the torque is 4π ν ω a² b² / (b² − a²), against the spin.
TEST(MovingBodies, TheTorqueOnASpinningDiscIsThatOfCouetteFlow) {
    Session session =
        start("empty",
              {"preset=accurate", "fluid.viscosity=0.05", "grid.resolution=96", "ink.scale=1",
               std::string("obstacle=[{at=[0.503,0.498], radius=0.2, spin=57.29578}, {shape='box', "
                           "at=[0.503,0.498], size=[2,2], cuts=[[0,0,0,0,0.45]]}]")});
    run(session, 60);
    const double exact = 4 * pi * 0.05 * 0.04 * 0.2025 / (0.2025 - 0.04);
    EXPECT_NEAR(body_of(session, 0).torque, -exact, 0.02 * exact);
    EXPECT_NEAR(body_of(session, 1).torque, exact, 0.02 * exact);
    EXPECT_NEAR(body_of(session).spin, 57.29578, 1e-9);
}

TEST(MovingBodies, AChangeOfVelocityMovesNothingAndResetGoesBackToTheStart) {
    Session session = start("empty", {"grid.resolution=16", "ink.scale=1", "time.step=0.1",
                                      "obstacle=[{shape='box', at=[0.3,0.5], velocity=[0.1,0]}]"});
    run(session, 10);
    session.apply(Set{"obstacle.0.velocity", std::vector{0.0, 0.2}});
    session.apply(Set{"obstacle.0.spin", 30.0});
    EXPECT_NEAR(body_of(session).at.x, 0.4, 1e-12);
    EXPECT_NEAR(body_of(session).at.y, 0.5, 1e-12);
    EXPECT_EQ(body_of(session).turn, 0);
    run(session, 10);
    EXPECT_NEAR(body_of(session).at.x, 0.4, 1e-12);
    EXPECT_NEAR(body_of(session).at.y, 0.7, 1e-12);
    EXPECT_NEAR(body_of(session).turn, 30, 1e-9);
    session.apply(Put{Obstacle{.at = Vec2(0.8, 0.2), .velocity = {1, 0}}});
    EXPECT_EQ(body_of(session, 1).at, Vec2(0.8, 0.2));
    session.apply(Reset{});
    EXPECT_EQ(body_of(session).at, Vec2(0.3, 0.5));
}

TEST(MovingBodies, AJumpInAFormulaGivesTheFluidNoSpeed) {
    const auto top_speed = [](const std::string& angle) {
        Session session = start("empty", {"preset=accurate", "grid.resolution=24", "ink.scale=1",
                                          "obstacle=[{shape='box', angle='" + angle + "'}]"});
        double top = 0;
        for (int step = 0; step < 40; ++step)
            session.step(), top = std::max(top, session.readouts().max_speed);
        return top;
    };
    const double smooth = top_speed("180*t");
    EXPECT_NEAR(top_speed("mod(180*t, 90)"), smooth, 0.05 * smooth);
    EXPECT_EQ(top_speed("t < 0.5 ? 0 : 30"), 0);
}

// In still, inviscid fluid the force on a disc is its added mass times its acceleration.
TEST(MovingBodies, AnOscillatingDiscFollowsItsFormulaAndFeelsItsAddedMass) {
    Session session = start("empty", {"preset=accurate", "domain.size=[10,10]",
                                      "grid.resolution=120", "ink.scale=1", "time.step=0.02",
                                      "obstacle=[{radius=0.5, at=[5, '5 + 0.05*cos(2*pi*t)']}]"});
    const double peak = pi * 0.25 * 0.05 * 4 * pi * pi;
    run(session, 2);
    for (int step = 0; step < 25; ++step) {
        session.step();
        const BodyReadout body = body_of(session);
        const double phase = 2 * pi * session.time();
        EXPECT_NEAR(body.at.y, 5 + 0.05 * std::cos(phase), 1e-12);
        EXPECT_NEAR(body.v, -0.1 * pi * std::sin(phase), 1e-6);
        EXPECT_NEAR(body.lift, peak * std::cos(phase - 0.02 * pi), 0.05 * peak) << step;
    }
}

} // namespace
} // namespace whorl::test
