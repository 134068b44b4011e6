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

} // namespace
} // namespace whorl::test
