#include "support/flows.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

/// The ink that a white Gaussian stroke deposits for each unit of its length.
double ink_per_length(double radius) {
    return radius * std::sqrt(pi / 2);
}

TEST(Emitter, AddsInkAtItsRateBetweenStartAndStopAtAnyResolution) {
    for (const char* grid : {"grid.resolution=8", "grid.resolution=40", "grid.resolution=200"}) {
        Session session =
            start("empty", {grid, "emitter=[{at=[0.47,0.52], rate=5, start=0.105, stop=0.31}]"});
        run(session, 6);
        EXPECT_EQ(session.readouts().ink, 0);
        run(session, 24);
        const double expected = 5 * (0.31 - 0.105) * pi * 0.03 * 0.03 / 2;
        EXPECT_NEAR(session.readouts().ink / expected, 1, 0.03) << grid;
        EXPECT_EQ(session.readouts().max_speed, 0);
    }
}

TEST(Emitter, ThatCyclesGoesFromRedThroughYellowGreenAndBlueAndBack) {
    const std::array<std::array<int, 3>, 7> hues{
        {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}};
    Session session = start("empty", {"grid.resolution=8", "emitter=[{color='#f00', cycle=10}]"});
    for (const std::array<int, 3>& hue : hues) {
        session.apply(ClearInk{});
        session.step();
        const std::array got{session.view(red)(4, 4), session.view(green)(4, 4),
                             session.view(blue)(4, 4)};
        for (std::size_t k = 0; k < 3; ++k)
            EXPECT_NEAR(got.at(k) / std::ranges::max(got), hue.at(k), 1e-5) << session.steps();
    }
}

TEST(Emitter, DoesNothingWhenSwitchedOff) {
    Session session = start("jets", {"emitters.enabled=false", "grid.resolution=16"});
    run(session, 5);
    EXPECT_EQ(session.readouts().ink, 0);
    EXPECT_EQ(session.readouts().energy, 0);
}

TEST(Stroke, DepositsInkInProportionToLengthWithNoGapsAtAnySpeed) {
    for (const char* seconds : {"0", "0.001", "0.1", "0.9"}) {
        Session session =
            start("empty", {std::string("stroke=[{strength=0, points=[[0,0.2,0.5],[") + seconds +
                            ",0.8,0.5]]}]"});
        run(session, 60);
        EXPECT_NEAR(session.readouts().ink / (0.6 * ink_per_length(0.04)), 1, 1e-4) << seconds;
        const double on_line = std::exp(-2 * std::pow(0.5 / 128 / 0.04, 2));
        for (int x = 40; x < 88; ++x) ASSERT_NEAR(session.view(red)(x, 64), on_line, 1e-4);
    }
}

TEST(Stroke, APointerAtRestDepositsNothingAndASinglePointDepositsAGaussian) {
    Session session = start("empty", {"stroke=[{points=[[0,0.5,0.5],[1,0.5,0.5]]}]"});
    run(session, 70);
    EXPECT_EQ(session.readouts().ink, 0);
    session = start("empty", {"stroke=[{points=[[0.05,0.5,0.5]]}]"});
    run(session, 10);
    EXPECT_NEAR(session.readouts().ink / (pi * 0.04 * 0.04 / 2), 1, 1e-4);
}

TEST(Stir, GivesTheFluidThePointersVelocityTimesItsStrength) {
    for (const double strength : {0.5, 1.0, 2.0}) {
        Session session = start("empty", {"grid.resolution=65"});
        session.apply(Stir{{0.1, 0.5}, {0.9, 0.5}, 0.4, {0.05, {}, strength, 0}});
        EXPECT_NEAR(session.view(u)(32, 32), 2 * strength, 1e-4);
        EXPECT_EQ(session.readouts().ink, 0);
    }
}

TEST(Stir, IsRoundInAWideBox) {
    Session session = start("empty", {"domain.size=[3,1]", "grid.resolution=63"});
    session.apply(Stir{{1.5, 0.5}, {1.5, 0.5}, 1, {0.2, {}, 1, 1}});
    const FieldView ink = session.view(red);
    EXPECT_NEAR(ink(94, 31), 1, 1e-6);
    EXPECT_NEAR(ink(94 + 10, 31), ink(94, 31 + 10), 1e-6);
    EXPECT_NEAR(ink(94 + 10, 31), ink(94 - 6, 31 - 8), 1e-6);
}

Vec2 any_point(int reach) {
    return Vec2(*rc::gen::inRange(-reach, reach + 100), *rc::gen::inRange(-reach, reach + 100)) /
           100.0;
}

RC_GTEST_PROP(Stir, HasTheSameEffectHoweverItIsSubdivided, ()) {
    const Vec2 from = any_point(50);
    const Vec2 to = any_point(50);
    RC_PRE(from != to);
    const int pieces = *rc::gen::inRange(2, 20);
    const Brush brush{0.1, {}, 1, 1};
    Session whole = start("empty", {"grid.resolution=24"});
    Session cut = start("empty", {"grid.resolution=24"});
    whole.apply(Stir{from, to, 1, brush});
    const auto at = [&](int i) { return from + (to - from) * (1.0 * i / pieces); };
    for (int i = 0; i < pieces; ++i) cut.apply(Stir{at(i), at(i + 1), 1.0 / pieces, brush});
    for (const Quantity quantity : {u, v, red})
        RC_ASSERT(largest_difference(values_of(whole.view(quantity)),
                                     values_of(cut.view(quantity))) < 1e-4);
}

RC_GTEST_PROP(Stir, ExtremeStirsInCornersAndOutsideTheBoxNeverBlowUp, ()) {
    Session session = start("jets", {"grid.resolution=17", "ink.scale=3"});
    double max_speed = 2;
    for (int i = 0; i < 12; ++i) {
        const Vec2 from = *rc::gen::element(Vec2{0, 0}, Vec2{1, 1}, Vec2{0, 1}, Vec2{0.5, 0.5});
        const Vec2 to = any_point(*rc::gen::element(10, 1000, 90'000'000));
        const double seconds = *rc::gen::element(1e-300, 1e-6, 1.0 / 60);
        session.apply(Stir{from, to, seconds, {*rc::gen::element(1e-6, 0.04, 50.0), {}, 1, 1}});
        max_speed = std::max(max_speed, session.readouts().max_speed);
        run(session, 2);
    }
    run(session, 60);
    const Readouts readouts = session.readouts();
    RC_ASSERT(readouts.max_speed < 2 * max_speed);
    RC_ASSERT(readouts.ink >= 0 && readouts.ink < 100);
}

} // namespace
} // namespace whorl::test
