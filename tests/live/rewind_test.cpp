#include "live/live_session.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

class Rewinding : public testing::Test {
protected:
    Rewinding() {
        go(10);
        live.submit(Set{"fluid.viscosity", 0.01});
        live.submit(Stir{{0.2, 0.2}, {0.8, 0.6}, 0.1, {}});
        live.end_edit();
        go(10);
    }

    void rest() {
        do live.update(0, {{Quantity::red}});
        while (!live.at_rest());
    }

    void go(int steps) {
        for (int i = 0; i < steps; ++i) live.single_step(), rest();
    }

    [[nodiscard]] std::vector<float> ink() const {
        return values_of(live.snapshot().view(Quantity::red));
    }

    live::LiveSession live{start("jets", {"grid.resolution=16"})};
};

TEST_F(Rewinding, PlayingOnRepeatsTheEditsAndThePanelFollows) {
    const std::vector<float> last = ink();
    live.seek(5.0 / 60), rest();
    EXPECT_EQ(live.snapshot().readouts.step, 5);
    EXPECT_EQ(live.scene().fluid.viscosity, 0);
    EXPECT_TRUE(live.recording().behind);
    EXPECT_DOUBLE_EQ(live.recording().end, 20.0 / 60);
    EXPECT_EQ(live.recording().edits.count(), 1);
    EXPECT_TRUE(live.recording().edits[live::RecordingSummary::bins / 2]);
    go(15);
    EXPECT_EQ(live.scene().fluid.viscosity, 0.01);
    EXPECT_FALSE(live.recording().behind);
    EXPECT_EQ(ink(), last);
}

TEST_F(Rewinding, AnEditToOneSideBranchesBoth) {
    live.split();
    live.seek(5.0 / 60);
    live.submit(Set{"pressure.sweeps", 3});
    rest();
    for (const live::RecordingSummary& recording : live.snapshots().recordings)
        EXPECT_DOUBLE_EQ(recording.end, 5.0 / 60);
}

TEST_F(Rewinding, ADocumentHasAllThatWasSubmittedAndOpeningOneIsUndone) {
    live.submit(ClearInk{});
    live.request_document();
    live.submit(Set{"fluid.fade", 1.0}), rest();
    const Document document = live.take_documents().at(0).value_or(Document{});
    ASSERT_EQ(document.recording.log.size(), 3);
    go(4), live.end_edit();
    const std::vector<float> later = ink();
    live.resume(document, 7), rest();
    EXPECT_EQ(live.snapshot().readouts.step, 20);
    EXPECT_EQ(live.snapshot().readouts.ink, 0);
    live.submit(Undo{}), rest();
    EXPECT_EQ(ink(), later);
}

} // namespace
} // namespace whorl::test
