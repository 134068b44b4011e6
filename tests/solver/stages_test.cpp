// Stepping stage by stage, forking, and changing the method while a flow runs.
#include "cpu/backend/cpu_solver.h"
#include "scene/dimensions.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

Scene busy_scene(const Settings& method, const Settings& more = {"grid.resolution=37"}) {
    return scene_of("jets", method + more +
                                Settings{"ink.scale=2", "fluid.viscosity=1e-4",
                                         "ink.diffusion=1e-5", "time.step=1e-3",
                                         "stroke=[{radius=0.2, points=[[0,0,0],[1,1,1]]}]"});
}

void stir_with_expansion(Session& session, float expansion) {
    Stir stroke{{0.2, 0.2}, {0.6, 0.5}, 0.1, {.color = {1, 0, 0}, .swell = expansion}};
    if (is_3d(session.scene())) stroke.z = {0.3, 0.4};
    session.apply(stroke);
}

/// Reads the views and the readouts, which must not change the result.
void read_everything(Session& session) {
    for (int quantity = 0; quantity <= static_cast<int>(temperature); ++quantity)
        for (const float value : values_of(session.view(static_cast<Quantity>(quantity))))
            ASSERT_TRUE(std::isfinite(value));
    ASSERT_TRUE(std::isfinite(session.readouts().residual));
}

TEST(Stages, AStepTakenStageByStageHasTheHashOfAWholeStep) {
    for (const Settings& method : every_method() + every_scenario()) {
        const Scene scene = busy_scene(method + Settings{"pressure.tolerance=1e-7"});
        Session whole = start(scene);
        Session staged = start(scene);
        run(whole, 3);
        int advances = 0;
        for (; staged.steps() < 3; ++advances) staged.advance(), read_everything(staged);
        EXPECT_GT(advances, 3 * 6);
        EXPECT_EQ(staged.hash(), whole.hash()) << testing::PrintToString(method);
        EXPECT_EQ(staged.readouts().residual, whole.readouts().residual);
    }
}

TEST(Stages, ComeInTheOrderOfTheMethodWithOneSweepAtATime) {
    using enum Stage;
    Session session = start("jets", {"grid.resolution=16", "pressure.sweeps=2"});
    std::vector<Stage> stages;
    for (; session.steps() == 0; session.advance()) {
        stages.push_back(session.next_stage());
        if (stages.back() == solve || stages.back() == correct) {
            EXPECT_EQ(session.readouts().iterations, std::ssize(stages) - 3);
        }
    }
    EXPECT_EQ(stages, (std::vector{forces, advect, solve, solve, correct, carry}));
}

TEST(Stages, OnAStaggeredGridTheResidualEqualsTheDivergenceBeforeAndAfterTheProjection) {
    Session session = start("jets", {"grid.resolution=32", "grid.layout=staggered"});
    const auto difference = [&] {
        const std::vector<float> residuals = values_of(session.view(residual));
        return largest_difference(residuals, values_of(session.view(divergence)));
    };
    while (session.next_stage() != Stage::solve) session.advance();
    EXPECT_EQ(session.readouts().residual, 1);
    EXPECT_LT(difference(), 1e-4);
    session.advance(5);
    EXPECT_GT(difference(), 1);
    session.step();
    EXPECT_LT(difference(), 1e-4);
}

TEST(Stages, ChangingTheSolverInTheMiddleOfASolveRestartsIt) {
    Session direct = start("jets", {"grid.resolution=32", "pressure.solver=cg"});
    Session changed = start("jets", {"grid.resolution=32"});
    for (int i = 0; i < 6; ++i) changed.advance();
    changed.apply(Set{"pressure.solver", "cg"});
    direct.step(), changed.step();
    EXPECT_EQ(changed.hash(), direct.hash());
}

TEST(Stages, AStepDefersItsResidualIfTheLastOneWasNotRead) {
    auto solver = std::make_unique<cpu::CpuSolver>(CpuOptions{});
    cpu::CpuSolver& cpu_solver = *solver;
    Session session(busy_scene({}), std::move(solver));
    stir_with_expansion(session, 5);
    const bool& deferred = cpu_solver.memory().state.solve.deferred;
    session.step();
    EXPECT_FALSE(deferred);
    stir_with_expansion(session, 0);
    session.step();
    EXPECT_TRUE(deferred);
    EXPECT_GT(session.readouts().residual, 0);
    EXPECT_FALSE(deferred);
    session.step();
    EXPECT_FALSE(deferred);
}

