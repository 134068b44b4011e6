#include "gpu/rig.h"
#include "support/warm_scenes.h"

namespace whorl::test {
namespace {

TEST(GpuTemperature, EvenlyWarmFluidStaysStill) {
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        for (const Settings& room : isothermal_rooms()) {
            Session session = on_gpu("empty", Settings{preset} + room);
            run(session, 10);
            EXPECT_LT(session.readouts().max_speed, 1e-5) << preset << testing::PrintToString(room);
        }
    }
}

TEST(GpuTemperature, StratifiedFlowLeavesAnOutflowUndisturbed) {
    Session session = on_gpu("empty", Settings{"preset=vivid"} + stratified_stream());
    run(session, 30);
    const Readouts readouts = session.readouts();
    for (const Sample& sample : readouts.probes[0]) EXPECT_NEAR(sample.u, 1, 0.002);
}

TEST(GpuTemperature, AWarmRoomWithOutflowsAndABodyAgreesWithTheCpu) {
    const Settings room{"grid.resolution=24",
                        "heat.expansion=0.01",
                        "heat.fade=0.01",
                        "forces.gravity=[2,-10]",
                        "start=[{heat=303}]",
                        "obstacle=[{radius=0.15}]",
                        "edges.left={kind='outflow', temperature=293}",
                        "edges.top.kind=outflow"};
    for (const char* preset : {"preset=classic", "preset=vivid"}) {
        Session gpu = on_gpu("empty", Settings{preset} + room);
        Session reference = start("empty", Settings{preset} + room);
        run(gpu, 10), run(reference, 10);
        EXPECT_LT(relative_error(gpu, reference, velocity_components).rms, 1e-3) << preset;
        EXPECT_LT(relative_error(gpu, reference, std::array{Quantity::temperature}).largest, 1e-6);
        EXPECT_NEAR(gpu.readouts().bodies[0].lift / reference.readouts().bodies[0].lift, 1, 1e-3);
    }
}

TEST(GpuTemperature, ConductionDoesNotStallInKelvin) {
    Session session =
        on_gpu("empty", kelvin_conduction() + Settings{"time.step=0.1", "pressure.sweeps=0"});
    run(session, 250);
    EXPECT_NEAR(session.readouts().probes[0][0].temperature, 300.5, 2e-4);
}

TEST(GpuTemperature, ASpinningDrumKeepsItsInkAndHeatAndAnEditEntersTheLedger) {
    Session session = on_gpu(
        "empty", {"preset=vivid", "grid.resolution=32", "ink.scale=2", "ink.fade=0",
                  "ink.diffusion=0.003", "heat.diffusion=0.01", "probe=[{at=[0.15,0.5]}]",
                  "start=[{shape='circle', radius=0.15, color='#fff', heat=1}]",
                  std::string("obstacle=[{shape='wall', thickness=0.01, spin=90, "
                              "points=[[0.3,0.3],[0.7,0.3],[0.7,0.7],[0.3,0.7],[0.3,0.3]]}]")});
    const Readouts first = session.readouts();
    run(session, 20);
    const Readouts last = session.readouts();
    ASSERT_TRUE(last.gpu);
    EXPECT_NEAR(last.ink, first.ink, 1e-5 * first.ink);
    EXPECT_NEAR(last.heat, first.heat, 2e-4 * first.heat);
    EXPECT_EQ(last.probes[0][0].ink + last.probes[0][0].temperature, 0);

    Brush brush;
    brush.heat = 5;
    session.apply(Stir{.from = {0.5, 0.5}, .to = {0.5, 0.5}, .brush = brush});
    session.apply(Put{Obstacle{.radius = 0.08}});
    const Readouts edited = session.readouts();
    EXPECT_LT(edited.heat, last.heat);
    EXPECT_NEAR(edited.heat_ledger.numerical, last.heat_ledger.numerical, 1e-5 * first.heat);
}

} // namespace
} // namespace whorl::test
