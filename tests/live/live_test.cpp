#include "live/live_session.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <future>

namespace whorl::test {
namespace {

constexpr double dt = 1.0 / 60;
const live::CaptureRequest any_size{{Quantity::red}, {4096, 4096}};

TEST(Pacer, TheFlowsSpeedDoesNotFollowTheRefreshRate) {
    for (const double speed : {0.1, 1.0, 3.0}) {
        for (const int hertz : {8, 30, 59, 60, 144, 360}) {
            live::Pacer pacer;
            int steps = 0;
            for (int frame = 0; frame < 10 * hertz; ++frame) {
                pacer.run(1.0 / hertz, speed, dt);
                steps += pacer.take(dt);
            }
            EXPECT_NEAR(steps, 600 * speed, 1) << hertz;
        }
    }
}

TEST(Pacer, NeitherASlowStepNorAStallBuildsABacklog) {
    live::Pacer pacer;
    for (int frame = 0; frame < 600; ++frame) pacer.run(dt, 1, dt);
    EXPECT_LE(pacer.take(dt), 3);
    pacer.run(3600, 1, dt);
    EXPECT_LE(pacer.take(dt), 16);
    EXPECT_EQ(pacer.take(dt), 0);
}

void settle(live::LiveSession& live) {
    do live.update(dt, any_size);
    while (!live.at_rest());
}

TEST(LiveSession, PausedItStepsOnlyWhenAskedAndMatchesAPlainRun) {
    const Scene scene = scene_of("jets", {"grid.resolution=16"});
    live::LiveSession live(start(scene));
    for (int i = 0; i < 3; ++i) live.single_step();
    settle(live);
    live.update(1, any_size);
    EXPECT_EQ(live.snapshot().readouts.step, 3);
    Session plain = start(scene);
    run(plain, 3);
    EXPECT_EQ(values_of(live.snapshot().view(Quantity::red)), values_of(plain.view(Quantity::red)));
}

TEST(LiveSession, FramesAndSettingsGoOnWhileTheSolverIsStuck) {
    std::promise<void> release;
    const auto stuck = [gate = release.get_future().share(), first = true]() mutable {
        if (!std::exchange(first, false)) gate.wait();
        return std::size_t{1} << 30;
    };
    live::LiveSession live({scene_of("empty", {"grid.resolution=8"}), make_cpu_solver({1, stuck})});
    live.submit(Set{"grid.resolution", 9});
    for (int frame = 0; frame < 600; ++frame) {
        live.submit(Set{"pressure.sweeps", frame});
        live.update(dt, any_size);
    }
    EXPECT_EQ(live.scene().pressure.sweeps, 599);
    EXPECT_EQ(live.serial(), 0);
    EXPECT_LT(live.pace(), 0.1);

    release.set_value();
    while (live.serial() < 2) live.update(0, any_size);
    EXPECT_EQ(live.snapshot().readouts.iterations, 599);
    EXPECT_LE(live.snapshot().readouts.step, 4); // Ten seconds went by.
}

TEST(LiveSession, AHeldStepKeyBuildsNoBacklog) {
    live::LiveSession live(start("empty", {"pressure.sweeps=2000"}));
    live.single_step();
    settle(live);
    const double step_ms = live.snapshot().last_step_ms;
    for (int i = 0; i < 100'000; ++i) live.single_step();
    settle(live);
    EXPECT_LE(live.snapshot().readouts.step, 3 + 1000 * live::Pacer::max_frame / step_ms);
}

TEST(LiveSession, ARefusedSettingIsReportedAndTakenBack) {
    live::LiveSession live({Scene{}, make_cpu_solver({1, [] { return 20'000'000; }})});
    live.paused = true;
    live.submit(Set{"grid.resolution", 2048});
    settle(live);
    EXPECT_THAT(live.take_error(), testing::HasSubstr("free memory"));
    EXPECT_EQ(live.scene().grid.resolution, 128);
}

/// Side B has explicit diffusion far past its limit, and has blown up.
class BlownUp : public testing::Test {
protected:
    void SetUp() override {
        live.split();
        live.submit(Set{"diffusion.scheme", "explicit"});
        while (!live.paused && live.snapshot().readouts.step < 200) live.update(dt, any_size);
        ASSERT_TRUE(live.blow_up());
    }

    void make_steps(int count) {
        for (int i = 0; i < count; ++i) live.single_step(), settle(live);
    }

    live::LiveSession live{start("jets", {"grid.resolution=16", "fluid.viscosity=1"})};
};

TEST_F(BlownUp, ItPausesAndNamesTheSideAndTheSetting) {
    EXPECT_TRUE(live.paused);
    const live::SideBlowUp failure = live.blow_up().value_or(live::SideBlowUp{});
    EXPECT_EQ(failure.side, live::Side::b);
    EXPECT_THAT(failure.message, testing::HasSubstr("explicit diffusion"));
}

TEST_F(BlownUp, TheCureGoesToThatSideWhicheverIsEditedAndTimeRunsOn) {
    const std::int64_t step = live.snapshot().readouts.step;
    live.edit(live::Side::a);
    live.cure();
    EXPECT_FALSE(live.paused);
    make_steps(10);
    EXPECT_FALSE(live.blow_up());
    EXPECT_EQ(live.scenes().back().diffusion.scheme, DiffusionScheme::implicit_euler);
    EXPECT_GT(live.snapshot().readouts.step, step + 5);
    EXPECT_EQ(live.snapshots().sides.back().readouts.step, live.snapshot().readouts.step);
}

TEST_F(BlownUp, AnEditOfTheOtherSideDoesNotEndItButDroppingThatSideDoes) {
    live.edit(live::Side::a);
    live.submit(Set{"pressure.sweeps", 5});
    EXPECT_TRUE(live.blow_up());
    live.join();
    make_steps(2);
    EXPECT_FALSE(live.blow_up());
}

TEST(LiveSession, ASettingGoesToTheEditedSideAndThatSideIsKept) {
    live::LiveSession live(start("jets", {"grid.resolution=16"}));
    live.split();
    live.submit(Set{"pressure.sweeps", 3});
    live.edit(live::Side::a);
    live.submit(Set{"pressure.sweeps", 7});
    live.single_step();
    settle(live);
    EXPECT_EQ(live.snapshots().sides.at(0).readouts.iterations, 7);
    EXPECT_EQ(live.snapshots().sides.at(1).readouts.iterations, 3);
    live.edit(live::Side::b);
    live.join();
    settle(live);
    EXPECT_EQ(live.snapshots().sides.size(), 1);
    EXPECT_EQ(live.scene().pressure.sweeps, 3);
    EXPECT_EQ(live.finish().scene().pressure.sweeps, 3);
}

TEST(LiveSession, WithNoRoomForASecondSideTheFirstKeepsItsSettings) {
    const auto once = [first = std::make_shared<bool>(true)] {
        return std::exchange(*first, false) ? std::size_t{1} << 30 : 0;
    };
    live::LiveSession live({Scene{}, make_cpu_solver({1, once})});
    live.paused = true;
    live.split();
    live.submit(Set{"pressure.sweeps", 3});
    settle(live);
    EXPECT_THAT(live.take_error(), testing::HasSubstr("memory"));
    EXPECT_FALSE(live.comparing());
    EXPECT_EQ(live.scene().pressure.sweeps, 20);
}

TEST(LiveSession, ExperimentsComeBackInTurnAndLeaveTheFlowAlone) {
    const Scene scene = scene_of("jets", {"grid.resolution=16", "fluid.viscosity=0.01"});
    live::LiveSession live(start(scene));
    live.single_step();
    settle(live);
    live.request({live::Experiment::Kind::race});
    live.request({live::Experiment::Kind::viscosity});
    std::vector<live::ExperimentResult> found;
    while (!live.at_rest()) {
        live.update(dt, any_size);
        if (auto result = live.take_result()) found.push_back(*result);
    }
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(std::get<std::vector<analysis::SolverHistory>>(found[0].result).size(), 5);
    EXPECT_EQ(std::get<analysis::ViscosityMeasurement>(found[1].result).asked, 0.01);
    Session plain = start(scene);
    plain.step();
    EXPECT_EQ(live.finish().hash(), plain.hash());
}

TEST(Snapshot, HoldsOnlyWhatWasAskedForAndKeepsDerivedFieldsApart) {
    using enum Quantity;
    Session session = start("jets", {"grid.resolution=16"});
    run(session, 5);
    live::Snapshot snapshot;
    snapshot.capture(session, any_size);
    snapshot.capture(session, {{curl, divergence}});
    EXPECT_FALSE(snapshot.holds(std::array{red}));
    for (const Quantity quantity : {curl, divergence})
        EXPECT_EQ(values_of(snapshot.view(quantity)), values_of(session.view(quantity)));
}

TEST(FieldCopy, TheDifferenceOfTwoGridsIsTakenAtTheSamePlaces) {
    const std::vector<float> coarse{2, 6}; // 8x, at x = 1/4 and 3/4
    const std::vector<float> fine{1, 3, 6, 7};
    live::FieldCopy difference;
    difference.subtract({coarse.data(), 2, 1, 2}, {fine.data(), 4, 1, 4}, false);
    EXPECT_THAT(values_of(difference.view()), testing::ElementsAre(1, 0, -1, -1));
}

TEST(FieldCopy, NothingButFiniteNumbersIsCopied) {
    const std::vector<float> wild{NAN, INFINITY, -3e38F, -3e38F};
    for (const int finest : {4, 2}) {
        live::FieldCopy plane;
        plane.copy({wild.data(), 4, 1, 4}, {finest, 1, 1});
        for (const float value : values_of(plane.view())) EXPECT_TRUE(std::isfinite(value * value));
    }
}

TEST(Snapshot, AFieldFinerThanTheScreenIsAveraged) {
    Session session = start("empty", {"grid.resolution=30", "ink.scale=4"});
    fill(session, Quantity::red, [](double x, double y) { return x + 10 * y; });
    live::Snapshot snapshot;
    snapshot.capture(session, {{Quantity::centred_u, Quantity::red}, {50, 50}});
    EXPECT_EQ(snapshot.view(Quantity::centred_u).columns, 30);
    EXPECT_EQ(snapshot.view(Quantity::red).columns, 40);
    EXPECT_NEAR(snapshot.value_at(Quantity::red, {0.26, 1}), 10.5 / 40 + 10 * 39.5 / 40, 1e-5);
}

} // namespace
} // namespace whorl::test
