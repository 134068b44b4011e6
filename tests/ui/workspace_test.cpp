#include "render/flow.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/state/lesson_task.h"
#include "ui/widgets/setting_text.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

#include <set>

namespace whorl::test {
namespace {

Scene small_jets(std::vector<std::string> settings = {}) {
    settings.emplace_back("grid.resolution=16");
    return scene_of("jets", settings);
}

/// Paused on small jets, with two lessons around another plain scene.
class WorkspaceTest : public testing::Test {
protected:
    WorkspaceTest() { workspace.live.paused = true; }

    void press(std::string_view action, int times = 1) {
        for (int i = 0; i < times; ++i) {
            ui::action_named(action).perform(workspace);
            settle();
        }
    }

    void settle() {
        workspace.live.paused = true;
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
    }

    ui::Workspace workspace{start(small_jets()),
                            {{"Jets", small_jets()},
                             {"One", small_jets({"view=curl", "lesson.task=Go", "lesson.key=preset",
                                                 "lesson.value=vivid", "pressure.solver=jacobi"})},
                             {"Plain", small_jets()},
                             {"Two", small_jets({"lesson.task=Stir"})}},
                            0};
};

TEST_F(WorkspaceTest, VividTakesAThirdOfTheConfinementAndClassicPutsItBack) {
    press("Switch preset");
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 2);
    workspace.method.choose_preset(Preset::vivid);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 2);
    press("Switch preset");
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 6);
}

TEST_F(WorkspaceTest, AccurateSwitchesConfinementOffAndTheOthersBringItBack) {
    workspace.method.choose_preset(Preset::accurate);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 0);
    workspace.method.choose_preset(Preset::accurate);
    workspace.method.choose_preset(Preset::vivid);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 2);
    workspace.method.choose_preset(Preset::accurate);
    workspace.method.choose_preset(Preset::classic);
    EXPECT_EQ(workspace.live.scene().fluid.vorticity, 6);
}

TEST_F(WorkspaceTest, UndoingAChangeOfSceneBringsBackItsNameItsViewAndItsFlow) {
    press("Step", 3);
    const double ink = workspace.live.snapshot().readouts.ink;
    press("Next lesson");
    press("Undo");
    EXPECT_EQ(workspace.documents.chosen_scene, 0);
    EXPECT_EQ(workspace.view.look.view, View::ink);
    EXPECT_EQ(workspace.live.snapshot().readouts.ink, ink);
    press("Redo");
    EXPECT_EQ(workspace.documents.chosen_scene, 1);
    EXPECT_EQ(workspace.live.scene().pressure.solver, PressureSolver::jacobi);
}

TEST_F(WorkspaceTest, StepsAreCountedSubstepBySubstepWhileTheOtherSideWaits) {
    workspace.live.submit(Set{"time.step", 0.2});
    press("Compare");
    workspace.method.choose_preset(Preset::accurate);
    press("Step", 2);
    int solves = 0;
    do {
        press("Finish stage");
        solves += workspace.live.snapshot().next_stage == Stage::correct ? 1 : 0;
    } while (workspace.view.next_stage() != Stage::carry && solves < 1000);
    EXPECT_EQ(workspace.live.snapshots().sides.front().next_stage, Stage::carry);
    EXPECT_EQ(workspace.live.snapshots().substeps_done, (std::array{1, solves}));
    press("Finish stage");
    EXPECT_GT(solves, 1);
    EXPECT_EQ(workspace.live.snapshot().readouts.substeps, solves);
    for (const live::Snapshot& side : workspace.live.snapshots().sides)
        EXPECT_EQ(side.readouts.step, 3);
}

