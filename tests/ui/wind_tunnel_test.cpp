#include "analysis/study_plan.h"
#include "support/window_tools.h"
#include "ui/charts/study_report.h"
#include "ui/state/wind_tunnel.h"

namespace whorl::test {
namespace {

class Tunnel : public Tools {
protected:
    Tunnel() {
        workspace.live.open(scene_as_given("wind-tunnel", {"grid.resolution=24", "ink.scale=1"}),
                            0);
        frame({});
    }
};

TEST_F(Tunnel, EachShapeKeepsTheReynoldsNumberAndIsOneEditToUndo) {

    for (const ui::TunnelShape& shape : ui::tunnel_shapes(scene())) {
        ui::replace_bodies(workspace.live, shape.body);
        frame({});
        ASSERT_EQ(obstacles().size(), 1);
        EXPECT_NEAR(analysis::starting_readout(scene(), 0).reynolds, 100, 0.5) << shape.name;
        key("Undo");
        EXPECT_EQ(obstacles().at(0).at, Vec2(0.8, 0.603)) << shape.name;
    }
}

TEST_F(Tunnel, AHeatedBodyHasANusseltNumberAndTheMeanViewStartsTheStatistics) {
    ui::set_heated(workspace.live, 0, true);
    key("Mean flow");
    for (int k = 0; k < 3; ++k) key("Step");
    EXPECT_GT(now().bodies.at(0).nusselt, 1);
    EXPECT_EQ(scene().measure.from, 0);
}

TEST_F(Tunnel, ItsChartsGoWithTheFirstWaterAndComeBackWithUndo) {
    workspace.measurements.charts = ui::ChartSettings(scene());
    EXPECT_EQ(workspace.measurements.body_chart_count(), 2);
    key("Water");
    drag({{1.5, 0.7}, {1.9, 0.7}});
    EXPECT_EQ(workspace.measurements.body_chart_count(), 0);
    key("Undo");
    EXPECT_EQ(workspace.measurements.body_chart_count(), 2);
}

TEST_F(Tunnel, AFreehandLoopIsFilledAndAnOpenStrokeIsAWall) {
    workspace.tools.options.fills_loops = true;
    draw(ui::ObstacleShape::freehand, {{1.5, 0.4}, {1.9, 0.4}, {1.9, 0.8}, {1.5, 0.8}, {1.5, 0.5}});
    EXPECT_TRUE(solid({1.7, 0.6}));
    draw(ui::ObstacleShape::freehand, {{2.5, 0.3}, {2.3, 0.6}, {2.5, 0.9}});
    EXPECT_EQ(obstacles().back().shape, Shape::wall);
}

TEST_F(Tunnel, TheStudyRefinesTheGridAndLeavesTheSceneAlone) {
    key("Study");
    workspace.study.until = 0.1;
    workspace.study.start();
    while (workspace.study.update()) std::this_thread::yield();
    const analysis::Study* study = workspace.study.current();
    ASSERT_NE(study, nullptr);
    EXPECT_TRUE(analysis::extrapolation_of(study->plan(), study->results(), 0));
    EXPECT_EQ(scene().grid.resolution, 24);
}

TEST_F(Tunnel, AStudysPlotHasThePanelsWordsAndNoStrouhalNumberForASteadyWake) {
    analysis::StudyPlan plan{"reynolds"};
    plan.runs = {{"20", 20, scene()}, {"100", 100, scene()}};
    plan.readouts = {"bodies.0.strouhal"};
    const std::vector<analysis::RunResult> results{{.values = {std::nullopt}}, {.values = {0.16}}};
    const ui::Plot plot = ui::study_plot(plan, results, 0);
    EXPECT_TRUE(plot.title.starts_with("Strouhal number of obstacle 1 from")) << plot.title;
    EXPECT_EQ(plot.y_label, "Strouhal number");
    EXPECT_EQ(plot.series.at(0).values, std::vector{Vec2(100, 0.16)});
}

TEST_F(Tunnel, ARefinementExtrapolatesOnlyWhatItsThreeFinestGridsMeasured) {
    analysis::StudyPlan plan = analysis::refinement_plan(scene(), 3, 2);
    plan.readouts = {"bodies.0.strouhal", "bodies.0.cd"};
    // The drag is 1 + h², for cell sizes of 4, 2 and 1.
    const std::vector<analysis::RunResult> results{
        {.values = {std::nullopt, 17}}, {.values = {0.15, 5}}, {.values = {0.16, 2}}};
    const auto rows = ui::study_summary(plan, results);
    EXPECT_EQ(rows.at(1).at(1), "not measured");
    EXPECT_EQ(rows.at(5), (std::vector<std::string>{"extrapolated", "", "1", ""}));
    const ui::Plot plot = ui::study_plot(plan, results, 0);
    EXPECT_EQ(plot.series.at(0).values.size(), 2U);
    EXPECT_TRUE(plot.numbers.empty());
}

TEST_F(Tunnel, ARefusedViscosityLeavesTheDiffusivityOfAHeatedBodyAlone) {
    ui::set_heated(workspace.live, 0, true);
    const double diffusion = workspace.live.scene().heat.diffusion;
    ui::set_viscosity(workspace.live, -1);
    EXPECT_EQ(workspace.live.scene().heat.diffusion, diffusion);
}

TEST(Hints, AStreamWithNoInkSaysHowToSeeIt) {
    const auto hint_on_opening = [](const Settings& settings) {
        const ui::Workspace opened{start("wind-tunnel", settings), {{"Wind tunnel", {}}}, 0};
        return opened.notifications.notice.text;
    };
    EXPECT_THAT(hint_on_opening({"grid.resolution=24"}), Not(testing::HasSubstr("no ink")));
    EXPECT_THAT(hint_on_opening({"grid.resolution=24", "emitter=[]", "start=[]"}),
                testing::HasSubstr("no ink"));
}

TEST_F(Tunnel, AStoppedStudyKeepsItsFinishedRunsAndMarksTheOthers) {
    key("Study");
    ui::StudyState& study = workspace.study;
    study.refines = false, study.until = 0.1, study.runs = 2;
    // The second run has too many steps ever to finish.
    study.swept = {"time.step", "", {}, {}, {}}, study.range = {0.05, 1e-6};
    study.start();
    while (study.update() && study.current()->results().at(0).values.empty())
        std::this_thread::yield();
    study.stop();
    EXPECT_FALSE(study.update());
    ASSERT_NE(study.current(), nullptr);
    const auto rows = ui::study_summary(study.current()->plan(), study.current()->results());
    EXPECT_NE(rows.at(1).at(1), "");
    EXPECT_EQ(rows.at(2).back(), "not finished");
}

} // namespace
} // namespace whorl::test
