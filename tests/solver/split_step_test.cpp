// The operators of the split step, with the preset `classic`.
#include "scene/checks/warnings.h"
#include "scene/keys/parameter_tables.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

TEST(Projection, TheResidualIsOneAtZeroSweepsAndFallsAsSweepsRise) {
    double previous = 2;
    for (const int sweeps : {0, 1, 2, 5, 20, 40, 160, 1000}) {
        Session session = start("jets", {"ink.scale=1"});
        run(session, 60);
        session.apply(Set{"pressure.sweeps", sweeps});
        session.step();
        const Readouts readouts = session.readouts();
        EXPECT_EQ(readouts.iterations, sweeps);
        EXPECT_EQ(readouts.residual == 1, sweeps == 0);
        EXPECT_LT(readouts.residual, previous) << sweeps;
        previous = readouts.residual;
    }
}

TEST(Projection, TwentySweepsLeaveAboutHalfTheResidualOfTheJets) {
    Session session = start("jets", {"ink.scale=1"});
    run(session, 120);
    EXPECT_NEAR(session.readouts().residual, 0.5, 0.2);
}

TEST(Projection, StillFluidStaysStillWithNoResidual) {
    Session session = start("empty", {"fluid.vorticity=10", "fluid.viscosity=0.01"});
    run(session, 3);
    EXPECT_EQ(session.readouts().residual, 0);
    EXPECT_EQ(session.readouts().max_speed, 0);
}

// In the next two tests, the tiny time step makes advection negligible.
TEST(Projection, WhenConvergedRemovesAGradientAndFindsItsPotential) {
    Session session = start("empty", {"pressure.sweeps=20000", "time.step=1e-6"});
    fill(session, u, [](double x, double y) { return -pi * std::sin(pi * x) * std::cos(pi * y); });
    fill(session, v, [](double x, double y) { return -pi * std::cos(pi * x) * std::sin(pi * y); });
    const double before = session.readouts().energy;
    session.step();
    EXPECT_LT(std::sqrt(session.readouts().energy / before), 1e-3);
    EXPECT_NEAR(session.view(pressure)(0, 0) * 1e-6, std::pow(std::cos(pi / 256), 2), 1e-3);
}

TEST(Projection, WhenConvergedLeavesADivergenceFreeFieldUnchanged) {
    Session session = start("empty", {"pressure.sweeps=20000", "time.step=1e-6"});
    fill_taylor_green(session, 1);
    const auto old_u = values_of(session.view(u));
    const auto old_v = values_of(session.view(v));
    session.step();
    EXPECT_LT(largest_difference(values_of(session.view(u)), old_u), 1e-5);
    EXPECT_LT(largest_difference(values_of(session.view(v)), old_v), 1e-5);
}

/// Returns the decay rate of a Taylor-Green vortex, divided by the exact rate 2π²ν.
double decay_ratio(double viscosity, int steps, const Settings& more = {}) {
    Session session = start("empty", Settings{"grid.resolution=64"} + more);
    session.apply(Set{"fluid.viscosity", viscosity});
    fill_taylor_green(session, 0.01);
    const double before = session.readouts().energy;
    run(session, steps);
    const double rate = std::log(before / session.readouts().energy) / (2 * session.time());
    return rate / (2 * pi * pi * viscosity);
}

TEST(Diffusion, TheTaylorGreenVortexDecaysAtTheViscousRate) {
    EXPECT_NEAR(decay_ratio(0.01, 120), 1, 0.02);
}

TEST(Diffusion, AboveADiffusionNumberOfTwoTwentySweepsFallShortAsTheWarningSays) {
    const auto viscosity_at = [](double number) { return number * 60 / (64 * 64); };
    Scene scene = scene_of("empty", {"grid.resolution=64", "diffusion.sweeps=20"});
    scene.fluid.viscosity = viscosity_at(1.9);
    EXPECT_TRUE(method_warnings(scene).empty());
    scene.fluid.viscosity = viscosity_at(2.1);
    EXPECT_EQ(method_warnings(scene).size(), 1);
    scene.diffusion.sweeps = 40;
    EXPECT_TRUE(method_warnings(scene).empty());

    const double reached = decay_ratio(viscosity_at(10), 10, {"diffusion.sweeps=20"});
    EXPECT_LT(reached, 0.7);
    EXPECT_NEAR(reached, 1 - diffusion_shortfall(10, 20), 0.02);
}

