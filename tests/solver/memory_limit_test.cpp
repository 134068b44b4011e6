#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(MemoryLimit, ACommandThatIsRefusedForLackOfMemoryChangesNothing) {
    const Scene scene = scene_of("jets", {"grid.resolution=16", "obstacle=[{at=[0.4, 0.3]}]"});
    for (const Command& command :
         {Command(Remove{ObjectKind::obstacle, 0}), Command(Set{"grid.resolution", 24}),
          Command(Pour{{.heat = 1}}), Command(Stir{.brush = {.color = {}, .heat = 1}}),
          Command(LoadScene{}), Command(Checkpoint{})}) {
        std::size_t free_bytes = std::size_t{1} << 30;
        Session session(scene, make_cpu_solver({1, [&] { return free_bytes; }}));
        run(session, 3);
        Session untouched = session.fork();
        free_bytes = 0;
        EXPECT_THROW(session.apply(command), InputError) << command.index();
        run(session, 3), run(untouched, 3);
        EXPECT_EQ(session.hash(), untouched.hash()) << command.index();
        ASSERT_EQ(session.readouts().bodies.size(), 1) << command.index();
        EXPECT_EQ(session.readouts().bodies[0].drag, untouched.readouts().bodies[0].drag);
    }
}

} // namespace
} // namespace whorl::test
