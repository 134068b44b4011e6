#include "cpu/backend/cpu_backend.h"
#include "geometry/signed_distance.h"
#include "method/edits.h"
#include "support/flows.h"

#include <gtest/gtest.h>

#include <random>

namespace whorl::test {
namespace {

using enum Quantity;
using testing::PrintToString;

TEST(Obstacles, StillFluidStaysStillAroundThem) {
    const Settings warm{"grid.resolution=32", "forces.gravity=[0,-1]", "heat.expansion=1",
                        "start=[{heat=1}]", "edges.top={kind='outflow', temperature=2}"};
    const Settings body{"obstacle=[{at=[0.43,0.52], radius=0.17}, {shape='wall', "
                        "points=[[0.7,0],[0.9,0.6]], thickness=0}]"};
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        for (const Settings& more :
             {Settings{"time.step=0.1"}, body + Settings{"grid.resolution=64"},
              body + no_slip() + Settings{"fluid.viscosity=0.01"}}) {
            Session session = start("empty", Settings{preset} + warm + more);
            for (int i = 0; i < 300; ++i) {
                session.step();
                ASSERT_LT(session.readouts().max_speed, 1e-3) << preset << PrintToString(more);
            }
        }
    }
}

TEST(Obstacles, TheirBuoyancyIsTheWeightOfTheDisplacedFluid) {
    // The area of a four-digit NACA airfoil is 0.681 × thickness × chord².
    for (const auto& [shape, area] :
         {std::pair{"{radius=0.2}", pi * 0.04},
          {"{shape='box', size=[0.5,0.2], angle=25}", 0.1},
          {"{shape='polygon', points=[[0.2,0.2],[0.8,0.3],[0.4,0.8]]}", 0.17},
          {"{shape='airfoil', chord=0.8, naca='0024'}", 0.681 * 0.24 * 0.64}}) {
        Session session =
            start("empty",
                  {"preset=accurate", "grid.resolution=64", "forces.gravity=[0,-2]", "ink.weight=1",
                   "start=[{color='#fff'}]", std::string("obstacle=[") + shape + "]"});
        run(session, 2);
        EXPECT_NEAR(session.readouts().bodies.at(0).lift, 2 * area, 0.02 * area) << shape;
        EXPECT_NEAR(session.readouts().bodies.at(0).drag, 0, 0.001 * area) << shape;
    }
}

/// Puts ink and heat on the left of a thin wall from `from` to `to`, drives the fluid at the wall
/// at the CFL number `cfl`, and expects that none passes.
void expect_no_leak(const Settings& settings, Vec2 from, Vec2 to, double cfl) {
    constexpr double h = 1.0 / 32;
    const Vec2 normal =
        Vec2(to.y - from.y, from.x - to.x) / std::hypot(to.x - from.x, to.y - from.y);
    const auto signed_distance = [&](double x, double y) {
        return ((x - from.x) * normal.x + (y - from.y) * normal.y) / h;
    };
    Session session =
        start("empty", Settings{"grid.resolution=32", "ink.diffusion=1e-4", "heat.diffusion=1e-3"} +
                           settings);
    session.apply(Put{Obstacle{.shape = Shape::wall, .points = {from, to}, .thickness = 0.1 * h}});
    for (const Quantity field : {red, temperature})
        fill(session, field,
             [&](double x, double y) { return signed_distance(x, y) < -1.5 ? 1 : 0; });
    const auto amount_between = [&](Quantity field, double low, double high) {
        const FieldView values = session.view(field);
        double sum = 0;
        for (int y = 0; y < values.rows; ++y)
            for (int x = 0; x < values.columns; ++x)
                if (const double distance =
                        signed_distance((x + 0.5) / values.columns, (y + 0.5) / values.rows);
                    distance > low && distance < high)
                    sum += std::abs(values(x, y));
        return sum;
    };
    double arrived = 0;
    for (int i = 0; i < 8; ++i) {
        for (const int axis : {0, 1})
            fill(session, axis == 0 ? u : v, [&](double x, double y) {
                return cfl * h * 60 * normal[axis] * std::sin(9 * (x + y) + i);
            });
        session.step();
        arrived += std::min(amount_between(red, -1.5, 1.5), amount_between(temperature, -1.5, 1.5));
    }
    EXPECT_GT(arrived, 4) << PrintToString(settings);
    for (const Quantity field : {red, temperature})
        EXPECT_EQ(amount_between(field, 1.5, 99), 0) << PrintToString(settings) << from.x;
}

TEST(Obstacles, NoInkOrHeatPassesAWallThinnerThanACell) {
    for (const std::string scheme : {"semi-lagrangian", "maccormack", "forward", "conservative"}) {
        for (const Settings& method :
             {Settings{"pressure.sweeps=2"}, Settings{"preset=vivid", "ink.scale=3"}}) {
            const Settings settings = method + Settings{"advection.ink=" + scheme};
            const double cfl = scheme == "forward" ? 0.1 : 20; // `forward` has a CFL limit.
            expect_no_leak(settings, {0.513, 0}, {0.513, 1}, cfl);
            expect_no_leak(settings, {0, 0}, {1, 1}, cfl);
            expect_no_leak(settings, {0.21, 0}, {0.87, 1}, cfl);
        }
    }
    expect_no_leak({"preset=accurate"}, {0.21, 0}, {0.87, 1}, 20);
}

TEST(Obstacles, AMovingWallLeaksAlmostNoHeat) {
    const std::string drum = "obstacle=[{shape='wall', spin=90, "
                             "points=[[0.3,0.3],[0.7,0.3],[0.7,0.7],[0.3,0.7],[0.3,0.3]]}]";
    for (const auto& [preset, thickness] : {std::pair{"preset=classic", "0.005"},
                                            {"preset=accurate", "0.005"},
                                            {"preset=accurate", "0.11"}}) {
        Session session = start("empty", {preset, "grid.resolution=48", "pressure.solver=multigrid",
                                          "fluid.viscosity=0.001", "heat.diffusion=0.001",
                                          "start=[{shape='circle', radius=0.14, heat=1}]", drum,
                                          std::string("obstacle.0.thickness=") + thickness});
        run(session, 120);
        const double inside = probe_at(session, {0.5, 0.63}).temperature;
        EXPECT_GT(inside, 0.3) << preset << thickness;
        for (const Vec2 outside : {Vec2(0.5, 0.78), Vec2(0.2, 0.4), Vec2(0.78, 0.6)})
            EXPECT_LT(probe_at(session, outside).temperature, 0.01 * inside) << preset << thickness;
        EXPECT_FALSE(session.readouts().notices.squeezed);
    }
}

TEST(Obstacles, OneThatIsSmallerThanACellStillHasDrag) {
    Session session =
        start("empty",
              tunnel_x() + Settings{"preset=accurate", "grid.resolution=16", "fluid.viscosity=0.01",
                                    "obstacle=[{at=[0.53,0.53], radius=0.01}]"});
    run(session, 5);
    EXPECT_GT(session.readouts().bodies.at(0).drag, 0.01);
}

/// Returns the walls of a maze with exactly one path between any two of its `rooms`² rooms. It is
/// made by a random depth-first search.
std::vector<Obstacle> maze_of(int rooms, double thickness) {
    std::mt19937 random(3);
    std::vector<int> parent(static_cast<std::size_t>(rooms) * rooms, -1);
    parent[0] = 0;
    for (std::vector path{0}; !path.empty();) {
        const int room = path.back();
        std::vector<int> free;
        for (const auto& [exists, next] : {std::pair{room % rooms > 0, room - 1},
                                           {room % rooms < rooms - 1, room + 1},
                                           {room >= rooms, room - rooms},
                                           {room / rooms < rooms - 1, room + rooms}})
            if (exists && parent[next] < 0) free.push_back(next);
        if (free.empty())
            path.pop_back();
        else
            path.push_back(free[random() % free.size()]), parent[path.back()] = room;
    }
    std::vector<Obstacle> walls;
    for (int room = 0; room < rooms * rooms; ++room) {
        const glm::ivec2 at(room % rooms, room / rooms);
        for (const int axis : {0, 1}) {
            const int next = room - (axis == 0 ? 1 : rooms);
            if (at[axis] == 0 || parent[room] == next || parent[next] == room) continue;
            walls.push_back({.shape = Shape::wall,
                             .points = {Vec2(at) / (1.0 * rooms),
                                        Vec2(at + glm::ivec2(axis, 1 - axis)) / (1.0 * rooms)},
                             .thickness = thickness});
        }
    }
    return walls;
}

TEST(Obstacles, OnlyTheRowsNearABodyOrAWallStoreTheirWeights) {
    const Scene scene =
        scene_of("smoke-box", {"grid.resolution=32", "obstacle=[{shape='sphere', radius=0.15}]"});
    cpu::Memory memory(Discretization(scene), 1);
    reset_flow(cpu::CpuBackend(memory).simulation(scene));
    const Poisson& poisson = memory.pressure.equation.poisson;
    const CutCellGeometry& geometry = memory.derived.solids.value().geometry;
    for (int axis = 0; axis < 3; ++axis) {
        int stored = 0;
        for (const Row row : rows_of(poisson.grid()))
            stored += poisson.weights(axis).is_shared(row) ? 0 : 1;
        EXPECT_LT(stored, 32 * 32 / 8);
        for_cells(step_along(axis), glm::ivec3(31), [&](glm::ivec3 face) {
            ASSERT_EQ(poisson.weight(axis, face),
                      Poisson::open_weight * geometry.aperture(axis, face));
        });
    }
}

TEST(Obstacles, MultigridNeedsAtMostTenCyclesInAMaze) {
    for (const auto& [resolution, rooms, thickness] :
         {std::tuple{128, 7, 0.02}, {128, 19, 0.0}, {97, 11, 0.013}, {256, 13, 0.002}}) {
        for (const Settings& edges : {Settings{}, tunnel_x()}) {
            Scene scene = scene_of("empty", edges + Settings{"grid.layout=staggered",
                                                             "pressure.solver=multigrid",
                                                             "start=[{velocity=[1,0.3]}]"});
            scene.grid.resolution = resolution;
            scene.obstacles = maze_of(rooms, thickness);
            Session session = start(scene);
            session.step();
            const Readouts readouts = session.readouts();
            EXPECT_LE(readouts.iterations, 10) << rooms << PrintToString(edges);
            EXPECT_LE(readouts.residual, 1e-3);
            EXPECT_GT(readouts.residual, 0);
        }
    }
}

TEST(Obstacles, AllSolversAgreeWithSealedRegionsOnBothLayouts) {
    // The sealed regions are a ring with a divergence source in it, a pocket of a few cells, and
    // the two sides of a piston.
    const Settings pockets{"grid.resolution=40", "pressure.sweeps=1500",
                           "emitter=[{at=[0.3,0.3], swell=20, velocity=[1,0]}]",
                           "obstacle=[{at=[0.3,0.3], radius=0.2, cuts=[[0,0,0,0,0.19]]}, "
                           "{at=[0.3,0.8], radius=0.1, cuts=[[0,0,0,0,0.03]]},"
                           "{shape='box', at=[0.8,0.5], size=[0.1,2], velocity=[0.2,0]}]"};
    for (const std::string layout : {"collocated", "staggered"}) {
        std::vector<float> first;
        for (const std::string solver :
             {"multigrid", "cg", "gauss-seidel", "gauss-seidel-rows", "jacobi"}) {
            Session session = start(
                "empty", pockets + Settings{"grid.layout=" + layout, "pressure.solver=" + solver});
            run(session, 2);
            const Readouts readouts = session.readouts();
            EXPECT_LT(readouts.residual, solver == "jacobi" ? 0.05 : 0.005) << layout << solver;
            if (first.empty()) first = values_of(session.view(u));
            EXPECT_LE(solver == "multigrid" ? readouts.iterations : 0, 10);
            EXPECT_LT(largest_difference(values_of(session.view(u)), first), 0.03)
                << layout << solver;
        }
    }
}

TEST(Obstacles, ManyRotatingBodiesOnAnOddPeriodicGridConvergeConserveInkAndStayBounded) {
    std::mt19937 random(5);
    const auto any = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(random()) / 0x1p32);
    };
    for (const int resolution : {11, 19, 27}) {
        Scene scene =
            scene_of("empty", periodic_x() + periodic_y() +
                                  Settings{"preset=accurate", "time.step=0.05",
                                           "start=[{shape='noise', color='#fff', swirl=1}]"});
        scene.grid.resolution = resolution;
        for (int k = 0; k < 10; ++k)
            scene.obstacles.push_back({.shape = Shape::box,
                                       .at = Vec2(any(0, 1), any(0, 1)),
                                       .size = {any(0.2, 1.2), any(0.001, 0.05)},
                                       .angle = any(0, 180),
                                       .spin = any(-100, 100)});
        Session session = start(scene);
        run(session, 60);
        const Readouts readouts = session.readouts();
        EXPECT_EQ(readouts.unconverged, 0) << resolution;
        EXPECT_LT(std::abs(readouts.ledger.numerical), 1e-5 * readouts.ledger.start) << resolution;
        EXPECT_LT(readouts.max_speed, 100) << resolution;
    }
}

