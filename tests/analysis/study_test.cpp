#include "analysis/spectrum.h"
#include "analysis/study.h"
#include "io/readout_text.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

analysis::Extrapolation extrapolated(const std::function<double(double)>& result) {
    std::vector<Vec2> points;
    for (const double h : {0.3, 0.17, 0.1}) points.emplace_back(h, result(h));
    return analysis::extrapolate(points, 2);
}

TEST(Richardson, APowerLawOnUnevenGridsGivesItsOrderAndItsLimit) {
    for (const double order : {0.8, 1.5, 2.0}) {
        const auto found = extrapolated([=](double h) { return 3 - std::pow(h, order); });
        EXPECT_NEAR(found.order.value_or(0), order, 1e-4);
        EXPECT_NEAR(found.value, 3, 1e-4);
        EXPECT_NEAR(found.error, 1.25 * std::pow(0.1, order), 1e-4);
    }
}

TEST(Richardson, TheErrorBarCoversTheLimitWhenTwoResultsAgreeByChance) {
    const auto found = extrapolated([](double h) { return h * h * (1 - 4.95 * h); });
    EXPECT_GT(found.order.value_or(0), 3);
    EXPECT_GT(found.error, std::abs(found.value));
}

TEST(Richardson, ResultsThatOscillateOrDivergeHaveNoOrderAndAWideErrorBar) {
    const auto oscillating = extrapolated([](double h) { return h == 0.17 ? 1 - h : 1 + h; });
    EXPECT_FALSE(oscillating.order);
    EXPECT_DOUBLE_EQ(oscillating.value, 1.1);
    EXPECT_GT(oscillating.error, 0.47);
    const auto diverging = extrapolated([](double h) { return 1 / h; });
    EXPECT_FALSE(diverging.order);
    EXPECT_GT(diverging.error, 6);
}

TEST(Study, KeepsTheTapsAndDrainsOfALiquid) {
    const Scene scene = scene_as_given(
        "dam-break", {"grid.resolution=16", "emitter=[{at=[0.3,0.2], radius=0.2, drain=true}]"});
    analysis::StudyPlan plan = analysis::refinement_plan(scene, 3, 1.5);
    plan.readouts = {"liquid"}, plan.from = 0.1, plan.until = 0.2;
    const analysis::Study study(
        plan, {1, [](int threads) { return make_cpu_solver({threads, {}}); }, io::readouts_named});
    while (!study.is_done()) std::this_thread::yield();
    EXPECT_LT(study.results().at(0).value(0).value_or(1), 0.6 * 0.8 - 0.1);
}

TEST(Study, ARefinementGivesTheSameResultsOnAnyNumberOfCores) {
    const auto results_on = [](int cores) {
        analysis::StudyPlan plan = analysis::refinement_plan(
            scene_as_given("wind-tunnel", {"grid.resolution=12", "ink.scale=1"}), 3, 1.5);
        plan.readouts = {"bodies.0.cells", "bodies.0.cd"};
        plan.until = 0.1;
        const analysis::Study study(
            plan, {cores, [](int threads) { return make_cpu_solver({threads, {}}); },
                   io::readouts_named});
        while (!study.is_done()) std::this_thread::yield();
        std::vector<std::vector<std::optional<double>>> values;
        for (const analysis::RunResult& result : study.results()) values.push_back(result.values);
        return values;
    };
#ifdef __EMSCRIPTEN__
    GTEST_SKIP() << "there are no threads";
#endif
    const auto results = results_on(1);
    EXPECT_EQ(results, results_on(3));
    EXPECT_NEAR(results.at(2).at(0).value_or(0) / results.at(0).at(0).value_or(0), 2.25, 1e-6);
}

TEST(Spectrum, AWaveHasAllItsEnergyAtItsWavenumber) {
    Session session = start("empty", Settings{"grid.resolution=30"} + periodic_x() + periodic_y());
    fill(session, Quantity::u, [](double, double y) { return std::sin(6 * pi * y); });
    const std::vector<Vec2> spectrum = analysis::energy_spectrum(session);
    const Vec2 peak = std::ranges::max(spectrum, {}, [](Vec2 point) { return point.y; });
    EXPECT_NEAR(peak.x, 6 * pi, 1e-9);
    EXPECT_NEAR(peak.y * spectrum.at(1).x, 0.25, 1e-5);
}

} // namespace
} // namespace whorl::test