TEST_F(WorkspaceTest, ComparingALessonsTaskAfterABlowUpStartsFromStillFluid) {
    workspace.documents.scenes[1].scene =
        small_jets({"lesson.task=Go", "lesson.key=diffusion.scheme", "lesson.value=explicit",
                    "fluid.viscosity=10"});
    workspace.documents.choose_scene(1);
    const ui::LessonTask task = ui::LessonTask::of(workspace.documents).value_or(ui::LessonTask{});
    task.perform(workspace.live);
    for (int i = 0; i < 50 && !workspace.live.blow_up(); ++i) press("Step");
    ASSERT_TRUE(workspace.live.blow_up());
    task.compare(workspace.live, workspace.documents);
    settle();
    EXPECT_EQ(workspace.live.snapshots().sides.front().readouts.energy, 0);
}

TEST(Actions, NoTwoShareAKeyOrAName) {
    std::set<std::tuple<int, bool, bool>> keys;
    std::set<std::string_view> names;
    for (const ui::ActionGroup& group : ui::action_groups()) {
        for (const ui::Action& action : group.actions) {
            for (const auto& [name, key, control, shift] : {action.shortcut, action.alias})
                EXPECT_TRUE(key == 0 || keys.emplace(key, control, shift).second) << name;
            EXPECT_TRUE(names.emplace(action.name).second) << action.name;
        }
    }
}

// The codes are those of GLFW's documentation.
TEST(Actions, AShortcutIsParsedFromItsName) {
    const auto parsed = [](ui::Shortcut one) {
        return std::tuple(one.key, one.control, one.shift);
    };
    EXPECT_EQ(parsed("Ctrl+Shift+S"), std::tuple('S', true, true));
    EXPECT_EQ(parsed("Ctrl++"), std::tuple('=', true, false));
    EXPECT_EQ(parsed("F"), std::tuple('F', false, false));
    EXPECT_EQ(parsed("F12"), std::tuple(301, false, false));
    EXPECT_EQ(parsed("Shift+Left"), std::tuple(263, false, true));
    for (const ui::ActionGroup& group : ui::action_groups())
        for (const ui::Action& action : group.actions)
            EXPECT_TRUE(action.shortcut.key > 255 ||
                        std::string_view(action.shortcut.name)
                            .ends_with(static_cast<char>(action.shortcut.key)) ||
                        action.shortcut.key == ' ' || action.shortcut.key == '=')
                << action.name;
}

TEST_F(WorkspaceTest, UndoingAProbeKeepsTheClockAndTheChartsAndUndoingAStrokeTakesThemBack) {
    press("Step", 2);
    for (const Command& edit :
         {Command(Stir{{0.2, 0.2}, {0.8, 0.6}, 0.1, {}}), Command(Put{Probe{}})}) {
        workspace.live.submit(edit);
        workspace.live.end_edit();
        press("Step", 2);
    }
    for (const int step : {6, 2}) {
        press("Undo");
        EXPECT_TRUE(workspace.live.scene().probes.empty());
        EXPECT_EQ(workspace.live.snapshot().readouts.step, step);
        EXPECT_EQ(workspace.measurements.logs[0].entries().back().step, step);
    }
    press("Redo");
    EXPECT_EQ(workspace.measurements.logs[0].entries().back().step, 6);
    EXPECT_GE(workspace.measurements.logs[0].entries().size(), 6);
}

TEST_F(WorkspaceTest, EachViewHasAKeyAndGetsTheFieldsItDraws) {
    press("Switch preset"); // On the staggered layout, u and v have other sizes than what is drawn.
    for (std::size_t i = 0; i < views.size(); ++i) {
        if (static_cast<View>(i) == View::particles) continue; // It needs a liquid.
        if (i < 9)
            ui::press_key({static_cast<int>('1' + i), false, false}, workspace);
        else
            press(static_cast<View>(i) == View::mean ? "Mean flow" : "Fluctuations");
        settle();
        EXPECT_EQ(workspace.view.shown_view(), static_cast<View>(i));
        for (const Quantity quantity : render::fields_of(workspace.view.shown_view())) {
            const FieldView field = workspace.live.snapshot().view(quantity);
            EXPECT_TRUE(field.rows == field.columns && field.rows >= 16) << views[i].word;
        }
    }
}

