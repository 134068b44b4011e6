// Ink and heat beside bodies that move.
#include "io/documents/document_file.h"
#include "method/transport/scalar_geometry.h"
#include "session/timeline.h"
#include "support/flows.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>

namespace whorl::test {
namespace {

using testing::PrintToString;

std::vector<float> solid_fractions_in(Session& session) {
    std::vector<Pose> poses;
    for (const BodyReadout& body : session.readouts().bodies)
        poses.push_back({body.at, glm::radians(body.turn), body.z});
    return values_of(solid_fractions(session.scene(), poses).view());
}

/// A square drum whose walls have their middles 0.4 apart, with a hot and inked disc in it.
Settings drum(double thickness, const Settings& more) {
    return Settings{
               "grid.resolution=32",
               "fluid.viscosity=0.002",
               "fluid.vorticity=0",
               "ink.fade=0",
               "ink.diffusion=0.003",
               "heat.diffusion=0.003",
               "start=[{shape='circle', radius=0.11, color='#fff', heat=1}]",
               fmt::format("obstacle=[{{shape='wall', thickness={}, spin=90, points=[[0.3,0.3],"
                           "[0.7,0.3],[0.7,0.7],[0.3,0.7],[0.3,0.3]]}}]",
                           thickness)} +
           more;
}

/// The largest magnitude in the cells that are wholly outside a square or cube about body 0.
double largest_outside(Session& session, Quantity quantity, double half_side, Vec3 centre) {
    const Pose pose{centre, glm::radians(session.readouts().bodies[0].turn)};
    const FieldView field = session.view(quantity);
    const double h = 1.0 / field.rows;
    double largest = 0;
    for_cells(glm::ivec3(0), glm::ivec3(field.columns, field.rows, field.layers) - 1,
              [&](glm::ivec3 cell) {
                  Vec3 arm = (Vec3(cell) + 0.5) * h - centre;
                  arm -= glm::round(arm);
                  const Vec2 local = glm::abs(pose.to_local(pose.at + Vec2(arm)));
                  if (std::max({local.x, local.y, field.layers > 1 ? std::abs(arm.z) : 0}) >
                      half_side + 0.9 * h)
                      largest =
                          std::max<double>(largest, std::abs(field.layer(cell.z)(cell.x, cell.y)));
              });
    return largest;
}

/// Runs, and checks after each step that the integrals and the ranges are those of the start.
void expect_conserved(Session& session, int steps, double heat_bound = 1e-3) {
    const Readouts first = session.readouts();
    const auto range_in = [&](Quantity quantity) {
        return std::ranges::minmax(values_of(session.view(quantity)));
    };
    const std::array ranges{range_in(Quantity::red), range_in(Quantity::temperature)};
    for (int step = 0; step < steps; ++step) {
        session.step();
        const Readouts now = session.readouts();
        ASSERT_NEAR(now.ink, first.ink, 1e-4 * first.ink) << step;
        ASSERT_NEAR(now.heat, first.heat, heat_bound * first.heat) << step;
        for (const int k : {0, 1}) {
            const auto [min, max] = range_in(k == 0 ? Quantity::red : Quantity::temperature);
            ASSERT_GE(min, ranges.at(k).min) << step;
            ASSERT_LE(max, ranges.at(k).max + 1e-6) << step;
        }
    }
}

void expect_nothing_outside(Session& session, double half_side, Vec3 centre = Vec3(0.5)) {
    EXPECT_EQ(largest_outside(session, Quantity::red, half_side, centre), 0);
    EXPECT_EQ(largest_outside(session, Quantity::temperature, half_side, centre), 0);
}

TEST(MovingScalars, ASpinningDrumOfAnyThicknessKeepsItsInkAndHeat) {
    const std::vector<std::pair<double, Settings>> cases{
        {0, {"preset=accurate", "ink.scale=1"}},
        {0.01, {"preset=vivid", "ink.scale=2"}},
        {0.04, {"preset=accurate", "ink.scale=3", "diffusion.scheme=implicit"}},
        {0.07, {"preset=vivid", "ink.scale=1", "diffusion.scheme=explicit"}},
        {0.13, {"preset=accurate", "ink.scale=1"}},
        {0.02, {"preset=vivid", "ink.scale=1", "ink.diffusion=1", "heat.diffusion=1"}},
        {0.01, {"preset=classic", "ink.scale=2"}}};
    for (const auto& [thickness, method] : cases) {
        SCOPED_TRACE(PrintToString(method));
        Session session = start("empty", drum(thickness, method));
        expect_conserved(session, is_slow_build ? 10 : 70);
        expect_nothing_outside(session, 0.2 + thickness / 2);
    }
}

TEST(MovingScalars, HeatEvensOutOverTheTrueVolumeOfADrumThinnerThanACell) {
    Session session = start("empty", drum(0.01, {"preset=accurate", "heat.diffusion=0.1"}));
    const double heat = session.readouts().heat;
    run(session, 40);
    EXPECT_NEAR(probe_at(session, {0.6, 0.5}).temperature * 0.39 * 0.39, heat, 2e-3 * heat);
}

TEST(MovingScalars, ADrumThatCrossesPeriodicEdgesAtManyCellsAStepKeepsWhatItHolds) {
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        SCOPED_TRACE(preset);
        Session session = start("empty", drum(0.01, Settings{preset, "obstacle.0.velocity=[9,4]"} +
                                                        periodic_x() + periodic_y()));
        expect_conserved(session, 12);
        expect_nothing_outside(session, 0.205, {session.readouts().bodies[0].at, 0});
    }
}

TEST(MovingScalars, ADrumThatStopsKeepsWhatItHolds) {
    Session session = start("empty", drum(0, {"preset=vivid", "heat.diffusion=0.02"}));
    run(session, 20);
    session.apply(Set{"obstacle.0.spin", 0.0});
    expect_conserved(session, 20);
    expect_nothing_outside(session, 0.2);
}

TEST(MovingScalars, ACageOfSixBoxesKeepsItsInkAndHeatIn3D) {
    for (const auto& [thickness, preset] :
         {std::pair(0.02, "preset=accurate"), std::pair(0.12, "preset=vivid")}) {
        SCOPED_TRACE(preset);
        Scene scene = scene_of(
            "empty", Settings{preset, "domain.size=[1,1,1]", "grid.resolution=20", "ink.scale=1",
                              "ink.fade=0", "ink.diffusion=0.02", "heat.diffusion=0.02",
                              "start=[{shape='sphere', radius=0.13, color='#fff', heat=1}]"} +
                         periodic_x() + periodic_y() + periodic_z());
        const Vec3 velocity(0.7, 0.4, 0.3);
        for (int side = 0; side < max_sides; ++side) {
            const Vec3 at = 0.5 + 0.25 * Vec3(toward_side(side));
            const Vec3 size = thickness + 0.5 * Vec3(1 - step_along(side / 2));
            scene.obstacles.push_back({.shape = Shape::box,
                                       .at = Vec2(at),
                                       .size = size,
                                       .velocity = velocity,
                                       .z = {at.z, size.z, velocity.z}});
        }
        Session session = start(scene);
        expect_conserved(session, is_slow_build ? 2 : 10);
        expect_nothing_outside(session, 0.25 + thickness / 2, 0.5 + velocity * session.time());
    }
}

/// Bodies of each kind that pass through each other, a fixed wall and the edges of the box.
Settings crowd(const std::string& starts) {
    return {
        "grid.resolution=32",
        "ink.scale=2",
        "ink.fade=0",
        "fluid.vorticity=0",
        "fluid.viscosity=0.002",
        "start=" + starts,
        std::string(
            "obstacle=[{at=[0.2,0.3], radius=0.1, velocity=[0.6,0]}, {at=[0.7,0.33], radius=0.12, "
            "velocity=[-0.5,-0.4]}, {shape='airfoil', at=[0.4,0.7], spin=150, velocity=[0,0.5]}, "
            "{shape='wall', points=[[0.7,0.6],[0.55,0.9]], thickness=0}]")};
}

TEST(MovingScalars, AUniformFieldStaysUniformWhereBodiesMeetEachOtherAndTheWalls) {
    for (const char* preset : {"preset=vivid", "preset=accurate", "preset=classic"}) {
        Session session = start("empty", Settings{preset} + crowd("[{color='#888'}]"));
        fill(session, Quantity::temperature, [](double, double) { return 0.3; });
        const std::array before{session.view(Quantity::red)(0, 0),
                                session.view(Quantity::temperature)(0, 0)};
        run(session, is_slow_build ? 5 : 40);
        for (const int k : {0, 1}) {
            const auto [min, max] = std::ranges::minmax(
                values_of(session.view(k == 0 ? Quantity::red : Quantity::temperature)));
            EXPECT_NEAR(min, before.at(k), 1e-6) << preset;
            EXPECT_NEAR(max, before.at(k), 1e-6) << preset;
        }
    }
}

TEST(MovingScalars, FreeDiscsThatSettleKeepTheInkAndTheHeat) {
    Scene scene =
        scene_of("empty", {"preset=vivid", "grid.resolution=40", "ink.scale=2", "ink.fade=0",
                           "forces.gravity=[0,-4]", "heat.expansion=0",
                           "start=[{shape='noise', color='#fff', heat=1}]", "start.0.ink=1"});
    for (int k = 0; k < 10; ++k)
        scene.obstacles.push_back(
            {.at = Vec2(0.1 + 0.19 * (k % 5) + 0.01 * k / 2, k < 5 ? 0.15 : 0.4),
             .radius = 0.08,
             .density = 3});
    scene.starts.push_back({.shape = Pattern::box, .at = Vec2(0.5, 0.2), .size = {1, 0.4}});
    scene.starts.back().heat = 1;
    Session session = start(scene);
    expect_conserved(session, is_slow_build ? 5 : 60);
}

/// The relative L1 error of a Gaussian blob of heat beside a body, after both have moved together.
double error_of_blob(const Settings& settings, int resolution, Vec2 middle, Vec2 velocity,
                     double spin) {
    Session session =
        start("empty", Settings{"preset=accurate", "ink.scale=1", "fluid.viscosity=0.01",
                                fmt::format("grid.resolution={}", resolution),
                                fmt::format("time.step={}", 0.5 / resolution)} +
                           settings);
    const auto blob = [&](Vec2 at) {
        return std::exp(-std::pow(glm::distance(at, middle) / 0.1, 2));
    };
    fill(session, Quantity::temperature, [&](double x, double y) { return blob({x, y}); });
    const auto in_reach = [&](double x, double y) { return std::hypot(x - 0.5, y - 0.5) < 0.45; };
    fill(session, Quantity::u,
         [&](double x, double y) { return velocity.x - (in_reach(x, y) ? spin * (y - 0.5) : 0); });
    fill(session, Quantity::v,
         [&](double x, double y) { return velocity.y + (in_reach(x, y) ? spin * (x - 0.5) : 0); });
    run(session, resolution / 2);
    const Pose pose{Vec2(0.5) + velocity * session.time(), spin * session.time()};
    const std::vector<float> solid = solid_fractions_in(session);
    const std::vector<float> heat = values_of(session.view(Quantity::temperature));
    double error = 0;
    double sum = 0;
    for (int k = 0; k < std::ssize(heat); ++k) {
        const Vec2 local =
            pose.to_local((Vec2(k % resolution, k / resolution) + 0.5) / (1.0 * resolution));
        if (spin != 0 && std::max(std::abs(local.x), std::abs(local.y)) > 0.27) continue;
        error += (1 - solid[k]) * std::abs(heat[k] - blob(local + 0.5));
        sum += (1 - solid[k]) * blob(local + 0.5);
    }
    return error / sum;
}

TEST(MovingScalars, ABlobThatMovesWithABodyConvergesToTheExactSolution) {
    if (is_slow_build) GTEST_SKIP();
    const Settings towed =
        periodic_x() + periodic_y() + Settings{"obstacle=[{radius=0.12, velocity=[0.8,0.3]}]"};
    const Settings turning{"obstacle=[{shape='wall', thickness=0.005, spin=114.591559, points="
                           "[[0.22,0.22],[0.78,0.22],[0.78,0.78],[0.22,0.78],[0.22,0.22]]}]"};
    const auto errors = [&](int resolution) {
        return Vec2(error_of_blob(towed, resolution, {0.4, 0.6}, {0.8, 0.3}, 0),
                    error_of_blob(turning, resolution, {0.68, 0.55}, {0, 0}, 2));
    };
    const Vec2 coarse = errors(32);
    const Vec2 fine = errors(64);
    // The band is first order, and it narrows with the cells, so the order is above one.
    for (const int k : {0, 1}) {
        EXPECT_LT(fine[k], coarse[k] / 2) << k;
        EXPECT_LT(fine[k], 0.03) << k;
    }
}

TEST(MovingScalars, TheResultDoesNotDependOnTheThreadsOrOnSavingAndResuming) {
    const Scene scene =
        scene_of("empty", crowd("[{shape='noise', color='#f80', heat=1}]") +
                              Settings{"preset=accurate", "grid.resolution=48", "ink.scale=4",
                                       "heat.diffusion=1e-3", "ink.diffusion=1e-4"});
    Timeline first(start(scene, 3));
    first.step();
    while (first.session().next_stage() != Stage::solve) first.advance(100);
    const std::filesystem::path path = testing::TempDir() + "whorl-moving-scalars.whorl";
    io::write_document(path, first.document());
    Timeline second(start(scene));
    second.resume(io::read_document(path));
    std::filesystem::remove(path);
    for (int step = 0; step < 2; ++step) first.step(), second.step();
    EXPECT_EQ(second.session().hash(), first.session().hash());
    EXPECT_EQ(second.session().readouts().heat_ledger.numerical,
              first.session().readouts().heat_ledger.numerical);
}

TEST(SolidFractions, AddUpToTheVolumeOfEachShape) {
    const std::vector<std::pair<Settings, double>> cases{
        {{"obstacle=[{at=[0.43,0.52], radius=0.2}]"}, pi * 0.04},
        {{"obstacle=[{shape='box', size=[0.5,0.01], angle=27}]"}, 0.005},
        {{"obstacle=[{shape='polygon', points=[[0.1,0.1],[0.8,0.3],[0.3,0.9]]}]"}, 0.26},
        {Settings{"obstacle=[{at=[0.98,0.5], radius=0.2}]"} + periodic_x(), pi * 0.04},
        {{"domain.size=[1,1,1]", "obstacle=[{shape='sphere', radius=0.2}]"}, 4 * pi * 0.008 / 3},
        {{"domain.size=[1,1,1]", "obstacle=[{shape='box', size=[0.3,0.4,0.21], angle=20}]"},
         0.0252}};
    for (const auto& [settings, volume] : cases) {
        Session session = start(
            "empty", settings + Settings{"grid.resolution=32", "ink.scale=1", "start=[{heat=2}]"});
        const std::vector<float> solid = solid_fractions_in(session);
        const double found =
            std::accumulate(solid.begin(), solid.end(), 0.0) / static_cast<double>(solid.size());
        EXPECT_NEAR(found, volume, 5e-3 * volume) << PrintToString(settings);
        EXPECT_NEAR(session.readouts().heat, 2 * (1 - found), 1e-6) << PrintToString(settings);
    }
}

TEST(SolidFractions, WeighTheTemperatureAsTheHeatReadoutDoes) {
    Session session = start("empty", drum(0.01, {"preset=vivid", "heat.diffusion=0.05"}));
    run(session, 17);
    const std::vector<float> solid = solid_fractions_in(session);
    const std::vector<float> temperature = values_of(session.view(Quantity::temperature));
    double sum = 0;
    for (std::size_t k = 0; k < solid.size(); ++k) sum += (1.0 - solid[k]) * temperature[k];
    EXPECT_NEAR(sum / (32 * 32), session.readouts().heat, 1e-5 * session.readouts().heat);
}

} // namespace
} // namespace whorl::test