TEST(Obstacles, APistonInASealedBoxRaisesANoticeAndEverySolveConverges) {
    for (const Settings& method :
         {Settings{"preset=accurate"},
          Settings{"preset=vivid", "pressure.warm_start=true", "pressure.tolerance=1e-7"}}) {
        Session session = start(
            "empty",
            method +
                Settings{"grid.resolution=32",
                         "obstacle=[{shape='box', at=[0.2,0.5], size=[0.2,2], velocity=[0.2,0]}]"});
        run(session, 60);
        EXPECT_TRUE(session.readouts().notices.squeezed);
        EXPECT_EQ(session.readouts().unconverged, 0) << PrintToString(method);
    }
}

TEST(Obstacles, AnImpulsivelyStartedCircleHasItsAddedMass) {
    // In unbounded fluid the added mass is the displaced mass, π r². By the method of images, the
    // walls of a unit box multiply it by about 1 + 6.9 r² = 1.07.
    for (const char* preset : {"preset=vivid", "preset=accurate"}) {
        Session session = start(
            "empty", {preset, "grid.resolution=96", "time.step=0.001", "obstacle=[{radius=0.1}]"});
        session.apply(Move{.by = {0.05, 0}, .seconds = 0.1});
        EXPECT_EQ(session.readouts().bodies.at(0).at, Vec2(0.5, 0.5));
        session.step();
        EXPECT_NEAR(-session.readouts().bodies[0].drag * 0.001 / (pi * 0.01 * 0.5), 1.07, 0.04)
            << preset;
        EXPECT_NEAR(probe_at(session, {0.65, 0.5}).u, 0.5 * (0.01 / 0.0225), 0.03) << preset;
        run(session, 99);
        EXPECT_NEAR(session.readouts().bodies[0].at.x, 0.55, 1e-12);
    }
}

