#include "gpu/rig.h"

#include <gmock/gmock.h>

#include <limits>

namespace whorl::test {
namespace {

TEST(GpuInterrupt, AnywhereInAStepItLeavesNoTrace) {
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
        int asked = 0;
        int limit = std::numeric_limits<int>::max();
        const auto stop = [&] { return ++asked >= limit; };
        plain.interrupt_when(stop);
        plain.step();
        const int questions = asked;
        const std::uint64_t before = session.hash();
        constexpr int places = 12;
        for (int place = 1; place <= places; ++place) {
            Session tried = session.fork();
            asked = 0, limit = questions * place / places;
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

TEST(GpuInterrupt, ThousandsOfSweepsAskBetweenThem) {
    Session session = on_gpu("jets", {"grid.resolution=16", "pressure.sweeps=20000"});
    int asked = 0;
    session.interrupt_when([&] { return ++asked >= 200; });
    EXPECT_THROW(session.step(), Interrupted);
}

} // namespace
} // namespace whorl::test
