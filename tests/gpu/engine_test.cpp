// The GPU engine's convergence, conservation, reproducibility and handling of edits.
#include "gpu/rig.h"
#include "io/scenes/scene_source.h"
#include "live/live_session.h"
#include "method/archive.h"
#include "scene/engine.h"
#include "scene/methods.h"
#include "session/solver_driver.h"
#include "session/timeline.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

const Settings small_jets{"grid.resolution=24", "ink.scale=2"};

TEST_P(EachKindOfPass, MultigridReachesItsToleranceInSixCyclesAt512) {
    Session session =
        on_gpu("jets", passes() + Settings{"preset=vivid", "grid.resolution=512", "ink.scale=1"});
    for (int i = 0; i < 3; ++i) {
        session.step();
        const Readouts now = session.readouts();
        RecordProperty("cycles " + std::to_string(i), now.iterations);
        EXPECT_THAT(now.iterations, testing::AllOf(testing::Ge(1), testing::Le(6)));
        EXPECT_LE(now.residual, 1e-3);
    }
}

TEST_P(EachKindOfPass, ATightToleranceIsReachedWithAndWithoutWalls) {
    for (const char* name : {"jets", "maze"}) {
        Session session =
            on_gpu(name, passes() + Settings{"preset=vivid", "grid.resolution=96", "ink.scale=1",
                                             "pressure.tolerance=1e-6"});
        run(session, 2);
        EXPECT_EQ(session.readouts().unconverged, 0) << name;
        EXPECT_LT(session.readouts().divergence, 1e-4) << name;
    }
}

TEST_P(EachKindOfPass, ConservativeAdvectionConservesInkInFloat32) {
    Session session = on_gpu("jets", passes() + small_jets + tunnel_x() +
                                         Settings{"preset=vivid", "obstacle=[{}]"});
    run(session, 40);
    const Ledger ledger = session.readouts().ledger;
    EXPECT_GT(ledger.outflow, 0.01 * ledger.added);
    EXPECT_LT(std::abs(ledger.numerical), 1e-5 * ledger.added);
    EXPECT_GE(std::ranges::min(values_of(session.view(Quantity::red))), 0);
}

// A step fades the fields by one part in 30,000, and float16 resolves only one part in 2,000.
TEST_P(EachKindOfPass, SlowFadingFollowsItsRateInFloat16) {
    const double rate = 0.002;
    Session session =
        on_gpu("empty", passes() + periodic_x() +
                            Settings{"gpu.precision=float16", "grid.resolution=32",
                                     "pressure.sweeps=0", "ink.fade=0.002", "fluid.fade=0.002",
                                     "start=[{color='#ccc', velocity=[0.7,0]}]"});
    const Readouts before = session.readouts();
    run(session, 300);
    const Readouts after = session.readouts();
    EXPECT_NEAR(std::log(before.ink / after.ink) / after.time, rate, 0.03 * rate);
    EXPECT_NEAR(std::log(before.energy / after.energy) / after.time, 2 * rate, 0.06 * rate);
}

TEST(Gpu, ASwitchToTheCpuInsideAPressureSolveStartsThatSolveAgain) {
    const auto switched_after = [](int iterations) {
        Session session =
            on_gpu("jets", {"preset=vivid", "grid.resolution=32", "pressure.tolerance=1e-5"});
        session.step();
        while (session.next_stage() != Stage::solve) session.advance();
        if (iterations > 0) session.advance(iterations);
        session.apply(Set{"engine", "cpu"});
        session.step();
        return session.hash();
    };
    EXPECT_EQ(switched_after(1), switched_after(0));
}

TEST(Gpu, InFloat16MultigridMakesAFixedNumberOfCyclesAndReportsWhatItReached) {
    for (const char* tolerance : {"pressure.tolerance=0.5", "pressure.tolerance=1e-6"}) {
        Session session =
            on_gpu("jets", {"preset=vivid", "ink.scale=1", "gpu.precision=float16", tolerance});
        session.step();
        while (session.next_stage() != Stage::solve) session.advance();
        const double before = session.readouts().divergence;
        session.step();
        const Readouts now = session.readouts();
        EXPECT_EQ(now.iterations, 3);
        EXPECT_LT(now.residual, 0.1);
        EXPECT_NEAR(now.divergence / before, now.residual, now.residual / 2);
    }
}

TEST(Gpu, ClassicAndVividRunEvery2dSceneThatIsNotRefused) {
    for (const std::string& name : io::builtin_scene_names()) {
        for (const char* preset : {"preset=classic", "preset=vivid"}) {
            if (name.starts_with("check-") || scene_of(name).domain.depth) continue;
            const Settings settings{preset, "grid.resolution=40", "ink.scale=2",
                                    "fluid.vorticity=0"};
            if (unsupported_on_gpu(scene_of(name, settings))) continue;
            Session gpu = on_gpu(name, settings);
            Session cpu = start(name, settings + Settings{"engine=cpu"});
            run(gpu, 3), run(cpu, 3);
            EXPECT_TRUE(gpu.readouts().gpu) << name;
            // What is left of a flow in hydrostatic balance is mostly rounding error.
            if (cpu.readouts().max_speed < 1e-4)
                EXPECT_LT(gpu.readouts().max_speed, 1e-4) << name;
            else
                EXPECT_LT(relative_error(gpu, cpu, velocity_components).rms, 1e-3)
                    << name << ' ' << preset;
            EXPECT_LT(relative_error(gpu, cpu, ink_channels).rms, 1e-3) << name << ' ' << preset;
        }
    }
}

