#include "gpu/rig.h"
#include "support/diffusion_cases.h"
#include "support/held_views.h"

namespace whorl::test {
namespace {

class GpuDiffusion : public EachKindOfPass {};
INSTANTIATE_TEST_SUITE_P(Passes, GpuDiffusion, testing::Values("fragment", "compute"));

TEST_P(GpuDiffusion, IsSolvedToOnePercentAtAnyRate) {
    const std::vector<Settings> cases = every_2d_diffusion_case();
    // Each case needs shaders of its own, so the two kinds of pass take turns.
    for (std::size_t k = GetParam() == "compute" ? 1 : 0; k < cases.size(); k += 2) {
        const Settings settings = cases[k] + passes() + Settings{"engine=gpu"};
        expect_one_percent(settings, {2.5, 12, 1e5}, k, start_on);
    }
}

TEST_P(GpuDiffusion, IsSolvedToTheRoundingOfFloat16) {
    expect_one_percent(passes() +
                           Settings{"engine=gpu", "grid.resolution=32", "gpu.precision=float16"},
                       {12, 1e4}, 0, start_on, 1e-3);
}

TEST_P(GpuDiffusion, KeepsTheSumAndTheSignOfInk) {
    for (const double number : {4.0, 1e3, 1e7}) {
        Session session =
            start_on(diffusing_at(number, passes() + Settings{"engine=gpu", "grid.resolution=32"}));
        session.apply(LoadField{
            Quantity::green, pattern_for(session.view(Quantity::green), TestPattern::spot, false)});
        run(session, 3);
        const std::vector<float> ink = values_of(session.view(Quantity::green));
        EXPECT_GE(std::ranges::min(ink), 0) << number;
        EXPECT_NEAR(std::accumulate(ink.begin(), ink.end(), 0.0), 1, 2e-6) << number;
        EXPECT_EQ(std::ranges::max(values_of(session.view(Quantity::red))), 0) << number;
    }
}

TEST(GpuDiffusionAmongSolids, FollowsAMovingBodyAsTheCpuDoes) {
    const Settings settings{"preset=vivid", "grid.resolution=24", "ink.scale=2",
                            "obstacle=[{shape='box', size=[0.4,0.15], spin=90, velocity=[0.5,0]}]",
                            "start=[{shape='circle', at=[0.5,0.8], color='#ff8040'}]"};
    Session cpu = start(diffusing_at(5, settings));
    Session gpu = start_on(diffusing_at(5, settings + Settings{"engine=gpu"}));
    run(cpu, 10), run(gpu, 10);
    EXPECT_LT(relative_error(gpu, cpu, velocity_components).rms, 5e-3);
    EXPECT_LT(relative_error(gpu, cpu, ink_channels).rms, 5e-3);
}

TEST(GpuViews, LastUntilTheNextChange) {
    for (const Settings& method : {Settings{"probe=[{}]"}, every_scenario()[1]}) {
        Session session = on_gpu("jets", method + Settings{"grid.resolution=16", "ink.scale=1"});
        expect_views_to_last(session);
    }
}

} // namespace
} // namespace whorl::test
