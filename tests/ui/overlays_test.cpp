#include "render/flow_textures.h"
#include "render/overlays/joints.h"
#include "render/overlays/streamlines.h"
#include "render/overlays/tracers.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::test {
namespace {

/// A unit box whose velocity is given by a formula, with no solver.
class Overlays : public testing::Test {
protected:
    static constexpr int cells = 32;

    void show(double time, const std::function<Vec2(Vec2)>& velocity) {
        for (int y = 0; y < cells; ++y)
            for (int x = 0; x < cells; ++x)
                for (const int axis : {0, 1})
                    fields_[axis][y * cells + x] =
                        static_cast<float>(velocity((Vec2(x, y) + 0.5) / (1.0 * cells))[axis]);
        flow.time = time;
        flow.obstacles = obstacles;
        ++flow.serial;
    }

    std::vector<glm::vec2> drift(double time, const std::function<Vec2(Vec2)>& velocity) {
        show(time, velocity);
        tracers.update(flow, {.count = 2000, .life = 1e9, .trail_points = 3});
        return {tracers.positions().begin(), tracers.positions().end()};
    }

    std::vector<std::uint8_t> distance_codes(render::SignedDistanceMap& map) {
        flow.obstacles = obstacles;
        map.update(flow, {{{0, 0}, {1, 1}}, {100, 100}});
        return {map.codes().begin(), map.codes().end()};
    }

    static Vec2 vortex(Vec2 at) { return {0.5 - at.y, at.x - 0.5}; }

