#include "cpu/parallel/backoff.h"
#include "support/faults.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <limits>

namespace whorl::test {
namespace {

using testing::HasSubstr;
using enum Quantity;

TEST(Threads, AreDisabledWhileTheyAreSlowerAndThenTriedAgain) {
    cpu::Backoff backoff;
    backoff.record(1, 0.05);
    backoff.record(2, -0.01);
    EXPECT_TRUE(backoff.allows_threads(2));
    backoff.record(3, -0.02);
    EXPECT_FALSE(backoff.allows_threads(3.1));
    EXPECT_TRUE(backoff.allows_threads(4));
}

TEST(Threads, RestLongerWhileTheRetriesFailAndBrieflyOnceTheyHavePaidAgain) {
    cpu::Backoff backoff;
    for (const double now : {1, 2, 3}) backoff.record(now, -0.003);
    EXPECT_FALSE(backoff.allows_threads(3.9));
    backoff.record(4, 0.02);
    backoff.record(5, -0.023);
    EXPECT_FALSE(backoff.allows_threads(5.05));
    EXPECT_TRUE(backoff.allows_threads(5.1));
}

TEST(Session, TheHashSeesEachFieldAndEachSign) {
    for (const Quantity quantity : {u, v, pressure, red, green, blue}) {
        Session session = start("empty", {"grid.resolution=8"});
        fill(session, quantity, [](double, double) { return 1; });
        const std::uint64_t before = session.hash();
        fill(session, quantity, [](double, double y) { return y > 0.9 ? -1 : 1; });
        EXPECT_NE(session.hash(), before);
    }
}

TEST(Session, ResetRepeatsTheRunAndKeepsTheSettings) {
    Session session = start("jets", {"grid.resolution=32"});
    session.apply(Set{"pressure.sweeps", 7});
    run(session, 20);
    const std::uint64_t first = session.hash();
    session.apply(Reset{});
    EXPECT_EQ(session.time(), 0);
    EXPECT_EQ(session.readouts().energy, 0);
    run(session, 20);
    EXPECT_EQ(session.hash(), first);
}

TEST(Session, ClearingTheInkLeavesTheMotion) {
    Session session = start("jets", {"grid.resolution=32"});
    run(session, 20);
    const double energy = session.readouts().energy;
    session.apply(ClearInk{});
    EXPECT_EQ(session.readouts().ink, 0);
    EXPECT_EQ(session.readouts().energy, energy);
}

TEST(Session, TheFlowCarriesOverToAnotherGrid) {
    for (const Set& change : {Set{"grid.resolution", 200}, Set{"grid.resolution", 37},
                              Set{"ink.scale", 1}, Set{"ink.scale", 7}}) {
        Session session = start("empty", {"grid.resolution=96", "ink.scale=2"});
        fill_taylor_green(session, 1);
        session.apply(Stir{{0.2, 0.3}, {0.7, 0.6}, 1, {0.02, {}, 0, 1}});
        const double ink = session.readouts().ink;
        session.apply(change);
        EXPECT_NEAR(session.readouts().energy, 0.25, 0.001);
        EXPECT_NEAR(session.readouts().ink / ink, 1, 0.005);
    }
}

TEST(Session, TheWidthSnapsToWholeCells) {
    Session session = start("empty", {"domain.size=[1.57,0.5]", "grid.resolution=10"});
    EXPECT_THAT(session.readouts().grid, testing::ElementsAre(31, 10));
}

TEST(Session, TimeGoesOnAcrossAChangeOfStep) {
    Session session = start("empty", {"grid.resolution=8"});
    run(session, 60);
    EXPECT_EQ(session.time(), 1);
    session.apply(Set{"time.step", 0.25});
    run(session, 2);
    EXPECT_EQ(session.time(), 1.5);
}

TEST(Session, ASettingThatTheSolverDoesNotReadLeavesASolveRunning) {
    Session session = start("jets", {"grid.resolution=16"});
    while (session.next_stage() != Stage::solve) session.advance();
    session.advance(7);
    const std::uint64_t before = session.hash();
    for (const Set& set :
         {Set{"title", "Other"}, Set{"view", "pressure"}, Set{"show.tracers", 9},
          Set{"lesson.task", "Stir"}, Set{"measure.speed", 2.0}, Set{"grid.resolution", 16}}) {
        session.apply(set);
        EXPECT_EQ(session.readouts().iterations, 7) << set.key;
        EXPECT_EQ(session.hash(), before) << set.key;
    }
    EXPECT_EQ(session.scene().title, "Other");
    session.apply(Set{"pressure.solver", "jacobi"});
    EXPECT_EQ(session.readouts().iterations, 0);
}

TEST(Session, ARefusedCommandChangesNothing) {
    Session session = start("jets", {"grid.resolution=16"});
    run(session, 5);
    const std::uint64_t before = session.hash();
    const double nan = std::numeric_limits<double>::quiet_NaN();
    Scene bad;
    bad.emitters.list.push_back({.velocity = Vec2{nan, 0}, .color = {}});
    const std::vector<std::pair<Command, std::string>> refusals{
        {Set{"grid.resolution", 4096}, "2^26"},
        {Set{"fluid.viscosity", nan}, "fluid.viscosity"},
        {Stir{{nan, 0}, {1, 1}, 1, {}}, "nan"},
        {Stir{{0, 0}, {1, 1}, 0, {}}, "some time"},
        {Stir{{0, 0}, {1, 1}, 1, {0.1, {std::nanf(""), 0, 0}, 1, 1}}, "color"},
        {LoadScene{bad}, "velocity"},
        {LoadField{u, std::vector<float>(255)}, "255 values"},
        {LoadField{u, std::vector(256, std::nanf(""))}, "nan"},
        {LoadField{divergence, std::vector<float>(256)}, "cannot be loaded"}};
    for (const auto& refusal : refusals)
        EXPECT_THAT(message_of([&] { session.apply(refusal.first); }), HasSubstr(refusal.second));
    EXPECT_EQ(session.hash(), before);
    EXPECT_EQ(session.scene().grid.resolution, 16);
    EXPECT_EQ(session.steps(), 5);
}

TEST(Session, AGridPastTheFreeMemoryIsRefusedAndTheRunGoesOn) {
    Session session(Scene{}, make_cpu_solver({1, [] { return 20 << 20; }}));
    EXPECT_THAT(message_of([&] { session.apply(Set{"grid.resolution", 1024}); }),
                HasSubstr("past the 20 MB of free memory"));
    session.step();
    EXPECT_EQ(session.readouts().grid[1], 128);
}

TEST(Session, ABlowUpIsReportedWhileAllIsFiniteAndResetRecovers) {
    Session session = start(unstable_scene());
    EXPECT_THAT(message_of<RunError>([&] { run(session, 1000); }), HasSubstr("fluid.vorticity"));
    const std::int64_t steps = session.steps();
    EXPECT_THROW(session.step(), RunError);
    EXPECT_EQ(session.steps(), steps);
    const Readouts r = session.readouts();
    EXPECT_TRUE(std::isfinite(r.energy + r.max_speed + r.divergence + r.residual + r.ink));
    session.apply(Reset{});
    EXPECT_NO_THROW(session.step());
}

TEST(Session, ADampedFluidNeverHoldsADenormal) {
    Session session =
        start(scene_of("empty", {"grid.resolution=192", "ink.fade=150", "fluid.fade=150"}), 2);
    fill_taylor_green(session, 1);
    fill(session, red, [](double x, double) { return x; });
    for (int step = 0; step < 40; ++step) {
        session.step();
        for (const Quantity quantity : {u, v, red}) {
            const auto values = values_of(session.view(quantity));
            ASSERT_TRUE(std::none_of(values.begin(), values.end(),
                                     [](float x) { return std::fpclassify(x) == FP_SUBNORMAL; }));
        }
    }
    EXPECT_EQ(session.readouts().ink, 0);
}

TEST(Session, LeavesTheCallersFloatingPointModeAlone) {
    Session session = start(scene_of("jets"), 2);
    session.step();
    const volatile float tiny = std::numeric_limits<float>::min();
    EXPECT_EQ(std::fpclassify(tiny / 4), FP_SUBNORMAL);
}

} // namespace
} // namespace whorl::test