TEST(Stages, ReadingTheResidualAfterEachStepChangesNoResult) {
    const std::vector<std::function<void(Session&)>> follow_ups{
        [](Session&) {},
        [](Session& s) { s = s.fork(); },
        [](Session& s) { s.advance(), s.advance(); },
        [](Session& s) { s.apply(Checkpoint{}), s.step(), s.apply(Undo{}); },
        [](Session& s) { s.apply(Set{"time.step", 0.002}); },
        [](Session& s) { s.apply(Set{"grid.resolution", 20.0}); },
        [](Session& s) { s.apply(Set{"pressure.warm_start", true}), s.step(); },
        [](Session& s) { s.apply(Set{"emitter.0.swell", 1.0}), s.step(); },
        [](Session& s) { stir_with_expansion(s, 0); },
        [](Session& s) { stir_with_expansion(s, 5), s.step(); }};
    const auto outcome = [](Session& session) {
        const std::vector<float> residuals = values_of(session.view(residual));
        const Readouts r = session.readouts();
        return std::tuple(residuals, session.hash(), r.residual, r.iterations);
    };
    for (const Scene& scene :
         {busy_scene({}), busy_scene({"pressure.solver=jacobi", "pressure.sweeps=7"}),
          busy_scene(periodic_y() + Settings{"grid.layout=staggered"}),
          busy_scene({"pressure.warm_start=true"}), busy_scene(tunnel_x()),
          scene_of("empty", small_volume())}) {
        for (std::size_t i = 0; i < follow_ups.size(); ++i) {
            Session observed = start(scene);
            Session unobserved = start(scene);
            // This allocates the divergence source, so that a later stir finds it there.
            stir_with_expansion(observed, 5), stir_with_expansion(unobserved, 5);
            for (int step = 0; step < 3; ++step)
                observed.step(), outcome(observed), unobserved.step();
            follow_ups[i](observed), follow_ups[i](unobserved);
            EXPECT_TRUE(outcome(unobserved) == outcome(observed)) << i;
        }
    }
}

TEST(Fork, ContinuesBitForBitFromAnyStage) {
    for (const Settings& method : every_method() + every_scenario()) {
        Session session = start(busy_scene(method));
        for (int advances = 1; advances <= 5; ++advances) {
            for (int i = 0; i < advances; ++i) session.advance();
            Session fork = session.fork();
            run(session, 2), run(fork, 2);
            EXPECT_EQ(fork.hash(), session.hash());
            EXPECT_EQ(fork.time(), session.time());
        }
    }
}

TEST(Methods, HaveOneHashForAnyThreadCount) {
    for (const Settings& method : every_method() + every_scenario()) {
        const auto outcome = [&](int threads) {
            Session session =
                start(busy_scene(method, {"grid.resolution=163", "domain.size=[1.1,1]"}), threads);
            run(session, 2);
            const Readouts r = session.readouts();
            return std::tuple(session.hash(), r.residual, r.divergence, r.ink, r.energy,
                              r.max_speed, r.ledger.added, r.ledger.faded);
        };
        const auto serial = outcome(1);
        for (const int threads : {2, 7})
            EXPECT_EQ(outcome(threads), serial) << threads << testing::PrintToString(method);
    }
}

TEST(Methods, CanBeSwitchedDuringARunWithoutLosingTheFlow) {
    Session session = start("empty", {"grid.resolution=48", "time.step=1e-3"});
    fill_taylor_green(session, 1);
    fill(session, red, [](double x, double) { return 3 * x; });
    for (const Set& set : {Set{"preset", "vivid"}, Set{"pressure.solver", "cg"},
                           Set{"edges.left.kind", "periodic"}, Set{"advection.ink", "forward"},
                           Set{"edges.right.kind", "slip"}, Set{"preset", "classic"}}) {
        session.apply(set);
        session.step();
        EXPECT_NEAR(session.readouts().energy, 0.25, 0.002) << set.key;
        EXPECT_NEAR(session.readouts().ink, 0.5, 0.001) << set.key;
        EXPECT_EQ(session.scene().edges.left.kind, session.scene().edges.right.kind);
    }
}

TEST(Staggered, ALoadedVelocityIsKeptUntilTheFirstStepImposesTheBoundaryConditions) {
    Session session =
        start("empty", {"grid.resolution=8", "grid.layout=staggered", "pressure.sweeps=0"});
    fill(session, u, [](double, double) { return 1; });
    EXPECT_EQ(values_of(session.view(u)), std::vector(std::size_t{9} * 8, 1.0F));
    EXPECT_EQ(session.view(v).rows, 9);
    session.step();
    EXPECT_EQ(session.view(u)(0, 3), 0);
    EXPECT_EQ(session.view(u)(8, 3), 0);
}

} // namespace
} // namespace whorl::test