    std::vector<Obstacle> obstacles;
    render::Flow flow{[this](Quantity quantity) {
        return FieldView{fields_[quantity == Quantity::centred_v ? 1 : 0].data(), cells, cells,
                         cells};
    }};
    render::Tracers tracers;

private:
    std::array<std::array<float, std::size_t{cells} * cells>, 2> fields_{};
};

TEST_F(Overlays, TracersAreSecondOrderInAVortexThatSpeedsUp) {
    const auto error_with = [&](int steps) {
        flow.step = 1.0 / steps;
        const auto at_step = [&](int step) {
            const double time = step * flow.step;
            return drift(time, [&](Vec2 at) { return 4 * time * vortex(at); });
        };
        const std::vector<glm::vec2> first = at_step(0);
        for (int step = 1; step < steps; ++step) at_step(step);
        const std::vector<glm::vec2> last = at_step(steps);
        double error = 0;
        for (std::size_t i = 1; i < first.size(); ++i) { // The first tracer expires at once.
            const Vec2 arm = Vec2(first[i]) - 0.5;
            if (glm::length(arm) < 0.4) // The angle is the integral of 4t.
                error = std::max(error,
                                 glm::distance(Vec2(last[i]), Pose{{0.5, 0.5}, 2}.to_world(arm)));
        }
        return error;
    };
    EXPECT_NEAR(std::log2(error_with(20) / error_with(40)), 2, 0.1);
}

TEST_F(Overlays, NoTracerCrossesAThinSlantedWallThatTheVelocityIgnores) {
    obstacles.push_back(
        {.shape = Shape::wall, .points = {{0.2, -0.1}, {0.8, 1.1}}, .thickness = 1e-6});
    const auto is_left = [](glm::vec2 at) { return at.x < 0.25 + 0.5 * at.y; };
    for (const double speed : {0.05, 1.0, 20.0}) {
        const auto wind = [&](Vec2) { return Vec2(speed, 0); };
        std::vector<glm::vec2> before = drift(0, wind);
        int stopped = 0;
        for (int step = 1; step <= 30; ++step) {
            const std::vector<glm::vec2> after = drift(step * flow.step, wind);
            for (std::size_t i = 0; i < after.size(); ++i) {
                const bool reborn = after[i].y != before[i].y;
                ASSERT_TRUE(reborn || is_left(after[i]) == is_left(before[i])) << speed;
                stopped += reborn ? 1 : 0;
            }
            before = after;
        }
        EXPECT_GT(stopped, 20) << speed;
    }
}

TEST_F(Overlays, TracersThatFlowOutComeBackAtTheInflowInProportionToItsSpeed) {
    flow.edges.left.kind = EdgeKind::inflow;
    flow.edges.right.kind = EdgeKind::outflow;
    const auto ramp = [](Vec2 at) { return Vec2(2 * at.y, 0); };
    std::vector<glm::vec2> before = drift(0, ramp);
    double heights = 0;
    int born = 0;
    for (int step = 1; step <= 60; ++step) {
        const std::vector<glm::vec2> after = drift(step * flow.step, ramp);
        for (std::size_t i = 1; i < after.size(); ++i) {
            if (after[i].y == before[i].y) continue;
            ASSERT_LE(after[i].x, 2 * flow.step);
            heights += after[i].y;
            ++born;
        }
        before = after;
    }
    EXPECT_NEAR(born, 2000, 150);
    EXPECT_NEAR(heights / born, 2.0 / 3, 0.02);
}

TEST_F(Overlays, TracersStayInTheBoxWhenTheFlowHasBlownUp) {
    flow.periodic = {true, false};
    obstacles.emplace_back();
    for (const double time : {0.0, 0.1, 0.2})
        for (const glm::vec2 at :
             drift(time, [](Vec2 position) { return 1e15 * vortex(position); }))
            ASSERT_TRUE(render::VelocitySampler::is_in_box(at));
}

TEST_F(Overlays, StreamlinesOfAVortexAreCirclesThatRunItsWayAndKeepOutOfABody) {
    obstacles.push_back({.at = Vec2(0.8, 0.5)});
    show(0, vortex);
    render::Streamlines lines;
    lines.update(flow, {{0.25, 0.25}, {1, 0.75}}, {600, 400});
    const auto points = lines.points();
    ASSERT_GT(points.size(), 1500);
    const auto arm = [&](std::size_t i) { return Vec2(points[i]) / 800.0 - 0.25; };
    for (std::size_t i = 1, first = 0; i < points.size(); ++i) {
        if (points[i - 1].w == 0) first = i;
        if (points[i].w == 0 || i == first) continue;
        ASSERT_NEAR(glm::length(arm(i)), glm::length(arm(first)), 0.005);
        ASSERT_GE(arm(i - 1).x * arm(i).y, arm(i - 1).y * arm(i).x);
        ASSERT_GE(glm::distance(arm(i), Vec2(0.3, 0)), 0.1);
    }
    show(1, [](Vec2) { return Vec2(0); });
    lines.update(flow, {{0, 0}, {1, 1}}, {400, 400});
    EXPECT_TRUE(lines.points().empty());
}

TEST_F(Overlays, TheSignedDistanceIncludesCutsAndPeriodicImages) {
    flow.periodic = {true, false};
    obstacles.push_back({.radius = 0.2, .cuts = {{.radius = 0.1}}});
    // Between two steps, a body goes on at the velocity of its readout.
    std::array<BodyReadout, 1> bodies{};
    bodies[0].at = {2.75, 0.6}, bodies[0].u = 2, bodies[0].v = -1;
    flow.bodies = bodies;
    flow.lead = 0.1;
    render::SignedDistanceMap map;
    distance_codes(map);
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 100; ++x) {
            const double radius = std::hypot(std::remainder(x + 0.5 - 95, 100), y + 0.5 - 50);
            ASSERT_NEAR(map.distance({x, y}), std::clamp(std::abs(radius - 15) - 5, -4.0, 4.0),
                        0.1);
        }
    }
}

