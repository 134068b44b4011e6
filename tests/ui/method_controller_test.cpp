#include "scene/method_choice.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/widgets/setting_text.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using live::Side;

Scene automatic_jets() {
    return scene_as_given("jets", {"grid.resolution=16", "ink.scale=1"});
}

/// Paused on jets, which specifies no method and has a vorticity confinement of 6.
class AutomaticMethod : public testing::Test {
protected:
    /// Ends the edit as the window does, before the next frame.
    void settle() {
        workspace.live.end_edit();
        workspace.live.paused = true;
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
    }
    void press(std::string_view action) { ui::action_named(action).perform(workspace), settle(); }
    void edit(Command command) { workspace.live.submit(std::move(command)), settle(); }
    [[nodiscard]] std::optional<Preset> preset(Side side = Side::a) const {
        return workspace.live.snapshot(side).readouts.preset;
    }

    void expect_switch_that_one_undo_takes_back() {
        EXPECT_EQ(preset(), Preset::accurate);
        EXPECT_EQ(workspace.live.scene().fluid.vorticity, 0);
        EXPECT_THAT(workspace.notifications.notice.text,
                    testing::HasSubstr("the method is now Accurate"));
        press("Undo");
        EXPECT_EQ(preset(), Preset::classic);
        EXPECT_THAT(ui::differences(workspace.live.scene(), automatic_jets()), testing::IsEmpty());
        EXPECT_TRUE(workspace.live.scene().obstacles.empty());
        EXPECT_FALSE(workspace.live.next_edit(Direction::undo));
        press("Redo");
        EXPECT_EQ(preset(), Preset::accurate);
        press("Undo");
    }

    ui::Workspace workspace{start(automatic_jets()), {{"Jets", automatic_jets()}}, 0};
};

TEST_F(AutomaticMethod, EdgesObstaclesBuoyancyAndForcesEachSwitchToAccurate) {
    edit(Set{"edges.left.kind", "inflow"});
    expect_switch_that_one_undo_takes_back();
    edit(Put{Obstacle{}});
    expect_switch_that_one_undo_takes_back();
    ui::enable_buoyancy(workspace.live), settle();
    expect_switch_that_one_undo_takes_back();
    press("Forces");
    expect_switch_that_one_undo_takes_back();
}

TEST_F(AutomaticMethod, ClosingTheBoxBringsBackClassicAndItsConfinement) {
    edit(Set{"edges.top.kind", "outflow"});
    edit(Set{"edges.top.kind", "slip"});
    EXPECT_EQ(preset(), Preset::classic);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 6);
    EXPECT_THAT(workspace.notifications.notice.text,
                testing::HasSubstr("the method is now Classic"));
}

TEST_F(AutomaticMethod, APresetThatWasPickedStays) {
    workspace.method.choose_preset(Preset::classic), settle();
    edit(Set{"edges.left.kind", "inflow"});
    press("Forces");
    EXPECT_EQ(preset(), Preset::classic);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 6);
    EXPECT_EQ(workspace.notifications.notice.text, "");
}

TEST_F(AutomaticMethod, TheSweepsSliderLeavesTheMethodAutomatic) {
    edit(Set{"pressure.sweeps", std::int64_t{80}});
    edit(Set{"edges.left.kind", "inflow"});
    EXPECT_EQ(preset(), Preset::accurate);
    press("Undo");
    EXPECT_EQ(workspace.live.scene().pressure.sweeps, 80);
}

TEST_F(AutomaticMethod, AComparisonOfMethodsKeepsBoth) {
    press("Compare");
    press("Switch preset");
    edit(Put{Obstacle{}});
    EXPECT_EQ(preset(Side::a), Preset::classic);
    EXPECT_EQ(preset(Side::b), Preset::vivid);
}

TEST_F(AutomaticMethod, InAComparisonOfEdgesOnlyTheEdgeDiffers) {
    press("Compare");
    edit(Set{"edges.top.kind", "outflow"});
    EXPECT_EQ(preset(Side::a), Preset::accurate);
    EXPECT_EQ(ui::differences(workspace.live.scene(Side::a), workspace.live.scene(Side::b)).size(),
              1U);
    press("Undo");
    EXPECT_EQ(preset(Side::a), Preset::classic);
    EXPECT_EQ(preset(Side::b), Preset::classic);
}

TEST_F(AutomaticMethod, TheGpuEngineIsOnOfferUntilAccurateIsPicked) {
    edit(Put{Obstacle{}});
    EXPECT_EQ(ui::engine_conflict(workspace.live.scene(), {"engine", "gpu"}), "");
    workspace.method.choose_preset(Preset::accurate);
    EXPECT_NE(ui::engine_conflict(workspace.live.scene(), {"engine", "gpu"}), "");
}

} // namespace
} // namespace whorl::test