TEST(Gpu, ASwitchOfEngineKeepsTheFlowBitForBit) {
    Session session = start_on(scene_of("jets", small_jets));
    for (const char* engine : {"gpu", "cpu", "gpu"}) {
        run(session, 3);
        const std::uint64_t hash = session.hash();
        const double ink = session.readouts().ink;
        session.apply(Set{"engine", engine});
        EXPECT_EQ(session.readouts().gpu.has_value(), engine == std::string("gpu"));
        EXPECT_NEAR(session.readouts().ink, ink, 1e-6 * ink);
        EXPECT_EQ(session.hash(), hash);
    }
}

TEST(Gpu, EachKindOfEditAgreesWithTheCpu) {
    Session cpu = start("jets", small_jets + Settings{"fluid.vorticity=0"});
    Session gpu = on_gpu("jets", small_jets + Settings{"fluid.vorticity=0"});
    const Brush warm{.radius = 0.1, .color = {}, .heat = 1, .swell = 5};
    const std::vector<Command> edits{Checkpoint{},
                                     Stir{{0.2, 0.2}, {0.7, 0.4}, 0.2, warm},
                                     Put{Obstacle{}},
                                     Move{0, {0.1, 0.05}, 0, 0.03},
                                     Set{"grid.resolution", 30},
                                     Set{"forces.turbulence", 2.0},
                                     Set{"seed", 5},
                                     Pour{{.shape = Pattern::circle, .color = Color{}}},
                                     LoadField{Quantity::v, std::vector(900, 0.2F)},
                                     Put{Obstacle{.at = Vec2(9, 9)}, 0},
                                     Remove{},
                                     ClearInk{},
                                     Undo{},
                                     Reset{}};
    for (const Command& edit : edits) {
        for (Session* session : {&cpu, &gpu}) session->apply(edit), run(*session, 2);
        EXPECT_LT(relative_error(gpu, cpu, velocity_components).rms, 1e-3) << edit.index();
        EXPECT_LT(relative_error(gpu, cpu, ink_channels).rms, 1e-3) << edit.index();
        EXPECT_NEAR(gpu.readouts().ledger.numerical, cpu.readouts().ledger.numerical, 1e-5)
            << edit.index();
    }
}

TEST(Gpu, SavingAndRewindingReproduceTheSameBits) {
    for (const Settings& settings :
         {Settings{"pressure.warm_start=true"}, Settings{"gpu.precision=float16"},
          Settings{"preset=vivid", "obstacle=[{shape='box', spin=100}]"}}) {
        const auto begin = [&] {
            return Timeline(on_gpu("jets", small_jets + settings), {1 << 20, 0, 1e9});
        };
        const auto hash_after = [](Timeline& timeline, int steps) {
            for (int i = 0; i < steps; ++i) timeline.step();
            return timeline.session().hash();
        };
        Timeline unbroken = begin();
        hash_after(unbroken, 5);
        unbroken.apply(Stir{{0.2, 0.8}, {0.7, 0.8}, 0.2, {}});
        Document document = unbroken.document();
        const std::uint64_t hash = hash_after(unbroken, 5);

        const SessionState& kept = *document.present;
        document.present = std::make_shared<const SessionState>(
            SessionState{kept.scene, kept.stable, kept.clock,
                         std::make_unique<Archive>(kept.fields->archive())});
        Timeline opened = begin();
        opened.resume(document);
        EXPECT_EQ(hash_after(opened, 5), hash) << settings[0];
        unbroken.seek(3.0 / 60);
        EXPECT_EQ(hash_after(unbroken, 7), hash) << settings[0];
    }
}

TEST(Gpu, SteppingStageByStageGivesTheSameBits) {
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        Session whole = on_gpu("jets", small_jets + Settings{preset});
        Session parts = whole.fork();
        run(whole, 2);
        while (parts.steps() < 2)
            parts.advance(), static_cast<void>(parts.view(Quantity::residual));
        EXPECT_EQ(parts.hash(), whole.hash()) << preset;
    }
}

TEST(Gpu, ABlowUpIsCaughtAndItsStepUndone) {
    Session session =
        on_gpu("jets", small_jets + Settings{"diffusion.scheme=explicit", "fluid.viscosity=1"});
    std::uint64_t hash = 0;
    const auto go_on = [&] {
        for (int i = 0; i < 100; ++i) hash = session.hash(), session.step();
    };
    EXPECT_THROW(go_on(), BlowUp);
    EXPECT_EQ(session.hash(), hash);
    session.apply(Set{"diffusion.scheme", "implicit"});
    run(session, 3);
    EXPECT_TRUE(std::isfinite(session.readouts().energy));
}

TEST(Gpu, AComparisonRunsItBesideTheCpuAndSharesItsTextures) {
    live::LiveSession live(start_on(scene_of("jets", small_jets + Settings{"fluid.vorticity=0"})));
    live.split();
    live.submit(Set{"engine", "gpu"});
    live::CaptureRequest framing{{Quantity::red}, {64, 64}, true, View::ink, true};
    const auto settle = [&] {
        do live.update(0, framing);
        while (!live.at_rest());
    };
    for (int i = 0; i < 5; ++i) live.single_step(), settle();
    const auto& [a, b] = std::tie(live.snapshots().sides.at(0), live.snapshots().sides.at(1));
    EXPECT_FALSE(a.readouts.gpu || a.texture(Quantity::red));
    EXPECT_TRUE(b.readouts.gpu && b.texture(Quantity::red));
    EXPECT_LT(live.snapshots().difference->mean_square(Quantity::red),
              1e-8 * a.mean_square(Quantity::red));

    framing.difference = false;
    settle();
    EXPECT_TRUE(live.snapshot().holds(framing.fields));
    EXPECT_FALSE(live.snapshot().holds_values(framing.fields)) << "it was read back";
}

} // namespace
} // namespace whorl::test
