// Flows that formulas drive.
#include "io/documents/document_file.h"
#include "method/archive.h"
#include "scene/stability.h"
#include "session/session_core.h"
#include "support/faults.h"
#include "support/formula_scenes.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>

#include <future>

namespace whorl::test {
namespace {

Session formula_session(const Settings& settings) {
    return start(scene_as_given("empty", settings));
}

/// The largest error of the Stokes layer over a wall whose speed is cos(2πt), after one period.
double stokes_layer_error(const Settings& settings) {
    Session session = formula_session(periodic_x() +
                                      Settings{"domain.size=[0.25,1]", "fluid.viscosity=0.01*pi",
                                               "edges.bottom={kind='no-slip', speed='cos(2*pi*t)'}",
                                               "start=[{velocity=['exp(-10*y)*cos(10*y)', 0]}]"} +
                                      settings);
    while (session.time() < 1.25 - 1e-9) session.step();
    const FieldView u = session.view(Quantity::u);
    double error = 0;
    for (int row = 0; row < u.rows; ++row) {
        const double depth = 10 * (row + 0.5) / u.rows; // In units of √(2ν/ω).
        const double exact = std::exp(-depth) * std::cos(2 * pi * session.time() - depth);
        error = std::max(error, std::abs(u(1, row) - exact));
    }
    return error;
}

TEST(Formulas, AnOscillatingWallGivesStokesSolution) {
    const double coarse = stokes_layer_error({"grid.resolution=32", "time.step=0.025"});
    const double fine = stokes_layer_error({"grid.resolution=64", "time.step=0.0125"});
    EXPECT_LT(fine, 0.005);
    EXPECT_GT(std::log2(coarse / fine), 1.5); // The order is nearer to 2 than to 1.
    EXPECT_LT(stokes_layer_error({"grid.resolution=64", "time.step=0.0025"}), 0.005);
    for (const char* preset : {"preset=classic", "preset=vivid"})
        EXPECT_LT(stokes_layer_error({preset, "grid.resolution=64", "time.step=0.005"}), 0.02);
}

/// The mean of u over the column of faces at `x`.
double mean_of_column(Session& session, int x) {
    const FieldView u = session.view(Quantity::u);
    const int layers = is_3d(session.scene()) ? u.layers : 1;
    double sum = 0;
    for (int z = 0; z < layers; ++z)
        for (int y = 0; y < u.rows; ++y) sum += u.layer(z)(x, y);
    return sum / (u.rows * layers);
}

TEST(Formulas, APulsingInflowsFluxPassesEverySectionAtOnce) {
    for (const Settings& settings :
         {tunnel_x("sin(5*t)"), tunnel_x("sin(5*t)") + Settings{"preset=vivid"},
          tunnel_x("1.5*sin(5*t)") + Settings{"edges.left.profile=parabolic"},
          tunnel_x("4*y^3*sin(5*t)"),
          tunnel_x("6*y*z^2*sin(5*t)") + Settings{"domain.size=[1,1,1]"},
          Settings{"edges.right={kind='inflow', speed='-2*y*sin(5*t)'}",
                   "edges.left.kind=outflow"}}) {
        Session session =
            formula_session(settings + Settings{"grid.resolution=12", "pressure.tolerance=1e-6"});
        for (int step = 0; step < 20; ++step) {
            session.step();
            for (const int x : {0, 5, 12})
                ASSERT_NEAR(mean_of_column(session, x), std::sin(5 * session.time()), 2e-5)
                    << testing::PrintToString(settings) << step << ' ' << x;
        }
    }
}

TEST(Formulas, APulsingInflowIsDrivenByThePressureAndNotByImpulses) {
    Session session = formula_session(tunnel_x("sin(t)") +
                                      Settings{"grid.resolution=16", "pressure.tolerance=1e-6"});
    run(session, 30);
    // The fluid between the probe and the outflow accelerates as a whole.
    const double middle = session.time() - session.scene().time.step / 2;
    const auto impulses = [&] {
        return SessionCore::of(session).save()->archive().numbers.at("velocity_revision");
    };
    EXPECT_NEAR(probe_at(session, {0.25, 0.5}).pressure, 0.75 * std::cos(middle), 1e-3);
    const std::vector<double> before = impulses();
    run(session, 3);
    EXPECT_EQ(impulses(), before);
}

TEST(Formulas, AWindThatGrowsGivesTheSolutionOfItsEquation) {
    // du/dt = t − u has the solution t − 1 + exp(−t).
    for (const char* preset : {"preset=classic", "preset=accurate"}) {
        Session session = formula_session(
            periodic_x() + Settings{preset, "grid.resolution=8", "forces.wind=['t', 0]"});
        run(session, 60);
        EXPECT_NEAR(session.view(Quantity::u)(3, 3), std::exp(-1.0), 5e-5) << preset;
    }
}

TEST(Formulas, AWallWhoseTemperatureOscillatesSendsADampedWave) {
    Session session =
        formula_session({"domain.size=[0.25,1]", "grid.resolution=64", "time.step=0.005",
                         "heat.diffusion=0.01*pi", "edges.bottom.temperature=20 + cos(2*pi*t)",
                         "start=[{heat='20 + exp(-10*y)*cos(10*y)'}]"});
    run(session, 250);
    const FieldView heat = session.view(Quantity::temperature);
    for (int row = 0; row < heat.rows; ++row) {
        const double depth = 10 * (row + 0.5) / heat.rows;
        EXPECT_NEAR(heat(1, row), 20 + std::exp(-depth) * std::sin(depth), 0.01) << row;
    }
}

TEST(Formulas, AnEmitterAddsTheIntegralOfItsRate) {
    const auto ink_of = [](const std::string& rate) {
        Session session = formula_session(
            {"grid.resolution=16", "emitter=[{radius=0.1, stop=0.49, rate=" + rate + "}]"});
        run(session, 40);
        return session.readouts().ink;
    };
    EXPECT_NEAR(ink_of("'0.49 - t'") / ink_of("0.245"), 1, 1e-5);
}

TEST(Formulas, InkHoldsStillUntilItsFadingBegins) {
    Session session = formula_session(
        {"grid.resolution=8", "start=[{color='#fff'}]", "ink.fade=t < 0.5 ? 0 : 4*(t - 0.5)"});
    run(session, 30);
    EXPECT_NEAR(session.readouts().ink, 1, 1e-6);
    run(session, 30);
    EXPECT_NEAR(session.readouts().ink, std::exp(-0.5), 1e-5);
}

TEST(Formulas, AStartGivesTheFieldThatLoadingWould) {
    const Settings box =
        periodic_x() + periodic_y() + Settings{"grid.resolution=12", "ink.scale=2"};
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        Session given = formula_session(
            box + Settings{preset, "start=[{velocity=['sin(2*pi*y)', 'cos(2*pi*x)'], heat='x - y', "
                                   "ink='x*y', color='#f00'}]"});
        Session loaded = formula_session(box + Settings{preset});
        fill(loaded, Quantity::u, [](double, double y) { return std::sin(2 * pi * y); });
        fill(loaded, Quantity::v, [](double x, double) { return std::cos(2 * pi * x); });
        fill(loaded, Quantity::temperature, [](double x, double y) { return x - y; });
        fill(loaded, Quantity::red, [](double x, double y) { return x * y; });
        using enum Quantity;
        for (const Quantity quantity : {u, v, temperature, red, green})
            EXPECT_LT(largest_difference(values_of(given.view(quantity)),
                                         values_of(loaded.view(quantity))),
                      1e-6)
                << preset << static_cast<int>(quantity);
    }
}

TEST(Formulas, AStartThatIsPouredReadsThePresentTime) {
    Session session = formula_session({"grid.resolution=8", "domain.size=[1,1,1]"});
    run(session, 30);
    session.apply(Pour{{.formulas = {{"heat", 0, "2 + t*z"}}}});
    EXPECT_NEAR(session.view(Quantity::temperature).layer(5)(1, 1), 2 + 0.5 * 5.5 / 8, 1e-6);
}

TEST(Formulas, AStartOutOfBoundsIsRefusedAndChangesNothing) {
    Session session = start("jets", {"grid.resolution=8"});
    run(session, 3);
    const std::uint64_t hash = session.hash();
    const Start bad{.formulas = {{"heat", 0, "log(0.5 - x)"}}};
    Scene scene = scene_as_given("empty", {"grid.resolution=8"});
    scene.starts = {bad};
    for (const Command& command : {Command(Pour{bad}), Command(LoadScene{scene})}) {
        EXPECT_EQ(
            message_of([&] { session.apply(command); }),
            R"*(the formula "log(0.5 - x)" of "start.0.heat" is not a number at x = 0.5625; )*"
            "it must stay from -1e+06 to 1e+06");
        EXPECT_EQ(session.hash(), hash);
        EXPECT_TRUE(session.steps() == 3 && session.scene().starts.empty());
    }
}

TEST(Formulas, OneThatLeavesItsLimitsStopsTheRunBeforeTheStepAndCanBeCured) {
    for (const auto& [settings, message] : std::vector<std::pair<Settings, std::string>>{
             {tunnel_x("0.01/(0.1 - t)"), R"("edges.left.speed" is infinite at t = 0.1;)"},
             {tunnel_x("sqrt(0.11 - t*y)"),
              R"("edges.left.speed" is not a number at t = 0.116667, y = )"},
             {{"fluid.viscosity=0.1 - t"}, R"("fluid.viscosity" is -0.00833333 at t = 0.108333;)"},
             {{"emitter=[{}, {rate='log(0.1 - t) + 9'}]"}, R"("emitter.1.rate" is infinite at)"},
             {{"obstacle=[{at=[0.5, 'sqrt(0.11 - t)']}]"}, R"("obstacle.0.at" is not a number)"}}) {
        Session session = formula_session(settings + Settings{"grid.resolution=8"});
        std::uint64_t hash = 0;
        try {
            for (int i = 0; i < 20; ++i) hash = session.hash(), session.step();
            ADD_FAILURE() << message;
        } catch (const BlowUp& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr(message));
            EXPECT_EQ(session.hash(), hash);
            EXPECT_THROW(session.step(), BlowUp);
            session.apply(error.cure());
            EXPECT_NO_THROW(run(session, 5));
        }
    }
}

