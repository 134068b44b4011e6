#include "analysis/published.h"
#include "analysis/validation.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

std::vector<analysis::Comparison> compare(std::string_view name, const Settings& more) {
    const auto cases = analysis::validation_cases();
    const analysis::Driver driver{
        [&](const std::string& scene, const Settings& own) { return start(scene, own + more); }};
    return std::ranges::find(cases, name, &analysis::Case::name)->run(driver);
}

struct Coarse {
    std::string_view name;
    int resolution;
};

class Validation : public testing::TestWithParam<Coarse> {};

// The method is second order, so a grid k times coarser than the case's own gets k² times its
// bound.
TEST_P(Validation, ACoarseGridMeetsTheBoundThatSecondOrderGivesIt) {
    const auto [name, resolution] = GetParam();
    if (is_slow_build && (name == "cylinder-shedding" || name == "cube-1000"))
        GTEST_SKIP() << "It takes thousands of substeps.";
    double coarseness = 1;
    const analysis::Driver driver{
        [&, cells = resolution](const std::string& scene, const Settings& own) {
            Scene full = scene_of(scene, own);
            if (cells == 0) return start(full);
            coarseness = 1.0 * full.grid.resolution / cells;
            full.grid.resolution = cells;
            full.time.step *= coarseness;
            return start(full);
        }};
    const auto rows =
        std::ranges::find(analysis::validation_cases(), name, &analysis::Case::name)->run(driver);
    EXPECT_FALSE(rows.empty());
    for (analysis::Comparison row : rows) {
        row.within *= coarseness * coarseness;
        EXPECT_TRUE(row.holds()) << row.quantity << ": " << row.ours << " for " << row.published;
    }
}

INSTANTIATE_TEST_SUITE_P(, Validation,
                         testing::Values(Coarse{"taylor-green", 0}, Coarse{"couette", 0},
                                         Coarse{"poiseuille", 24}, Coarse{"cavity-100", 48},
                                         Coarse{"cavity-1000", 64}, Coarse{"cube-1000", 32},
                                         Coarse{"cylinder-steady", 62},
                                         Coarse{"cylinder-shedding", 82},
                                         Coarse{"heated-cavity-1e3", 48},
                                         Coarse{"heated-cavity-1e5", 64}, Coarse{"onset", 31}),
                         [](const auto& test) {
                             std::string name(test.param.name);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST(ValidationBounds, AreMissedByAFirstOrderMethod) {
    for (const analysis::Comparison& row : compare("taylor-green", {"preset=vivid"}))
        EXPECT_FALSE(row.holds()) << row.ours;
}

TEST(Published, PointsGoWithTheSetUpAndNotWithTheName) {
    const auto sources = [](const std::string& scene, const Settings& settings = {}) {
        std::string text;
        for (const auto& profile : analysis::published_profiles(scene_of(scene, settings)))
            text += std::to_string(profile.probe) + profile.source.substr(0, 2) +
                    std::to_string(profile.points.size()) + ' ';
        return text;
    };
    EXPECT_EQ(sources("check-cavity"), "0Bo16 0Gh15 1Bo17 1Gh15 ");
    EXPECT_EQ(sources("check-cavity", {"edges.top.speed=0.1"}), "0Bo1 0Gh15 1Bo2 1Gh15 ");
    EXPECT_EQ(sources("check-cavity", {"fluid.viscosity=0.002"}), "");
    for (const char* change : {"obstacle=[{}]", "forces.wind=[1,0]", "emitter=[{velocity=[0,1]}]"})
        EXPECT_EQ(sources("check-cavity", {change}), "") << change;
    EXPECT_EQ(sources("check-cube"), "0Al16 1Al17 ");
    EXPECT_EQ(sources("check-heated-cavity"), "0de2 1de2 ");
    EXPECT_EQ(sources("check-poiseuille"), "0Ex11 ");
}

} // namespace
} // namespace whorl::test
