// The preset `accurate`, which takes Runge-Kutta substeps.
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

Session accurate(const Settings& settings) {
    return start("empty", Settings{"preset=accurate", "grid.resolution=32"} + settings);
}

// Upwind fluxes damp eddies of a few cells on purpose, so they get a finer grid.
TEST(Accurate, HasNoNumericalViscosity) {
    for (const char* method : {"advection.velocity=flux", "grid.resolution=64"}) {
        Session session = accurate({method, "start=[{shape='noise', swirl=0.2}]"});
        const double before = session.readouts().energy;
        run(session, 120);
        EXPECT_NEAR(session.readouts().energy / before, 1, 0.003) << method;
    }
}

TEST(Accurate, AFourierModeDecaysAtTheExactRateForAnyDiffusivity) {
    for (const double rate : {1e-3, 0.03, 1.0, 10.0}) {
        const std::string text = std::to_string(rate);
        Session flow = accurate({"fluid.viscosity=" + text});
        Session still = accurate({"heat.diffusion=" + text, "ink.diffusion=" + text});
        fill_taylor_green(flow, 1e-2);
        for (const Quantity field : {temperature, red})
            fill(still, field,
                 [](double x, double y) { return 1 + std::cos(pi * x) * std::cos(pi * y); });
        const double speed = flow.readouts().max_speed;
        const double amplitude = still.view(red)(0, 0) - 1;
        const int steps = rate < 0.1 ? 30 : 1;
        run(flow, steps), run(still, steps);
        const double decay = -2 * pi * pi * rate * steps / 60;
        EXPECT_NEAR(std::log(flow.readouts().max_speed / speed) / decay, 1, 0.003) << rate;
        for (const Quantity field : {temperature, red})
            EXPECT_NEAR(std::log((still.view(field)(0, 0) - 1) / amplitude) / decay, 1, 0.003)
                << rate;
    }
}

TEST(Accurate, CreepingFlowAtTheHighestViscosityHasThePoiseuilleSpeed) {
    Session session =
        accurate(periodic_x() + Settings{"grid.resolution=16", "fluid.viscosity=1e6",
                                         "edges.top.kind=no-slip", "edges.bottom.kind=no-slip",
                                         "forces.gravity=[8e5,0]", "ink.weight=10",
                                         "start=[{color='#fff'}]"});
    run(session, 2);
    EXPECT_NEAR(probe_at(session, {0.5, 0.5}).u, 1, 0.01);
}

TEST(Accurate, IsSecondOrderInTimeWithBuoyancy) {
    const auto after = [](const char* step, int steps) {
        Session session =
            accurate({step, "pressure.tolerance=1e-6", "fluid.viscosity=0.002",
                      "heat.diffusion=0.002", "heat.expansion=1", "forces.gravity=[0,-4]",
                      "start=[{shape='lattice', at=[0,0], size=[1,1], swirl=0.3}]"});
        fill(session, temperature,
             [](double x, double y) { return std::cos(pi * x) + 0.5 * std::cos(pi * y); });
        run(session, steps);
        EXPECT_EQ(session.readouts().substeps, 1);
        return values_of(session.view(v));
    };
    const auto middle = after("time.step=0.01", 40);
    EXPECT_GT(largest_difference(after("time.step=0.02", 20), middle) /
                  largest_difference(middle, after("time.step=0.005", 80)),
              3.5);
}

TEST(Accurate, ThePressureOfASteadyFlowIsSteadyHoweverShortTheStep) {
    Session session = start("check-poiseuille", {"grid.resolution=24", "probe=[{at=[2,0.5]}]"});
    run(session, 200);
    session.apply(Set{"time.step", 0.002});
    for (int i = 0; i < 100; ++i) {
        session.step();
        ASSERT_NEAR(session.readouts().probes[0][0].pressure, 12 * 0.1 * 2, 0.015) << i;
    }
}

TEST(Accurate, IsStableWithALongTimeStepAFastStirAndASuddenlyMovedObstacle) {
    Session session = start("jets", {"preset=accurate", "grid.resolution=24", "ink.scale=1",
                                     "time.step=1", "obstacle=[{shape='airfoil'}]"});
    run(session, 3);
    EXPECT_GT(session.readouts().substeps, 15);
    EXPECT_LT(session.readouts().max_speed, 5);
    session.apply(Set{"time.step", 1.0 / 60});
    session.apply(Stir{{0.1, 0.2}, {0.9, 0.8}, 0.005, {.radius = 0.1, .color = {}}});
    session.apply(Move{.by = {0.3, 0.2}, .turn = 170});
    session.step();
    const double energy = session.readouts().energy;
    run(session, 5);
    EXPECT_LT(session.readouts().energy, 1.05 * energy);
    EXPECT_FALSE(session.readouts().notices.lagging);
}

TEST(Accurate, SwitchingToAnotherPresetAtAnyStageOfASubstepConservesInk) {
    Session session = accurate({"grid.resolution=16", "time.step=0.2",
                                "start=[{shape='lattice', swirl=1, heat=1, color='#fff'}]",
                                "ink.weight=1", "forces.gravity=[0,-1]"});
    for (; session.steps() == 0; session.advance(100)) {
        Session other = session.fork();
        other.apply(Set{"preset", "vivid"});
        other.step();
        EXPECT_NEAR(other.readouts().ledger.numerical, 0, 1e-6);
    }
    EXPECT_GT(session.readouts().substeps, 2);
}

TEST(Accurate, TakesTensOfThousandsOfSubstepsAndReportsWhenItNeedsMore) {
    const auto after_a_step = [](const std::string& speed) {
        Session session = accurate(periodic_x() + Settings{"grid.resolution=8", "time.step=1",
                                                           "start=[{velocity=[" + speed + ",0]}]"});
        session.step();
        return session.readouts();
    };
    const Readouts fast = after_a_step("3300");
    EXPECT_GT(fast.substeps, 20'000);
    EXPECT_FALSE(fast.notices.lagging);
    if (is_slow_build) return;
    const Readouts too_fast = after_a_step("1e6");
    EXPECT_TRUE(too_fast.notices.lagging);
    EXPECT_NEAR(too_fast.max_speed, 1e6, 1);
}

} // namespace
} // namespace whorl::test
