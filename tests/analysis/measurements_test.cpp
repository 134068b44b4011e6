#include "analysis/race.h"
#include "analysis/viscosity.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(Race, RanksTheSolversAsTheoryDoesAndLeavesTheFlowAlone) {
    Session session = start("jets", {"grid.resolution=24", "ink.scale=1"});
    run(session, 30);
    const std::uint64_t before = session.hash();
    const std::vector<analysis::SolverHistory> histories = analysis::race(session, 1e6);
    EXPECT_EQ(session.hash(), before);

    ASSERT_EQ(histories.size(), 5);
    for (const analysis::SolverHistory& history : histories) {
        EXPECT_EQ(history.samples.front().residual, 1);
        EXPECT_LT(history.samples.back().residual, 1e-4);
        EXPECT_GT(history.samples.back().milliseconds, 0);
    }
    const auto iterations_to = [&](PressureSolver solver) -> double {
        const auto& samples = histories.at(static_cast<std::size_t>(solver)).samples;
        return std::find_if(
                   samples.begin(), samples.end() - 1,
                   [](const analysis::ResidualSample& sample) { return sample.residual < 1e-4; })
            ->iterations;
    };
    using enum PressureSolver;
    EXPECT_LT(iterations_to(multigrid), iterations_to(cg));
    EXPECT_LT(iterations_to(cg), iterations_to(gauss_seidel) / 10);
    // A Gauss-Seidel sweep is worth two of Jacobi, which is damped to 0.8.
    EXPECT_NEAR(iterations_to(jacobi) / iterations_to(gauss_seidel_rows), 2.5, 0.6);
}

TEST(Race, RunsFromEveryStageAndOnStillFluid) {
    Session session = start("jets", {"grid.resolution=16", "pressure.sweeps=1"});
    for (; session.steps() == 0; session.advance())
        EXPECT_LE(analysis::race(session, 1e6).back().samples.back().residual,
                  analysis::race_tolerance);
    for (const analysis::SolverHistory& history : analysis::race(start("empty")))
        EXPECT_EQ(history.samples.size(), 1);
}

analysis::ViscosityMeasurement trial(const Settings& settings) {
    return analysis::measure_viscosity(
        start("jets",
              Settings{"grid.resolution=48", "fluid.vorticity=0", "time.step=0.004"} + settings),
        1e6);
}

TEST(MeasuredViscosity, OwesNothingToWallsObstaclesOrForces) {
    const Settings fluid{"preset=accurate", "grid.resolution=24", "fluid.viscosity=0.01"};
    for (const Settings& world :
         {Settings{"edges.top.kind=no-slip", "edges.top.speed=1"},
          Settings{"edges.left.kind=inflow", "edges.left.speed=1", "edges.right.kind=outflow"},
          Settings{"obstacle=[{}]"}, Settings{"forces.wind=[1, 0]"},
          Settings{"forces.turbulence=3"},
          Settings{"start=[{shape='circle', heat=5}]", "heat.expansion=2",
                   "forces.gravity=[0, -9]"}})
        EXPECT_NEAR(analysis::measure_viscosity(start("empty", fluid + world), 1e6).measured, 0.01,
                    1e-4)
            << world.front();
}

TEST(NumericalViscosity, IsTheOneAskedForWhereTheMethodAddsLittle) {
    for (const Settings& box :
         {Settings{}, periodic_x(), Settings{"domain.size=[2,1]", "fluid.fade=3"}}) {
        const analysis::ViscosityMeasurement found =
            trial(box + Settings{"preset=vivid", "fluid.viscosity=0.02"});
        EXPECT_EQ(found.asked, 0.02);
        EXPECT_NEAR(found.measured, 0.02, 0.001);
    }
}

// Linear interpolation diffuses by about speed × h / 2, and the vortex's mean speed is near 1/2.
TEST(NumericalViscosity, OfSemiLagrangianIsOfTheOrderOfACellAndHalvesWithIt) {
    const double coarse =
        trial({"pressure.solver=multigrid", "grid.resolution=24", "time.step=0.001"}).measured;
    const double fine = trial({"pressure.solver=multigrid", "time.step=0.001"}).measured;
    EXPECT_NEAR(coarse, 0.25 / 24, 0.1 / 24);
    EXPECT_NEAR(coarse / fine, 2, 0.3);
    EXPECT_LT(trial({"preset=vivid", "fluid.vorticity=10"}).measured, 0);
}

} // namespace
} // namespace whorl::test
