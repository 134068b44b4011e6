// The motion of a liquid with a free surface. `whorl validate` has the published cases.
#include "geometry/mass_properties.h"
#include "support/liquids.h"
#include "support/random_scene.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

double fastest_in(Session& session, int steps) {
    double fastest = 0;
    for (int step = 0; step < steps; ++step)
        session.step(), fastest = std::max(fastest, session.readouts().max_speed);
    return fastest;
}

// The levels are on a face, on the cells' centres, and between. The tank's own walls end the start.
TEST(Liquid, APoolStaysStillAtAnyLevelAmongBodies) {
    for (const double level : {0.5, 0.515625, 0.37, 0.591, 0.6, 0.433}) {
        for (const std::string& layout :
             {"start=[" + liquid_box({0, 0}, {1, level}) + "]",
              "start=[" + liquid_box({0.11, 0.1}, {0.87, level}) + "]"}) {
            Session session = start(tank(
                {layout, "obstacle=[{at=[0.35,0.47], radius=0.13}, {shape='box', at=[0.68,0.5], "
                         "size=[0.25,0.1], angle=50}, "
                         "{shape='wall', points=[[0.1,0.9],[0.1,0.09],[0.88,0.09],[0.88,0.9]]}]"}));
            EXPECT_LT(fastest_in(session, is_slow_build ? 5 : 120), 1e-3 * std::sqrt(5 * level))
                << layout;
            EXPECT_NEAR(probe_at(session, {0.5, 0.2}).pressure / (5 * (level - 0.2)), 1, 0.01)
                << layout;
        }
    }
}

TEST(Liquid, HoneyAndSurfaceTensionLeaveAPoolStillToo) {
    for (const std::string key :
         {"fluid.viscosity=1", "fluid.viscosity=1e-4", "liquid.surface_tension=0.003"}) {
        Session session = start(tank(pool_to(0.41) + no_slip() + Settings{key}));
        EXPECT_LT(fastest_in(session, 30), 1e-3 * std::sqrt(5 * 0.41)) << key;
    }
}

TEST(Liquid, ADropFallsFreelyAndKeepsItsShapeAcrossAPeriodicBoundary) {
    Session session = start(tank(
        periodic_x() +
        Settings{
            "start=[{shape='circle', at=[0.8,0.8], radius=0.12, velocity=[1,0], liquid=true}]"}));
    run(session, 24);
    EXPECT_NEAR(liquid_centroid(session).x, 0.2, 1e-3);
    // The particles move before they are accelerated, which is half a step late.
    EXPECT_NEAR(liquid_centroid(session).y, 0.8 - 2.5 * 0.4 * 0.4, 0.02);
    const Vec2 centre = liquid_centroid(session);
    for (const Particle& particle : session.particles())
        ASSERT_LT(glm::distance(Vec2(particle.at), centre), 0.135);
}

TEST(Liquid, ItFallsFromTheCeilingAndFromUnderAShelf) {
    for (const Settings& layout :
         {Settings{"start=[" + liquid_box({0, 0.8}, {1, 1}) + "]"},
          Settings{"start=[" + liquid_box({0.3, 0.7}, {0.7, 0.9}) + "]",
                   "obstacle=[{shape='box', at=[0.5,0.95], size=[0.8,0.12]}]"}}) {
        Session session = start(tank(layout));
        const double before = liquid_centroid(session).y;
        run(session, 24);
        EXPECT_GT(before - liquid_centroid(session).y, 0.8 * 2.5 * 0.4 * 0.4);
        EXPECT_EQ(over_particles(session, [](Vec2 at) { return at.y > 0.85; }), 0);
    }
}

TEST(Liquid, NoneStaysOnTheWallsAfterASplash) {
    Session session =
        start(tank(no_slip() + Settings{"start=[" + liquid_box({0, 0}, {0.3, 0.9}) + "]",
                                        "fluid.viscosity=1e-5", "fluid.fade=0.5"}));
    run(session, 480);
    EXPECT_EQ(over_particles(session, [](Vec2 at) { return at.y > 0.45; }), 0);
}

