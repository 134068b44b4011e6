#include "render/flow.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/panes.h"
#include "ui/settings.h"
#include "ui/task.h"

#include <gmock/gmock.h>

#include <set>

namespace whorl::test {
namespace {

Scene small_jets(std::vector<std::string> settings = {}) {
    settings.emplace_back("grid.resolution=16");
    return scene_of("jets", settings);
}

/// Paused on small jets, with two lessons around another plain scene.
class Bench : public testing::Test {
protected:
    Bench() { bench.live.paused = true; }

    void press(std::string_view action, int times = 1) {
        for (int i = 0; i < times; ++i) {
            ui::action_named(action).perform(bench);
            settle();
        }
    }

    void settle() {
        bench.live.paused = true;
        do bench.update(0, {64, 64});
        while (!bench.live.at_rest());
    }

    ui::Workbench bench{start(small_jets()),
                        {{"Jets", small_jets()},
                         {"One", small_jets({"view=curl", "lesson.task=Go", "lesson.key=preset",
                                             "lesson.value=vivid", "pressure.solver=jacobi"})},
                         {"Plain", small_jets()},
                         {"Two", small_jets({"lesson.task=Stir"})}},
                        0};
};

TEST_F(Bench, VividTakesAThirdOfTheConfinementAndClassicPutsItBack) {
    press("Preset");
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 2);
    bench.choose_preset(Preset::vivid);
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 2);
    press("Preset");
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 6);
}

TEST_F(Bench, AccurateSwitchesConfinementOffAndTheOthersBringItBack) {
    bench.choose_preset(Preset::accurate);
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 0);
    bench.choose_preset(Preset::accurate);
    bench.choose_preset(Preset::vivid);
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 2);
    bench.choose_preset(Preset::accurate);
    bench.choose_preset(Preset::classic);
    EXPECT_EQ(bench.live.scene().fluid.vorticity, 6);
}

TEST_F(Bench, UndoingAChangeOfSceneBringsBackItsNameItsViewAndItsFlow) {
    press("Step", 3);
    const double ink = bench.live.snapshot().readouts.ink;
    press("Next lesson");
    press("Undo");
    EXPECT_EQ(bench.chosen_scene, 0);
    EXPECT_EQ(bench.look.view, View::ink);
    EXPECT_EQ(bench.live.snapshot().readouts.ink, ink);
    press("Redo");
    EXPECT_EQ(bench.chosen_scene, 1);
    EXPECT_EQ(bench.live.scene().pressure.solver, PressureSolver::jacobi);
}

TEST_F(Bench, StepsAreCountedSubstepBySubstepWhileTheOtherSideWaits) {
    bench.live.submit(Set{"time.step", 0.2});
    press("Compare");
    bench.choose_preset(Preset::accurate);
    press("Step", 2);
    int solves = 0;
    do {
        press("Finish stage");
        solves += bench.live.snapshot().next_stage == Stage::correct ? 1 : 0;
    } while (bench.next_stage() != Stage::carry && solves < 1000);
    EXPECT_EQ(bench.live.snapshots().sides.front().next_stage, Stage::carry);
    EXPECT_EQ(bench.live.snapshots().substeps_done, (std::array{1, solves}));
    press("Finish stage");
    EXPECT_GT(solves, 1);
    EXPECT_EQ(bench.live.snapshot().readouts.substeps, solves);
    for (const live::Snapshot& side : bench.live.snapshots().sides)
        EXPECT_EQ(side.readouts.step, 3);
}

TEST_F(Bench, ShownBothWaysAfterItHasBlownUpATaskStartsFromStillFluid) {
    bench.scenes[1].scene = small_jets({"lesson.task=Go", "lesson.key=diffusion.scheme",
                                        "lesson.value=explicit", "fluid.viscosity=10"});
    bench.choose_scene(1);
    const ui::Task task = ui::Task::of(bench).value_or(ui::Task{});
    task.perform(bench);
    for (int i = 0; i < 50 && !bench.live.failure(); ++i) press("Step");
    ASSERT_TRUE(bench.live.failure());
    task.compare(bench);
    settle();
    EXPECT_EQ(bench.live.snapshots().sides.front().readouts.energy, 0);
}

TEST(Actions, NoTwoShareAKeyOrAName) {
    std::set<std::tuple<int, bool, bool>> keys;
    std::set<std::string_view> names;
    for (const ui::Action& action : ui::actions()) {
        const auto [key, control, shift] = action.alias;
        EXPECT_TRUE(keys.emplace(action.key, action.control, action.shift).second) << action.name;
        EXPECT_TRUE(key == 0 || keys.emplace(key, control, shift).second) << action.name;
        EXPECT_TRUE(names.emplace(action.name).second) << action.name;
    }
}

TEST_F(Bench, EachViewHasADigitAndGetsTheFieldsItDraws) {
    press("Preset"); // On the staggered layout, u and v have other sizes than what is drawn.
    for (std::size_t i = 0; i < views.size(); ++i) {
        ui::press_key({static_cast<int>('1' + i), false, false}, bench);
        settle();
        EXPECT_EQ(bench.shown_view(), static_cast<View>(i));
        for (const Quantity quantity : render::fields_of(bench.shown_view())) {
            const FieldView field = bench.live.snapshot().view(quantity);
            EXPECT_TRUE(field.rows == field.columns && field.rows >= 16) << views[i].word;
        }
    }
}

