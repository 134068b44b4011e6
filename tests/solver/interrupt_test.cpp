#include "support/flows.h"

#include <gmock/gmock.h>

#include <atomic>
#include <limits>
#include <thread>

namespace whorl::test {
namespace {

/// Counts how often a session polls for a stop, and requests one from poll number `limit` on.
struct Countdown {
    explicit Countdown(Session& session, int from = std::numeric_limits<int>::max()) : limit(from) {
        session.interrupt_when([this] { return ++polls >= limit; });
    }

    std::atomic<int> polls = 0;
    int limit;
};

/// Interrupts the third step at `points` evenly spaced polls, and expects no effect on the result.
void expect_no_trace(const Scene& scene, int points) {
    Session plain = start(scene);
    run(plain, 2);
    const std::uint64_t before = plain.hash();
    Session session = plain.fork();
    const Countdown whole(plain);
    plain.step();
    const int total_polls = whole.polls;
    const Readouts wanted = plain.readouts();
    for (int point = 0; point < points; ++point) {
        Session tried = session.fork();
        const Countdown countdown(tried, 1 + (total_polls - 1) * point / (points - 1));
        ASSERT_THROW(tried.step(), Interrupted) << countdown.limit;
        ASSERT_EQ(tried.steps(), 2);
        ASSERT_EQ(tried.hash(), before) << countdown.limit;
        tried.interrupt_when({});
        tried.step();
        ASSERT_EQ(tried.hash(), plain.hash()) << countdown.limit;
        ASSERT_EQ(tried.readouts().ledger.numerical, wanted.ledger.numerical);
    }
}

TEST(Interrupt, AnInterruptedStepLeavesNoTrace) {
    const Settings small{"grid.resolution=16", "fluid.viscosity=0.01", "ink.diffusion=0.001"};
    for (const Settings& settings : every_method() + every_scenario()) {
        SCOPED_TRACE(testing::PrintToString(settings));
        expect_no_trace(scene_of("jets", small + settings), is_slow_build ? 8 : 40);
    }
    for (const Settings& settings : every_3d_scenario()) {
        SCOPED_TRACE(testing::PrintToString(settings));
        expect_no_trace(scene_of("empty", small_volume() + settings), is_slow_build ? 4 : 16);
    }
}

TEST(Interrupt, EachKindOfLongStepPollsForAStopThroughout) {
    const Settings fast = tunnel_x("1000");
    for (const Settings& settings :
         {Settings{"preset=accurate"} + fast, Settings{"preset=accurate", "fluid.viscosity=1000"},
          Settings{"preset=accurate", "ink.diffusion=1000", "start=[{color='#ffffff'}]"},
          Settings{"preset=classic", "advection.ink=conservative"} + fast,
          Settings{"pressure.sweeps=20000"},
          Settings{"pressure.sweeps=20000", "pressure.solver=jacobi"},
          Settings{"pressure.sweeps=20000", "pressure.solver=gauss-seidel-rows"},
          Settings{"diffusion.sweeps=20000", "fluid.viscosity=1"}}) {
        Session session = start("jets", Settings{"grid.resolution=64"} + settings);
        const Countdown countdown(session, 200);
        EXPECT_THROW(session.step(), Interrupted) << testing::PrintToString(settings);
    }
}

TEST(Interrupt, TheStepsStagesAndEditsSinceTheLastCopyAreAllKept) {
    const Scene scene = scene_of("jets", {"grid.resolution=48"});
    const auto work = [](Session& session) {
        run(session, 3);
        session.apply(Stir{{0.2, 0.2}, {0.25, 0.2}, 0.1, {}});
        session.step();
        session.apply(Checkpoint{});
        session.apply(ClearInk{});
        session.step();
        session.apply(Set{"pressure.sweeps", 20000});
        while (session.next_stage() != Stage::solve) session.advance();
        session.advance(7);
        session.apply(Set{"title", "The solve goes on"});
    };
    Session plain = start(scene);
    work(plain);

    Session session = start(scene);
    std::atomic<int> left = -1;
    session.interrupt_when([&] {
        if (left > 0) --left;
        // A step may finish while that is quicker than going back, so this one is slowed down.
        if (left == 0) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return left == 0;
    });
    work(session);
    left = 5;
    ASSERT_THROW(session.step(), Interrupted);
    left = -1;
    EXPECT_EQ(session.undo_depth(), 1);
    EXPECT_EQ(session.next_stage(), Stage::solve);
    EXPECT_EQ(session.readouts().iterations, 7);
    EXPECT_EQ(session.hash(), plain.hash());
    for (Session* one : {&plain, &session}) one->apply(Set{"pressure.sweeps", 9}), run(*one, 2);
    EXPECT_EQ(session.hash(), plain.hash());
}

TEST(Interrupt, ALargeGridPollsInsideItsPassesAndKeepsItsBits) {
    const Scene scene = scene_of("jets", {"grid.resolution=384", "ink.scale=4"});
    Session plain = start(scene);
    Session session = plain.fork();
    plain.step();
    const Countdown early(session, 12);
    ASSERT_THROW(session.step(), Interrupted);
    const Countdown never(session);
    session.step();
    EXPECT_EQ(session.hash(), plain.hash());
}

TEST(Interrupt, WithNoRoomForACopyTheStepFinishes) {
    const auto once = [first = true]() mutable {
        return std::exchange(first, false) ? 1 << 30 : 0;
    };
    Session session(scene_of("jets", {"grid.resolution=16"}), make_cpu_solver({1, once}));
    const Countdown countdown(session, 2);
    session.step();
    EXPECT_EQ(session.steps(), 1);
    EXPECT_THROW(session.step(), Interrupted);
}

} // namespace
} // namespace whorl::test
