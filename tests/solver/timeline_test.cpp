#include "io/images/text_image.h"
#include "session/overrides.h"
#include "session/scene_diff.h"
#include "session/solver_driver.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

Scene small_jets(const Settings& settings = {}) {
    return scene_of("jets", Settings{"grid.resolution=16", "ink.scale=1"} + settings);
}

Stir stroke_at(double y) {
    return {{0.2, y}, {0.7, y}, 0.5, {.radius = 0.1, .color = {}}};
}

RC_GTEST_PROP(Timeline, WhateverIsDoneReplaysToTheSameHash, ()) {
    Timeline timeline = pick_timeline();
    edit_at_random(timeline, 40);
    play_to_end(timeline);
    Timeline again = replaying(timeline.document().recording);
    play_to_end(again);
    RC_ASSERT(again.session().steps() == timeline.session().steps());
    RC_ASSERT(again.session().hash() == timeline.session().hash());
    run(again, 2), run(timeline, 2);
    RC_ASSERT(again.session().hash() == timeline.session().hash());
}

TEST(Timeline, ASeekFindsEachStepAsItWas) {
    for (const std::size_t bytes : {0, 100'000, 100'000'000}) {
        Timeline timeline(start(small_jets()), {bytes, 0, 1e9});
        std::vector<std::pair<double, std::uint64_t>> past;
        for (int i = 0; i < 40; ++i) {
            if (i % 7 == 0) timeline.apply(stroke_at(i / 40.0));
            if (i == 20) timeline.apply(Set{"time.step", 0.004});
            if (i == 25) timeline.apply(Set{"grid.resolution", 24});
            past.emplace_back(timeline.session().time(), timeline.session().hash());
            timeline.step();
            EXPECT_LE(timeline.keyframe_bytes(), bytes);
        }
        for (std::size_t i = 0; i < past.size(); ++i) {
            const auto& [time, hash] = past[i * 17 % past.size()];
            EXPECT_TRUE(timeline.seek(time + 0.001));
            EXPECT_EQ(timeline.session().hash(), hash) << time << " s with " << bytes;
        }
    }
}

TEST(Timeline, KeyframesStayEvenInTheLastMinuteWithinTheBudget) {
    const Scene scene = scene_of("empty", {"grid.resolution=8", "time.step=0.25"});
    const std::size_t each = Timeline(start(scene)).document().present->bytes();
    Timeline timeline(start(scene), {40 * each, 0, 1e9});
    run(timeline, 2400);
    // With no time at all, a seek makes one step a call.
    for (int back = 1; back <= 60; ++back) {
        int steps = 0;
        while (!timeline.seek(600 - back, Timeline::Deadline::min())) ++steps;
        EXPECT_LE(steps, 2 * 240 / 30) << back << " s back";
        EXPECT_EQ(timeline.session().time(), 600 - back);
    }
    EXPECT_LE(timeline.keyframe_bytes(), 40 * each);
}

TEST(Timeline, ALargeSceneCountsAgainstTheBudget) {
    Scene scene = scene_of("empty", {"grid.resolution=8"});
    scene.probes.resize(1000);
    Timeline timeline(start(scene), eager);
    run(timeline, 10);
    EXPECT_GT(timeline.keyframe_bytes(), 10'000 * sizeof(Probe));
}

TEST(Timeline, AnEditInThePastBranchesAndUndoBringsTheFutureBack) {
    Timeline timeline(start(small_jets()), eager);
    run(timeline, 20), timeline.apply(stroke_at(0.3)), run(timeline, 10);
    const std::uint64_t first = timeline.session().hash();
    timeline.seek(10.0 / 60);
    timeline.apply(Checkpoint{}), timeline.apply(stroke_at(0.8));
    EXPECT_FALSE(timeline.is_behind());
    run(timeline, 20);
    timeline.seek(0), timeline.seek(25.0 / 60), run(timeline, 5);

    Session plain = start(small_jets());
    run(plain, 10), plain.apply(stroke_at(0.8)), run(plain, 20);
    EXPECT_EQ(timeline.session().hash(), plain.hash());
    timeline.apply(Undo{});
    play_to_end(timeline);
    EXPECT_EQ(timeline.session().hash(), first);
}

TEST(Timeline, ABlowUpAndItsCureReplay) {
    for (const Scene& scene :
         {unstable_scene(), small_jets({"diffusion.scheme=explicit", "fluid.viscosity=1"})}) {
        Timeline timeline(start(scene));
        std::optional<Set> cure;
        try {
            run(timeline, 2000);
        } catch (const BlowUp& error) {
            cure = error.cure();
        }
        ASSERT_TRUE(cure.has_value());
        for (const bool cured : {false, true}) {
            if (cured)
                timeline.apply(stroke_at(0.5)), timeline.apply(cure.value_or(Set{})),
                    run(timeline, 3);
            Timeline again = replaying(timeline.document().recording);
            play_to_end(again);
            EXPECT_EQ(again.session().blown_up(), !cured);
            EXPECT_EQ(again.session().hash(), timeline.session().hash());
        }
    }
}

TEST(Timeline, ALongLogIsFreedWithoutRecursion) {
    EditLog log;
    for (int i = 0; i < 300'000; ++i) log.push({{i, 0}, ClearInk{}});
    const EditLog half = log.prefixes().at(149'999);
    log = {};
    EXPECT_EQ(half.prefixes().size(), 150'000);
    EXPECT_EQ(half.back().at.step, 149'999);
}

Timeline replayed_with(const Timeline& timeline, const Settings& settings) {
    const Recording recording = timeline.document().recording;
    const io::ParsedScene read =
        io::with_settings({*recording.opening, io::KeyLocations("a")}, settings);
    Timeline again = replaying(with_overrides(recording, read.scene, read.locations.keys()));
    play_to_end(again);
    return again;
}

TEST(Overrides, PinnedKeysHoldThroughoutAndOtherEditsAreReplayed) {
    Timeline timeline(start(small_jets()));
    run(timeline, 6), timeline.apply(stroke_at(0.3)), timeline.apply(Set{"Grid.Resolution", 12});
    run(timeline, 6), timeline.apply(Set{"preset", "vivid"}), run(timeline, 3);
    const Settings finer{"grid.resolution=40", "time.step=0.01", "pressure.solver=cg"};

    Session plain = start(small_jets(finer));
    run(plain, 10), plain.apply(stroke_at(0.3)), run(plain, 10);
    for (const Set& set : {Set{"grid.layout", "staggered"},
                           {"advection.velocity", "maccormack"},
                           {"advection.ink", "conservative"}})
        plain.apply(set);
    run(plain, 5);
    EXPECT_EQ(replayed_with(timeline, finer).session().hash(), plain.hash());
    EXPECT_EQ(replayed_with(timeline, {"preset=accurate"}).session().scene().advection.velocity,
              Advection::upwind5);
}

TEST(Overrides, APinnedKeySurvivesEditsThatChangeItIndirectly) {
    Timeline timeline(start(small_jets({"obstacle=[{radius = 0.1}]"})));
    timeline.apply(Put{Obstacle{.at = Vec2(0.3, 0.4), .radius = 0.1}, 0});
    timeline.apply(Set{"edges.left.kind", "periodic"});
    timeline.apply(Move{0, {0.25, 0}, 30});
    const Scene scene = replayed_with(timeline, {"obstacle.0.radius=0.2", "obstacle.0.angle=5",
                                                 "edges.right.kind=no-slip"})
                            .session()
                            .scene();
    EXPECT_EQ(scene.obstacles.at(0).radius, 0.2);
    EXPECT_EQ(scene.obstacles.at(0).angle, 5);
    EXPECT_EQ(scene.obstacles.at(0).at, Vec2(0.55, 0.4));
    EXPECT_EQ(scene.edges.right.kind, EdgeKind::no_slip);
}

TEST(Overrides, ALoadedFieldIsResampledToTheNewGrid) {
    Timeline timeline(start("empty", {"grid.resolution=8"}));
    LoadField ramp{Quantity::v, {}};
    for (int i = 0; i < 64; ++i) ramp.values.push_back((static_cast<float>(i % 8) + 0.5F) / 8);
    timeline.apply(ramp);
    Timeline again = replayed_with(timeline, {"grid.resolution=32", "grid.layout=staggered"});
    EXPECT_NEAR(again.session().view(Quantity::v)(9, 20), 9.5 / 32, 1e-6);
}

TEST(Overrides, AnEditThatIsNoLongerPossibleIsRefusedAtOnce) {
    Timeline timeline(start(small_jets()));
    run(timeline, 30), timeline.apply(Set{"ink.scale", 8});
    EXPECT_THAT(message_of([&] { replayed_with(timeline, {"grid.resolution=2048"}); }),
                testing::StartsWith("the edit at 0.50 s cannot be made with these settings"));
}

TEST(SceneDiff, DistinguishesTwoPicturesOfOneName) {
    Scene from;
    from.show.background = {"a.png", io::render_text("A")};
    Scene to = from;
    EXPECT_THAT(scene_diff(from, to), testing::IsEmpty());
    to.show.background.image = io::render_text("B");
    EXPECT_EQ(scene_diff(from, to).size(), 1);
}

TEST(SceneDiff, LeadsFromEachScenarioToEachOther) {
    const auto scene_in = [](const Settings& scenario) {
        return small_jets(scenario + Settings{"start=[]"});
    };
    for (const Settings& from : every_scenario()) {
        for (const Settings& to : every_scenario()) {
            Session session = start(scene_in(from));
            for (const Command& edit : scene_diff(scene_in(from), scene_in(to)))
                session.apply(edit);
            Session plain = start(scene_in(to));
            session.apply(Reset{});
            run(session, 2), run(plain, 2);
            EXPECT_EQ(session.hash(), plain.hash());
        }
    }
}

} // namespace
} // namespace whorl::test
