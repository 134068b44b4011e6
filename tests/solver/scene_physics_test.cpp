// What a scene can hold: boundary conditions, body forces, initial conditions and brushes, and the
// edits to them.
#include "method/bodies/shedding.h"
#include "scene/checks/warnings.h"
#include "support/faults.h"
#include "support/flows.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using enum Quantity;
using testing::PrintToString;

/// The volume flux through one side of a unit box, toward +x or +y.
double flux_through(Session& session, int side) {
    const FieldView speeds = session.view(side < 2 ? u : v);
    const int cells = side < 2 ? speeds.rows : speeds.columns;
    double sum = 0;
    for (int i = 0; i < cells; ++i)
        sum += side < 2 ? speeds(side % 2 * cells, i) : speeds(i, side % 2 * cells);
    return sum / cells;
}

TEST(Edges, TheOutflowEqualsTheInflowFromAnySide) {
    const std::array<std::string, 4> names{"left", "right", "bottom", "top"};
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        for (int in = 0; in < 4; ++in) {
            const int out = (in + 1) % 4;
            Session session = start(
                "empty", {preset, "grid.resolution=24", "pressure.tolerance=1e-5",
                          "fluid.viscosity=0.01", "obstacle=[{radius=0.15, velocity=[0.2,0.1]}]",
                          "edges." + names[in] + "={kind='inflow', speed=1.5, profile='parabolic'}",
                          "edges." + names[out] + ".kind=outflow"});
            run(session, 10);
            EXPECT_NEAR(flux_through(session, in), in % 2 == 0 ? 1 : -1, 1e-6) << preset << in;
            EXPECT_NEAR(flux_through(session, out), out % 2 == 0 ? -1 : 1, 1e-4) << preset << in;
        }
    }
}

TEST(Edges, AStreamPassesUnchangedWithEveryMethodAndFlushesTheBox) {
    for (const Settings& method : every_method()) {
        const Settings stream{"grid.resolution=16", "time.step=0.04", "edges.left.temperature=2",
                              "start=[{velocity=[1,0], color='#fff'}]"};
        Session session = start("empty", method + tunnel_x() + stream);
        run(session, 10);
        EXPECT_NEAR(session.readouts().ledger.outflow, 0.4, 0.005) << PrintToString(method);
        run(session, 50);
        EXPECT_NEAR(session.readouts().energy, 0.5, 1e-5) << PrintToString(method);
        EXPECT_NEAR(session.readouts().ink, 0, 1e-3);
        EXPECT_NEAR(probe_at(session, {0.9, 0.3}).temperature, 2, 0.01);
    }
}

TEST(Edges, TheInkLedgerBalancesWithOpenEdgesAndMovingBodies) {
    const Settings busy{"grid.resolution=32",
                        "fluid.vorticity=0",
                        "fluid.viscosity=0.002",
                        "edges.top.kind=outflow",
                        "edges.bottom.kind=outflow",
                        "start=[{color='#888'}]",
                        "obstacle=[{shape='box', size=[0.3,0.04], spin=300, velocity=[-0.1,0.2]}]"};
    for (const Settings& method :
         {Settings{"preset=vivid", "ink.scale=2"}, Settings{"preset=accurate", "ink.scale=1"},
          Settings{"advection.ink=conservative", "ink.scale=3"}}) {
        Session session = start("jets", method + tunnel_x() + busy);
        run(session, 80);
        const Ledger ledger = session.readouts().ledger;
        EXPECT_GT(ledger.outflow, 0.3 * ledger.start);
        EXPECT_LT(std::abs(ledger.numerical), 1e-5 * (ledger.start + ledger.added))
            << PrintToString(method);
    }
}

TEST(Edges, DirichletWallsGiveLinearProfilesWithEachDiffusionScheme) {
    for (const std::string scheme : {"implicit", "explicit", "runge-kutta"}) {
        Session session =
            start("empty",
                  periodic_y() + Settings{"grid.resolution=8", "fluid.viscosity=0.2",
                                          "heat.diffusion=0.2", "diffusion.scheme=" + scheme,
                                          "edges.left={kind='no-slip', speed=-1, temperature=3}",
                                          "edges.right={kind='no-slip', speed=1, temperature=1}"});
        run(session, 300);
        const Sample sample = probe_at(session, {0.25, 0.4});
        EXPECT_NEAR(sample.v, -0.5, 1e-3) << scheme;
        EXPECT_NEAR(sample.temperature, 2.5, 1e-3) << scheme;
    }
}

TEST(Edges, AnInflowSetDuringARunGetsAnOutflowThatCannotBeClosed) {
    Session session = start("empty", periodic_x());
    session.apply(Set{"edges.right.kind", "inflow"});
    EXPECT_EQ(session.scene().edges.left.kind, EdgeKind::outflow);
    EXPECT_THAT(message_of([&] { session.apply(Set{"edges.left.kind", "slip"}); }),
                testing::HasSubstr("no way out"));
    EXPECT_EQ(session.scene().edges.left.kind, EdgeKind::outflow);
}

