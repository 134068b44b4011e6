// The reference lengths and areas of the drag and lift coefficients.
#include "geometry/signed_distance.h"
#include "method/bodies/coefficients.h"
#include "scene/dimensions.h"
#include "scene/kinematics.h"
#include "support/flows.h"

#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

struct Reference {
    double length;
    double area;
};

/// Returns the reference length and area of an obstacle in a 2 × 1 tunnel with a stream of speed 1.
Reference reference_of(const std::string& obstacle, const Settings& settings = {},
                       double time = 0) {
    const Scene scene =
        scene_of("empty", Settings{"domain.size=[2,1]", "grid.resolution=16"} + tunnel_x() +
                              settings + Settings{"obstacle=[{" + obstacle + "}]"});
    const Kinematics given = kinematics_at(scene.obstacles[0], 0);
    const Pose pose = given.pose.displaced(time * given.velocity, time * given.spin);
    BodyReadout body{.drag = 1, .at = pose.at, .turn = glm::degrees(pose.angle), .z = pose.z};
    add_coefficients(body, scene.obstacles[0], scene);
    return {body.reference_length, 2 / (body.cd * body.reference_speed * body.reference_speed)};
}

void expect_length(double length, const std::string& obstacle, const Settings& settings = {},
                   double time = 0) {
    const Reference actual = reference_of(obstacle, settings, time);
    EXPECT_NEAR(actual.length, length, 1e-9) << obstacle;
    EXPECT_NEAR(actual.area, length, 1e-9) << obstacle;
}

void expect_in_3d(Reference expected, const std::string& obstacle, const Settings& settings = {}) {
    const Reference actual = reference_of(obstacle, Settings{"domain.size=[2,1,0.5]"} + settings);
    EXPECT_NEAR(actual.length / expected.length, 1, 1e-4) << obstacle;
    EXPECT_NEAR(actual.area / expected.area, 1, 1e-4) << obstacle;
}

TEST(Coefficients, ReferToThePartOfABodyThatIsInTheBox) {
    expect_length(0.4, "at=[1,0.5], radius=0.2");
    expect_length(0.2, "at=[1,0], radius=0.2");
    expect_length(0.05, "at=[1,1.15], radius=0.2");
    expect_length(0.32, "at=[2.12,0.5], radius=0.2"); // The chord is 2 √(0.2² − 0.12²).
    expect_length(1, "shape='box', at=[1,0.5], size=[0.2,3]");
    expect_length(1, "shape='box', at=[1,0.5], size=[9,9]");
    expect_length(0.1 * std::numbers::sqrt2, "shape='box', at=[1,0], size=[0.2,0.2], angle=45");
    expect_length(0.3, "shape='polygon', points=[[1.5,0.5],[2.5,0.2],[2.5,0.8]]");
    expect_length(0.3, "shape='polygon', points=[[0.5,-0.7],[1,0.3],[1.5,-0.7]]");
    expect_length(0.2, "at=[1,0.5], radius=0.2, velocity=[0,-1]", {"edges.left.speed=0"},
                  0.5 + 0.1 * std::numbers::sqrt3);
    EXPECT_EQ(reference_of("at=[1,2]").length, 0);
}

TEST(Coefficients, ReferToThePartOfATextThatIsInTheBox) {
    const std::string text = "shape='text', text='H', size=[0.4,0.4], at=";
    const double whole = reference_of(text + "[1,0.5]").length;
    EXPECT_GT(whole, 0.2);
    EXPECT_NEAR(reference_of(text + "[1,0]").length + reference_of(text + "[1,1]").length, whole,
                1e-9);
}

TEST(Coefficients, CountAtMostOnePeriodOfABodyAcrossAPeriodicBoundary) {
    expect_length(0.4, "at=[1,0], radius=0.2", periodic_y());
    expect_length(0.4, "at=[1,7.9], radius=0.2", periodic_y());
    expect_length(1, "shape='box', at=[1,0.1], size=[0.2,3]", periodic_y());
    expect_length(1, "shape='wall', points=[[1,-1],[1,2]]", periodic_y());
}

TEST(Coefficients, OfAWallOrAPlateReferToItsLengthAtAnyAngle) {
    expect_length(1, "shape='wall', points=[[0.5,0.5],[1.5,0.5]], thickness=0");
    expect_length(1, "shape='wall', points=[[0.5,0.5],[1.5,0.5]], angle=30");
    expect_length(0.5, "shape='wall', points=[[1.5,0],[2.5,0]]");
    expect_length(0.9, "shape='wall', points=[[0.5,0.2],[0.8,0.6],[1.2,0.6]]");
    expect_length(0.1, "shape='wall', points=[[1,0.5],[1.01,0.5]], thickness=0.1");
    expect_length(1, "shape='polygon', points=[[0.5,0.5],[1,0.5],[1.5,0.5]]");
    expect_length(0.8, "shape='box', at=[1,0.5], size=[0.8,1e-4], angle=10");
    expect_length(0.02, "shape='box', at=[1,0.5], size=[0.8,0.02]");
    expect_length(0.3, "shape='airfoil', at=[1,0.5], chord=0.3, angle=10");
    expect_length(0.15, "shape='airfoil', at=[2,0.5], chord=0.3");
}

