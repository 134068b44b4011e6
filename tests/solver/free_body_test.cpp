// Bodies that the fluid moves. `whorl validate` compares them with published results.
#include "method/archive.h"
#include "session/session_core.h"
#include "support/flows.h"
#include "support/random_scene.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

BodyReadout first_body(Session& session) {
    return session.object_readouts().bodies.at(0);
}

Session start_free(const Settings& settings) {
    return start(scene_as_given("empty", Settings{"ink.scale=1"} + settings));
}

// The pressure is solved to its tolerance even if the preset would only make sweeps. The
// collocated layout of `classic` projects only approximately.
TEST(FreeBodies, ADiscAcceleratesWithItsAddedMassInEveryPreset) {
    for (const std::string preset : {"classic", "vivid", "accurate"}) {
        for (const double density : {0.01, 0.5, 100.0}) {
            Session session = start_free(
                {"preset=" + preset, "domain.size=[7,7]", "grid.resolution=112",
                 "forces.gravity=[0,-1]",
                 "obstacle=[{at=[3.5,3.5], radius=0.5, density=" + std::to_string(density) + "}]"});
            run(session, 3);
            const double exact = (density - 1) / (density + 1);
            EXPECT_NEAR(-first_body(session).v / session.time() / exact, 1,
                        preset == "classic" ? 0.1 : 0.05)
                << preset << ' ' << density;
        }
    }
}

// Broadside, an ellipse's added mass is that of a disc on its long axis; endwise, on its short one.
TEST(FreeBodies, AnEllipseHasTheAddedMassOfItsWidthAcrossTheMotion) {
    for (const auto& [angle, width] : {std::pair("0", 1.5), std::pair("90", 0.5)}) {
        Session session =
            start_free({"domain.size=[10,10]", "grid.resolution=160", "forces.gravity=[0,-1]",
                        "obstacle=[{shape='ellipse', at=[5,5], size=[1.5,0.5], density=2}]",
                        std::string("obstacle.0.angle=") + angle});
        run(session, 2);
        const double exact = 0.75 / (2 * 0.75 + width * width);
        EXPECT_NEAR(-first_body(session).v / session.time(), exact, 0.05 * exact) << angle;
    }
}

TEST(FreeBodies, ANeutralOneOfAnyShapeStaysWithAUniformStream) {
    for (const std::string preset : {"vivid", "accurate"}) {
        Session session = start_free(
            Settings{"preset=" + preset, "grid.resolution=32", "fluid.viscosity=0.001",
                     "forces.gravity=[0,-5]", "start=[{velocity=[0.6,0.3]}]",
                     "obstacle=[{shape='airfoil', angle=20, density=1, velocity=[0.6,0.3]}]"} +
            periodic_x() + periodic_y());
        run(session, 90);
        const BodyReadout body = first_body(session);
        EXPECT_LT(glm::distance(Vec2(body.u, body.v), Vec2(0.6, 0.3)), 6e-4) << preset;
        EXPECT_LT(glm::distance(body.at, Vec2(0.5) + 1.5 * Vec2(0.6, 0.3)), 1e-3) << preset;
    }
}

// At last everything moves at the momentum over the total mass. The fluid that is moved out of a
// narrow gap does not take its momentum along, so the bound is wider than for a single body.
TEST(FreeBodies, TheyAndTheFluidKeepTheirMomentumThroughACollision) {
    Session session =
        start_free(Settings{"grid.resolution=48", "fluid.viscosity=0.03",
                            "obstacle=[{at=[0.3,0.5], radius=0.15, density=20, velocity=[0.5,0]}, "
                            "{shape='box', at=[0.6,0.53], size=[0.2,0.3], density=0.5}]"} +
                   periodic_x() + periodic_y());
    run(session, is_slow_build ? 10 : 600);
    if (is_slow_build) return;
    const double disc = pi * 0.15 * 0.15;
    const double common = 0.5 * 20 * disc / (1 + 19 * disc - 0.5 * 0.06);
    EXPECT_NEAR(first_body(session).u, common, 4e-3 * common);
    EXPECT_NEAR(first_body(session).v, 0, 4e-3 * common);
}

// The ink's weight adds to the fluid's density, so a body of density 1.1 floats on a layer of 1.2.
TEST(FreeBodies, OneFloatsHalfSunkOnALayerOfHeavyInk) {
    Session session = start_free({"grid.resolution=32", "fluid.viscosity=0.01",
                                  "forces.gravity=[0,-10]", "ink.weight=0.2", "time.step=0.04",
                                  "start=[{shape='box', at=[0.5,0], size=[2,1], color='#ffffff'}]",
                                  "obstacle=[{at=[0.5,0.56], radius=0.125, density=1.1}]"});
    run(session, 150);
    EXPECT_NEAR(first_body(session).at.y, 0.5, 0.03);
}