TEST_F(WorkspaceTest, TheResidualIsShownForTheSolveAndThenTheViewComesBack) {
    press("Vorticity");
    press("Next stage");
    EXPECT_EQ(workspace.view.shown_view(), View::curl);
    press("Next stage", 1 + 3);
    EXPECT_EQ(workspace.view.shown_view(), View::residual);
    EXPECT_EQ(workspace.live.snapshot().readouts.iterations, 3);
    press("Finish stage");
    EXPECT_EQ(workspace.view.next_stage(), Stage::correct);
    EXPECT_EQ(workspace.live.snapshot().readouts.iterations, 20);
    press("Step");
    EXPECT_EQ(workspace.view.shown_view(), View::curl);
    EXPECT_EQ(workspace.live.snapshot().readouts.step, 1);
}

TEST_F(WorkspaceTest, AComparisonHasAPictureForEachSideAndPartAndTheirDifference) {
    press("Difference");
    EXPECT_EQ(workspace.view.panes().size(), 1);
    press("Compare");
    EXPECT_EQ(workspace.view.panes().size(), 3);
    press("Hodge");
    EXPECT_EQ(workspace.view.panes().size(), 9);
    press("Compare");
    EXPECT_EQ(workspace.view.panes().size(), 3);
}

TEST_F(WorkspaceTest, TheSideThatIsKeptKeepsItsPlots) {
    press("Compare");
    press("Switch preset");
    press("Step", 3);
    press("Compare");
    ASSERT_EQ(workspace.measurements.logs.size(), 1);
    ASSERT_GE(workspace.measurements.logs[0].recent_totals(600).size(), 3);
    for (const auto& [time, sample] : workspace.measurements.logs[0].recent_totals(600))
        EXPECT_LE(sample.residual, 1e-3);
}

TEST_F(WorkspaceTest, AnUnconvergedSolveIsReportedForASecondAfterwards) {
    workspace.live.submit(Set{"pressure.solver", "cg"});
    press("Step");
    EXPECT_FALSE(workspace.measurements.logs[0].recently_unconverged());
    workspace.live.submit(Set{"pressure.max_iterations", 1});
    press("Step");
    EXPECT_TRUE(workspace.measurements.logs[0].recently_unconverged());
    workspace.live.submit(Set{"pressure.max_iterations", 1000});
    press("Step", 30);
    EXPECT_TRUE(workspace.measurements.logs[0].recently_unconverged());
    press("Step", 40);
    EXPECT_FALSE(workspace.measurements.logs[0].recently_unconverged());
}

TEST_F(WorkspaceTest, LessonsFollowInOrderAndOpenInTheirOwnViews) {
    press("Next lesson");
    EXPECT_EQ(workspace.documents.chosen_scene, 1);
    EXPECT_EQ(workspace.view.shown_view(), View::curl);
    press("Next lesson");
    EXPECT_EQ(workspace.documents.chosen_scene, 3);
    EXPECT_EQ(workspace.view.shown_view(), View::ink);
    EXPECT_FALSE(ui::LessonTask::of(workspace.documents));
    press("Next lesson");
    EXPECT_EQ(workspace.documents.chosen_scene, 1);
}

TEST_F(WorkspaceTest, ALessonsTaskCanBeDoneRevertedAndCompared) {
    workspace.documents.choose_scene(1);
    const ui::LessonTask task = ui::LessonTask::of(workspace.documents).value_or(ui::LessonTask{});
    EXPECT_FALSE(task.done(workspace.live));
    task.perform(workspace.live);
    EXPECT_TRUE(task.done(workspace.live));
    workspace.live.submit(Set{"fluid.fade", 2.0});
    task.undo(workspace.live);
    EXPECT_EQ(workspace.live.scene().pressure.solver, PressureSolver::jacobi);
    EXPECT_EQ(workspace.live.scene().fluid.fade, 2);
    task.perform(workspace.live);
    task.compare(workspace.live, workspace.documents);
    settle();
    EXPECT_EQ(ui::methods_name(workspace.live.scenes().front()), "Mixed methods");
    EXPECT_EQ(ui::methods_name(workspace.live.scenes().back()), "Vivid");
}

