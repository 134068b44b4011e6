#include "support/warm_scenes.h"

#include "scene/checks/warnings.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

constexpr std::array every_preset{"preset=classic", "preset=vivid", "preset=accurate"};

TEST(Temperature, FluidAtAUniformTemperatureStaysStill) {
    for (const char* preset : every_preset) {
        for (const Settings& room : isothermal_rooms()) {
            Session session = start("empty", Settings{preset} + room);
            run(session, 60);
            EXPECT_LT(session.readouts().max_speed, 1e-5) << preset << testing::PrintToString(room);
        }
    }
}

TEST(Temperature, AStratifiedStreamPassesAnOutflowUndisturbed) {
    for (const char* preset : every_preset) {
        for (const Settings& more :
             {Settings{}, Settings{"edges.right.temperature=0"},
              Settings{"heat.expansion=0", "ink.weight=-1", "start.1.color=#ffffff"}}) {
            Session session = start("empty", Settings{preset} + stratified_stream() + more);
            run(session, 60);
            const Readouts readouts = session.readouts();
            for (const Sample& sample : readouts.probes[0])
                EXPECT_NEAR(sample.u, 1, 0.002) << preset << testing::PrintToString(more);
        }
    }
}

TEST(Temperature, AnInflowWithNoTemperatureHasTheInitialOneExceptInFormat1) {
    for (const auto& [format, expected] : {std::pair{2, 293.0}, {1, 0.0}}) {
        Session session = start(io::read_scene({"room", fmt::format(R"(
            format = {}
            preset = "vivid"
            grid.resolution = 16
            edges = {{left = {{kind = "inflow", speed = 1}}, right.kind = "outflow"}}
            start = [{{heat = 293}}])",
                                                                    format)})
                                    .scene);
        run(session, 60);
        EXPECT_NEAR(probe_at(session, {0.3, 0.5}).temperature, expected, 1e-3);
    }
}

TEST(Temperature, StratifiedFluidStaysStillBesideOpenSidesIn3D) {
    Session session = start(
        "empty", {"preset=accurate", "domain.size=[1,1,1]", "grid.resolution=12",
                  "heat.expansion=1", "forces.gravity=[0,0,-1]", "edges.left.kind=outflow",
                  "edges.right.kind=outflow", "edges.top.kind=outflow", "edges.front.kind=outflow",
                  "start=[{shape='box', at=[0,0,1], size=[9,9,0.8], soft=0.2, heat=1}]"});
    run(session, 120);
    EXPECT_LT(session.readouts().max_speed, 1e-4);
}

TEST(Temperature, AWarmChimneyAcceleratesAtItsBoussinesqBuoyancy) {
    Session session =
        start("empty", {"preset=accurate", "grid.resolution=16", "heat.expansion=0.01",
                        "forces.gravity=[0,-10]", "start=[{heat=303}]",
                        "edges.bottom={kind='outflow', temperature=293}",
                        "edges.top={kind='outflow', temperature=293}"});
    run(session, 6);
    EXPECT_NEAR(probe_at(session, {0.5, 0.5}).v, 10 * 0.01 * 10 * session.time(), 0.002);
}

TEST(Temperature, AWarmRoomTakesInColdAirBelowAndLetsItsOwnOutAbove) {
    Session session =
        start("empty", {"preset=accurate", "grid.resolution=16", "heat.expansion=0.01",
                        "forces.gravity=[0,-10]", "start=[{heat=303}]",
                        "edges.left={kind='outflow', temperature=293}"});
    run(session, 90);
    EXPECT_GT(probe_at(session, {0.05, 0.1}).u, 0.2);
    EXPECT_LT(probe_at(session, {0.05, 0.9}).u, -0.2);
    EXPECT_NEAR(probe_at(session, {0.05, 0.1}).temperature, 293, 0.1);
}

TEST(Temperature, ABodyBesideAnOpenSideKeepsItsBuoyancy) {
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        Session session = start("empty", {preset, "grid.resolution=32", "forces.gravity=[0,-2]",
                                          "ink.weight=1", "start=[{color='#fff'}]",
                                          "edges.right.kind=outflow", "obstacle=[{radius=0.2}]"});
        run(session, 3);
        EXPECT_LT(session.readouts().max_speed, 1e-4) << preset;
        EXPECT_NEAR(session.readouts().bodies[0].lift / (2 * pi * 0.04), 1, 0.02) << preset;
    }
}

TEST(Temperature, ConductionDoesNotStallInKelvin) {
    for (const char* preset : every_preset) {
        for (const char* first : {"start.0.heat=300", "start.0.heat=0"}) {
            Session session =
                start("empty", Settings{preset} + kelvin_conduction() + Settings{first});
            while (session.time() < 36) session.step();
            EXPECT_NEAR(session.readouts().probes[0][0].temperature, 300.5, 2e-4)
                << preset << first;
            EXPECT_NEAR(session.view(temperature)(0, 0), 301 - 0.5 / 64, 2e-4) << preset << first;
        }
    }
}

TEST(SettingWarning, IsGivenForABoxInKelvinThatStartsAtZeroAndForAStepTooLongForItsMethod) {
    const auto count = [](const Settings& settings) {
        return method_warnings(scene_as_given("empty", settings)).size();
    };
    EXPECT_EQ(count(kelvin_conduction()), 0);
    EXPECT_EQ(count(kelvin_conduction() + Settings{"start.0.heat=0"}), 1);
    for (const char* extreme : {"edges.left.speed=40", "fluid.viscosity=1"}) {
        const Settings tunnel = tunnel_x() + Settings{"obstacle=[{radius=0.1}]", extreme};
        EXPECT_EQ(count(tunnel), 0);
        EXPECT_EQ(count(tunnel + Settings{"engine=gpu"}), 1);
    }
}

TEST(Temperature, AConstantInALoadedFieldChangesNoFlow) {
    for (const char* preset : every_preset) {
        const auto flow_at = [&](double constant) {
            Session session = start("empty", periodic_y() + Settings{preset, "grid.resolution=16",
                                                                     "heat.expansion=1",
                                                                     "forces.gravity=[0,-1]"});
            fill(session, temperature, [&](double x, double y) {
                return constant + std::cos(pi * x) * std::sin(2 * pi * y);
            });
            run(session, 20);
            return values_of(session.view(v));
        };
        EXPECT_LT(largest_difference(flow_at(0), flow_at(300)), 1e-4) << preset;
    }
}

TEST(Temperature, KeepsItsAbsoluteValueThroughEditsAndFadesTowardZero) {
    Session session = start("empty", {"grid.resolution=8", "start=[{heat=290}]"});
    const auto middle = [&] { return session.view(temperature)(4, 4); };
    session.apply(Set{"edges.left.temperature", 350.0});
    EXPECT_EQ(middle(), 290);
    session.apply(Pour{{.heat = 10}});
    EXPECT_EQ(middle(), 300);
    session.apply(
        Stir{.from = {0.5, 0.5}, .to = {0.5, 0.5}, .brush = {.radius = 9, .color = {}, .heat = 5}});
    EXPECT_NEAR(middle(), 305, 0.01);
    session.apply(Stir{
        .from = {0.5, 0.5}, .to = {0.5, 0.5}, .brush = {.radius = 9, .color = {}, .erase = 50}});
    EXPECT_NEAR(middle(), 300, 1e-3);
    session.apply(Set{"heat.fade", 2.0});
    run(session, 30);
    EXPECT_NEAR(middle(), 300 / std::numbers::e, 0.01);
}

} // namespace
} // namespace whorl::test