TEST(Coefficients, ReferToTheAreaInTheBoxIn3D) {
    const std::string sphere = "shape='sphere', radius=0.2, at=";
    expect_in_3d({0.4, pi * 0.04}, sphere + "[1,0.5,0.25]");
    expect_in_3d({0.4 / std::numbers::sqrt2, pi * 0.02}, sphere + "[1,0,0.25]");
    expect_in_3d({0.2, pi * 0.01}, sphere + "[1,1,0]");
    expect_in_3d({0.4, pi * 0.04}, sphere + "[1,0.5,0]", periodic_z());
    expect_in_3d({0.1, 0.01}, "shape='box', at=[1,0,0.5], size=[0.2,0.2,0.2]");
    expect_in_3d({0.2, 0.1}, "shape='box', at=[1,0.5,0.25], size=[0.3,0.2,2]");
    expect_in_3d({0.2, 0.1}, "shape='box', at=[1,0.5,0], size=[0.3,0.2,2]", periodic_z());
    expect_in_3d({0.1, 0.1}, "shape='box', at=[1,0.5,0.25], size=[0.3,2,0.1]");
    expect_in_3d({0.8, 0.4}, "shape='box', at=[1,0.5,0.25], size=[0.8,1e-4,2]");
    // Seen along z, a square that stands on its corner is half in the box.
    expect_in_3d({std::sqrt(0.02), 0.02},
                 "shape='box', at=[1,0,0.25], size=[0.2,0.2,0.1], angle=45",
                 {"edges.left.speed=0", "forces.wind=[0,0,1]"});
}

TEST(Coefficients, TakeAGivenLengthWithTheAreaThatGoesWithIt) {
    const Settings given{"measure.length=0.3"};
    expect_length(0.3, "at=[1,0], radius=0.2", given);
    expect_in_3d({0.3, pi * 0.0225}, "shape='sphere', radius=0.2, at=[1,0.5,0.25]", given);
    expect_in_3d({0.3, 0.09}, "shape='box', at=[1,0.5,0.25], size=[0.2,0.2,0.2]", given);
    expect_in_3d({0.3, 0.15}, "shape='box', at=[1,0.5,0.25], size=[0.2,0.2,2]", given);
}

TEST(Coefficients, OfABarThatSpansTheTunnelAreThoseOf2D) {
    const Settings tunnel =
        Settings{"preset=accurate", "grid.resolution=16", "ink.scale=1", "fluid.viscosity=0.01"} +
        tunnel_x();
    Session in_2d =
        start("empty", tunnel + Settings{"domain.size=[2,1]",
                                         "obstacle=[{shape='box', at=[0.6,0.5], size=[0.2,0.2]}]"});
    Session in_3d =
        start("empty",
              tunnel + Settings{"domain.size=[2,1,0.5]",
                                "obstacle=[{shape='box', at=[0.6,0.5,0.25], size=[0.2,0.2,0.9]}]"});
    run(in_2d, 60), run(in_3d, 60);
    const BodyReadout expected = in_2d.readouts().bodies[0];
    const BodyReadout actual = in_3d.readouts().bodies[0];
    EXPECT_NEAR(actual.cd / expected.cd, 1, 0.01);
    EXPECT_NEAR(actual.reynolds, 20, 1e-9);
    EXPECT_NEAR(actual.reference_length, 0.2, 1e-12);
    EXPECT_EQ(actual.reference_speed, 1);
}

TEST(Coefficients, OfAPlateAlongTheStreamAreTwiceItsDrag) {
    Session session = start(
        "empty",
        tunnel_x() + Settings{"preset=accurate", "domain.size=[3,1]", "grid.resolution=16",
                              "fluid.viscosity=0.001",
                              "obstacle=[{shape='wall', points=[[1,0.5],[2,0.5]], thickness=0}]"});
    run(session, 10);
    const BodyReadout plate = session.readouts().bodies[0];
    EXPECT_GT(plate.drag, 0);
    EXPECT_DOUBLE_EQ(plate.cd, 2 * plate.drag);
    EXPECT_DOUBLE_EQ(plate.reynolds, 1000);
}

} // namespace
} // namespace whorl::test