TEST(Edges, AnIneffectiveOrUnstableSpeedGetsAWarningAndBuiltInScenesGetNone) {
    const auto cure = [](const Settings& settings) {
        const auto warnings = method_warnings(scene_of("empty", settings));
        return warnings.empty() ? "" : warnings[0].cure;
    };
    EXPECT_EQ(cure({"edges.top.speed=1"}), "edges.top.kind");
    EXPECT_EQ(cure(no_slip() + Settings{"edges.top.speed=1"}), "fluid.viscosity");
    EXPECT_EQ(
        cure(tunnel_x() + Settings{"preset=accurate", "advection.velocity=flux", "obstacle=[{}]"}),
        "fluid.viscosity");
    for (const std::string& name : io::builtin_scene_names())
        EXPECT_TRUE(name.starts_with("lesson") || method_warnings(scene_of(name)).empty()) << name;
}

TEST(Forces, BuoyancyAcceleratesHeatAndHeavyInkAndTheVelocityRelaxesToTheWind) {
    for (const char* preset : {"preset=classic", "preset=vivid", "preset=accurate"}) {
        const Settings free =
            periodic_x() + periodic_y() + Settings{preset, "grid.resolution=8", "ink.scale=3"};
        // Buoyancy comes from the excess over the outside temperature, which an open side along z
        // sets.
        Session falling = start(
            "empty",
            free + Settings{"domain.size=[1,1,0.25]", "edges.back={kind='outflow', temperature=10}",
                            "forces.gravity=[1,-2,0]", "ink.weight=6", "heat.expansion=0.25",
                            "start=[{color='#f00', heat=12}]"});
        Session blown = start("empty", free + Settings{"forces.wind=[2,-1]", "forces.wind_rate=3"});
        run(falling, 30), run(blown, 30);
        EXPECT_NEAR(falling.view(u)(2, 2), 0.5 * (2 - 0.5), 1e-4) << preset;
        EXPECT_NEAR(falling.view(v)(2, 2), -(2 - 0.5), 1e-4) << preset;
        EXPECT_NEAR(probe_at(blown, {0.3, 0.3}).u, 2 * (1 - std::exp(-1.5)), 1e-4) << preset;
    }
}

TEST(Forces, TurbulenceIsSeededAndHasNoDivergence) {
    for (const Settings& method : {Settings{}, Settings{"grid.layout=staggered"},
                                   Settings{"grid.layout=staggered"} + periodic_x()}) {
        const auto after_one_step = [&](const char* seed) {
            Session session =
                start("empty", method + Settings{seed, "grid.resolution=32", "pressure.sweeps=0",
                                                 "forces.turbulence=60"});
            session.step();
            return session;
        };
        Session session = after_one_step("seed=1");
        EXPECT_NEAR(std::sqrt(2 * session.readouts().energy), 1, 0.4);
        EXPECT_LT(session.readouts().divergence, 1e-4);
        EXPECT_EQ(session.hash(), after_one_step("seed=1").hash());
        EXPECT_NE(session.hash(), after_one_step("seed=2").hash());
    }
}

TEST(Starts, GiveTheInitialFieldsOfTheirShapesAndAreRestoredByAReset) {
    Session session = start("empty", {"grid.resolution=64",
                                      "start=[{shape='circle', radius=0.3, color='#fff', ink=2}, "
                                      "{shape='box', at=[0.5,0.1], size=[1,0.2], heat=3},"
                                      "{shape='vortex', radius=0.2, swirl=1.5}]"});
    const std::uint64_t first = session.hash();
    EXPECT_NEAR(session.readouts().ink, 2 * pi * 0.09, 1e-3);
    EXPECT_EQ(session.readouts().ledger.numerical, 0);
    EXPECT_NEAR(session.readouts().max_speed, 1.5, 1e-3);
    EXPECT_NEAR(probe_at(session, {0.7, 0.5}).v, 1.5, 1e-3);
    EXPECT_NEAR(probe_at(session, {0, 0.1}).temperature, 3, 1e-6);
    run(session, 2);
    session.apply(Reset{});
    EXPECT_EQ(session.hash(), first);
    EXPECT_NEAR(start("empty", {"start=[{shape='noise', swirl=2}]"}).readouts().energy, 2, 1e-4);
}

TEST(Brush, HeatsAndErasesAlongItsPath) {
    Session session = start("empty", {"grid.resolution=64", "start=[{color='#fff'}]"});
    EXPECT_FALSE(session.has_heat());
    session.apply(Stir{{0.1, 0.5},
                       {0.9, 0.5},
                       1,
                       {.radius = 0.2, .color = {}, .strength = 0, .ink = 0, .heat = -2}});
    session.apply(Stir{
        {0.5, -1}, {0.5, 2}, 1, {.radius = 0.2, .color = {}, .strength = 0, .ink = 0, .erase = 1}});
    EXPECT_NEAR(probe_at(session, {0.5, 0.5}).temperature, -2 / std::numbers::e, 0.01);
    EXPECT_NEAR(probe_at(session, {0.5, 0.5}).ink, 1 / std::numbers::e, 0.01);
    EXPECT_NEAR(session.readouts().ledger.numerical, 0, 1e-9);
}