TEST(Formulas, OneThatIsZeroAtFirstStillCountsForTheMethodAndTheWarnings) {
    for (const Settings& settings :
         {Settings{"edges.top={kind='no-slip', speed='sin(t)'}"},
          Settings{"edges.top={kind='no-slip', speed='sin(2*pi*x)'}"},
          Settings{"forces.gravity=[0, 't > 1000 ? -1 : 0']", "heat.expansion=t"},
          Settings{"emitter=[{swell='t'}]"}, Settings{"forces.wind=['t', 0]"}})
        EXPECT_EQ(preset_of(scene_as_given("empty", settings)), Preset::accurate) << settings[0];
    EXPECT_TRUE(can_blow_up(scene_of("empty", {"diffusion.scheme=explicit", "fluid.viscosity=t"})));
    EXPECT_TRUE(formula_session({"emitter=[{heat='t'}]"}).has(Quantity::temperature));
    EXPECT_THAT(formula_session({"edges.top.speed=t"}).readouts().warnings,
                testing::Contains(testing::HasSubstr("the fluid slips along it")));
}

TEST(Formulas, CoefficientsReferToThePeakOfTheMeanInflow) {
    Session session = formula_session(tunnel_x("6*y*(1 - y)*2*sin(t)") +
                                      Settings{"grid.resolution=8", "obstacle=[{}]"});
    EXPECT_NEAR(session.readouts().bodies.at(0).reference_speed, 2, 1e-4);
}

