// The mass properties and the convex pieces of shapes.
#include "geometry/convex_pieces.h"
#include "geometry/image.h"
#include "geometry/mass_properties.h"
#include "support/rigid_rig.h"

#include <gtest/gtest.h>

#include <numbers>

namespace whorl::test {
namespace {

constexpr double half_turn = std::numbers::pi;

void expect_moments(const Obstacle& obstacle, const MassProperties& exact, double tolerance) {
    const MassProperties found = mass_properties_of(SignedDistance(obstacle));
    EXPECT_NEAR(found.area / exact.area, 1, tolerance);
    EXPECT_NEAR(found.inertia / exact.inertia, 1, tolerance);
    EXPECT_LE(glm::length(found.centroid - exact.centroid), tolerance * std::sqrt(exact.area));
}

/// A black square with a square hole of half its side.
Obstacle picture_frame() {
    Image image;
    image.width = image.height = 32;
    for (int k = 0; k < 32 * 32; ++k) {
        const bool hole = k % 32 / 8 % 3 != 0 && k / 32 / 8 % 3 != 0;
        const std::uint16_t tone = hole ? 0xffff : 0;
        image.rgba.insert(image.rgba.end(), {tone, tone, tone, 0xffff});
    }
    Obstacle frame{.shape = Shape::picture, .size = {0.4, 0.4}};
    frame.picture.image = std::make_shared<Image>(std::move(image));
    return frame;
}

const Obstacle bow_tie{.shape = Shape::polygon, .points = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}};

TEST(MassProperties, CircleBoxAndEllipseHaveTheirClosedForms) {
    expect_moments({.radius = 2}, {4 * half_turn, {0, 0}, 8 * half_turn}, 1e-14);
    expect_moments({.shape = Shape::box, .size = {2, 3}}, {6, {0, 0}, 6.5}, 1e-14);
    // The ellipse is a polygon of 96 corners, whose inertia is too large by (2π / 96)⁴ / 180.
    expect_moments(
        {.shape = Shape::ellipse, .size = {4, 2}},
        {2 * half_turn, {0, 0}, 2.5 * half_turn * (1 + std::pow(half_turn / 48, 4) / 180)}, 1e-9);
}

TEST(MassProperties, PolygonsFollowTheEvenOddRule) {
    expect_moments({.shape = Shape::polygon, .points = {{0, 0}, {3, 0}, {0, 3}}},
                   {4.5, {-0.5, -0.5}, 4.5}, 1e-12);
    expect_moments(bow_tie, {2, {0, 0}, 4.0 / 3}, 1e-6);
}

TEST(MassProperties, AWallIsACapsuleHoweverThinAndWhereverItDoublesBack) {
    for (const double r : {1e-4, 0.01, 0.5}) {
        const double disc = half_turn * r * r;
        const double inertia =
            2 * r * (1 + 4 * r * r) / 12 + disc * (r * r / 2 + 0.25) + 4 * r * r * r / 3;
        expect_moments(
            {.shape = Shape::wall, .points = {{0, 0}, {0.6, 0.8}, {0.3, 0.4}}, .thickness = 2 * r},
            {2 * r + disc, {0, 0}, inertia}, 1e-3);
    }
}

TEST(MassProperties, CutsAndHolesAreTakenOut) {
    Obstacle disc{.radius = 1};
    disc.cuts = {{{0.5, 0}, {0.5, 0}, 0.25}};
    const double area = half_turn * 15 / 16;
    const double inertia = half_turn / 2 - half_turn / 16 * (1.0 / 32 + 0.25) - area / 900;
    expect_moments(disc, {area, {-1.0 / 30, 0}, inertia}, 1e-3);
    expect_moments(picture_frame(), {0.12, {0, 0}, (0.0256 - 0.0016) / 6}, 5e-3);
}

TEST(MassProperties, AFreeWallHasTheMassOfAtLeastATenthOfACell) {
    RigidRig rig;
    Obstacle& wall = rig.add(Shape::wall, {1, 0.5});
    wall.points = {{0, 0}, {1, 0}};
    wall.thickness = 0;
    rig.start();
    EXPECT_NEAR(rig.dynamics.mass_properties(0).area, 0.1 * rig.grid.h, 1e-4 * rig.grid.h);
}

TEST(ConvexPieces, FillTheShapeAndNothingElse) {
    Obstacle cut{.shape = Shape::ellipse, .size = {1, 0.6}};
    cut.cuts = {{{-0.6, -0.1}, {0.1, 0.1}, 0.05}};
    const Obstacle hook{.shape = Shape::wall, .points = {{0, 0}, {1, 0}, {1, 1}}, .thickness = 0.2};
    const Obstacle foil{.shape = Shape::airfoil, .chord = 1};
    constexpr double tolerance = 0.002;
    for (const Obstacle& obstacle : {cut, hook, foil, bow_tie, picture_frame()}) {
        const SignedDistance sdf(obstacle);
        const std::vector<ConvexPiece> pieces = convex_pieces_of(sdf, tolerance, 8);
        for (const ConvexPiece& piece : pieces) EXPECT_LE(piece.corners.size(), 8U);
        for (int k = 0; k < 2000; ++k) {
            const Vec2 point =
                1.4 * (glm::fract(static_cast<double>(k) * Vec2(0.7548777, 0.5698403)) - 0.5);
            if (std::abs(sdf.distance(point)) < 2 * tolerance) continue;
            const bool covered = std::ranges::any_of(pieces, [&](const ConvexPiece& piece) {
                return nearest_point(piece, point).distance < tolerance / 10;
            });
            ASSERT_EQ(covered, sdf.distance(point) < 0) << point.x << ", " << point.y;
        }
    }
}

} // namespace
} // namespace whorl::test