TEST(Brush, ADivergenceSourceDrivesItsVolumeThroughTheOutflowForOneStep) {
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        Session session = start(
            "empty", {preset, "grid.resolution=32", "edges.top.kind=outflow", "start=[{heat=3}]"});
        session.apply(Stir{
            {0.5, 0.4}, {0.5, 0.4}, 1.0 / 60, {.radius = 0.1, .color = {}, .ink = 0, .swell = 10}});
        session.step();
        EXPECT_NEAR(flux_through(session, 3), 10 * pi * 0.01 / 2, 1e-3) << preset;
        EXPECT_NEAR(probe_at(session, {0.5, 0.4}).temperature, 3, 1e-5) << preset;
        session.step();
        EXPECT_NEAR(flux_through(session, 3), 0, 1e-3) << preset;
    }
}

TEST(Heat, ABlowUpOfTheTemperatureIsNamedInTheError) {
    Session session = start("empty", {"grid.resolution=16", "diffusion.scheme=explicit",
                                      "heat.diffusion=1", "start=[{shape='circle', heat=1}]"});
    EXPECT_THAT(message_of<BlowUp>([&] { run(session, 100); }),
                testing::HasSubstr("the temperature blew up"));
}

TEST(Shedding, FindsTheFrequencyOfAnOscillationAfterAnImpulseAndDropsItWhenItStops) {
    Shedding shedding;
    auto feed = [&, step = 0](int count, double amplitude) mutable {
        for (; count > 0; --count, ++step)
            shedding.add(step / 60.0,
                         step == 2 ? 500 : 0.2 + amplitude * std::sin(2 * pi * 1.7 * step / 60), 1);
    };
    feed(60, 0.3);
    EXPECT_EQ(shedding.frequency(), 0);
    feed(340, 0.3);
    EXPECT_NEAR(shedding.frequency(), 1.7, 0.002);
    feed(400, 1e-4);
    EXPECT_EQ(shedding.frequency(), 0);
}

TEST(Undo, RestoresEveryFieldAndSettingThatAnEditTouched) {
    const Brush brush{.radius = 0.2, .color = {}, .heat = 1, .swell = 5, .erase = 1};
    const std::vector<Command> edits{Stir{{0.2, 0.2}, {0.7, 0.6}, 0.1, brush},
                                     Set{"grid.resolution", std::int64_t{16}},
                                     Set{"time.step", 0.1},
                                     Set{"edges.top.kind", "periodic"},
                                     Set{"preset", "classic"},
                                     ClearInk{},
                                     Reset{},
                                     LoadScene{scene_of("paint", {"grid.resolution=8"})},
                                     Put{Obstacle{.radius = 0.3}},
                                     Put{Emitter{}, 0},
                                     Move{.by = {0.2, 0}, .seconds = 1},
                                     Remove{ObjectKind::obstacle, 0}};
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        Session session = start("jets", {preset, "grid.resolution=24", "ink.scale=2",
                                         "obstacle=[{shape='box', spin=90}]"});
        for (const Command& edit : edits) {
            session.step();
            Session untouched = session.fork();
            session.apply(Checkpoint{});
            session.apply(edit);
            session.step();
            const std::uint64_t edited = session.hash();
            session.apply(Undo{});
            session.apply(Redo{});
            EXPECT_EQ(session.hash(), edited) << edit.index();
            session.apply(Undo{});
            session.step(), untouched.step();
            EXPECT_NE(session.hash(), edited) << edit.index();
            EXPECT_EQ(session.hash(), untouched.hash()) << preset << edit.index();
            EXPECT_EQ(session.time(), untouched.time());
            EXPECT_EQ(session.readouts().ledger.added, untouched.readouts().ledger.added);
            EXPECT_EQ(session.readouts().bodies.at(0).drag, untouched.readouts().bodies.at(0).drag);
        }
        session.apply(Checkpoint{});
        EXPECT_EQ(session.redo_depth(), 0);
    }
}

TEST(Edits, AnInvalidEditIsRejectedAndChangesNothing) {
    Session session = start("empty", {"grid.resolution=16", "obstacle=[{radius=0.1}]"});
    const auto refusal = [&](const Command& command) {
        return message_of([&] { session.apply(command); });
    };
    EXPECT_THAT(refusal(Put{Obstacle{.radius = -1}}), testing::HasSubstr(R"("radius" must be)"));
    EXPECT_THAT(refusal(Remove{ObjectKind::probe, 0}), testing::HasSubstr("there is no probe.0"));
    EXPECT_THAT(refusal(Move{.by = {std::nan(""), 0}}), testing::HasSubstr(R"("at" must be)"));
    session.step();
    EXPECT_EQ(session.scene().obstacles.size(), 1);
    EXPECT_EQ(session.readouts().max_speed, 0);
}

} // namespace
} // namespace whorl::test
