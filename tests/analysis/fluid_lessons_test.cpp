// The claims of the lessons on fluids, as they open and with their tasks done.
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

class FluidLesson : public testing::Test {
protected:
    void SetUp() override {
        if (is_slow_build) GTEST_SKIP() << "the flows take too long to settle";
    }

    /// The statistics cover the last third of the run.
    static Session after(const std::string& lesson, bool task_done, double seconds) {
        Scene scene = scene_as_given("lesson-" + lesson, {"ink.scale=1"});
        scene.measure.from = seconds * 2 / 3;
        Session session = start(scene);
        if (task_done) session.apply(Set{scene.lesson.key, scene.lesson.value});
        run(session, static_cast<int>(seconds / scene.time.step));
        return session;
    }

    static BodyReadout body_after(const std::string& lesson, bool task_done, double seconds) {
        return after(lesson, task_done, seconds).readouts().bodies.at(0);
    }
};

TEST_F(FluidLesson, TheWakeIsSteadyAtALowReynoldsNumberAndShedsAtAHighOne) {
    const BodyReadout steady = body_after("reynolds", false, 6);
    const BodyReadout shedding = body_after("reynolds", true, 12);
    EXPECT_NEAR(steady.reynolds, 25, 0.01);
    EXPECT_NEAR(shedding.reynolds, 125, 0.01);
    EXPECT_LT(steady.rms_cl, 0.005);
    EXPECT_GT(shedding.rms_cl, 0.15);
}

TEST_F(FluidLesson, ABluntBodySeparatesAndASlenderOneHasLessPressureDrag) {
    const auto separations = [](Session& session) {
        return std::ranges::count(session.surface(0), SurfacePoint::Kind::separation,
                                  &SurfacePoint::kind);
    };
    Session blunt = after("separation", false, 4);
    Session slender = after("separation", true, 4);
    const BodyReadout body = blunt.readouts().bodies.at(0);
    EXPECT_EQ(separations(blunt), 2);
    EXPECT_GT(body.cd_pressure, body.cd_friction);
    // An attached flow leaves the surface only at the tail.
    EXPECT_LE(separations(slender), 1);
    EXPECT_LT(slender.readouts().bodies.at(0).pressure_drag, 0.6 * body.pressure_drag);
}

TEST_F(FluidLesson, AStalledWingHasFarMoreDragAndLessLiftForIt) {
    const BodyReadout flying = body_after("stall", false, 3);
    const BodyReadout stalled = body_after("stall", true, 6);
    EXPECT_GT(flying.mean_cl, 0.3);
    EXPECT_GT(stalled.mean_cd, 4 * flying.mean_cd);
    EXPECT_LT(stalled.mean_cl / stalled.mean_cd, 0.5 * flying.mean_cl / flying.mean_cd);
}

TEST_F(FluidLesson, TheNozzleKeepsBernoullisSumUntilThereIsFriction) {
    const auto pressure_drop = [](bool task_done) {
        Session session = after("bernoulli", task_done, 6);
        return probe_at(session, {0.1, 0.5}).pressure - probe_at(session, {2, 0.5}).pressure;
    };
    EXPECT_NEAR(pressure_drop(false), 0.375, 0.04);
    EXPECT_GT(pressure_drop(true), 0.6);
}

TEST_F(FluidLesson, HeatIsConductedBelowTheCriticalRayleighNumberAndConvectedAbove) {
    EXPECT_NEAR(after("convection", false, 15).readouts().edges[2].nusselt, 1, 0.005);
    EXPECT_NEAR(after("convection", true, 15).readouts().edges[2].nusselt, 2.1, 0.1);
}

} // namespace
} // namespace whorl::test