TEST(Obstacles, ARotatingCircleEntrainsTheFluidInTheSplitStep) {
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        Session session =
            start("empty", {preset, "grid.resolution=32", "obstacle=[{radius=0.2, spin=360}]"});
        run(session, 60);
        EXPECT_GT(probe_at(session, {0.75, 0.5}).v, 0.1) << preset;
    }
}

/// Returns the relative RMS error of the flow between a rotating circle and a fixed ring, whose
/// exact speed is A r + B / r.
double circular_couette_error(int resolution) {
    Session session =
        start("empty", {"preset=accurate", "fluid.viscosity=0.05",
                        "grid.resolution=" + std::to_string(resolution),
                        "obstacle=[{at=[0.503,0.498], radius=0.2, spin=57.29578}, {shape='box', "
                        "at=[0.503,0.498], size=[2,2], cuts=[[0,0,0,0,0.45]]}]"});
    run(session, 80);
    double squares = 0;
    for (int k = 0; k < 20; ++k) {
        const double r = 0.26 + 0.007 * k;
        const Sample sample =
            probe_at(session, Vec2(0.503, 0.498) + r * Vec2(std::cos(k), std::sin(k)));
        squares += std::pow(sample.v * std::cos(k) - sample.u * std::sin(k) -
                                0.04 * (0.2025 / r - r) / (0.2025 - 0.04),
                            2);
    }
    return std::sqrt(squares / 20) / 0.2;
}

