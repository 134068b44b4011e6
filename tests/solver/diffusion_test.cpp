#include "scene/checks/warnings.h"
#include "support/diffusion_cases.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

std::vector<Settings> every_diffusion_case() {
    const Settings box{"domain.size=[1.2,1,0.85]", "grid.resolution=11"};
    return every_2d_diffusion_case() +
           std::vector<Settings>{
               Settings{"domain.size=[1,1,1]", "grid.resolution=12"} + periodic_z(),
               box + Settings{"grid.layout=staggered", "edges.back.kind=outflow",
                              "edges.front={kind='no-slip', speed=1, temperature=1}"},
               box + Settings{"grid.layout=staggered",
                              "obstacle=[{shape='sphere', at=[0.4,0.5,0.4], radius=0.2}, "
                              "{shape='box', at=[0.9,0.5,0.4], size=[0.01,3,3]}]"}};
}

TEST(Diffusion, IsSolvedToOnePercentAtAnyRate) {
    std::size_t pattern_index = 0;
    const auto numbers =
        is_slow_build ? std::vector{1.8, 30.0} : std::vector{0.1, 1.8, 2.7, 3.5, 30.0, 1e3, 1e6};
    for (const Settings& settings : every_diffusion_case())
        expect_one_percent(settings, numbers, pattern_index++,
                           [](const Scene& scene) { return start(scene); });
}

TEST(Diffusion, DampsATaylorGreenVortexByTheFactorOfBackwardEuler) {
    for (const double viscosity : {1e-3, 0.1, 1.0, 100.0}) {
        Scene scene = scene_of(
            "empty",
            periodic_x() + periodic_y() +
                Settings{"ink.scale=1", "start=[{shape='lattice', size=[0.5,0.5], swirl=1e-4}]"});
        scene.fluid.viscosity = viscosity;
        EXPECT_TRUE(method_warnings(scene).empty());
        Session session = start(scene);
        const double before = session.readouts().energy;
        session.step();
        const double ratio = std::sqrt(before / session.readouts().energy);
        EXPECT_NEAR((ratio - 1) / (8 * pi * pi * viscosity * scene.time.step), 1, 0.01)
            << viscosity;
    }
}

// Backward Euler adds exactly 2 × the diffusion number to the variance along each axis, in cells².
TEST(Diffusion, WidensASmallSpotInALargeBoxAtItsRate) {
    for (const double number : {0.5, 2.5, 3.5, 10.0, 200.0}) {
        Session session = start(diffusing_at(number, {"grid.resolution=300"}));
        fill(session, Quantity::red,
             [](double x, double y) { return std::hypot(x - 0.5, y - 0.5) < 0.01 ? 1 : 0; });
        const auto variance = [&] {
            const FieldView ink = session.view(Quantity::red);
            double sum = 0;
            double moment = 0;
            for (int y = 0; y < ink.rows; ++y)
                for (const float value : ink.row(y))
                    sum += value, moment += value * std::pow(y - 149.5, 2);
            return moment / sum;
        };
        const double before = variance();
        session.step();
        EXPECT_NEAR((variance() - before) / (2 * number), 1, 0.01) << number;
    }
}

TEST(Diffusion, TakesAFewIterationsAtAnyRateOnAnyGrid) {
    const Settings walls{
        "grid.layout=staggered", "edges.left.temperature=0",
        "obstacle=[{shape='wall', points=[[0.3,-1],[0.4,0.9]], thickness=0}, {at=[0.7,0.5]}]"};
    for (const Settings& settings : {Settings{}, walls}) {
        for (const char* grid : {"grid.resolution=32", "grid.resolution=211"}) {
            const Scene scene = diffusing_at(100, settings + Settings{grid});
            cpu::Memory memory(Discretization(scene), 1);
            reset_flow(cpu::CpuBackend(memory).simulation(scene));
            Field& heat = memory.state.scalars[1].channels[0];
            cpu::ScalarBuffers& buffers = memory.buffers_of(1);
            const BorrowedSamples spare(buffers.spare, memory.velocity.spare);
            const std::optional<Solids>& solids = memory.derived.solids;
            for (const double number : {2.0, 1e2, 1e4, 1e8, 1e12, 1e20}) {
                const std::vector<float> noise = pattern_for(heat.view(), TestPattern::noise, true);
                heat.assign({noise.data(), heat.columns(), heat.rows(), heat.columns()});
                const int iterations =
                    buffers.multigrid->solve(heat, number * heat.grid().h * heat.grid().h,
                                             solids ? &solids->scalar_cuts(heat.grid()) : nullptr,
                                             buffers.spare[0], buffers.spare[1], memory.workers);
                EXPECT_LE(iterations, 7) << number << grid << settings.size();
            }
        }
    }
}

TEST(Diffusion, ConservesInkAndHeatKeepsThemNonNegativeAndDoesNotCrossAThinWall) {
    for (const double number : {2.5, 4.0, 1e3, 1e7}) {
        Session session = start(diffusing_at(
            number, {"grid.resolution=37", "ink.scale=2", "grid.layout=staggered",
                     "advection.ink=conservative",
                     "obstacle=[{shape='wall', points=[[0.4,-1],[0.6,2]], thickness=0}]"}));
        for (const Quantity quantity : {Quantity::red, Quantity::temperature})
            session.apply(
                LoadField{quantity, pattern_for(session.view(quantity), TestPattern::spot, false)});
        run(session, 10);
        for (const Quantity quantity : {Quantity::red, Quantity::temperature}) {
            const FieldView field = session.view(quantity);
            const std::vector<float> values = values_of(field);
            EXPECT_GE(std::ranges::min(values), 0) << number;
            EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0), 1, 2e-6) << number;
            for (int y = 0; y < field.rows; ++y)
                EXPECT_EQ(std::ranges::max(field.row(y).subspan(field.columns * 3 / 5)), 0)
                    << number;
        }
    }
}

TEST(Diffusion, PassesNoMomentumThroughAThinWall) {
    Session session = start(diffusing_at(
        1e3, {"grid.resolution=37", "grid.layout=staggered", "edges.left={kind='no-slip', speed=1}",
              "obstacle=[{shape='wall', points=[[0.4,-1],[0.6,2]], thickness=0}]"}));
    while (session.next_stage() != Stage::advect) session.advance(1);
    const FieldView v = session.view(Quantity::v);
    EXPECT_GT(v(0, 18), 0.5);
    for (int y = 0; y < v.rows; ++y)
        for (const float speed : v.row(y).subspan(23)) EXPECT_EQ(speed, 0);
}

TEST(Diffusion, ByMultigridDoesNotDependOnTheThreadCount) {
    for (const Settings& scenario : {Settings{}, every_scenario()[0], every_scenario()[1]}) {
        const Scene scene = diffusing_at(
            40, scenario + Settings{"grid.resolution=181", "emitter=[{velocity=[1,1], heat=1}]"});
        Session one = start(scene, 1);
        Session three = start(scene, 3);
        run(one, 2), run(three, 2);
        EXPECT_EQ(one.hash(), three.hash()) << testing::PrintToString(scenario);
    }
}

TEST(Diffusion, AroundAMovingBodyGivesTheSameBitsAfterAnUndo) {
    const Scene scene = diffusing_at(
        20, every_scenario()[1] + Settings{"grid.resolution=48", "ink.scale=2", "emitter=[{}]"});
    Session session = start(scene);
    run(session, 6);
    session.apply(Checkpoint{});
    run(session, 6);
    const auto hash = session.hash();
    session.apply(Undo{});
    run(session, 6);
    EXPECT_EQ(session.hash(), hash);
}

} // namespace
} // namespace whorl::test
