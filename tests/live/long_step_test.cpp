#include "live/live_session.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <chrono>

namespace whorl::test {
namespace {

/// With this setting a step takes the maximum number of substeps, which lasts many seconds.
const Set endless{"edges.left.speed", 1e4};

Scene small_tunnel() {
    return scene_of("empty", Settings{"preset=accurate", "grid.resolution=96", "ink.scale=1",
                                      "fluid.viscosity=0.01", "obstacle=[{radius=0.1}]"} +
                                 tunnel_x());
}

class LongStep : public testing::Test {
protected:
    /// Runs frames until `done`. Returns false if it gives up first.
    template <class Done>
    [[nodiscard]] bool frames_until(const Done& done) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        do live.update(1.0 / 60, {{Quantity::red}});
        while (!done() && std::chrono::steady_clock::now() < deadline);
        return done();
    }

    [[nodiscard]] bool rests() {
        return frames_until([&] { return live.at_rest(); });
    }

    void SetUp() override {
        live.single_step();
        ASSERT_TRUE(rests());
    }

    /// Submits `endless` as an edit of its own, and lets time run.
    void get_stuck() {
        live.end_edit();
        live.submit(endless);
        live.end_edit();
        live.paused = false;
        live.update(0.1, {{Quantity::red}});
    }

    [[nodiscard]] std::optional<Document> fetched() {
        std::vector<std::optional<Document>> documents;
        live.request_document();
        const bool came = frames_until([&] {
            if (documents.empty()) documents = live.take_documents();
            return !documents.empty();
        });
        return came ? documents.front() : std::nullopt;
    }

    [[nodiscard]] std::int64_t step() const { return live.snapshot().readouts.step; }

    const Stir stroke{{0.2, 0.2}, {0.3, 0.3}, 0.1, {}};
    live::LiveSession live{start(small_tunnel())};
};

TEST_F(LongStep, APauseEndsItAtTheStepBefore) {
    get_stuck();
    live.paused = true;
    ASSERT_TRUE(rests());
    Session plain = start(small_tunnel());
    plain.step();
    plain.apply(endless);
    EXPECT_EQ(live.finish().hash(), plain.hash());
}

TEST_F(LongStep, AfterAnUndoOrASettingPutBackTimeRunsOn) {
    for (const Command& cure : {Command(Undo{}), Command(Set{endless.key, 1.0})}) {
        const std::int64_t before = step();
        get_stuck();
        live.submit(cure);
        ASSERT_TRUE(frames_until([&] { return step() > before; }));
        EXPECT_EQ(live.scene().edges.left.speed, 1);
        live.paused = true;
        ASSERT_TRUE(rests());
    }
}

TEST_F(LongStep, ASingleStepIsMadeAnewAfterASettingAndDroppedByAnUndo) {
    for (const auto& [cure, steps] :
         {std::pair{Command(Undo{}), 1}, {Command(Set{endless.key, 1.0}), 2}}) {
        live.end_edit();
        live.submit(endless);
        live.single_step();
        live.update(0, {});
        live.submit(cure);
        ASSERT_TRUE(rests());
        EXPECT_EQ(step(), steps);
    }
}

TEST_F(LongStep, ADocumentComesWithTheStrokeThatWasWaiting) {
    get_stuck();
    live.submit(stroke);
    const std::optional<Document> document = fetched();
    ASSERT_TRUE(document);
    EXPECT_EQ(document->now.step, 1);
    EXPECT_EQ(document->played, 2);
    EXPECT_EQ(document->scene().edges.left.speed, 1e4);
}

TEST_F(LongStep, AnExperimentIsInterruptedAndRunAgainAfterwards) {
    live.submit(endless);
    live.submit(Set{"fluid.viscosity", 1000.0});
    live.request({live::Experiment::Kind::viscosity});
    live.update(0, {});
    live.submit(Undo{});
    ASSERT_TRUE(rests());
    EXPECT_TRUE(live.take_result());
    EXPECT_EQ(live.take_error(), "");
}

TEST_F(LongStep, OnOneSideLeavesBothAtTheSameStep) {
    live.split();
    get_stuck();
    live.submit(Set{endless.key, 1.0});
    live.submit(stroke);
    live.paused = true;
    ASSERT_TRUE(rests());
    for (const live::Side side : live.sides()) EXPECT_EQ(live.snapshot(side).readouts.step, 1);
    EXPECT_FALSE(live.snapshots().recordings[0].behind);
}

TEST_F(LongStep, ASeekThroughItHoldsUpNeitherADocumentNorAnUndo) {
    live.submit(endless);
    std::optional<Document> document = fetched();
    ASSERT_TRUE(document);
    document->recording.end = {11, 11.0 / 60};
    live.resume(*document, 0);
    live.end_edit();
    live.seek(6.0 / 60);
    live.submit(stroke);
    document = fetched();
    ASSERT_TRUE(document);
    EXPECT_TRUE(live.seeking());
    EXPECT_EQ(document->now.step, 1);
    ASSERT_EQ(document->recording.log.size(), 2);
    EXPECT_EQ(document->recording.log.back().at.step, 6);
    EXPECT_EQ(document->recording.end.step, 6);
    live.submit(Undo{});
    EXPECT_TRUE(rests());
}

TEST(SeekUnderWay, ItsDocumentPlaysToWhereTheSeekAndTheEditsLead) {
    Timeline timeline(start("jets", {"grid.resolution=16"}));
    for (const double step : {0.02, 0.005, 0.03}) {
        timeline.apply(Set{"time.step", step});
        for (int i = 0; i < 4; ++i) timeline.step();
    }
    const std::vector<Command> edits{Checkpoint{}, Stir{{0.2, 0.2}, {0.8, 0.6}, 0.1, {}}};
    for (const double time : {0.0, 0.041, 0.08, 0.091, 0.101, 0.19, 0.22}) {
        Timeline waited = timeline.fork();
        waited.seek(0);
        Timeline opened(start("empty", {"grid.resolution=8"}));
        opened.resume(waited.document(time, edits));
        while (opened.is_behind()) opened.step();
        waited.seek(time);
        for (const Command& edit : edits) waited.apply(edit);
        EXPECT_EQ(opened.session().steps(), waited.session().steps()) << time;
        EXPECT_EQ(opened.session().hash(), waited.session().hash()) << time;
    }
}

} // namespace
} // namespace whorl::test