TEST(Obstacles, CircularCouetteFlowConvergesAtSecondOrder) {
    const double fine = circular_couette_error(64);
    EXPECT_LT(fine, 0.005);
    EXPECT_GT(circular_couette_error(32) / fine, 3.5);
}

TEST(Obstacles, ABodyAcrossAPeriodicBoundaryHasTheSameDragAsElsewhere) {
    const auto drag_at = [](const std::string& position) {
        Session session =
            start("empty", periodic_x() + periodic_y() +
                               Settings{"preset=accurate", "grid.resolution=32",
                                        "fluid.viscosity=0.01", "forces.wind=[1,0.3]",
                                        "obstacle=[{shape='box', angle=20, size=[0.3,0.1], at=" +
                                            position + "}]"});
        run(session, 30);
        return session.readouts().bodies.at(0).drag;
    };
    EXPECT_NEAR(drag_at("[0.01,1.02]") / drag_at("[0.51,0.52]"), 1, 1e-3);
}

TEST(Obstacles, AnAirfoilLiftsAtAPositiveAngleOfAttack) {
    Session session =
        start("empty", tunnel_x() + Settings{"preset=accurate", "grid.resolution=48",
                                             "fluid.viscosity=0.002",
                                             "obstacle=[{shape='airfoil', chord=0.4}]"});
    run(session, 30);
    EXPECT_NEAR(session.readouts().bodies.at(0).cl, 0, 0.01);
    EXPECT_DOUBLE_EQ(session.readouts().bodies[0].reynolds, 200);
    session.apply(Set{"obstacle.0.angle", 10.0});
    run(session, 30);
    EXPECT_GT(session.readouts().bodies[0].cl, 0.4);
}

