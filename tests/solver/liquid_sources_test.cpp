// What enters and leaves a liquid, what it carries, and how its state is kept.
#include "io/documents/document_file.h"
#include "method/archive.h"
#include "session/session_core.h"
#include "session/timeline.h"
#include "support/liquids.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(LiquidSources, ATapPoursItsWidthTimesItsSpeedAndADrainTakesThatAway) {
    Session session =
        start(tank({"grid.resolution=48", "emitter=[{at=[0.3,0.8], radius=0.06, velocity=[0,-1], "
                                          "liquid=true}, {at=[0.8,0], radius=0.2, drain=true}]"}));
    run(session, 10);
    const double first = session.readouts().liquid_ledger.added;
    run(session, 120);
    const Readouts now = session.readouts();
    EXPECT_NEAR((now.liquid_ledger.added - first) / (0.12 * 2), 1, 0.1);
    EXPECT_GT(now.liquid_ledger.faded, 0.3 * now.liquid_ledger.added);
    EXPECT_NEAR(over_particles(session, [](Vec2) { return 1.0; }),
                now.liquid + now.liquid_ledger.numerical, 1e-6);
    EXPECT_EQ(now.ink, 0); // A tap that names no colour pours clear liquid.
}

TEST(LiquidSources, ATapStopsWhenItHasFilledASealedBoxAndSaysSo) {
    Session session = start(
        tank(pool_to(0.8) +
             Settings{"grid.resolution=24",
                      "emitter=[{at=[0.5,0.95], radius=0.08, velocity=[0,-1], liquid=true}]"}));
    run(session, is_slow_build ? 300 : 900);
    const Readouts now = session.readouts();
    EXPECT_LT(now.liquid_ledger.start + now.liquid_ledger.added, 1.02);
    EXPECT_LT(now.max_speed, 4);
    EXPECT_THAT(now.warnings, testing::Contains(HasSubstr("filled the box")));
}

TEST(LiquidSources, AnInflowBringsItsFluxAndAnOutflowLetsItGo) {
    Session session = start(tank({"edges.left.kind=inflow", "edges.left.speed='y < 0.25 ? 1 : 0'",
                                  "edges.right.kind=outflow"}));
    run(session, 120);
    const Ledger ledger = session.readouts().liquid_ledger;
    EXPECT_NEAR(ledger.added, 0.25 * 2, 0.02);
    EXPECT_GT(ledger.outflow, 0.25);
    EXPECT_LT(std::abs(ledger.numerical), 0.005);
}

TEST(LiquidSources, AStrokePoursAndRemovesIt) {
    Session session = start(tank({}));
    const Brush pour{.radius = 0.125, .color = {1, 0, 0}, .strength = 0, .liquid = true};
    for (int twice = 0; twice < 2; ++twice) session.apply(Stir{{0.3, 0.5}, {0.7, 0.5}, 0.1, pour});
    const double area = 0.4 * 0.25 + pi / 64;
    EXPECT_NEAR(session.readouts().liquid / area, 1, 0.05);
    EXPECT_NEAR(session.readouts().ink / (area / 3), 1, 0.05);
    session.apply(Stir{{0.3, 0.5}, {0.7, 0.5}, 0.1, {.radius = 0.15, .color = {}, .drain = true}});
    EXPECT_EQ(session.readouts().liquid, 0);
    EXPECT_EQ(session.readouts().ink, 0);
}

TEST(LiquidScalars, InkAndHeatGoWithTheLiquidAndAreConserved) {
    Session session =
        start(tank({"start=[{heat=290}, " + liquid_box({0, 0}, {0.3, 0.4}) + ", " +
                    liquid_box({0, 0.4}, {0.3, 0.8}, ", color='#ff0000', heat=10") + "]"}));
    const Readouts first = session.readouts();
    EXPECT_NEAR(first.ink, 0.12 / 3, 0.002);
    EXPECT_NEAR(first.heat, 0.24 * 290 + 0.12 * 10, 0.1);
    run(session, 60);
    const Readouts last = session.readouts();
    EXPECT_NEAR(last.ink, first.ink, 1e-7);
    EXPECT_NEAR(last.heat, first.heat, 1e-4);
    const std::vector<float> red = values_of(session.view(Quantity::red));
    const std::vector<float> warmth = values_of(session.view(Quantity::temperature));
    const std::vector<float> liquid = values_of(session.view(Quantity::liquid));
    for (std::size_t i = 0; i < red.size(); ++i)
        ASSERT_NEAR(red[i], liquid[i] * (warmth[i] - 290) / 10, 1e-3) << i;
}

// Into a deep layer, the heat conducted from a wall is 2 ΔT √(κt / π) for each unit of width.
TEST(LiquidScalars, AWarmFloorConductsIntoIt) {
    Session session =
        start(tank(pool_to(0.7) + Settings{"edges.bottom.temperature=1", "heat.diffusion=0.02"}));
    run(session, 60);
    const Readouts now = session.readouts();
    EXPECT_NEAR(now.heat / (2 * std::sqrt(0.02 / pi)), 1, 0.06);
    EXPECT_NEAR(now.heat_ledger.conducted, -now.heat, 1e-6);
}

