// Tests of 3D. Most compare with the 2D solver, which is itself checked against exact solutions.
#include "base/quantities.h"
#include "method/archive.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "session/solver_driver.h"
#include "session/timeline.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

namespace whorl::test {
namespace {

using enum Quantity;

template <class Work>
void for_each_sample(FieldView field, const Work& work) {
    for (int z = 0; z < field.layers; ++z)
        for (int y = 0; y < field.rows; ++y)
            for (int x = 0; x < field.columns; ++x) work(glm::ivec3(x, y, z), field.layer(z)(x, y));
}

/// Accumulates a relative error: the RMS of the differences over the RMS of the expected values.
struct RmsError {
    double difference = 0;
    double size = 0;

    void add(double value, double expected) {
        difference += (value - expected) * (value - expected), size += expected * expected;
    }
    [[nodiscard]] double value() const { return std::sqrt(difference / size); }
};

Settings converged_projection() {
    return {"grid.layout=staggered", "pressure.solver=multigrid", "pressure.tolerance=1e-5"};
}

void expect_same_as_2d(const Settings& both, const Settings& only_2d = {},
                       const Settings& only_3d = {}) {
    SCOPED_TRACE(testing::PrintToString(both + only_3d));
    const Settings common =
        Settings{"grid.resolution=24", "ink.scale=1"} + converged_projection() + both;
    Session in_2d = start("empty", common + only_2d);
    Session in_3d = start("empty", common + Settings{"domain.size=[1,1,0.21]"} + only_3d);
    fill(in_2d, u, [](double x, double y) { return std::sin(pi * x) * std::cos(pi * y * y); });
    fill(in_2d, v, [](double x, double y) { return std::sin(pi * y) * std::sin(5 * x); });
    fill(in_2d, red, [](double x, double y) {
        return std::exp(-30 * (std::pow(x - 0.4, 2) + std::pow(y - 0.6, 2)));
    });
    fill(in_2d, temperature, [](double x, double y) { return std::sin(4 * x) * y; });
    for (const Quantity quantity : {u, v, red, temperature}) {
        LoadField load{quantity, {}};
        for (int z = in_3d.view(quantity).layers; z > 0; --z)
            std::ranges::copy(values_of(in_2d.view(quantity)), std::back_inserter(load.values));
        in_3d.apply(load);
    }
    run(in_2d, 20), run(in_3d, 20);
    for (const Quantity quantity : {u, v, pressure, red, temperature}) {
        RmsError error;
        const FieldView expected = in_2d.view(quantity);
        for_each_sample(in_3d.view(quantity), [&](glm::ivec3 at, float value) {
            error.add(value, expected(at.x, at.y));
        });
        EXPECT_LT(error.value(), 1e-3) << static_cast<int>(quantity);
    }
    for_each_sample(in_3d.view(w),
                    [](glm::ivec3, float value) { ASSERT_LT(std::abs(value), 1e-3); });
    const double depth = velocity_grid(in_3d.scene()).extent().z;
    EXPECT_NEAR(in_3d.readouts().energy / depth / in_2d.readouts().energy, 1, 1e-3);
    EXPECT_NEAR(in_3d.readouts().ink / depth / in_2d.readouts().ink, 1, 1e-3);
    for (std::size_t k = 0; k < in_2d.scene().obstacles.size(); ++k)
        EXPECT_NEAR(in_3d.readouts().bodies[k].drag / depth / in_2d.readouts().bodies[k].drag, 1,
                    2e-3);
}

TEST(Flow3d, AFlowThatIsUniformAlongZMatchesThe2DSolution) {
    expect_same_as_2d({});
    expect_same_as_2d({"ink.scale=3", "advection.ink=maccormack"}, {}, periodic_z());
    expect_same_as_2d({"preset=vivid", "ink.scale=2", "fluid.vorticity=2", "heat.expansion=1"},
                      {"forces.gravity=[0,-1]"}, {"forces.gravity=[0,-1,0]"});
    expect_same_as_2d({"grid.layout=collocated", "fluid.vorticity=2", "fluid.viscosity=1e-3",
                       "pressure.solver=cg"});
    expect_same_as_2d(Settings{"preset=accurate", "fluid.viscosity=2e-3", "edges.top.speed=1"} +
                      no_slip());
    expect_same_as_2d(Settings{"preset=vivid", "ink.scale=2"} + tunnel_x());
    // Layers this large are processed in bands.
    expect_same_as_2d({"preset=accurate", "grid.resolution=67", "time.step=0.005",
                       "fluid.viscosity=2e-3", "edges.bottom.kind=outflow"},
                      {}, {"domain.size=[1,1,0.045]"});
    for (const char* preset : {"preset=classic", "preset=accurate"})
        expect_same_as_2d(Settings{preset, "fluid.viscosity=2e-3", "diffusion.sweeps=40"} +
                              tunnel_x(),
                          {"obstacle=[{shape='box', at=[0.6,0.4], size=[0.3,0.2], angle=25}]"},
                          {"obstacle=[{shape='box', at=[0.6,0.4,0], size=[0.3,0.2,9], angle=25}]"});
}

/// Returns a scene that has no symmetry, with its axis k moved to the axis `to[k]`.
Scene permuted_scene(std::array<int, 3> to, const Settings& method) {
    const auto permuted = [&](Vec3 vector) {
        Vec3 result;
        for (int k = 0; k < 3; ++k) result[to.at(k)] = vector[k];
        return fmt::format("[{},{},{}]", result.x, result.y, result.z);
    };
    const auto edge = [&](int side, const char* table) {
        return fmt::format("edges.{}={}", side_names.at(2 * to.at(side / 2) + side % 2), table);
    };
    const std::array cells{20, 16, 13};
    return scene_of(
        "empty", converged_projection() + method +
                     Settings{"domain.size=" + permuted(Vec3(cells[0], cells[1], cells[2]) / 16.0),
                              fmt::format("grid.resolution={}",
                                          cells.at(std::ranges::find(to, 1) - to.begin())),
                              "ink.scale=1", edge(0, "{kind='inflow', speed=0.5}"),
                              edge(1, "{kind='outflow'}"), edge(2, "{kind='no-slip'}"),
                              edge(4, "{kind='periodic'}"), edge(5, "{kind='periodic'}"),
                              "heat.expansion=1", "forces.gravity=" + permuted({0.2, -1, 0.4}),
                              fmt::format("emitter=[{{at={}, velocity={}, radius=0.15, heat=3}}]",
                                          permuted({0.4, 0.45, 0.3}), permuted({0.5, 0.4, -0.6})),
                              fmt::format("obstacle=[{{shape='sphere', at={}, radius=0.16}}]",
                                          permuted({0.8, 0.52, 0.33}))});
}

TEST(Flow3d, PermutingTheAxesOfAScenePermutesItsResult) {
    for (const Settings& method :
         {Settings{}, Settings{"advection.velocity=maccormack", "advection.ink=maccormack"},
          Settings{"preset=accurate", "advection.ink=semi-lagrangian", "fluid.viscosity=3e-3"}}) {
        std::array to{0, 1, 2};
        Session first = start(permuted_scene(to, method));
        run(first, 20);
        while (std::ranges::next_permutation(to).found) {
            Session other = start(permuted_scene(to, method));
            run(other, 20);
            const auto compare = [&](RmsError& error, Quantity quantity, Quantity permuted) {
                const FieldView field = other.view(permuted);
                for_each_sample(first.view(quantity), [&](glm::ivec3 from, float value) {
                    glm::ivec3 at;
                    for (int k = 0; k < 3; ++k) at[to.at(k)] = from[k];
                    error.add(field.layer(at.z)(at.x, at.y), value);
                });
            };
            std::array<RmsError, 3> errors;
            for (int k = 0; k < 3; ++k)
                compare(errors[0], parts::velocity.at(k), parts::velocity.at(to.at(k)));
            compare(errors[1], red, red), compare(errors[2], temperature, temperature);
            for (const RmsError& error : errors)
                EXPECT_LT(error.value(), 1e-3)
                    << testing::PrintToString(to) << testing::PrintToString(method);
        }
    }
}

/// Returns the readouts after one projection of the lowest mode if `smooth`, or else of white
/// noise.
Readouts projected(const Settings& settings, bool smooth, double* divergence_before = nullptr) {
    Session session =
        start("empty", Settings{"domain.size=[1,1,1]", "ink.scale=1", "time.step=1e-6",
                                "grid.layout=staggered", "pressure.solver=multigrid"} +
                           settings);
    std::mt19937 random(1);
    for (int axis = 0; axis < 3; ++axis) {
        LoadField load{parts::velocity.at(axis), {}};
        const int cells = velocity_grid(session.scene()).counts()[axis];
        for_each_sample(session.view(load.quantity), [&](glm::ivec3 at, float) {
            const double wave = std::sin(pi * at[axis] / cells);
            load.values.push_back(static_cast<float>(
                smooth ? wave : std::uniform_real_distribution(-1.0, 1.0)(random)));
        });
        session.apply(load);
    }
    session.advance();
    if (divergence_before) *divergence_before = session.readouts().divergence;
    while (session.next_stage() != Stage::carry) session.advance(1000);
    return session.readouts();
}

TEST(Flow3d, MultigridNeedsAtMostSixCyclesAtAnySize) {
    const auto expect_few_cycles = [](const Settings& settings) {
        for (const bool smooth : {true, false}) {
            const Readouts after = projected(settings, smooth);
            EXPECT_LE(after.residual, 1e-3) << testing::PrintToString(settings);
            EXPECT_THAT(after.iterations, testing::AllOf(testing::Ge(1), testing::Le(6)))
                << testing::PrintToString(settings);
        }
    };
    for (const int cells : {16, 17, 23, 32, 33, 47, 64, 65, 127, 128})
        if (cells < 40 || !is_slow_build)
            expect_few_cycles({fmt::format("grid.resolution={}", cells)});
    for (const char* grid : {"grid.resolution=16", "grid.resolution=33"}) {
        expect_few_cycles(Settings{grid} + periodic_x() + periodic_y() + periodic_z());
        expect_few_cycles({grid, "edges.front.kind=outflow"});
        expect_few_cycles({grid, "domain.size=[2.3,1,0.2]"});
        expect_few_cycles({grid, "obstacle=[{shape='sphere', radius=0.3}]"});
    }
}

TEST(Flow3d, StaggeredDivergenceFallsToTheToleranceWithEitherSolver) {
    for (const char* solver : {"pressure.solver=multigrid", "pressure.solver=cg"}) {
        for (const bool smooth : {true, false}) {
            double before = 0;
            const Readouts after = projected(
                {solver, "grid.resolution=37", "pressure.tolerance=1e-5"}, smooth, &before);
            EXPECT_GT(before, 1);
            EXPECT_LT(after.divergence, 2e-5 * before) << solver << smooth;
        }
    }
}

TEST(Flow3d, NeitherThreadsNorStagesNorSavingChangeABit) {
    for (const Settings& method : every_method() + every_3d_scenario()) {
        SCOPED_TRACE(testing::PrintToString(method));
        const Scene scene =
            scene_of("empty", small_volume() +
                                  Settings{"grid.resolution=26", "fluid.viscosity=1e-4"} + method);
        Session whole = start(scene);
        run(whole, 3);
        EXPECT_GT(whole.readouts().energy, 1e-4);
        Timeline first(start(scene, 2));
        while (first.session().steps() < 2) first.advance(3);
        Document document = first.document();
        auto moment = std::make_shared<SessionState>(
            SessionState{document.present->scene, document.present->stable, document.present->clock,
                         std::make_unique<Archive>(document.present->fields->archive())});
        document.present = moment;
        Timeline second(start(Scene{}, 3));
        second.resume(document);
        second.step();
        EXPECT_EQ(second.session().hash(), whole.hash());
    }
}

TEST(Flow3d, ConservativeAdvectionPreservesMassPositivityAndAUniformField) {
    for (const Settings& scenario :
         {Settings{}, Settings{"ink.scale=2"} + periodic_z(),
          Settings{"ink.scale=3", "edges.back.kind=outflow", "edges.front.kind=outflow"}}) {
        SCOPED_TRACE(testing::PrintToString(scenario));
        const Settings fast = small_volume() +
                              Settings{"preset=vivid", "pressure.tolerance=1e-6", "time.step=0.1",
                                       "emitter.0.velocity=[1,1,4]"} +
                              scenario;
        Session emitting = start("empty", fast);
        run(emitting, 20);
        EXPECT_LT(std::abs(emitting.readouts().ledger.numerical),
                  1e-5 * emitting.readouts().ledger.added);
        EXPECT_GE(std::ranges::min(values_of(emitting.view(red))), 0);
        if (has_edge(emitting.scene(), EdgeKind::outflow)) {
            EXPECT_GT(emitting.readouts().ledger.outflow, 0.3 * emitting.readouts().ledger.added);
            continue;
        }
        Session uniform =
            start("empty", fast + Settings{"emitter.0.rate=0", "start=[{color='#ffffff'}]"});
        run(uniform, 20);
        EXPECT_THAT(values_of(uniform.view(red)), testing::Each(testing::FloatNear(1, 1e-3F)));
    }
}

TEST(Flow3d, AnEmitterAddsTheIntegralOfItsGaussianHoweverNarrow) {
    for (const double radius : {0.12, 0.004}) {
        Session session =
            start("empty", {"domain.size=[1,1,1]", "grid.resolution=32", "ink.scale=1",
                            fmt::format("emitter=[{{radius={}, rate=6}}]", radius)});
        run(session, 10);
        EXPECT_NEAR(session.readouts().ink / std::pow(pi * radius * radius / 2, 1.5), 1, 0.05);
    }
}

TEST(Flow3d, TheBuoyancyOfABodyIsTheWeightOfTheDisplacedFluid) {
    for (const auto& [body, volume] :
         {std::pair{"shape='sphere', radius=0.3", 4 * pi / 3 * 0.027},
          {"shape='box', size=[0.5,0.41,0.33], angle=30", 0.5 * 0.41 * 0.33}}) {
        Session session =
            start("empty", converged_projection() +
                               Settings{"domain.size=[1,1,1]", "grid.resolution=40", "ink.scale=1",
                                        "ink.weight=1", "forces.gravity=[0,-1,2]",
                                        "start=[{color='#ffffff'}]",
                                        fmt::format("obstacle=[{{{}}}]", body)});
        run(session, 3);
        const Readouts readouts = session.readouts();
        EXPECT_NEAR(readouts.bodies[0].lift / volume, 1, 0.02) << body;
        EXPECT_NEAR(readouts.bodies[0].side / volume, -2, 0.04) << body;
        EXPECT_LT(readouts.max_speed, 1e-4);
    }
}

TEST(Flow3d, AWallThinnerThanACellLetsNothingThrough) {
    for (const char* preset : {"preset=classic", "preset=vivid", "preset=accurate"}) {
        Session session = start(
            "empty", small_volume() +
                         Settings{preset, "fluid.viscosity=1e-3", "emitter.0.radius=0.08",
                                  "emitter.0.at=[0.5,0.5,0.2]",
                                  "obstacle=[{shape='box', at=[0.5,0.5,0.58], size=[9,9,0.001]}]"});
        run(session, 60);
        const FieldView ink = session.view(red);
        EXPECT_GT(std::ranges::max(values_of(ink.layer(6))), 0.01) << preset;
        EXPECT_LT(std::ranges::max(values_of(ink.layer(9))), 1e-6) << preset;
    }
}

TEST(Flow3d, AVortexDecaysAtTheViscousRateWithEachSchemeOfDiffusion) {
    for (const char* scheme : {"implicit", "explicit", "runge-kutta"}) {
        Session session = start("empty", converged_projection() +
                                             Settings{"domain.size=[1,1,1]", "grid.resolution=24",
                                                      "ink.scale=1", "fluid.viscosity=0.01",
                                                      fmt::format("diffusion.scheme={}", scheme)});
        // v = sin πy cos πz cos πx and w = −cos πy sin πz cos πx, so slow that advection is
        // negligible.
        for (const int axis : {1, 2}) {
            LoadField load{parts::velocity.at(axis), {}};
            for_each_sample(session.view(load.quantity), [&](glm::ivec3 at, float) {
                const double wave = std::sin(pi * at[axis] / 24) *
                                    std::cos(pi * (at[3 - axis] + 0.5) / 24) *
                                    std::cos(pi * (at.x + 0.5) / 24);
                load.values.push_back(static_cast<float>((axis == 1 ? 1e-4 : -1e-4) * wave));
            });
            session.apply(load);
        }
        const double before = session.readouts().energy;
        run(session, 60);
        EXPECT_NEAR(std::log(before / session.readouts().energy) / (6 * pi * pi * 0.01), 1, 0.01)
            << scheme;
    }
}

TEST(Flow3d, TurbulenceIsDivergenceFreeAndStirsAlongEachAxis) {
    Session session =
        start("empty", {"domain.size=[1,1,1]", "grid.resolution=24", "ink.scale=1",
                        "grid.layout=staggered", "pressure.sweeps=0", "forces.turbulence=1"});
    session.step();
    EXPECT_LT(session.readouts().divergence, 1e-4 * session.readouts().max_speed * 24);
    for (const Quantity part : parts::velocity)
        EXPECT_GT(std::ranges::max(values_of(session.view(part))),
                  0.3 * session.readouts().max_speed);
}

std::string pick_word(const Settings& words) {
    return *rc::gen::elementOf(words);
}

Settings pick_edges() {
    Settings edges;
    for (std::size_t side = 0; side < side_names.size(); side += 2) {
        constexpr auto pairs =
            std::to_array<std::array<std::string_view, 2>>({{"slip", "slip"},
                                                            {"periodic", "periodic"},
                                                            {"no-slip", "outflow"},
                                                            {"inflow", "outflow"},
                                                            {"outflow", "inflow"},
                                                            {"no-slip", "no-slip"}});
        const auto ends = pairs.at(pick(0, pairs.size()));
        for (const std::size_t end : {0, 1})
            edges.push_back(fmt::format("edges.{}={{kind='{}', speed=0.4}}",
                                        side_names.at(side + end), ends.at(end)));
    }
    return edges;
}

RC_GTEST_PROP(Flow3d, TheFlowInAnyThinOrOddBoxStaysBoundedAndConservesInk, ()) {
    const Vec3 size = Vec3(pick(1, 20), 8, pick(1, 8)) / 8.0;
    const auto position = [&] {
        return fmt::format("[{},{},{}]", size.x * pick_fraction(), pick_fraction(),
                           size.z * pick_fraction());
    };
    Settings settings =
        pick_edges() +
        Settings{fmt::format("domain.size=[{},1,{}]", size.x, size.z),
                 "grid.resolution=8",
                 fmt::format("ink.scale={}", pick(1, 3)),
                 "preset=" + pick_word({"classic", "vivid", "accurate"}),
                 "grid.layout=" + pick_word({"staggered", "collocated"}),
                 "pressure.solver=" + pick_word({"multigrid", "cg"}),
                 "fluid.viscosity=0.01",
                 "heat.diffusion=0.01",
                 "forces.turbulence=1",
                 "emitter=[{at=" + position() + ", radius=0.2, velocity=[1,-1,1], heat=1}]",
                 "probe=[{at=" + position() + ", to=[9,-1,0], samples=3}]"};
    if (pick(0, 2) == 0)
        settings.push_back(
            fmt::format("obstacle=[{{shape='{}', at={}, radius=0.15, velocity=[0,0,{}]}}]",
                        pick_word({"sphere", "box"}), position(), 0.1 * pick(0, 2)));
    RC_LOG() << testing::PrintToString(settings);
    Session session = start("empty", settings);
    run(session, 4);
    const Readouts after = session.readouts();
    RC_ASSERT(after.max_speed < 100);
    RC_ASSERT(std::isfinite(after.probes[0][0].pressure + after.ink));
    if (session.scene().advection.ink == Advection::conservative)
        RC_ASSERT(std::abs(after.ledger.numerical) < 1e-4 * after.ledger.added);
}

TEST(Flow3d, TheFlowIsResampledOntoAnother3DGridButNotOntoA2DOne) {
    Session session = start("empty", small_volume() + Settings{"preset=vivid"});
    // A vortex in a box of depth d: v = sin πy cos(πz / d) and w = −d cos πy sin(πz / d).
    const glm::ivec3 cells = velocity_grid(session.scene()).counts();
    const double depth = 1.0 * cells.z / cells.y;
    for (const int axis : {1, 2}) {
        LoadField load{parts::velocity.at(axis), {}};
        for_each_sample(session.view(load.quantity), [&](glm::ivec3 at, float) {
            const double wave = std::sin(pi * at[axis] / cells[axis]) *
                                std::cos(pi * (at[3 - axis] + 0.5) / cells[3 - axis]);
            load.values.push_back(static_cast<float>((axis == 1 ? 1 : -depth) * wave));
        });
        session.apply(load);
    }
    session.apply(Set{"grid.resolution", 26});
    EXPECT_EQ(session.readouts().layers, 22); // 26 × 0.85, rounded.
    // Its energy is volume × (1 + d²) / 8. Linear interpolation errs by at most (k h)² / 8 along
    // each axis, and the energy by twice that.
    const double energy =
        velocity_grid(session.scene()).extent().x * depth * (1 + depth * depth) / 8;
    EXPECT_NEAR(session.readouts().energy / energy, 1,
                (std::pow(pi / cells.y, 2) + std::pow(pi / cells.z, 2)) / 4);
    EXPECT_THAT(message_of([&] { session.apply(Set{"domain.size", std::vector{1.0, 1.0}}); }),
                testing::HasSubstr(R"("emitter.0.at" has three numbers)"));
    EXPECT_THAT(message_of([&] { session.apply(Stir{}); }), testing::HasSubstr("has two numbers"));
    EXPECT_THAT(message_of([&] { session.apply(Set{"emitter.0.at", std::vector{0.5, 0.5}}); }),
                testing::HasSubstr("emitter.0.at"));
    session.apply(Remove{ObjectKind::emitter, 0});
    session.apply(Set{"domain.size", std::vector{1.0, 1.0}});
    session.step();
    EXPECT_EQ(session.readouts().energy, 0);
    EXPECT_THAT(message_of([&] { static_cast<void>(session.view(w)); }),
                testing::HasSubstr("only a 3D scene"));
}

} // namespace
} // namespace whorl::test