TEST_F(Overlays, WhatLiesUnderABodyIsReplacedByTheFluidNextToIt) {
    obstacles.push_back({.radius = 0.3});
    const auto depth = [](Vec2 at) { return (0.3 - glm::distance(at, Vec2(0.5))) * cells; };
    show(0, [&](Vec2 at) { return Vec2(depth(at) > 0.5 ? 1000 : 1); });
    render::SignedDistanceMap map;
    map.update(flow, {{{0, 0}, {1, 1}}, {cells, cells}});
    std::vector<float> values;
    const FieldView shown = fill_in_bodies(flow.field(Quantity::centred_u), map, values);
    for (int y = 0; y < cells; ++y) {
        for (int x = 0; x < cells; ++x) {
            const double inside = depth((Vec2(x, y) + 0.5) / (1.0 * cells));
            if (std::abs(inside - 3) < 0.2) continue;
            ASSERT_FLOAT_EQ(shown(x, y), inside < 3 ? 1 : 0) << x << ", " << y;
        }
    }
}

TEST_F(Overlays, ASignedDistanceMapUpdatedAfterEachEditEqualsANewOne) {
    obstacles = {{.shape = Shape::airfoil}, {.at = Vec2(0.4, 0.45)}, {.shape = Shape::box}};
    render::SignedDistanceMap kept;
    const auto check = [&] {
        render::SignedDistanceMap fresh;
        EXPECT_TRUE(distance_codes(kept) == distance_codes(fresh));
    };
    check();
    obstacles[0] = moved(obstacles[0], {0.2, 0.3}, 40);
    check();
    obstacles[2].cuts.push_back({{-1, 0}, {1, 0}, 0.03});
    check();
    obstacles.erase(obstacles.begin() + 1);
    check();
    flow.obstacles = obstacles;
    EXPECT_TRUE(kept.update(flow, {{{0, 0}, {1, 1}}, {100, 100}}).empty());
}

TEST_F(Overlays, AMapOfOneWeightHoldsOnlyThoseBodies) {
    obstacles = {{.at = Vec2(0.2, 0.5)},
                 {.at = Vec2(0.5, 0.5), .density = 0.5},
                 {.at = Vec2(0.8, 0.5), .density = 2}};
    flow.obstacles = obstacles;
    render::SignedDistanceMap map;
    for (int weight = 0; weight < 3; ++weight) {
        map.update(flow,
                   {{{0, 0}, {1, 1}}, {100, 100}, 4, false, static_cast<live::Weight>(weight)});
        for (int body = 0; body < 3; ++body)
            EXPECT_EQ(map.distance({20 + 30 * body, 50}) < 0, body == weight);
    }
}

TEST_F(Overlays, AHingeGoesWithItsBodiesAndIsDrawnOnBothSidesOfAPeriodicEdge) {
    obstacles = {{.at = Vec2(0.4, 0.5), .density = 2}, {.at = Vec2(0.6, 0.5), .density = 2}};
    std::array<BodyReadout, 2> bodies{};
    bodies[0].at = {3, 0.2}, bodies[1].at = {3, 0.4};
    bodies[0].turn = bodies[1].turn = 90;
    const std::array joints{Joint{.bodies = {0, 1}}};
    flow.obstacles = obstacles, flow.bodies = bodies, flow.joints = joints;
    flow.periodic = {true, false};
    const std::vector<render::JointSegment> dots = joint_segments(flow, 0.001);
    ASSERT_EQ(dots.size(), 2);
    EXPECT_LT(glm::distance(dots[0].from, {0, 0.3}), 1e-6);
    EXPECT_LT(glm::distance(dots[1].from, {1, 0.3}), 1e-6);
}

TEST(JointPath, ASlackRopeHangsDownAndKeepsItsLength) {
    for (const double span : {-1.0, -0.5, 0.1, 0.8, 0.95}) {
        const Polyline path =
            render::joint_path({JointKind::rope, {}, Vec2(span, 0), Vec2(0, 0), 1.0}, 0.001);
        double length = 0;
        for (std::size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
        EXPECT_NEAR(length, 1, 0.03) << span;
        EXPECT_EQ(bounds_of(path).high.y, 0);
    }
}

} // namespace
} // namespace whorl::test