Scene busy_liquid() {
    return tank({"grid.resolution=40", "fluid.viscosity=0.02", "liquid.surface_tension=0.001",
                 "heat.diffusion=0.001",
                 "start=[" + liquid_box({0, 0}, {0.5, 0.7}, ", color='#203040', heat=1") + "]",
                 "obstacle=[{at=[0.3,0.75], density=0.5}, {shape='box', at=[0.7,0.2], spin=100}]",
                 "emitter=[{at=[0.8,0.8], radius=0.05, liquid=true}]", "edges.left.kind=inflow",
                 "edges.left.speed=0.2", "edges.top.kind=outflow"});
}

TEST(LiquidState, ItGoesOnExactlyFromASaveAtAnyStageAndFromAFork) {
    Session straight = start(busy_liquid());
    run(straight, 14);
    for (const int stages : {0, 1, 2}) {
        Session first = start(busy_liquid());
        run(first, 9);
        for (int k = 0; k < stages; ++k) first.advance(1000);
        SessionState saved = std::move(*SessionCore::of(first).driver.save());
        saved.fields = std::make_unique<Archive>(saved.archive());
        Session loaded = start("empty", {"grid.resolution=8"});
        SessionCore::of(loaded).restore(saved);
        Session forked = first.fork();
        for (Session* session : {&first, &loaded, &forked}) {
            while (session->steps() < 14) session->step(), std::ignore = session->readouts();
            EXPECT_EQ(session->hash(), straight.hash()) << stages;
        }
    }
}

TEST(LiquidState, TheThreadCountDoesNotChangeIt) {
    const auto hash_with = [](int threads) {
        Session session = start(scene_of("boats", {"grid.resolution=96"}), threads);
        run(session, 8);
        return session.hash();
    };
    EXPECT_EQ(hash_with(1), hash_with(3));
}

TEST(LiquidState, AnotherGridKeepsItsVolumeAndItsInk) {
    Session session =
        start(tank({"start=[" + liquid_box({0, 0}, {0.4, 0.7}, ", color='#00ff00'") + "]"}));
    const Readouts first = session.readouts();
    for (const double rows : {75.0, 23.0, 24.0}) {
        run(session, 10);
        session.apply(Set{"grid.resolution", rows});
        run(session, 5);
        EXPECT_NEAR(session.readouts().liquid / first.liquid, 1, 0.02) << rows;
        EXPECT_NEAR(session.readouts().ink / first.ink, 1, 1e-4) << rows;
    }
}

TEST(LiquidState, ALoadedFieldOfFractionsBecomesThatLiquid) {
    Session session = start(tank({}));
    fill(session, Quantity::liquid,
         [](double, double y) { return std::clamp((0.41 - y) * 32 + 0.5, 0.0, 1.0); });
    run(session, 10);
    EXPECT_NEAR(session.readouts().liquid, 0.41, 1e-4);
    EXPECT_LT(session.readouts().max_speed, 1e-3);
}

TEST(LiquidState, ANewObstacleTakesWhatItCoversOutOfTheLedger) {
    Session session = start(tank(pool_to(0.8)));
    session.apply(Put{Obstacle{.radius = 0.2}});
    run(session, 20);
    EXPECT_NEAR(session.readouts().liquid_ledger.added, -pi * 0.04, 0.015);
    EXPECT_NEAR(session.readouts().liquid_ledger.numerical, 0, 0.005);
}

TEST(LiquidState, RemovingItsLastTapKeepsTheLiquid) {
    Session session = start(
        scene_as_given("empty", {"grid.resolution=16", "emitter=[{radius=0.2, liquid=true}]"}));
    session.step();
    session.apply(Remove{ObjectKind::emitter, 0});
    EXPECT_GT(session.readouts().liquid, 0.1);
}

// The fixture is the scene `boats` on 24 rows after 20 steps, with a red pool.
TEST(LiquidState, DocumentFormatSevenOpensWithItsParticles) {
    const Document document = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-7.whorl");
    Timeline stored(start("empty", {"grid.resolution=8"}));
    stored.resume(document);
    stored.step();
    const Readouts now = stored.session().readouts();
    EXPECT_EQ(now.step, 21);
    EXPECT_NEAR(now.liquid, 0.8, 0.03);
    EXPECT_NEAR(now.ink, now.liquid_ledger.start / 3, 1e-4);
}

TEST(LiquidState, WhatCannotHaveALiquidRefusesItByName) {
    const auto refusal = [](const std::string& scene, const Settings& settings) {
        return refusal_of([&] { std::ignore = start(scene, settings); });
    };
    EXPECT_THAT(refusal("smoke-box", {"liquid.enabled=true"}),
                HasSubstr(R"("liquid" needs a 2D scene)"));
    EXPECT_THAT(refusal("dam-break", {"engine=gpu"}), HasSubstr("The GPU engine has no liquid"));
    EXPECT_THAT(refusal("wind-tunnel", {"liquid.enabled=true"}),
                HasSubstr(R"(which a "liquid" cannot have)"));
    Session gas = start("empty", {"grid.resolution=8"});
    EXPECT_THAT(
        refusal_of([&] { gas.apply(Stir{{0, 0}, {1, 1}, 1, {.color = {}, .liquid = true}}); }),
        HasSubstr("liquid.enabled"));
}

} // namespace
} // namespace whorl::test