// Nusselt's film on a slope has the surface speed g H² / 2ν along it.
TEST(Liquid, AFilmOfHoneyRunsDownASlopeAtItsExactSpeed) {
    Session session = start(tank(
        pool_to(0.25) + periodic_x() +
        Settings{"edges.bottom.kind=no-slip", "fluid.viscosity=0.2", "forces.gravity=[1,-5]"}));
    run(session, 90);
    EXPECT_NEAR(probe_at(session, {0.5, 0.2}).u / ((0.25 * 0.2 - 0.2 * 0.2 / 2) / 0.2), 1, 0.03);
}

// With the Laplacian in place of the whole stress, the spin would be gone within the first step.
TEST(Liquid, AThickDropKeepsItsSpin) {
    Session session = start(tank(
        {"forces.gravity=[0,0]", "fluid.viscosity=1",
         "start=[{shape='circle', radius=0.3, liquid=true, velocity=['0.5 - y', 'x - 0.5']}]"}));
    run(session, 30);
    EXPECT_NEAR(probe_at(session, {0.7, 0.5}).v, 0.2, 0.01);
}

TEST(Liquid, ADropHasLaplacesPressure) {
    Session session =
        start(tank({"forces.gravity=[0,0]", "liquid.surface_tension=0.01", "fluid.viscosity=0.01",
                    "start=[{shape='circle', radius=0.3, liquid=true}]"}));
    run(session, 40);
    EXPECT_NEAR(probe_at(session, {0.5, 0.5}).pressure / (0.01 / 0.3), 1, 0.03);
}

TEST(Liquid, TheSurfaceSettlesAcrossAGravityThatAFormulaTilts) {
    Session session =
        start(tank(pool_to(0.4) + Settings{"forces.gravity=['min(t, 1)', -5]", "fluid.fade=4"}));
    run(session, 240);
    // A slope s moves the centroid by s / 12H.
    EXPECT_NEAR(liquid_centroid(session).x - 0.5, 0.2 / (12 * 0.4), 0.002);
}

TEST(Liquid, NonePassesAWallThinnerThanACellFixedOrMoving) {
    for (const std::string motion :
         {"", ", angle=20", ", at=['0.5 + 0.2*sin(9*t)', 0.5]", ", angle='25*sin(12*t)'"}) {
        Session session =
            start(tank({"start=[" + liquid_box({0, 0.3}, {0.3, 0.9}, ", velocity=[3,0]") + "]",
                        "obstacle=[{shape='wall', points=[[0.5,-0.3],[0.5,1.3]], thickness=0" +
                            motion + "}]"}));
        for (int step = 0; step < (is_slow_build ? 30 : 180); ++step) {
            session.step();
            const BodyReadout wall = session.object_readouts().bodies.at(0);
            const Vec2 normal(std::cos(glm::radians(wall.turn)), std::sin(glm::radians(wall.turn)));
            ASSERT_EQ(over_particles(session,
                                     [&](Vec2 at) { return glm::dot(at - wall.at, normal) > 0; }),
                      0)
                << motion << ' ' << step;
        }
        EXPECT_NEAR(over_particles(session, [](Vec2) { return 1.0; }),
                    session.readouts().liquid_ledger.start, 1e-6)
            << motion;
    }
}

TEST(Liquid, ASiphonLiftsItOverACrestAtANegativePressure) {
    Session session = start("siphon", {"grid.resolution=50"});
    const auto upper = [&] { return over_particles(session, [](Vec2 at) { return at.x < 0.6; }); };
    const double before = upper();
    run(session, 150);
    EXPECT_LT(probe_at(session, {0.8, 0.85}).pressure, 0);
    EXPECT_LT(upper(), 0.7 * before);
}

