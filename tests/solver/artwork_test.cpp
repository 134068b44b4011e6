// Pictures and text, as obstacles and as initial conditions.
#include "geometry/contour_distance.h"
#include "geometry/signed_distance.h"
#include "io/images/text_image.h"
#include "support/faults.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <random>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// Makes a picture. `paint` maps a position, in pixels from the bottom left, to sRGB and alpha from
/// 0 to 1.
Artwork painted(int width, int height, const std::function<glm::dvec4(Vec2)>& paint) {
    Image image{.width = width, .height = height};
    for (int y = height; y-- > 0;) {
        for (int x = 0; x < width; ++x) {
            const glm::dvec4 pixel = paint(Vec2(x, y) + 0.5);
            for (int k = 0; k < 4; ++k)
                image.rgba.push_back(static_cast<std::uint16_t>(std::lround(0xffff * pixel[k])));
        }
    }
    return {"made.png", std::make_shared<const Image>(std::move(image))};
}

glm::dvec4 grey_pixel(double tone, double alpha = 1) {
    return {tone, tone, tone, alpha};
}

/// The fraction of a pixel that is inside a disc at the centre of a 200 × 200 picture.
double disc_coverage(Vec2 at, double radius) {
    return std::clamp(0.5 + radius - glm::length(at - 100.0), 0.0, 1.0);
}

Obstacle picture_obstacle(Artwork picture, Vec2 size = {1, 1}) {
    return {.shape = Shape::picture, .size = size, .picture = std::move(picture)};
}

TEST(PictureObstacles, TheDarkOrOpaquePartIsSolidToWithinAFractionOfAPixel) {
    const std::vector<std::function<glm::dvec4(double, Vec2)>> styles{
        [](double in, Vec2) { return grey_pixel(1 - in); },
        [](double in, Vec2) { return grey_pixel(0, in); },
        [](double in, Vec2) { return grey_pixel(1, in); },
        [](double in, Vec2) { return grey_pixel(1, 0.3 * in); },
        [](double in, Vec2) { return grey_pixel(0.95 - 0.3 * in); },
        // These two are a screenshot with rounded corners and a scan with a speck of dust.
        [](double in, Vec2 at) { return grey_pixel(1 - in, disc_coverage(at, 135)); },
        [](double in, Vec2 at) { return grey_pixel(at == Vec2(9.5, 9.5) ? 0 : 1 - in); }};
    for (std::size_t k = 0; k < styles.size(); ++k) {
        const SignedDistance sdf(picture_obstacle(
            painted(200, 200, [&](Vec2 at) { return styles[k](disc_coverage(at, 60), at); })));
        for (int i = 0; i < 100; ++i) {
            const Vec2 point = 0.007 * i * Vec2(std::cos(i), std::sin(i));
            ASSERT_NEAR(sdf.distance(point), glm::length(point) - 0.3, 0.2 / 200) << "style " << k;
        }
        EXPECT_NEAR(sdf.bounds({{0, 0}, 1}).low.x, -0.3, 0.2 / 200) << "style " << k;
        EXPECT_NEAR(sdf.thickness(), 0.3, 0.002) << "style " << k;
    }
}

TEST(PictureObstacles, KeepTheirAspectRatioOrientationAndSquarePixels) {
    // The picture has 4 × 2 pixels, each 0.5 wide, and only the top left one is dark.
    const SignedDistance sdf(picture_obstacle(
        painted(4, 2, [](Vec2 at) { return grey_pixel(at.x < 1 && at.y > 1 ? 0 : 1); }), {2, 9}));
    EXPECT_EQ(sdf.bounds({}).low, Vec2(-1, 0));
    EXPECT_EQ(sdf.bounds({}).high, Vec2(-0.5, 0.5));
    EXPECT_LT(sdf.distance({-0.53, 0.03}), 0);
    EXPECT_NEAR(sdf.distance({0, 0.25}), 0.5, 1e-9);
}

