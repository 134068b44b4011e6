#include "scene/dimensions.h"
#include "support/flows.h"

#include <gtest/gtest.h>

#include <random>

namespace whorl::test {
namespace {

using enum Quantity;

/// Starts an empty box whose time step is so short that advection is negligible.
Session box_of(int columns, int rows, const Settings& settings) {
    return start("empty", Settings{"grid.resolution=" + std::to_string(rows), "time.step=1e-6",
                                   "domain.size=[" + std::to_string(1.0 * columns / rows) + ",1]"} +
                              settings);
}

/// Loads a random velocity whose normal component is zero at the walls. It is a sum of `modes`²
/// Fourier modes, or white noise if `modes` is 0.
void fill_at_random(Session& session, int modes) {
    std::mt19937 random(3);
    const auto any = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
    const Vec2 box = velocity_grid(session.scene()).size();
    for (const Quantity component : {u, v}) {
        std::vector<double> amplitudes(static_cast<std::size_t>(modes) * modes);
        std::generate(amplitudes.begin(), amplitudes.end(), any);
        fill(session, component, [&](double x, double y) {
            const Vec2 phase =
                pi * (component == u ? Vec2(x / box.x, y / box.y) : Vec2(y / box.y, x / box.x));
            double sum = modes == 0 && std::sin(phase.x) > 1e-9 ? any() : 0;
            for (int i = 0; i < modes; ++i) {
                double across = 0;
                for (int j = 0; j < modes; ++j)
                    across += amplitudes[i * modes + j] * std::cos(j * phase.y);
                sum += std::sin((i + 1) * phase.x) * across;
            }
            return sum;
        });
    }
}

class GridSize : public testing::TestWithParam<std::pair<int, int>> {
protected:
    /// The readouts before and after one step from a random flow.
    static std::pair<Readouts, Readouts> project(int modes, const Settings& settings) {
        Session session = box_of(GetParam().first, GetParam().second, settings);
        fill_at_random(session, modes);
        const Readouts before = session.readouts();
        session.step();
        return {before, session.readouts()};
    }
};

INSTANTIATE_TEST_SUITE_P(, GridSize,
                         testing::Values(std::pair(32, 32), std::pair(64, 64), std::pair(128, 128),
                                         std::pair(256, 256), std::pair(257, 257),
                                         std::pair(512, 512), std::pair(1024, 1024),
                                         std::pair(97, 61), std::pair(1000, 250)));

TEST_P(GridSize, MultigridNeedsAtMostFiveCycles) {
    for (const int modes : {0, 1}) {
        const Readouts after = project(modes, {"pressure.solver=multigrid"}).second;
        EXPECT_LE(after.residual, 1e-3);
        EXPECT_LE(after.iterations, 5);
    }
}

TEST_P(GridSize, OnAStaggeredGridTheDivergenceFallsTenThousandFold) {
    for (const int modes : {0, 2}) {
        const auto [before, after] =
            project(modes, {"pressure.solver=multigrid", "grid.layout=staggered",
                            "pressure.tolerance=1e-5"});
        EXPECT_LE(after.residual, 1e-5);
        EXPECT_LE(after.divergence, 1e-4 * before.divergence);
    }
}

TEST(Multigrid, NeedsAtMostFiveCyclesAtEverySmallSizeWithWallsOrPeriodicBoundaries) {
    for (int size = 8; size <= 70; ++size) {
        for (const Settings& edges : {Settings{}, periodic_x() + periodic_y()}) {
            Session session = box_of(size, size, edges + Settings{"preset=vivid"});
            fill_at_random(session, 2);
            session.step();
            EXPECT_LE(session.readouts().residual, 1e-3) << size;
            EXPECT_LE(session.readouts().iterations, 5) << size;
        }
    }
}

TEST(ConjugateGradients, ReachTheirToleranceDespiteTheRoundingOfALargePressure) {
    for (const int modes : {0, 2}) {
        Session session = box_of(
            383, 251, {"pressure.solver=cg", "grid.layout=staggered", "pressure.tolerance=1e-5"});
        fill_at_random(session, modes);
        const double before = session.readouts().divergence;
        session.step();
        EXPECT_LE(session.readouts().residual, 1e-5);
        EXPECT_LE(session.readouts().divergence, 1e-4 * before);
    }
}

// u = ∇φ with φ = cos(2πx) cos(2πy), so p = φ / dt.
TEST(Pressure, EverySolverFindsThePotentialOnBothLayoutsWithNeumannOrPeriodicBoundaries) {
    for (const std::string solver :
         {"gauss-seidel", "gauss-seidel-rows", "jacobi", "cg", "multigrid"}) {
        for (const Settings& grid :
             {Settings{}, Settings{"grid.layout=staggered"}, periodic_x() + periodic_y(),
              Settings{"grid.layout=staggered"} + periodic_y()}) {
            Session session =
                box_of(31, 31, grid + Settings{"pressure.solver=" + solver, "pressure.sweeps=600"});
            fill(session, u, [](double x, double y) {
                return -2 * pi * std::sin(2 * pi * x) * std::cos(2 * pi * y);
            });
            fill(session, v, [](double x, double y) {
                return -2 * pi * std::cos(2 * pi * x) * std::sin(2 * pi * y);
            });
            session.step();
            const std::vector<float> found = values_of(session.view(pressure));
            EXPECT_LT(session.readouts().max_speed, 0.02 * 2 * pi) << solver;
            fill(session, pressure, [](double x, double y) {
                return 1e6 * std::cos(2 * pi * x) * std::cos(2 * pi * y);
            });
            EXPECT_LT(largest_difference(found, values_of(session.view(pressure))), 0.005 * 1e6)
                << solver;
        }
    }
}

TEST(Pressure, JacobiDampsTheCheckerboardModeOnAPeriodicDomain) {
    Session session = box_of(16, 16,
                             periodic_x() + periodic_y() +
                                 Settings{"pressure.solver=jacobi", "grid.layout=staggered"});
    fill(session, u,
         [](double x, double y) { return std::cos(16 * pi * x) * std::sin(16 * pi * y); });
    session.step();
    EXPECT_LT(session.readouts().residual, 1e-3);
}

TEST(Pressure, AWarmStartSavesIterationsInASteadyFlow) {
    for (const std::string solver : {"cg", "multigrid"}) {
        const auto iterations = [&](const char* warm) {
            Session session = start(
                "empty", {"preset=vivid", "grid.resolution=64", "pressure.solver=" + solver, warm});
            fill_taylor_green(session, 1);
            run(session, 10);
            EXPECT_LE(session.readouts().residual, 1e-3);
            return session.readouts().iterations;
        };
        EXPECT_LT(iterations("pressure.warm_start=true"), iterations("pressure.warm_start=false"));
    }
}

TEST(Pressure, ASolveConvergesOnceTheDivergenceIsDownToRoundingError) {
    for (const std::string solver : {"cg", "multigrid"}) {
        Session session = box_of(
            97, 61, {"grid.layout=staggered", "pressure.tolerance=0", "pressure.solver=" + solver});
        fill_at_random(session, 2);
        session.step();
        const Readouts after = session.readouts();
        EXPECT_TRUE(after.converged) << solver;
        EXPECT_LT(after.divergence, 2e-7 * after.max_speed * 61) << solver;
    }
}

TEST(Pressure, ASolverThatCannotReachItsToleranceSaysSoAndTheRunGoesOn) {
    for (const std::string solver : {"cg", "multigrid"}) {
        Session session = start(
            "jets", {"ink.scale=1", "pressure.max_iterations=1", "pressure.solver=" + solver});
        run(session, 3);
        EXPECT_FALSE(session.readouts().converged);
        EXPECT_EQ(session.readouts().iterations, 1);
        session.apply(Set{"pressure.max_iterations", 100});
        session.step();
        EXPECT_TRUE(session.readouts().converged);
        EXPECT_EQ(session.readouts().unconverged, 3);
    }
}

} // namespace
} // namespace whorl::test
