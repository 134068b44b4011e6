#include "gpu/rig.h"

#include <gmock/gmock.h>

#include <limits>

namespace whorl::test {
namespace {

TEST(GpuInterrupt, AnInterruptedStepLeavesNoTrace) {
    const Settings world =
        Settings{"grid.resolution=16", "ink.scale=1",
                 "preset=vivid",       "fluid.viscosity=0.01",
                 "ink.fade=0.5",       "obstacle=[{shape='box', size=[0.3,0.05], spin=200}]"} +
        tunnel_x();
    for (const Settings& settings :
         {Settings{"grid.resolution=16", "gpu.passes=fragment"}, world}) {
        Session plain = on_gpu("jets", settings);
        run(plain, 2);
        Session session = plain.fork();
        int polls = 0;
        int limit = std::numeric_limits<int>::max();
        const auto stop = [&] { return ++polls >= limit; };
        plain.interrupt_when(stop);
        plain.step();
        const int polls_per_step = polls;
        const std::uint64_t before = session.hash();
        constexpr int trials = 12;
        for (int trial = 1; trial <= trials; ++trial) {
            Session tried = session.fork();
            polls = 0, limit = polls_per_step * trial / trials;
            tried.interrupt_when(stop);
            ASSERT_THROW(tried.step(), Interrupted) << limit;
            ASSERT_EQ(tried.hash(), before) << limit;
            tried.interrupt_when({});
            tried.step();
            ASSERT_EQ(tried.hash(), plain.hash()) << limit;
            ASSERT_EQ(tried.readouts().ledger.added, plain.readouts().ledger.added) << limit;
            ASSERT_EQ(tried.readouts().ledger.faded, plain.readouts().ledger.faded) << limit;
        }
    }
}

TEST(GpuInterrupt, ALongSolveCanBeStoppedBetweenSweeps) {
    Session session = on_gpu("jets", {"grid.resolution=16", "pressure.sweeps=20000"});
    int polls = 0;
    session.interrupt_when([&] { return ++polls >= 200; });
    EXPECT_THROW(session.step(), Interrupted);
}

} // namespace
} // namespace whorl::test