TEST(PictureObstacles, ADiagonalLineOfSinglePixelsIsConnected) {
    const Artwork line =
        painted(200, 200, [](Vec2 at) { return grey_pixel(at.x == at.y ? 0 : 1); });
    EXPECT_EQ(contours_of(*line.image)->loops().size(), 1U);
    EXPECT_LT(SignedDistance(picture_obstacle(line)).distance({0.1, 0.1}), 0);
}

TEST(PictureObstacles, TheContoursOfNoiseStayUnderThePointLimitAndGiveExactSignedDistances) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> uniform;
    const Artwork noise = painted(600, 500, [&](Vec2) { return grey_pixel(uniform(random)); });
    const auto contours = contours_of(*noise.image);
    for (int i = 0; i < 50; ++i) {
        const Vec2 point = 700.0 * Vec2{uniform(random), uniform(random)} - 350.0;
        double nearest = 1e30;
        bool inside = false;
        std::size_t segments = 0;
        for (const Polyline& loop : contours->loops()) {
            for (std::size_t k = 1; k < loop.size(); ++k, ++segments) {
                nearest = std::min(nearest, squared_distance(point, loop[k - 1], loop[k]));
                inside ^= ray_crosses(point, loop[k - 1], loop[k]);
            }
        }
        ASSERT_THAT(segments, testing::AllOf(testing::Gt(1000U), testing::Le(max_contour_points)));
        ASSERT_NEAR(contours->distance(point), (inside ? -1 : 1) * std::sqrt(nearest), 1e-9);
    }
}

TEST(PictureObstacles, ADiscHasTheDragOfACircle) {
    const auto body_of = [](Obstacle obstacle) {
        Scene scene = scene_of(
            "empty",
            Settings{"preset=accurate", "grid.resolution=48", "fluid.viscosity=0.01"} + tunnel_x());
        scene.obstacles = {std::move(obstacle)};
        Session session = start(scene);
        run(session, 30);
        return session.readouts().bodies.at(0);
    };
    const BodyReadout circle = body_of({.radius = 0.12});
    EXPECT_GT(circle.drag, 0.1);
    for (const bool stairs : {false, true}) {
        const BodyReadout disc = body_of(picture_obstacle(
            painted(200, 200,
                    [&](Vec2 at) {
                        return grey_pixel(1 - (stairs ? std::round(disc_coverage(at, 80))
                                                      : disc_coverage(at, 80)));
                    }),
            {0.3, 0.3}));
        EXPECT_NEAR(disc.drag / circle.drag, 1, 0.01) << stairs;
        EXPECT_NEAR(disc.cd / circle.cd, 1, 0.01) << stairs;
    }
}

TEST(PictureObstacles, TheHoleOfALetterIsFluidAndIsShutOffFromTheRest) {
    Scene scene = scene_of("empty", {"preset=vivid", "grid.resolution=48", "ink.scale=1"});
    scene.obstacles = {
        {.shape = Shape::text, .size = {0.8, 0.8}, .text = {"O", io::render_text("O")}}};
    scene.starts = {{.shape = Pattern::circle, .color = Color{}, .velocity = {0, 0.5}}};
    Session session = start(scene);
    run(session, 6);
    const FieldView red = session.view(Quantity::red);
    EXPECT_GT(red.row(24)[24], 0.9);
    EXPECT_GT(std::abs(session.view(Quantity::v).row(24)[24]), 0.1);
    EXPECT_LT(std::abs(session.view(Quantity::v).row(24)[46]), 1e-3);
    EXPECT_EQ(red.row(24)[46], 0);
}

TEST(PictureObstacles, PicturesWithTheSameConvexHullHaveDifferentSignedDistances) {
    const auto ring = [](double hole) {
        return SignedDistance(picture_obstacle(painted(200, 200, [=](Vec2 at) {
            return grey_pixel(0, disc_coverage(at, 80) - disc_coverage(at, hole));
        })));
    };
    EXPECT_TRUE(ring(20) == ring(20));
    EXPECT_FALSE(ring(20) == ring(30));
}