TEST(Liquid, ADryBodyFallsFreelyAndOneOnARopeHangsInTheLiquid) {
    Session dry = start(tank({"obstacle=[{at=[0.5,0.8], radius=0.08, density=0.3}]"}));
    run(dry, 12);
    EXPECT_NEAR(dry.readouts().bodies.at(0).v, -5 * 0.2, 1e-6);
    Session tied =
        start(tank(pool_to(0.8) + Settings{"fluid.fade=3",
                                           "obstacle=[{at=[0.5,0.3], radius=0.12, density=0.3}]",
                                           "joint=[{kind='rope', bodies=[0], at=[0.5,0]}]"}));
    run(tied, 90);
    EXPECT_NEAR(tied.readouts().bodies.at(0).at.y, 0.3, 0.005);
    EXPECT_NEAR(tied.readouts().bodies.at(0).lift / (5 * pi * 0.12 * 0.12), 1, 0.02);
}

TEST(Liquid, ARaftAsWideAsTheTankRestsOnIt) {
    for (const double width : {0.9, 0.95, 0.98, 1.0}) {
        Session session = start(tank(
            pool_to(0.5) +
            Settings{fmt::format(
                "obstacle=[{{shape='box', at=[0.5,0.57], size=[{},0.1], density=0.5}}]", width)}));
        run(session, is_slow_build ? 30 : 180);
        EXPECT_NEAR(session.readouts().bodies.at(0).at.y, 0.53, 0.04) << width;
        EXPECT_NEAR(session.readouts().liquid, 0.5, 0.02) << width;
    }
}

TEST(Liquid, ALightBoxLeavesTheFloorAndAThinPlankSinksIfItIsHeavy) {
    for (const auto& [body, floats] :
         {std::pair("at=[0.5,0.06], size=[0.25,0.12], density=0.6", true),
          {"at=[0.125,0.07], size=[0.25,0.12], density=0.3", true},
          {"at=[0.5,0.06], size=[0.25,0.12], density=1.3", false},
          {"at=[0.5,0.3], size=[0.4,0.01], density=2", false},
          {"at=[0.5,0.3], size=[0.4,0.0015], density=8", false},
          {"at=[0.5,0.3], size=[0.4,0.025], density=0.7", true},
          {"at=[0.5,0.3], size=[0.4,0.01], density=0.3", true}}) {
        Session session = start(
            tank(pool_to(0.5) + Settings{fmt::format("obstacle=[{{shape='box', {}}}]", body)}));
        run(session, 240);
        const double height = session.readouts().bodies.at(0).at.y;
        EXPECT_TRUE(floats ? height > 0.4 : height < 0.15) << body << ": " << height;
    }
}

TEST(Liquid, ABodyThatSinksBesideAWallPushesNoneThroughIt) {
    Session session =
        start(tank(pool_to(0.25) +
                   Settings{"obstacle=[{shape='wall', points=[[0.5,-0.3],[0.5,1.3]], thickness=0}, "
                            "{shape='box', at=[0.32,0.6], size=[0.3,0.2], density=8}]"}));
    const auto beyond = [&] { return over_particles(session, [](Vec2 at) { return at.x > 0.5; }); };
    const double before = beyond();
    run(session, 120);
    EXPECT_NEAR(beyond(), before, 1e-9);
}

TEST(Liquid, APistonThatCrushesItGivesAWarning) {
    Session session = start(tank(
        pool_to(0.5) +
        Settings{"obstacle=[{shape='box', at=[0.5,0.6], size=[1.2,0.2], velocity=[0,-0.3]}]"}));
    run(session, 60);
    EXPECT_TRUE(session.readouts().notices.squeezed);
}