TEST(Settings, EachDifferenceIsNamedOnceInThePanelsWords) {
    const Scene other = small_jets({"edges.left.kind=periodic", "edges.right.kind=periodic",
                                    "pressure.solver=cg", "pressure.warm_start=true"});
    std::vector<std::string> named;
    for (const auto* parameter : ui::differences(small_jets(), other))
        named.push_back(ui::describe(*parameter, other));
    EXPECT_THAT(named, testing::ElementsAre("Pressure solver: Conjugate gradients",
                                            "Warm start: on", "Left edge: Periodic"));
}

TEST_F(WorkspaceTest, NoticesNameSettingsAsThePanelDoes) {
    workspace.live.submit(Set{"edges.left.kind", "inflow"});
    press("Undo");
    EXPECT_EQ(workspace.notifications.notice.text, R"(Undid the change of "Left edge")");
    press("Redo");
    workspace.live.submit(Set{"edges.right.kind", "slip"});
    settle();
    EXPECT_THAT(workspace.notifications.notice.text,
                testing::StartsWith(R"("Left edge" is "inflow")"));
    EXPECT_EQ(ui::with_panel_labels(R"("obstacle.0.angle", "a.1.png" and a stray ")"),
              R"("Obstacle 1 angle", "a.1.png" and a stray ")");
}

TEST_F(WorkspaceTest, TheFirstScreenIsPlainUntilSomethingNeedsMore) {
    EXPECT_FALSE(workspace.tools.shows_values());
    press("Divergence");
    EXPECT_TRUE(workspace.tools.shows_values());
    EXPECT_FALSE(workspace.panels.all_controls);
    press("Measure viscosity"); // Its result is on the Lab page.
    EXPECT_TRUE(workspace.panels.all_controls);
    press("Panel");
    press("All controls");
    EXPECT_TRUE(workspace.panels.all_controls && workspace.panels.panel_shown);
}

TEST_F(WorkspaceTest, AVisitToA3dSceneLeavesTheObstacleToolAsItWas) {
    workspace.documents.scenes.push_back(
        {"3D", scene_of("empty", {"domain.size=[1,1,1]", "grid.resolution=8"})});
    workspace.tools.choose_shape(ui::ObstacleShape::airfoil);
    workspace.documents.choose_scene(workspace.documents.scenes.size() - 1);
    settle();
    EXPECT_EQ(workspace.tools.options.shape, ui::ObstacleShape::circle);
    workspace.documents.choose_scene(0);
    settle();
    EXPECT_EQ(workspace.tools.options.shape, ui::ObstacleShape::airfoil);
}

TEST(Settings, EdgesAndObjectsAreNamedInFullAndCanBePutBack) {
    const Scene plain = small_jets({"obstacle=[{shape='airfoil'}]"});
    const Scene other =
        small_jets({"obstacle=[{shape='airfoil', angle=12}]", "edges.top.kind=inflow",
                    "edges.bottom.kind=outflow", "edges.top.temperature=2"});
    std::vector<std::string> named = ui::object_differences(other, plain);
    for (const auto* parameter : ui::differences(plain, other))
        named.push_back(ui::describe(*parameter, other));
    EXPECT_THAT(named, testing::ElementsAre("Obstacle 1 angle: 12", "Bottom edge: Outflow",
                                            "Top edge: Inflow", "Top temperature: 2"));
    for (const auto& [from, to] : {std::pair(plain, other), std::pair(other, plain)}) {
        Scene changed = from;
        for (const Set& set : ui::changes_between(from, to)) changed = with_setting(changed, set);
        EXPECT_TRUE(ui::changes_between(changed, to).empty());
    }
}

} // namespace
} // namespace whorl::test
