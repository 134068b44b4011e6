#include "support/flows.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace whorl::test {
namespace {

using enum Quantity;

/// Runs `steps` steps, and stirs along a new random line for the first half of each second.
void stir_at_random(Session& session, int steps, double ink) {
    std::mt19937 random(5);
    const auto anywhere = [&] {
        std::uniform_real_distribution<double> along(0.1, 0.9);
        return Vec2{along(random), along(random)};
    };
    Vec2 at{0, 0};
    Vec2 displacement{0, 0};
    for (int i = 0; i < steps; ++i, at += displacement) {
        if (i % 60 == 0) at = anywhere(), displacement = (anywhere() - at) / 30.0;
        if (i % 60 < 30)
            session.apply(
                Stir{at, at + displacement, 1.0 / 60, {.color = {1, 0.5F, 0.2F}, .ink = ink}});
        session.step();
    }
}

float min_value_of(FieldView field) {
    const std::vector<float> values = values_of(field);
    return *std::min_element(values.begin(), values.end());
}

TEST(ConservativeInk, IsConservedOverTwoThousandStirredSteps) {
    for (const Settings& settings :
         {Settings{"preset=vivid"},
          Settings{"preset=vivid", "ink.fade=0.3", "ink.scale=2"} + periodic_x(),
          Settings{"advection.ink=conservative", "ink.fade=0.01"},
          Settings{"preset=vivid", "ink.diffusion=0.1"}}) {
        Session session = start("empty", settings + Settings{"grid.resolution=40"});
        fill(session, blue, [](double x, double) { return x < 0.5 ? 3 : 0; });
        stir_at_random(session, 2000, 1);
        const Readouts r = session.readouts();
        EXPECT_NEAR(r.ledger.start, 0.5, 1e-12);
        EXPECT_GT(r.ledger.added, 0.1);
        EXPECT_EQ(r.ledger.faded > 0, session.scene().ink.fade > 0);
        EXPECT_LT(std::abs(r.ledger.numerical), 1e-5 * (r.ledger.start + r.ledger.added));
        EXPECT_GE(min_value_of(session.view(blue)), 0);
    }
}

TEST(ConservativeInk, IsConservedAndNonNegativeAtAnyCflNumber) {
    for (const char* layout : {"grid.layout=collocated", "grid.layout=staggered"}) {
        for (const double speed : {1.0, 30.0, 1e5}) {
            Session session =
                start("empty", {"advection.ink=conservative", "time.step=1", "grid.resolution=13",
                                "ink.scale=3", "pressure.sweeps=0", layout});
            fill(session, red, [](double x, double y) { return x < 0.5 && y < 0.5 ? 1 : 0; });
            fill_taylor_green(session, speed);
            run(session, 2);
            const Readouts r = session.readouts();
            EXPECT_LT(std::abs(r.ledger.numerical), 1e-5 * r.ledger.start) << speed;
            EXPECT_GE(min_value_of(session.view(red)), 0) << speed;
        }
    }
}

TEST(ConservativeInk, KeepsItsMassOnANewGrid) {
    Session session = start("jets", {"preset=vivid", "grid.resolution=48", "ink.scale=1"});
    run(session, 30);
    const double before = session.readouts().ink;
    for (const int resolution : {37, 61, 19}) session.apply(Set{"grid.resolution", resolution});
    EXPECT_NEAR(session.readouts().ink / before, 1, 1e-6);
}

TEST(Diffusion, ImplicitSweepsHaveNoBiasFromTheRoundingOfTheirWeights) {
    Session session = start("empty", {"grid.resolution=40", "ink.diffusion=0.001024"});
    fill(session, red, [](double x, double y) { return 1 + std::sin(9 * x * y); });
    run(session, 2000);
    EXPECT_LT(std::abs(session.readouts().ledger.numerical), 5e-6 * session.readouts().ink);
}

TEST(ConservativeInk, AccumulatesWhereTheDivergenceIsNegative) {
    Session session = start("empty", {"advection.ink=conservative", "pressure.sweeps=0",
                                      "grid.resolution=64", "time.step=1e-3"});
    fill(session, red, [](double, double) { return 1; });
    fill(session, u, [](double x, double) { return std::sin(2 * pi * x); });
    session.step();
    EXPECT_NEAR(session.view(red)(32, 32), 1 + 2 * pi * 1e-3, 2e-4); // dq/dt = −q ∇·u
}

TEST(Vivid, UniformInkStaysWithinOnePercent) {
    for (const char* scale : {"ink.scale=1", "ink.scale=4"}) {
        Session session =
            start("empty", {"preset=vivid", "grid.resolution=48", "fluid.vorticity=6", scale});
        fill(session, green, [](double, double) { return 1; });
        const std::vector<float> uniform = values_of(session.view(green));
        stir_at_random(session, 600, 0);
        EXPECT_LT(largest_difference(values_of(session.view(green)), uniform), 0.01) << scale;
    }
}

TEST(Advection, ConservativeInkHalvesTheErrorOfAnAdvectedDiscAndMacCormackNearlyDoes) {
    const auto error = [](const std::string& scheme) {
        Session session = start("empty", periodic_x() + periodic_y() +
                                             Settings{"grid.resolution=64", "time.step=0.0078125",
                                                      "advection.ink=" + scheme});
        fill(session, u, [](double, double) { return 1; });
        fill(session, v, [](double, double) { return -1; });
        fill(session, red,
             [](double x, double y) { return std::hypot(x - 0.5, y - 0.5) < 0.2 ? 1 : 0; });
        const std::vector<float> disc = values_of(session.view(red));
        run(session, 128); // This is one period, at a CFL number of 0.5.
        const std::vector<float> advected = values_of(session.view(red));
        return std::transform_reduce(disc.begin(), disc.end(), advected.begin(), 0.0, std::plus{},
                                     [](double a, double b) { return std::abs(a - b); });
    };
    const double semi_lagrangian_error = error("semi-lagrangian");
    EXPECT_LT(error("conservative"), semi_lagrangian_error / 2);
    EXPECT_LT(error("maccormack"), semi_lagrangian_error * 2 / 3);
}

TEST(Vivid, LosesATenthOfTheEnergyThatClassicLoses) {
    const auto loss = [](const char* preset) {
        Session session =
            start("empty", {preset, "grid.resolution=64", "time.step=0.004166666666666667"});
        fill_taylor_green(session, 1);
        const double before = session.readouts().energy;
        run(session, 240);
        return 1 - session.readouts().energy / before;
    };
    const double vivid = loss("preset=vivid");
    EXPECT_GT(vivid, 0);
    EXPECT_LT(vivid, 0.03);
    EXPECT_LT(vivid, loss("preset=classic") / 10);
}

TEST(Ledger, ShowsTheConservationErrorOfSemiLagrangianAdvection) {
    Session session = start("jets", {"grid.resolution=48", "ink.scale=2"});
    run(session, 60);
    Readouts r = session.readouts();
    // Each emitter adds rate × π radius² / 2 × its mean linear colour a second.
    EXPECT_NEAR(r.ledger.added, 52 * pi * 0.044 * 0.044 / 2 * (1.115 + 1.236) / 3, 2e-4);
    EXPECT_GT(std::abs(r.ledger.numerical), 0.01 * r.ledger.added);
    session.apply(Set{"emitters.enabled", false});
    session.apply(ClearInk{});
    fill(session, red, [](double, double) { return 3; });
    run(session, 60);
    r = session.readouts();
    EXPECT_NEAR(r.ledger.faded, 1 - std::exp(-0.65), 1e-5);
    EXPECT_NEAR(r.ledger.numerical, 0, 1e-5);
}

/// The RMS of `b(x, y) − sign × a(moved(x, y))`, over that of `b`.
template <class Moved>
double mismatch(FieldView a, FieldView b, double sign, const Moved& moved) {
    double error = 0;
    double size = 0;
    for (int y = 0; y < b.rows; ++y) {
        for (int x = 0; x < b.columns; ++x) {
            const glm::ivec2 at = moved(x, y);
            error += std::pow(b(x, y) - sign * a(at.x, at.y), 2);
            size += std::pow(b(x, y), 2);
        }
    }
    return std::sqrt(error / size);
}

Session after_a_jet(const Settings& settings, Vec2 at, Vec2 velocity) {
    Scene scene =
        scene_of("empty", settings + Settings{"grid.resolution=64", "fluid.viscosity=1e-5"});
    scene.emitters.list.push_back({at, 0.06, velocity, 60, {}, 8});
    Session session = start(scene);
    run(session, 20);
    return session;
}

TEST(Symmetry, WithJacobiAMirroredSceneGivesTheMirroredFlow) {
    for (const Settings& method : {Settings{}, Settings{"preset=vivid"}}) {
        const Settings settings = method + Settings{"pressure.solver=jacobi"};
        Session a = after_a_jet(settings, {0.3, 0.2}, {-1, 0.7});
        Session b = after_a_jet(settings, {0.7, 0.2}, {1, 0.7});
        for (const Quantity quantity : {u, v, pressure, red}) {
            const FieldView field = a.view(quantity);
            EXPECT_LT(mismatch(field, b.view(quantity), quantity == u ? -1 : 1,
                               [&](int x, int y) { return glm::ivec2(field.columns - 1 - x, y); }),
                      1e-4);
        }
    }
}

// Red-black sweeps are invariant only under an even shift, and multigrid only once it has
// converged.
TEST(Symmetry, OnAPeriodicDomainAShiftedStartGivesTheShiftedResult) {
    for (const Settings& method :
         {Settings{}, Settings{"pressure.solver=jacobi", "advection.ink=maccormack"},
          Settings{"preset=vivid", "pressure.tolerance=1e-6"}}) {
        const Settings settings = method + periodic_x() + periodic_y();
        Session a = after_a_jet(settings, {0.5, 0.5}, {1, 0.7});
        Session b = after_a_jet(settings, Vec2(0.5, 0.5) + Vec2(29, 27) / 64.0, {1, 0.7});
        for (const Quantity quantity : {u, v, pressure, red})
            EXPECT_LT(mismatch(a.view(quantity), b.view(quantity), 1,
                               [](int x, int y) {
                                   return glm::ivec2((x + 64 - 29) % 64, (y + 64 - 27) % 64);
                               }),
                      1e-4);
    }
}

TEST(ConservativeInk, IsConservedBesideAFastSlidingWall) {
    Session session =
        start("empty", {"preset=vivid", "grid.resolution=20", "ink.scale=1", "time.step=1e-4",
                        "fluid.viscosity=1", "start=[{shape='circle', color='#fff'}]",
                        "edges.right={kind='no-slip', speed=500}"});
    run(session, 4);
    EXPECT_NEAR(session.readouts().ledger.numerical, 0, 1e-7);
}

} // namespace
} // namespace whorl::test
