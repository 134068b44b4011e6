// The GPU engine's results are compared with the CPU's.
#include "base/field_texture.h"
#include "base/quantities.h"
#include "gpu/rig.h"
#include "session/session_core.h"
#include "support/formula_scenes.h"

#include <limits>
#include <map>

namespace whorl::test {
namespace {

INSTANTIATE_TEST_SUITE_P(Gpu, EachKindOfPass, testing::Values("fragment", "compute"),
                         [](const auto& one) { return one.param; });

/// The error allowed in any cell after a stage, relative to the field's largest value.
constexpr double stage_bound = 1e-5;
/// The relative error allowed in a readout, which may be a small difference of large sums.
constexpr double readout_bound = 2e-4;

/// A grid of odd size that is more than one tile wide, with all fields nonzero from the start.
Scene busy_scene(const Settings& settings) {
    const std::string emitter =
        "emitter=[{at=[0.05,0.3], radius=0.1, velocity=[1,0.4], heat=3, color='#f82', cycle=2}]";
    const std::string stroke = "stroke=[{points=[[0,1.9,0.95],[0.1,1.2,0.4]], radius=0.08, "
                               "strength=0.7, heat=1, erase=0.5}]";
    return scene_of(
        "empty",
        Settings{"domain.size=[2.03,1]", "grid.resolution=35", "fluid.vorticity=3",
                 "fluid.fade=0.3", "ink.fade=0.4", "heat.fade=0.2",
                 "probe=[{at=[0,0.1], to=[2.03,0.9], samples=3}]",
                 "start=[{shape='noise', size=[0.3,0.3], swirl=0.9, heat=1, color='#48c'}]",
                 emitter, stroke} +
            settings);
}

/// Together, these cases run each pass with each switch.
std::vector<Settings> gpu_cases() {
    const Settings still{"obstacle=[{at=[0.7,0.5], radius=0.17, spin=90}, "
                         "{shape='wall', points=[[1.3,0],[1.5,0.7]], thickness=0}]"};
    const Settings moving{
        "obstacle=[{shape='box', at=[1.9,0.5], size=[0.5,0.06], spin=200, velocity=[0.8,0]}, "
        "{at=[0.6,0.6], radius=0.2, velocity=[0,0.3]}]"};
    const Settings diffusive{"fluid.viscosity=0.003", "ink.diffusion=2e-4", "heat.diffusion=1e-3"};
    const Settings forces{"forces.gravity=[0.3,-1]", "heat.expansion=1", "ink.weight=0.5",
                          "forces.turbulence=1", "forces.wind=[0.4,0.1]"};
    const Settings open =
        tunnel_x() + Settings{"edges.left.profile=parabolic", "edges.left.temperature=2",
                              "edges.bottom.kind=outflow", "edges.top.kind=outflow"};
    const Settings lid = no_slip() + Settings{"edges.top.speed=1", "edges.bottom.temperature=1"};
    const Settings vivid{"preset=vivid"};
    return {diffusive,
            Settings{"pressure.solver=jacobi", "pressure.sweeps=11", "ink.scale=3",
                     "pressure.warm_start=true"} +
                periodic_x() + forces,
            Settings{"grid.layout=staggered", "advection.ink=maccormack", "ink.scale=2"} + open +
                diffusive,
            Settings{"advection.velocity=maccormack", "advection.ink=conservative",
                     "pressure.solver=multigrid", "diffusion.scheme=explicit"} +
                lid + diffusive,
            Settings{"ink.scale=2", "emitter.0.swell=9"} + still + open + diffusive,
            Settings{"ink.scale=2", "pressure.warm_start=true"} + moving + periodic_x(),
            vivid + Settings{"ink.scale=3", "emitter.0.swell=9"} + diffusive + forces,
            vivid + Settings{"ink.scale=2", "domain.size=[2,1]", "grid.resolution=32"} +
                periodic_x() + periodic_y() + diffusive,
            vivid + Settings{"ink.scale=3"} + still + open + diffusive + forces,
            vivid + Settings{"ink.scale=2"} + moving + periodic_x() + diffusive,
            vivid + formulas_in_time()};
}

void expect_same_fields(Session& gpu, Session& cpu) {
    using enum Quantity;
    for (const auto& parts : std::vector<std::vector<Quantity>>{
             {u, v}, {red, green, blue}, {temperature}, {pressure}}) {
        EXPECT_LE(relative_error(gpu, cpu, parts).largest, stage_bound)
            << "quantity " << static_cast<int>(parts[0]);
    }
}

void expect_same_readouts(const Readouts& got, const Readouts& wanted) {
    const auto expect_close = [](double a, double b, double scale, const char* name) {
        EXPECT_NEAR(a, b, readout_bound * scale) << name;
    };
    expect_close(got.energy, wanted.energy, wanted.energy, "energy");
    expect_close(got.max_speed, wanted.max_speed, wanted.max_speed, "speed");
    expect_close(got.divergence, wanted.divergence, std::max(wanted.divergence, 1.0), "divergence");
    expect_close(got.residual, wanted.residual, 1, "residual");
    EXPECT_EQ(got.iterations, wanted.iterations);
    EXPECT_EQ(got.substeps, wanted.substeps);
    for (const auto member : {&Ledger::added, &Ledger::faded, &Ledger::outflow, &Ledger::numerical})
        expect_close(got.ledger.*member, wanted.ledger.*member, wanted.ink / 100, "ledger");
    expect_close(got.heat, wanted.heat, 1, "heat");
    for (const auto member :
         {&Ledger::added, &Ledger::faded, &Ledger::outflow, &Ledger::conducted, &Ledger::numerical})
        expect_close(got.heat_ledger.*member, wanted.heat_ledger.*member, 0.05, "heat ledger");
    for (std::size_t k = 0; k < wanted.bodies.size(); ++k) {
        const BodyReadout& body = wanted.bodies[k];
        expect_close(got.bodies.at(k).drag, body.drag, 1 + std::abs(body.drag), "drag");
        expect_close(got.bodies.at(k).lift, body.lift, 1 + std::abs(body.lift), "lift");
    }
    for (std::size_t k = 0; k < wanted.probes.at(0).size(); ++k)
        for (const auto member :
             {&Sample::u, &Sample::v, &Sample::pressure, &Sample::temperature, &Sample::ink})
            expect_close(got.probes.at(0).at(k).*member, wanted.probes[0][k].*member,
                         1 + std::abs(wanted.probes[0][k].*member), "probe");
}

/// Runs one stage, counting the whole projection as one.
void run_stage(Session& session) {
    session.advance(std::numeric_limits<int>::max());
    if (session.next_stage() == Stage::correct) session.advance();
}

TEST_P(EachKindOfPass, EachStageAgreesWithTheCpuWithinRounding) {
    for (const Settings& settings : gpu_cases()) {
        Session cpu = start_on(busy_scene(settings + passes()));
        run(cpu, 2);
        do {
            const Stage stage = cpu.next_stage();
            SCOPED_TRACE(testing::PrintToString(settings) + " stage " +
                         std::to_string(static_cast<int>(stage)));
            Session gpu = cpu.fork();
            gpu.apply(Set{"engine", "gpu"});
            run_stage(gpu), run_stage(cpu);
            ASSERT_EQ(gpu.next_stage(), cpu.next_stage());
            const Readouts got = gpu.readouts();
            ASSERT_TRUE(got.gpu);
            expect_same_readouts(got, cpu.readouts());
            expect_same_fields(gpu, cpu);
        } while (cpu.next_stage() != Stage::forces);
    }
}

// Only whole steps use the tables that are uploaded in part, as the bodies move.
TEST_P(EachKindOfPass, WholeStepsAgreeWithTheCpu) {
    for (const Settings& settings : gpu_cases()) {
        SCOPED_TRACE(testing::PrintToString(settings));
        const Settings unconfined = settings + passes() + Settings{"fluid.vorticity=0"};
        Session cpu = start(busy_scene(unconfined));
        Session gpu = start_on(busy_scene(unconfined + Settings{"engine=gpu"}));
        run(cpu, 8), run(gpu, 8);
        EXPECT_LT(relative_error(gpu, cpu, velocity_components).rms, 1e-3);
        EXPECT_LT(relative_error(gpu, cpu, ink_channels).rms, 1e-3);
    }
}

TEST_P(EachKindOfPass, TwentyStepsOfJetsAgreeInFloat32AndStayNearInFloat16) {
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        const Settings unconfined = passes() + Settings{"fluid.vorticity=0", preset};
        Session cpu = start("jets", unconfined);
        run(cpu, 20);
        for (const auto& [precision, bound] :
             std::map<std::string, double>{{"float32", 1e-3}, {"float16", 0.05}}) {
            Session gpu = on_gpu("jets", unconfined + Settings{"gpu.precision=" + precision});
            run(gpu, 20);
            const std::array errors{relative_error(gpu, cpu, velocity_components).rms,
                                    relative_error(gpu, cpu, ink_channels).rms};
            RecordProperty(preset + (' ' + precision), testing::PrintToString(errors));
            for (const double error : errors) EXPECT_LT(error, bound) << preset << ' ' << precision;
        }
    }
}

TEST_P(EachKindOfPass, TheTextureForTheRendererMatchesTheViewAtEachStage) {
    for (const Settings& settings : {gpu_cases().front(), gpu_cases().at(6)}) {
        Session session = start_on(busy_scene(settings + passes() + Settings{"engine=gpu"}));
        session.step();
        for (int stage = 0; stage < 8; ++stage, session.advance(3)) {
            for (int k = static_cast<int>(Quantity::pressure);
                 k <= static_cast<int>(Quantity::temperature); ++k) {
                const auto quantity = static_cast<Quantity>(k);
                if (find_statistic(quantity)) continue; // Only the CPU gathers them.
                const auto shared = field_texture(session, quantity, {999, 999}, true);
                const std::vector<float> wanted = values_of(session.view(quantity));
                const auto [min, max] = std::ranges::minmax(wanted);
                const float peak = std::max({-min, max, 1.0F});
                EXPECT_LE(largest_difference(shared->values, wanted), stage_bound * peak)
                    << "quantity " << k << " at stage " << stage;
            }
        }
    }
}

TEST(Gpu, AFieldThatIsFinerThanItsPictureIsAveragedDown) {
    Session session = on_gpu("empty", {"grid.resolution=16", "ink.scale=3"});
    fill(session, Quantity::green, [](double x, double y) { return x + 2 * y; });
    const auto shared = field_texture(session, Quantity::green, {13, 24}, true);
    ASSERT_EQ(shared->size, glm::ivec2(12, 24));
    EXPECT_NEAR(shared->values.at(12 * 5 + 3), 3.5 / 12 + 2 * 5.5 / 24, 1e-6);
}

} // namespace
} // namespace whorl::test