TEST(Formulas, StagesSavingAndForksGiveTheSameBits) {
    const ScratchFolder folder;
    for (const Settings& settings : every_formula_scenario()) {
        SCOPED_TRACE(testing::PrintToString(settings));
        Timeline whole(formula_session(settings));
        run(whole, 2);
        Session fork = whole.session().fork();
        auto other = std::async([&] { run(fork, 3); });
        Timeline staged = whole.fork();
        run(whole, 3);
        while (staged.session().steps() < 5) {
            staged.advance(1'000'000);
            if (staged.session().steps() > 2 || staged.session().next_stage() == Stage::correct)
                continue;
            io::write_document(folder.path / "a.whorl", staged.document());
            staged = Timeline(start("empty", {"grid.resolution=8"}));
            staged.resume(io::read_document(folder.path / "a.whorl"));
        }
        other.get();
        EXPECT_EQ(staged.session().hash(), whole.session().hash());
        EXPECT_EQ(fork.hash(), whole.session().hash());
    }
}

TEST(Formulas, OnesThatAreConstantGiveTheFlowOfPlainNumbers) {
    for (const char* preset : {"preset=classic", "preset=vivid", "preset=accurate"}) {
        const auto flow = [&](const std::string& more) {
            Session session = formula_session(
                tunnel_x("1" + more) +
                Settings{preset, "grid.resolution=16", "fluid.viscosity=0.01" + more,
                         "edges.top.kind=no-slip", "edges.top.speed=2" + more, "obstacle=[{}]",
                         "pressure.tolerance=1e-6"});
            run(session, 10);
            return values_of(session.view(Quantity::u));
        };
        EXPECT_LT(largest_difference(flow(" + 0*t"), flow("")), 1e-4) << preset;
    }
}

} // namespace
} // namespace whorl::test