TEST(Liquid, AnEmptyBoxAndAFullOneAreSound) {
    Session empty = start(tank({"obstacle=[{spin=90, shape='box'}]"}));
    EXPECT_EQ(fastest_in(empty, 5), 0);
    EXPECT_EQ(empty.readouts().liquid, 0);
    for (const std::string gravity : {"forces.gravity=[0,-5]", "forces.gravity=[0,0]"}) {
        Session full = start(tank({gravity, "start=[{liquid=true}]"}));
        EXPECT_LT(fastest_in(full, 20), 1e-3) << gravity;
        full.apply(Stir{{0.2, 0.3}, {0.7, 0.6}, 0.3, {.radius = 0.1, .color = {}}});
        EXPECT_LT(fastest_in(full, 90), 4) << gravity;
        EXPECT_NEAR(full.readouts().liquid, 1, 0.01) << gravity;
        EXPECT_EQ(full.readouts().unconverged, 0) << gravity;
    }
}

Scene random_liquid(unsigned seed) {
    RandomScenes random(seed);
    Scene scene = tank(random.chance(0.3)   ? periodic_x()
                       : random.chance(0.5) ? no_slip()
                                            : Settings{});
    scene.grid.resolution = static_cast<int>(random.between(24, 49));
    scene.fluid.viscosity = random.chance(0.5) ? 0 : std::pow(10, random.between(-5, 0));
    const auto place = [&] { return Vec2(random.between(0.2, 0.8), random.between(0.2, 0.8)); };
    for (int k = 0; k < 2; ++k)
        scene.starts.push_back({.shape = random.chance(0.5) ? Pattern::box : Pattern::circle,
                                .at = place(),
                                .radius = random.between(0.1, 0.3),
                                .size = {random.between(0.2, 0.7), random.between(0.2, 0.6)},
                                .liquid = true});
    // The bodies start in the four quarters, so that none overlap.
    for (int k = 0; k < 4; ++k) {
        Obstacle body{.shape =
                          std::array{Shape::circle, Shape::box, Shape::ellipse, Shape::airfoil}.at(
                              static_cast<std::size_t>(random.between(0, 4))),
                      .at = Vec2(0.25 + 0.5 * (k & 1), 0.25 + 0.25 * (k & 2)),
                      .radius = random.between(0.05, 0.15),
                      .size = {random.between(0.05, 0.3), random.between(0.05, 0.2)},
                      .angle = random.between(0, 180)};
        if (random.chance(0.6)) body.density = std::pow(10, random.between(-1.3, 1));
        if (random.chance(0.7)) scene.obstacles.push_back(body);
    }
    return scene;
}

/// The kinetic and the potential energy of the liquid, and of the bodies without their spin.
double total_energy(Session& session) {
    const Readouts now = session.readouts();
    double energy = now.energy + 5 * over_particles(session, [](Vec2 at) { return at.y; });
    for (std::size_t k = 0; k < now.bodies.size(); ++k) {
        const Obstacle& obstacle = session.scene().obstacles[k];
        const BodyReadout& body = now.bodies[k];
        energy += obstacle.density.value_or(0) * mass_properties_of(SignedDistance(obstacle)).area *
                  ((body.u * body.u + body.v * body.v) / 2 + 5 * body.at.y);
    }
    return energy;
}

// In a fall, the velocity is half a substep ahead of the position, which counts as up to 3% more.
// The seeds from 27 on squeeze pockets of liquid between bodies.
TEST(Liquid, RandomScenesGainNoEnergyAndKeepTheirVolume) {
    for (const unsigned seed : {0, 1, 2, 3, 4, 5, 6, 7, 27, 52, 64, 88, 110, 166, 171}) {
        if (is_slow_build && seed > 1) break;
        Session session = start(random_liquid(seed));
        const double first = total_energy(session);
        for (int step = 0; step < (is_slow_build ? 8 : 40); ++step) {
            run(session, 5);
            ASSERT_LT(total_energy(session), 1.04 * first) << seed << ' ' << step;
        }
        const Readouts last = session.readouts();
        EXPECT_LT(total_energy(session), (is_slow_build ? 1.04 : 1) * first) << seed;
        EXPECT_NEAR(last.liquid / last.liquid_ledger.start, 1, 0.04) << seed;
        EXPECT_EQ(last.unconverged, 0) << seed;
    }
}

} // namespace
} // namespace whorl::test
