#include "live/live_session.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <future>

namespace whorl::test {
namespace {

constexpr double dt = 1.0 / 60;
constexpr glm::ivec2 any_size{4096, 4096};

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
    EXPECT_LE(live.snapshot().readouts.step, 3 + 1000 * live::Pacer::longest_frame / step_ms);
}

TEST(LiveSession, ARefusedSettingIsReportedAndTakenBack) {
    live::LiveSession live({Scene{}, make_cpu_solver({1, [] { return 20'000'000; }})});
    live.paused = true;
    live.submit(Set{"grid.resolution", 2048});
    settle(live);
    EXPECT_THAT(live.take_fault(), testing::HasSubstr("free memory"));
    EXPECT_EQ(live.scene().grid.resolution, 128);
}

TEST(LiveSession, ABlowUpPausesAndSaysSo) {
    live::LiveSession live(start(unstable_scene()));
    live.speed = 100;
    while (!live.paused && live.snapshot().readouts.step < 2000) live.update(dt, any_size);
    EXPECT_THAT(live.take_fault(), testing::HasSubstr("blew up"));
}

TEST(Snapshot, AFieldFinerThanTheScreenIsAveraged) {
    Session session = start("empty", {"grid.resolution=30", "ink.scale=4"});
    fill(session, Quantity::red, [](double x, double y) { return x + 10 * y; });
    live::Snapshot snapshot;
    snapshot.capture(session, {50, 50});
    EXPECT_EQ(snapshot.view(Quantity::u).columns, 30);
    EXPECT_EQ(snapshot.view(Quantity::red).columns, 40);
    EXPECT_NEAR(snapshot.value_at(Quantity::red, {0.26, 1}), 10.5 / 40 + 10 * 39.5 / 40, 1e-5);
}

} // namespace
} // namespace whorl::test