TEST(Diffusion, InkOnAFinerGridDiffusesAtTheExactRate) {
    Session session = start("empty", {"grid.resolution=32", "ink.scale=2", "ink.diffusion=0.005"});
    fill(session, red, [](double x, double) { return 1 + std::cos(pi * x); });
    const double total = session.readouts().ink;
    const double before = session.view(red)(0, 9) - 1;
    run(session, 120);
    EXPECT_NEAR(std::log(before / (session.view(red)(0, 9) - 1)) / 2 / (pi * pi * 0.005), 1, 0.01);
    EXPECT_NEAR(session.readouts().ink / total, 1, 1e-4);
}

TEST(Advection, CreatesNoNewExtrema) {
    for (const char* scale : {"ink.scale=1", "ink.scale=3"}) {
        Session session = start("empty", {"grid.resolution=48", scale, "fluid.vorticity=10"});
        fill_taylor_green(session, 5);
        fill(session, green,
             [](double x, double y) { return std::sin(40 * x * y) > 0 ? 1 : 0.25; });
        for (int step = 0; step < 60; ++step) {
            session.step();
            const auto ink = values_of(session.view(green));
            ASSERT_GE(*std::min_element(ink.begin(), ink.end()), 0.25F);
            ASSERT_LE(*std::max_element(ink.begin(), ink.end()), 1.0F);
        }
    }
}

TEST(Advection, NeverRaisesTheMaximumSpeed) {
    Session session = start("empty", {"grid.resolution=48", "pressure.sweeps=0"});
    fill(session, u, [](double x, double y) { return std::sin(40 * x * y) > 0 ? 3 : -2; });
    fill(session, v, [](double x, double y) { return std::sin(9 * x + 7 * y); });
    for (int step = 0; step < 30; ++step) {
        const double before = session.readouts().max_speed;
        session.step();
        ASSERT_LE(session.readouts().max_speed, before);
    }
}

TEST(Advection, MovesInkAtTheSpeedOfTheFlowOnAnyGrid) {
    for (const char* grid : {"ink.scale=1", "ink.scale=5", "grid.resolution=50"}) {
        Session session = start("empty", {"domain.size=[4,2]", "pressure.sweeps=0", grid});
        fill(session, u, [](double, double) { return 0.6; });
        fill(session, red, [](double x, double) { return x; });
        run(session, 10);
        const FieldView ink = session.view(red);
        const double x = (0.75 * ink.columns + 0.5) * 4 / ink.columns;
        EXPECT_NEAR(ink(3 * ink.columns / 4, 7), x - 0.1, 1e-5) << grid;
    }
}

TEST(Fading, IsExponentialAtAnyTimeStep) {
    for (const int steps : {10, 200}) {
        Session session = start("empty", {"grid.resolution=32", "ink.fade=0.7", "fluid.fade=1.3"});
        session.apply(Set{"time.step", 2.0 / steps});
        fill(session, blue, [](double, double) { return 3; });
        fill_taylor_green(session, 1e-6);
        const double energy = session.readouts().energy;
        run(session, steps);
        EXPECT_NEAR(session.readouts().ink / std::exp(-0.7 * 2), 1, 1e-4);
        EXPECT_NEAR(std::sqrt(session.readouts().energy / energy) / std::exp(-1.3 * 2), 1, 1e-3);
    }
}

TEST(Confinement, TheSlidersMaximumDoesNotBlowUp) {
    const double strongest = find_parameter<Scene>("fluid.vorticity").slider.max;
    for (const char* setting : {"pressure.sweeps=0", "pressure.sweeps=20", "grid.resolution=16"}) {
        Session session = start("jets", {"ink.scale=1", "grid.resolution=64", setting});
        session.apply(Set{"fluid.vorticity", strongest});
        for (int second = 0; second < 30; ++second) {
            run(session, 60);
            ASSERT_LT(session.readouts().max_speed, 4) << setting; // The jets blow at 1.3.
        }
    }
}

} // namespace
} // namespace whorl::test
