// The preset `accurate` at any CFL number and any Reynolds number.
#include "support/flows.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

struct Channel {
    const char* fluxes;
    int resolution;
    bool is_3d;
};

class SteadyChannel : public testing::TestWithParam<Channel> {};

// A step is one substep for as long as the scheme allows, so this range of time steps crosses the
// CFL limit twice. The initial noise would seed an unstable mode of the pressure.
TEST_P(SteadyChannel, PoiseuilleFlowIsStableAtAnyCflNumberAndViscosity) {
    const auto [fluxes, resolution, is_3d] = GetParam();
    const double h = 1.0 / resolution;
    for (const double cell_reynolds : {1.0, 4.0, 11.0, 60.0}) {
        for (int twentieths = 16; twentieths <= 50; twentieths += is_slow_build ? 11 : 1) {
            const double viscosity = h / cell_reynolds;
            Session session = start(
                "empty", {"preset=accurate", fmt::format("advection.velocity={}", fluxes),
                          fmt::format("grid.resolution={}", resolution),
                          is_3d ? fmt::format("domain.size=[3,1,{}]", 4 * h) : "domain.size=[4,1]",
                          fmt::format("time.step={}", twentieths * h / 20),
                          fmt::format("fluid.viscosity={}", viscosity),
                          "edges.left={kind='inflow', speed=1, profile='parabolic'}",
                          "edges.right.kind=outflow", "edges.top.kind=no-slip",
                          "edges.bottom.kind=no-slip", "start=[{shape='noise', swirl=0.001}]",
                          is_3d ? "probe=[{at=[2,0.5,0.1]}]" : "probe=[{at=[2,0.5]}]"});
            while (session.time() < 12) session.step();
            const Sample before = session.readouts().probes[0][0];
            session.step();
            const Sample after = session.readouts().probes[0][0];
            const auto where = fmt::format("CFL {}, Re {}", twentieths / 20.0, cell_reynolds);
            const double drop = 8 * viscosity * (is_3d ? 1 : 2);
            ASSERT_NEAR(after.u, 1, 0.02) << where;
            ASSERT_NEAR(after.pressure, drop, 0.05 * drop + 0.003) << where;
            ASSERT_NEAR(after.pressure, before.pressure, 1e-3) << where;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, SteadyChannel,
                         testing::Values(Channel{"upwind5", 16, false},
                                         Channel{"upwind5", 27, false},
                                         Channel{"upwind5", 12, true}, Channel{"flux", 20, false},
                                         Channel{"flux", 12, true}));

TEST(AnySpeed, NoiseInAnObliqueStreamDoesNotGrowAtAnyCflNumber) {
    for (const char* method : {"advection.velocity=upwind5", "advection.velocity=flux",
                               "grid.layout=collocated", "diffusion.scheme=implicit"}) {
        for (int twentieths = 18; twentieths <= 36; twentieths += is_slow_build ? 6 : 1) {
            Session session =
                start("empty",
                      periodic_x() + periodic_y() +
                          Settings{"preset=accurate", method, "grid.resolution=16",
                                   fmt::format("time.step={}", twentieths / 20.0 / 16),
                                   "start=[{velocity=[0.8,-0.2]}, {shape='noise', swirl=0.001}]"});
            run(session, 400);
            ASSERT_NEAR(session.readouts().max_speed, std::hypot(0.8, 0.2), 0.005)
                << method << " at " << twentieths / 20.0;
        }
    }
}

TEST(AnySpeed, AWaveInAStreamIsAdvectedToFifthOrder) {
    const auto error_at = [](int resolution) {
        Session session = start("empty", periodic_x() + periodic_y() +
                                             Settings{"preset=accurate", "time.step=0.0005",
                                                      fmt::format("grid.resolution={}", resolution),
                                                      "start=[{velocity=[-1,0]}]"});
        fill(session, v, [](double x, double /*y*/) { return std::sin(4 * pi * x); });
        const std::vector<float> first = values_of(session.view(v));
        run(session, 1000);
        return largest_difference(values_of(session.view(v)), first);
    };
    EXPECT_NEAR(std::log2(error_at(16) / error_at(32)), 5, 0.25);
}

TEST(AnySpeed, WithNoViscosityACylinderHasAWakeAndNoOscillationsUpstream) {
    for (const char* position : {"[0.7,0.48]", "[0.713,0.45]", "[0.69,0.53]"}) {
        Session session = start(
            "empty",
            tunnel_x() + Settings{"preset=accurate", "domain.size=[3,1]", "grid.resolution=32",
                                  fmt::format("obstacle=[{{at={}, radius=0.12}}]", position)});
        while (session.time() < (is_slow_build ? 2 : 10)) {
            session.step();
            ASSERT_LT(session.readouts().max_speed, 3) << position;
        }
        const FieldView along = session.view(u);
        for (int y = 0; y < along.rows; ++y)
            for (int x = 1; x < 12; ++x)
                ASSERT_NEAR(along(x - 1, y) - 2 * along(x, y) + along(x + 1, y), 0, 0.01)
                    << position;
        EXPECT_LT(probe_at(session, {0.9, 0.5}).u, 0.5)
            << "potential flow has 0.64 at " << position;
    }
}

TEST(AnySpeed, WithNoViscosityAnAirfoilLifts) {
    Session session = start(
        "empty",
        tunnel_x() + Settings{"preset=accurate", "domain.size=[2.5,1.5]", "grid.resolution=64",
                              "obstacle=[{shape='airfoil', at=[0.8,0.75], chord=0.5, angle=5}]"});
    run(session, 150);
    // Thin-airfoil theory gives 2π α, and a chord of 21 cells resolves over half of that.
    const double theory = 2 * pi * 5 * pi / 180;
    EXPECT_NEAR(session.readouts().bodies[0].cl / theory, 0.85, 0.35);
    EXPECT_LT(session.readouts().bodies[0].cd, 0.12);
}

TEST(AnySpeed, VorticityConfinementNeitherRemovesNorAddsEnergy) {
    for (const char* fluxes : {"advection.velocity=upwind5", "advection.velocity=flux"}) {
        const auto energy_kept = [&](const char* confinement) {
            Session session =
                start("dipole", {fluxes, confinement, "grid.resolution=64", "ink.scale=1"});
            session.step();
            const double first = session.readouts().energy;
            run(session, is_slow_build ? 30 : 180);
            return session.readouts().energy / first;
        };
        const double unconfined = energy_kept("fluid.vorticity=0");
        for (const char* confinement : {"fluid.vorticity=3", "fluid.vorticity=30"}) {
            const double kept = energy_kept(confinement);
            EXPECT_GT(kept, unconfined) << fluxes << confinement;
            EXPECT_NEAR(kept, 1, 0.03) << fluxes << confinement;
        }
    }
}

/// In air, a wire of 2 mm at Re 100 sheds vortices at about 67 Hz.
TEST(AnySpeed, TheStrouhalNumberDoesNotDependOnTheTimeStep) {
    if (is_slow_build) GTEST_SKIP() << "It takes thousands of substeps.";
    const auto strouhal_with = [](const Settings& more) {
        Session session =
            start("empty", tunnel_x("0.75") +
                               Settings{"preset=accurate", "domain.size=[0.024,0.012]",
                                        "grid.resolution=48", "fluid.viscosity=1.5e-5",
                                        "obstacle=[{at=[0.006,0.0063], radius=0.001}]"} +
                               more);
        while (session.time() < 0.5) session.step();
        return session.readouts().bodies[0].strouhal;
    };
    const double resolved = strouhal_with({"time.step=0.0002"});
    EXPECT_NEAR(resolved, 0.185, 0.015);
    EXPECT_NEAR(strouhal_with({}), resolved, 0.002);
    EXPECT_NEAR(strouhal_with({"time.step=0.1"}), resolved, 0.002);
    for (const char* more :
         {"obstacle.0.velocity=[0.001,0]",
          "emitter=[{at=[0.002,0.002], radius=0.0003, velocity=[0.75,0]}]",
          "emitter=[{at=[0.002,0.002], radius=0.0003, velocity=[0.75,0], swell=1}]"})
        EXPECT_NEAR(strouhal_with({more}), resolved, 0.005) << more;
}

TEST(AnySpeed, AnEmitterInAFastStreamLeavesAUniformStreak) {
    Session session =
        start("empty", tunnel_x("100") +
                           Settings{"preset=accurate", "domain.size=[2,1]", "grid.resolution=32",
                                    "emitter=[{at=[0.4,0.5], radius=0.2, rate=100, heat=100}]",
                                    "probe=[{at=[0.9,0.5], to=[1.9,0.5]}]"});
    run(session, 3);
    // The stream picks up the integral of the Gaussian along its centreline.
    const double expected = 0.2 * std::sqrt(pi / 2);
    const Readouts readouts = session.readouts();
    for (const Sample& sample : readouts.probes[0]) {
        EXPECT_NEAR(sample.ink, expected, 0.03 * expected) << sample.at.x;
        EXPECT_NEAR(sample.temperature, expected, 0.03 * expected) << sample.at.x;
    }
}

TEST(AnySpeed, ThePressureOfCreepingFlowIsReportedUnscaled) {
    Session session = start("check-poiseuille",
                            {"grid.resolution=16", "fluid.viscosity=1e5", "probe=[{at=[2,0.5]}]"});
    run(session, 3);
    EXPECT_NEAR(session.readouts().probes[0][0].pressure / (12 * 1e5 * 2), 1, 0.02);
    EXPECT_NEAR(session.view(pressure)(32, 8) / (12 * 1e5 * (2 - 0.5 / 16)), 1, 0.02);
}

} // namespace
} // namespace whorl::test
