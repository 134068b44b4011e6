#include "support/flows.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <limits>

namespace whorl::test {
namespace {

/// Loads each component of the velocity at its own samples, in 2D or 3D.
void load_velocity(Session& session, const std::function<Vec3(Vec3)>& velocity) {
    const Grid grid = velocity_grid(session.scene());
    for (int axis = 0; axis < grid.axes(); ++axis) {
        LoadField load{std::array{Quantity::u, Quantity::v, Quantity::w}.at(axis), {}};
        const FieldView shape = session.view(load.quantity);
        const glm::ivec3 counts(shape.columns, shape.rows, shape.layers);
        const Vec3 offset = 0.5 * Vec3(1 - (counts - grid.counts()));
        for (int z = 0; z < counts.z; ++z)
            for (int y = 0; y < counts.y; ++y)
                for (int x = 0; x < counts.x; ++x)
                    load.values.push_back(
                        static_cast<float>(velocity((Vec3(x, y, z) + offset) * grid.h)[axis]));
        session.apply(load);
    }
}

TEST(VelocityAt, IsExactForCubicsAwayFromTheEdges) {
    for (const std::string layout : {"grid.layout=staggered", "grid.layout=collocated"}) {
        for (const std::string size : {"domain.size=[1.5,1]", "domain.size=[1.5,1,1.25]"}) {
            SCOPED_TRACE(testing::Message() << layout << ' ' << size);
            Session session = start("empty", {layout, size, "grid.resolution=12"});
            const double depth = is_3d(session.scene()) ? 1 : 0;
            const auto exact = [&](Vec3 p) {
                p.z *= depth;
                return Vec3(p.x * p.x * p.x - p.y + p.z, p.x * p.y * p.y - p.z * p.z,
                            p.z * (1 + p.x * p.y * p.z));
            };
            load_velocity(session, exact);
            for (const Vec3 at : {Vec3(0.3, 0.7, 0.41), Vec3(1.21, 0.25, 1), Vec3(0.75, 0.5, 0.5)})
                EXPECT_LT(glm::distance(session.velocity_at(at), exact(at)), 1e-6);
        }
    }
}

TEST(VelocityAt, IsOfSecondOrderAcrossPeriodicBoundaries) {
    const auto exact = [](Vec3 p) {
        return Vec3(std::sin(2 * pi * (p.x + p.y) + 1), std::cos(2 * pi * (p.x - 2 * p.y)), 0);
    };
    const auto error = [&](const std::string& cells) {
        Session session =
            start("empty", periodic_x() + periodic_y() + Settings{"grid.layout=staggered", cells});
        load_velocity(session, exact);
        double largest = 0;
        for (int k = 0; k < 4000; ++k) {
            const Vec3 at(-2 + 0.00137 * k, 3 - 0.00731 * k, 0);
            largest = std::max(largest, glm::distance(session.velocity_at(at), exact(at)));
        }
        return largest;
    };
    EXPECT_NEAR(std::log2(error("grid.resolution=16") / error("grid.resolution=32")), 2, 0.1);
}

TEST(VelocityAt, MeetsTheBoundaryConditionsAndIsClampedToTheBox) {
    for (const std::string preset : {"preset=classic", "preset=accurate"}) {
        SCOPED_TRACE(preset);
        Session session =
            start("empty", no_slip() + Settings{preset, "grid.resolution=16", "edges.top.speed=2",
                                                "fluid.viscosity=0.05"});
        run(session, 5);
        const double far = std::numeric_limits<double>::max();
        for (const double y : {1.0, 1.5, far})
            EXPECT_LT(glm::distance(session.velocity_at({0.4, y}), Vec2(2, 0)), 1e-6);
        for (const double x : {0.0, -far, 1.0})
            EXPECT_LT(glm::length(session.velocity_at({x, 0.8})), 1e-6);
        EXPECT_EQ(session.velocity_at({-1, -1}), session.velocity_at({0, 0}));
    }
}

TEST(VelocityAt, IsNaNAtAPointThatIsNotFinite) {
    Session session = start("empty", periodic_x() + Settings{"grid.resolution=8", "obstacle=[{}]"});
    const double infinity = std::numeric_limits<double>::infinity();
    for (const double bad : {std::nan(""), infinity, -infinity})
        for (const Vec2 velocity : {session.velocity_at({bad, 0.5}), session.velocity_at({0, bad})})
            EXPECT_TRUE(std::isnan(velocity.x) && std::isnan(velocity.y));
    EXPECT_EQ(session.velocity_at({std::numeric_limits<double>::max(), 0, std::nan("")}), Vec3(0));
}

TEST(VelocityAt, InsideABodyIsThatOfTheRigidMotion) {
    const std::string plank = "obstacle=[{at=[0.5,0.15]}, {shape='box', at=[0.95,0.6], "
                              "size=[0.7,0.3], angle=20, spin=90, velocity=[0.3,-0.1]}]";
    Session session = start("empty", periodic_x() + Settings{"grid.resolution=48", plank});
    run(session, 3);
    const Vec2 centre = session.object_readouts().bodies[1].at;
    for (const Vec2 arm : {Vec2(0, 0), Vec2(0.25, 0.2), Vec2(-0.2, -0.1)})
        EXPECT_LT(glm::distance(session.velocity_at(centre + arm),
                                Vec2(0.3, -0.1) + pi / 2 * Vec2(-arm.y, arm.x)),
                  1e-9);
    EXPECT_EQ(session.velocity_at({0.59, 0.15}), Vec2(0));
    EXPECT_NE(session.velocity_at({0.62, 0.15}), Vec2(0));

    const std::string ball =
        "obstacle=[{shape='sphere', at=[0.5,0.5,0.05], radius=0.25, velocity=[0.1,0.2,0.3]}]";
    Session volume = start("empty", small_volume() + periodic_z() + Settings{ball});
    volume.step();
    EXPECT_LT(glm::distance(volume.velocity_at({0.5, 0.55, 0.75}), Vec3(0.1, 0.2, 0.3)), 1e-9);
}

TEST(VelocityAt, AgreesWithAProbeAndChangesNothing) {
    Session sampled = start("jets", {"grid.resolution=16", "ink.scale=1"});
    Session plain = sampled.fork();
    std::vector<Vec3> points;
    for (int k = 0; k < 10; ++k) {
        sampled.step(), plain.step();
        points = {{0.3, 0.4, 0}, {0.01, 0.97, 0}};
        sampled.velocity_at(points, points);
    }
    EXPECT_EQ(sampled.hash(), plain.hash());
    EXPECT_EQ(points[0].x, probe_at(plain, {0.3, 0.4}).u);
    EXPECT_EQ(points[1].y, probe_at(plain, {0.01, 0.97}).v);
}

TEST(VelocityAt, RefusesTooFewCoordinatesOrTooLittleRoom) {
    Session session = start("empty", small_volume());
    EXPECT_THROW(std::ignore = session.velocity_at({0.5, 0.5}), InputError);
    std::vector<Vec3> points(2);
    EXPECT_THROW(session.velocity_at(points, std::span(points).first(1)), InputError);
}

// docs/embedding.md quotes this test.
TEST(VelocityAt, CarriesALeafInTheWakeOfAPaddle) {
    whorl::Scene scene;
    scene.domain.size = {2, 1};
    scene.grid.resolution = 48;
    scene.obstacles.push_back(
        {.shape = whorl::Shape::box, .at = whorl::Vec2(0.4, 0.5), .size = {0.06, 0.3}});
    whorl::Session water(scene, whorl::make_cpu_solver());

    const double dt = scene.time.step;
    whorl::Vec2 leaf(0.3, 0.5);
    for (int frame = 0; frame < 60; ++frame) {
        water.apply(whorl::Move{.index = 0, .by = {0.5 * dt, 0}, .seconds = dt});
        water.step();
        leaf += dt * water.velocity_at(leaf);
    }

    // The recirculating wake goes with the paddle, and the flow is symmetric about y = 0.5.
    EXPECT_NEAR(water.object_readouts().bodies[0].at.x, 0.9, 1e-9);
    EXPECT_GT(leaf.x, 0.7);
    EXPECT_LT(leaf.x, 0.9);
    EXPECT_NEAR(leaf.y, 0.5, 0.01);
}

} // namespace
} // namespace whorl::test
