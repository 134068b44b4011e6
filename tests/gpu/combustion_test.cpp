#include "gpu/rig.h"
#include "support/fires.h"

namespace whorl::test {
namespace {

TEST(GpuCombustion, FireAndDyeAgreeWithTheCpu) {
    const Settings fire = Settings{"preset=vivid", "fire.expansion=0.3", "edges.top.kind=outflow",
                                   "show.style=dye", "emitter=[{color='#803010'}]"} +
                          burning_cloud();
    Session gpu = on_gpu("empty", fire);
    Session reference = start("empty", fire);
    run(gpu, 10), run(reference, 10);
    ASSERT_TRUE(gpu.readouts().gpu);
    for (const Quantity quantity : {Quantity::u, Quantity::fuel, Quantity::temperature,
                                    Quantity::dark_ink, Quantity::absorbance_green})
        EXPECT_LT(relative_error(gpu, reference, {&quantity, 1}).rms, 2e-3)
            << static_cast<int>(quantity);
    EXPECT_NEAR(gpu.readouts().fuel_ledger.burnt / reference.readouts().fuel_ledger.burnt, 1, 1e-3);
}

TEST(GpuCombustion, GivesItsHeatForEachUnitOfFuel) {
    Session session = on_gpu("empty", Settings{"preset=vivid"} + burning_cloud());
    const Readouts before = session.readouts();
    run(session, 10);
    const Readouts after = session.readouts();
    EXPECT_NEAR((after.heat - before.heat) / (before.fuel - after.fuel), 1.7, 1.7e-3);
}

} // namespace
} // namespace whorl::test