TEST(Obstacles, BlockingTheInflowOrFillingTheBoxRaisesANoticeAndTheRunGoesOn) {
    for (const char* preset : {"preset=classic", "preset=vivid", "preset=accurate"}) {
        Session session = start(
            "jets", tunnel_x() + Settings{preset, "grid.resolution=24", "pressure.sweeps=400"});
        session.apply(Put{Obstacle{.shape = Shape::wall, .points = {{0.4, 0}, {0.6, 1}}}});
        run(session, 10);
        EXPECT_TRUE(session.readouts().notices.inflow_blocked);
        EXPECT_FALSE(session.readouts().notices.filled);
        EXPECT_EQ(session.readouts().unconverged, 0);
        session.apply(Put{Obstacle{.radius = 2}});
        run(session, 3);
        EXPECT_TRUE(session.readouts().notices.filled);
        session.apply(Remove{ObjectKind::obstacle, 1});
        session.apply(Move{.by = {0, 0.3}});
        run(session, 3);
        EXPECT_FALSE(session.readouts().notices.inflow_blocked ||
                     session.readouts().notices.filled);
        EXPECT_GT(probe_at(session, {0.4, 0.15}).u, 1) << preset;
    }
}

TEST(SignedDistance, GivesTheDistanceToEachShape) {
    const SignedDistance box(
        {.shape = Shape::box, .size = {4, 2}, .cuts = {{{0, 1}, {0, 0}, 0.25}}});
    EXPECT_DOUBLE_EQ(box.distance({5, 5}), 5);
    EXPECT_DOUBLE_EQ(box.distance({1.5, 0}), -0.5);
    EXPECT_DOUBLE_EQ(box.distance({0, 0.5}), 0.25);
    const Obstacle wall{
        .shape = Shape::wall, .points = {{1, 1}, {3, 1}}, .thickness = 1, .angle = 90};
    EXPECT_NEAR(SignedDistance(wall).distance(pose_of(wall).to_local({2, 4})), 1.5, 1e-12);
    // NACA 0012 is 12% thick at three tenths of its chord.
    EXPECT_NEAR(SignedDistance({.shape = Shape::airfoil, .chord = 1}).distance({-0.2, 0.06}), 0,
                2e-4);
}

} // namespace
} // namespace whorl::test
