#include "gpu/rig.h"

#include <glm/geometric.hpp>

namespace whorl::test {
namespace {

// Nothing else is read from the GPU here, so each sample has to fetch the fields itself.
TEST(VelocityAt, FollowsTheFlowOnTheGpu) {
    Session stream = on_gpu(
        "empty", periodic_x() + periodic_y() +
                     Settings{"grid.resolution=16", "fluid.fade=3", "start=[{velocity=[2,-1]}]"});
    for (int k = 0; k < 3; ++k) {
        stream.step();
        const Vec2 exact = Vec2(2, -1) * std::exp(-3 * stream.time());
        for (const Vec2 at : {Vec2(0.3, 0.6), Vec2(0, 0), Vec2(-0.01, 7.99)})
            EXPECT_LT(glm::distance(stream.velocity_at(at), exact), 1e-5);
    }
    EXPECT_TRUE(stream.readouts().gpu);
}

TEST(VelocityAt, OnTheGpuHasTheVelocitiesOfWallsAndBodies) {
    Session box = on_gpu("empty", no_slip() + Settings{"grid.resolution=16", "edges.top.speed=2",
                                                       "obstacle=[{radius=0.2, spin=180}]"});
    run(box, 2);
    EXPECT_LT(glm::distance(box.velocity_at({0.4, 1}), Vec2(2, 0)), 1e-5);
    EXPECT_LT(glm::distance(box.velocity_at({0.6, 0.5}), Vec2(0, 0.1 * pi)), 1e-9);
    EXPECT_TRUE(box.readouts().gpu);
}

} // namespace
} // namespace whorl::test