TEST(FreeBodies, OneThatRestsOnAWallLeavesTheFluidStillAndCanLeaveAgain) {
    for (const double density : {0.01, 100.0}) {
        const double up = density < 1 ? 1 : -1;
        Session session = start_free(
            {"grid.resolution=32", "fluid.viscosity=0.02", "forces.gravity=[0,-3]",
             "obstacle=[{shape='box', size=[0.3,0.2], density=" + std::to_string(density) + "}]"});
        run(session, 360);
        EXPECT_NEAR(first_body(session).at.y, 0.5 + 0.4 * up, 0.2 / 32) << density;
        EXPECT_LT(session.readouts().max_speed, 0.01) << density;
        session.apply(Set{"forces.gravity", std::vector{0.0, 3.0}});
        run(session, 60);
        EXPECT_LT((first_body(session).at.y - 0.5) * up, 0.3) << density;
    }
}

// A stream that starts suddenly gives a disc with no mass twice its own speed.
// A disc of no mass starts at twice the stream's speed, so it slips by 1. Its added mass then falls
// near the outflow's constant pressure, which takes it to about 2.5.
TEST(FreeBodies, ALightOneLeavesThroughAnOutflowWithoutBeingShotOut) {
    for (const std::string shape : {"circle", "box", "airfoil"}) {
        Session session =
            start_free(tunnel_x() +
                       Settings{"domain.size=[2,1]", "grid.resolution=32",
                                "obstacle=[{at=[1.5,0.5], density=0.01, shape='" + shape + "'}]"});
        for (int step = 0; step < 60; ++step) {
            session.step();
            const double speed = first_body(session).u;
            ASSERT_LT(speed, 3) << shape << ' ' << step;
            ASSERT_LT(session.readouts().max_speed, std::max(3.0, speed + 1))
                << shape << ' ' << step;
        }
        EXPECT_GT(first_body(session).at.x, 2.2) << shape;
    }
}

// The tip of the plank is 0.6 from the hinge, which is 0.2 above the floor.
TEST(FreeBodies, OneThatIsHingedToTheBoxStopsAtTheFloor) {
    Session session =
        start_free({"grid.resolution=32", "forces.gravity=[0,-5]", "fluid.viscosity=0.001",
                    "obstacle=[{shape='box', at=[0.5,0.2], size=[0.6,0.05], density=5}]",
                    "joint=[{bodies=[0], at=[0.2,0.2]}]"});
    run(session, 120);
    const double angle = -first_body(session).turn * pi / 180;
    EXPECT_NEAR(0.6 * std::sin(angle) + 0.025 * std::cos(angle), 0.2, 0.2 / 32);
}

TEST(FreeBodies, AFormulaForAMotionThatIsFreeGetsAWarning) {
    const auto warnings = [](const std::string& free) {
        return start_free({"grid.resolution=16",
                           "obstacle=[{at=['0.5 + t', 0.5], density=2, free='" + free + "'}]"})
            .readouts()
            .warnings.size();
    };
    EXPECT_EQ(warnings("x"), warnings("y") + 1);
}

TEST(FreeBodies, EditsKeepTheirMotionUnlessTheyChangeIt) {
    Session session = start_free(
        {"grid.resolution=24", "forces.gravity=[0,-1]", "obstacle=[{at=[0.5,0.8], density=3}]"});
    run(session, 30);
    const BodyReadout before = first_body(session);
    session.apply(Set{"obstacle.0.density", 5.0});
    session.apply(Set{"obstacle.0.radius", 0.12});
    session.apply(Set{"grid.resolution", std::int64_t{32}});
    EXPECT_EQ(first_body(session).at, before.at);
    EXPECT_EQ(first_body(session).v, before.v);
    session.apply(Set{"obstacle.0.at", std::vector{0.3, 0.8}});
    EXPECT_EQ(first_body(session).at, Vec2(0.3, 0.8));
    session.apply(Set{"obstacle.0.density", std::string("none")});
    run(session, 3);
    EXPECT_EQ(first_body(session).at, Vec2(0.3, 0.8));
}

