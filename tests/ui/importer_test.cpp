#include "io/images/text_image.h"
#include "support/faults.h"
#include "support/flows.h"
#include "ui/files/importer.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

#include <thread>

namespace whorl::test {
namespace {

using testing::HasSubstr;
using ui::ImportUse;

class Importing : public testing::Test {
protected:
    Importing() {
        workspace.live.paused = true;
        folder.write("ring.png", io::render_text("O")->file);
        settle();
    }

    void settle() {
        for (importer.update(); importer.busy(); importer.update()) std::this_thread::yield();
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
    }
    void drop(const std::string& name) {
        workspace.requests.picture = folder.path / name;
        importer.update();
    }
    [[nodiscard]] const Scene& scene() const { return workspace.live.scene(); }
    [[nodiscard]] double ink() const { return workspace.live.snapshot().readouts.ink; }

    ScratchFolder folder;
    ui::Workspace workspace{
        start("empty", {"grid.resolution=32", "domain.size=[2,1]", "start=[{color='#00f'}]"}),
        {{"Empty", {}}},
        0};
    ui::Importer importer{workspace.live, workspace.tools, workspace.view.look,
                          workspace.notifications, workspace.requests};
};

TEST_F(Importing, EachUseOfAPictureIsOneEdit) {
    const double before = ink();
    for (const ImportUse use : {ImportUse::ink, ImportUse::obstacle, ImportUse::background}) {
        drop("ring.png");
        importer.accept(use);
        settle();
        EXPECT_EQ(importer.source(), ui::Importer::Source::none);
        EXPECT_EQ(ink() != before, use == ImportUse::ink);
        EXPECT_EQ(workspace.tools.selected().has_value(), use == ImportUse::obstacle);
        EXPECT_EQ(scene().show.background.image != nullptr, use == ImportUse::background);
        workspace.documents.undo(Direction::undo);
        settle();
        EXPECT_EQ(ink(), before);
        EXPECT_EQ(scene().starts.size() + scene().obstacles.size(), 1U);
        EXPECT_FALSE(scene().show.background.image);
    }
}

TEST_F(Importing, InkGoesWhereItWasPlaced) {
    drop("ring.png");
    settle();
    const Bounds whole = importer.ink_bounds({2, 1});
    importer.placement = {{0.25, 0.75}, 0.5};
    importer.accept(ImportUse::ink);
    settle();
    EXPECT_EQ(scene().starts.back().at, Vec2(0.5, 0.75));
    EXPECT_LT(glm::distance(scene().starts.back().size, (whole.high - whole.low) / 2.0), 1e-9);
}

TEST_F(Importing, ReplacedInkStaysAwayAfterAResetUnlessThatIsUndone) {
    const auto add_text = [&] {
        workspace.requests.text = true;
        importer.update();
        importer.type("I");
        importer.accept(ImportUse::ink);
        settle();
    };
    const auto ink_after_reset = [&] {
        workspace.documents.reset(), settle();
        const double amount = ink();
        workspace.documents.undo(Direction::undo), settle();
        return amount;
    };
    drop("ring.png");
    importer.accept(ImportUse::ink);
    settle();
    const double picture = ink();
    add_text();
    const double text = ink();
    EXPECT_NE(text, picture);
    EXPECT_EQ(ink_after_reset(), text);
    workspace.documents.undo(Direction::undo), settle();
    EXPECT_EQ(ink_after_reset(), picture);

    importer.clears_ink = false;
    add_text();
    EXPECT_NEAR(ink_after_reset(), picture + text, 1e-6);
    ui::remove_all_ink(workspace.live);
    workspace.live.end_edit();
    EXPECT_EQ(ink_after_reset(), 0);
    EXPECT_TRUE(scene().starts.empty());
}

TEST_F(Importing, ABadPictureIsReportedAndChangesNothing) {
    folder.write("cut.png", folder.read("ring.png").substr(0, 200));
    drop("cut.png");
    importer.accept(ImportUse::ink);
    settle();
    EXPECT_THAT(workspace.notifications.notice.text, HasSubstr("cut.png: the picture is cut off"));
    EXPECT_EQ(importer.source(), ui::Importer::Source::none);
    EXPECT_EQ(workspace.live.revision(), 0U);

    drop("cut.png");
    drop("ring.png");
    settle();
    EXPECT_TRUE(importer.preview());
    drop("ring.png");
    importer.close();
    settle();
    EXPECT_FALSE(importer.preview());
}

TEST_F(Importing, TheLatestTextIsAddedAndCanThenBeResizedAndCut) {
    workspace.requests.text = true;
    importer.update();
    importer.type("渦");
    importer.accept(ImportUse::obstacle);
    settle();
    EXPECT_THAT(importer.error(), HasSubstr("U+6E26"));
    for (const char* words : {"H", "HI", "I"}) importer.type(words), importer.update();
    importer.accept(ImportUse::obstacle);
    settle();
    ASSERT_EQ(scene().obstacles.size(), 1U);
    const Obstacle bar = scene().obstacles[0];
    EXPECT_EQ(bar.text.name, "I");
    EXPECT_EQ(bar.at, Vec2(1, 0.5));

    const Vec2 corner = SignedDistance(bar).bounds({}).high;
    const auto larger = std::get<Obstacle>(
        ui::dragged(bar, {}, {ui::Handle::Role::size, corner}, 1.5 * corner, 0.01));
    EXPECT_NEAR(SignedDistance(larger).bounds({}).high.y, 1.5 * corner.y, 1e-9);
    workspace.tools.erase({{0.5, 0.5}, {1.5, 0.5}, 0.05});
    EXPECT_NEAR(SignedDistance(scene().obstacles.at(0)).distance({0, 0}), 0.05, 1e-9);
    workspace.tools.erase({{1, 0}, {1, 1}, 0.1});
    EXPECT_TRUE(scene().obstacles.empty());
}

} // namespace
} // namespace whorl::test