/// A picture that is red at the top left, half-transparent grey at the top right, and transparent
/// below.
Start quartered_start() {
    return {.shape = Pattern::picture,
            .size = {0.5, 0.9},
            .ink = 2,
            .picture = painted(60, 60, [](Vec2 at) {
                return at.y < 30   ? grey_pixel(1, 0)
                       : at.x < 30 ? glm::dvec4(1, 0, 0, 1)
                                   : grey_pixel(0.5, 0.5);
            })};
}

TEST(PictureStarts, DepositTheirLinearColoursUprightAtAnyResolution) {
    constexpr double grey = 0.214041; // This is sRGB 0.5 in linear light.
    for (const int resolution : {9, 37, 200}) {
        Scene scene =
            scene_of("empty", {"ink.scale=2", "grid.resolution=" + std::to_string(resolution)});
        scene.starts = {quartered_start()};
        Session session = start(scene);
        const auto at = [&](Quantity channel, double x, double y) {
            return session.view(channel).row(
                static_cast<int>(2 * resolution * y))[static_cast<int>(2 * resolution * x)];
        };
        EXPECT_NEAR(at(Quantity::red, 0.37, 0.62), 2, 1e-4);
        EXPECT_EQ(at(Quantity::green, 0.37, 0.62), 0);
        EXPECT_NEAR(at(Quantity::blue, 0.62, 0.62), grey, 1e-4);
        EXPECT_EQ(at(Quantity::red, 0.37, 0.37), 0);
        EXPECT_EQ(at(Quantity::red, 0.37, 0.85), 0);
        EXPECT_NEAR(session.readouts().ink, (2.0 / 3 + grey) / 16, 1e-5);
    }
}

TEST(PictureStarts, WrapAroundAPeriodicBoundaryAndHeatWhatTheyCover) {
    Session session =
        start("empty", Settings{"grid.resolution=16", "ink.scale=1"} + periodic_x() + periodic_y());
    session.apply(Pour{{.shape = Pattern::picture,
                        .at = {0.13, 0.71},
                        .size = {1, 1},
                        .color = Color{1, 0, 0},
                        .heat = 3,
                        .picture = painted(5, 5, [](Vec2) { return grey_pixel(1, 0.2); })}});
    for (const auto& [quantity, expected] :
         {std::pair{Quantity::red, 0.2F}, {Quantity::green, 0.0F}, {Quantity::temperature, 0.6F}})
        EXPECT_LT(largest_difference(values_of(session.view(quantity)), std::vector(256, expected)),
                  1e-5);
}

TEST(Artworks, AnArtworkThatIsMissingBlankOrOnTheWrongShapeIsRejected) {
    Session session = start("empty");
    const Artwork blank = painted(3, 3, [](Vec2) { return grey_pixel(1); });
    const std::vector<std::pair<Command, std::string>> cases{
        {Put{Obstacle{.shape = Shape::picture}}, R"(picture = "logo.png")"},
        {Put{Obstacle{.picture = blank}}, R"(needs shape = "picture")"},
        {Put{picture_obstacle({"lost.png"})}, "not been loaded"},
        {Put{picture_obstacle(blank)}, R"(nothing in "made.png" is solid)"},
        {Put{picture_obstacle(painted(3, 3, [](Vec2) { return grey_pixel(0, 0); }))}, "is solid"},
        {Pour{{.shape = Pattern::text}}, "needs its words"},
        {Pour{{.shape = Pattern::picture, .picture = blank, .text = blank}},
         R"(needs shape = "text")"},
        {Pour{{.shape = Pattern::picture, .swirl = 1, .picture = blank}}, "swirl"}};
    for (const auto& one : cases)
        EXPECT_THAT(message_of([&] { session.apply(one.first); }), HasSubstr(one.second));
    EXPECT_TRUE(session.scene().obstacles.empty() && session.scene().starts.empty());
}

} // namespace
} // namespace whorl::test