/// A closed box with a thin shelf, and a grid of bodies of every shape, density and speed.
Scene random_bodies(unsigned seed) {
    RandomScenes random(seed);
    Scene scene;
    scene.grid.resolution = static_cast<int>(random.between(28, 44));
    scene.fluid.viscosity = random.chance(0.3) ? 0 : std::pow(10, random.between(-4, 0));
    scene.forces.gravity = {random.between(-1, 1), random.between(-4, 0)};
    use_preset(scene, std::array{Preset::accurate, Preset::vivid, Preset::accurate,
                                 Preset::classic}[seed % 4]);
    if (random.chance(0.3)) scene.edges.left.kind = scene.edges.right.kind = EdgeKind::periodic;
    if (random.chance(0.5)) scene.edges.bottom.kind = scene.edges.top.kind = EdgeKind::no_slip;
    constexpr std::array shapes{Shape::circle, Shape::box, Shape::ellipse, Shape::airfoil,
                                Shape::wall};
    for (const double y : {0.15, 0.37, 0.63, 0.85})
        for (const double x : {0.14, 0.38, 0.62, 0.86})
            scene.obstacles.push_back(
                {.shape = shapes.at(static_cast<std::size_t>(random.between(0, shapes.size()))),
                 .at = Vec2(x, y),
                 .radius = random.between(0.03, 0.1),
                 .size = {random.between(0.04, 0.15), random.between(0.02, 0.15)},
                 .points = {{-0.07, 0}, {0.06, 0}, {0.06, 0.07}},
                 .thickness = random.between(0, 0.03),
                 .chord = 0.2,
                 .angle = random.between(0, 360),
                 .velocity = {random.between(-1, 1), random.between(-1, 1)},
                 .spin = random.between(-400, 400),
                 .density = std::pow(10, random.between(-2, 2)),
                 .friction = random.between(0, 1),
                 .bounce = random.chance(0.5) ? random.between(0, 1) : 0});
    for (Obstacle& obstacle : scene.obstacles)
        if (obstacle.shape != Shape::wall) obstacle.points.clear();
    scene.obstacles.push_back(
        {.shape = Shape::wall, .points = {{-0.1, 0.5}, {1.1, 0.5}}, .thickness = 0});
    return scene;
}

// No body starts faster than 2, with its spin, and a fall through half of the box adds 2. Fluid in
// a gap may be a few times faster than the bodies beside it.
TEST(FreeBodies, RandomCrowdsNeitherBlowUpNorTunnelNorSpike) {
    for (unsigned seed = 0; seed < (is_slow_build ? 2 : 13); ++seed) {
        const Scene scene = random_bodies(seed);
        Session session = start(scene);
        double fastest = 0;
        for (int step = 0; step < (is_slow_build ? 20 : 90); ++step) {
            session.step();
            const Readouts now = session.readouts();
            fastest = std::max(fastest, now.max_speed);
            for (std::size_t k = 0; k + 1 < now.bodies.size(); ++k) {
                const Vec2 at = now.bodies[k].at;
                // The centre of a bent wall is not in it, and may be a little beyond a surface.
                const double beyond = scene.obstacles[k].shape == Shape::wall ? 0.04 : 0;
                const double middle = scene.obstacles[k].at->y < 0.5 ? 0.25 : 0.75;
                ASSERT_LT(std::abs(at.y - middle), 0.25 + beyond) << seed << ' ' << k;
                if (scene.edges.left.kind == EdgeKind::periodic) continue;
                ASSERT_LT(std::abs(at.x - 0.5), 0.5 + beyond) << seed << ' ' << k;
            }
        }
        EXPECT_LT(fastest, 3 * 4) << seed;
        EXPECT_EQ(session.readouts().unconverged, 0) << seed;
    }
}

TEST(FreeBodies, ASavedStateAndOtherThreadCountsGoOnExactly) {
    for (const unsigned seed : {0U, 1U}) {
        Scene scene = random_bodies(seed);
        scene.joints = {{.kind = JointKind::rope, .bodies = {0, 1}}, {.bodies = {5}}};
        Session session = start(scene);
        session.apply(Grab{2, {0, 0}, Vec2(0.5, 0.1)});
        run(session, 15);
        for (int stage = 0; stage < 4; ++stage) session.advance(1);
        SessionState saved = std::move(*SessionCore::of(session).driver.save());
        saved.fields = std::make_unique<Archive>(saved.archive());
        Session reopened = start(scene, 2);
        SessionCore::of(reopened).restore(saved);
        run(session, 10), run(reopened, 10);
        EXPECT_EQ(reopened.hash(), session.hash()) << seed;
        EXPECT_EQ(first_body(reopened).at, first_body(session).at) << seed;
    }
}

} // namespace
} // namespace whorl::test