TEST_F(Bench, TheResidualIsShownForTheSolveAndThenTheViewComesBack) {
    press("Vorticity");
    press("Step inside");
    EXPECT_EQ(bench.shown_view(), View::curl);
    press("Step inside", 1 + 3);
    EXPECT_EQ(bench.shown_view(), View::residual);
    EXPECT_EQ(bench.live.snapshot().readouts.iterations, 3);
    press("Finish stage");
    EXPECT_EQ(bench.next_stage(), Stage::correct);
    EXPECT_EQ(bench.live.snapshot().readouts.iterations, 20);
    press("Step");
    EXPECT_EQ(bench.shown_view(), View::curl);
    EXPECT_EQ(bench.live.snapshot().readouts.step, 1);
}

TEST_F(Bench, AComparisonHasAPictureForEachSideAndPartAndTheirDifference) {
    press("Difference");
    EXPECT_EQ(panes_of(bench).size(), 1);
    press("Compare");
    EXPECT_EQ(panes_of(bench).size(), 3);
    press("Hodge");
    EXPECT_EQ(panes_of(bench).size(), 9);
    press("Compare");
    EXPECT_EQ(panes_of(bench).size(), 3);
}

TEST_F(Bench, TheSideThatIsKeptKeepsItsPlots) {
    press("Compare");
    press("Preset");
    press("Step", 3);
    press("Compare");
    ASSERT_EQ(bench.histories.size(), 1);
    ASSERT_GE(bench.histories[0].samples().size(), 3);
    for (const ui::Reading& sample : bench.histories[0].samples()) EXPECT_LE(sample.residual, 1e-3);
}

TEST_F(Bench, ASolveThatGivesUpIsWarnedOfForASecondAfter) {
    bench.live.submit(Set{"pressure.solver", "cg"});
    press("Step");
    EXPECT_FALSE(bench.histories[0].gave_up());
    bench.live.submit(Set{"pressure.max_iterations", 1});
    press("Step");
    EXPECT_TRUE(bench.histories[0].gave_up());
    bench.live.submit(Set{"pressure.max_iterations", 1000});
    press("Step", 30);
    EXPECT_TRUE(bench.histories[0].gave_up());
    press("Step", 40);
    EXPECT_FALSE(bench.histories[0].gave_up());
}

TEST_F(Bench, LessonsFollowInOrderAndOpenInTheirOwnViews) {
    press("Next lesson");
    EXPECT_EQ(bench.chosen_scene, 1);
    EXPECT_EQ(bench.shown_view(), View::curl);
    press("Next lesson");
    EXPECT_EQ(bench.chosen_scene, 3);
    EXPECT_EQ(bench.shown_view(), View::ink);
    EXPECT_FALSE(ui::Task::of(bench));
    press("Next lesson");
    EXPECT_EQ(bench.chosen_scene, 1);
}

TEST_F(Bench, ALessonsTaskCanBeDoneAndPutBackOrShownBothWays) {
    bench.choose_scene(1);
    const ui::Task task = ui::Task::of(bench).value_or(ui::Task{});
    EXPECT_FALSE(task.done(bench));
    task.perform(bench);
    EXPECT_TRUE(task.done(bench));
    bench.live.submit(Set{"fluid.fade", 2.0});
    task.undo(bench);
    EXPECT_EQ(bench.live.scene().pressure.solver, PressureSolver::jacobi);
    EXPECT_EQ(bench.live.scene().fluid.fade, 2);
    task.perform(bench);
    task.compare(bench);
    settle();
    EXPECT_EQ(ui::methods_name(bench.live.scenes().front()), "Mixed methods");
    EXPECT_EQ(ui::methods_name(bench.live.scenes().back()), "Vivid");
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

TEST_F(Bench, NoticesNameSettingsAsThePanelDoes) {
    bench.live.submit(Set{"edges.left.kind", "inflow"});
    press("Undo");
    EXPECT_EQ(bench.notice.text, R"(Undid the change of "Left edge")");
    press("Redo");
    bench.live.submit(Set{"edges.right.kind", "slip"});
    settle();
    EXPECT_THAT(bench.notice.text, testing::StartsWith(R"("Left edge" is "inflow")"));
    EXPECT_EQ(ui::in_panel_words(R"("obstacle.0.angle", "a.1.png" and a stray ")"),
              R"("Obstacle 1 angle", "a.1.png" and a stray ")");
}

TEST_F(Bench, TheFirstScreenIsPlainUntilSomethingNeedsMore) {
    EXPECT_FALSE(bench.shows_values());
    press("Divergence");
    EXPECT_TRUE(bench.shows_values());
    EXPECT_FALSE(bench.all_controls);
    press("Measure viscosity"); // Its result is on the Lab page.
    EXPECT_TRUE(bench.all_controls);
    press("Panel");
    press("All controls");
    EXPECT_TRUE(bench.all_controls && bench.panel_shown);
}

TEST_F(Bench, AVisitToA3dSceneLeavesTheObstacleToolAsItWas) {
    bench.scenes.push_back({"3D", scene_of("empty", {"domain.size=[1,1,1]", "grid.resolution=8"})});
    bench.choose_outline(ui::Outline::airfoil);
    bench.choose_scene(bench.scenes.size() - 1);
    settle();
    EXPECT_EQ(bench.tools.outline, ui::Outline::circle);
    bench.choose_scene(0);
    settle();
    EXPECT_EQ(bench.tools.outline, ui::Outline::airfoil);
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
