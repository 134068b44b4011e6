#include "io/scenes/scene_source.h"
#include "render/thumbnails.h"
#include "support/flows.h"
#include "ui/charts/charts_card.h"
#include "ui/charts/measurement_tables.h"
#include "ui/charts/plot.h"
#include "ui/state/scene_groups.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// Each body's drag is 1000 times its x, plus the step.
class MeasurementLog : public testing::Test {
protected:
    void run_to(std::int64_t step) {
        while (now.readouts.step < step) see(now.readouts.step + 1);
    }

    void see(std::int64_t step) {
        now.readouts.step = step;
        now.readouts.time = static_cast<double>(step);
        for (BodyReadout& body : now.readouts.bodies)
            body.drag = 1000 * body.at.x + now.readouts.time;
        log.record(now);
    }

    /// Jumps as an undo does, to a step of `parent`, or with none as a reset does.
    void jump(std::int64_t step, std::shared_ptr<const Branch> parent) {
        now.branch = std::make_shared<const Branch>(Branch{std::move(parent), step});
        see(step);
    }

    void expect_steps(std::int64_t first, std::int64_t last) const {
        ASSERT_EQ(log.entries().size(), last - first + 1);
        for (const auto& entry : log.entries()) ASSERT_EQ(entry.step, first++);
    }

    /// Expects the body that now has `index` to be the one at `x`, in each entry from `first` on.
    void expect_body(std::size_t index, double x, std::int64_t first = 1) const {
        for (const auto& entry : log.entries()) {
            const BodyReadout* const body = log.body_in(entry, index);
            ASSERT_EQ(body != nullptr, entry.step >= first) << entry.step;
            EXPECT_TRUE(!body || body->drag == 1000 * x + entry.time) << entry.step;
        }
    }

    void SetUp() override { now.branch = first_branch; }

    const std::shared_ptr<const Branch> first_branch = std::make_shared<const Branch>();
    live::Snapshot now;
    live::MeasurementLog log;
};

TEST_F(MeasurementLog, UndoDropsWhatCameLaterAndRedoBringsItBack) {
    run_to(200);
    jump(50, first_branch);
    expect_steps(1, 50);
    run_to(60);
    jump(200, first_branch);
    expect_steps(1, 200);
}

TEST_F(MeasurementLog, KeepsOnlyTheLatestStepsAlsoAfterARewindPastThem) {
    constexpr auto kept = static_cast<std::int64_t>(live::MeasurementLog::max_entries);
    run_to(2 * kept);
    expect_steps(kept + 1, 2 * kept);
    see(1), run_to(3000);
    expect_steps(1, 3000);
}

TEST_F(MeasurementLog, TheMeanDragIsThatOfOneWholePeriod) {
    constexpr double period = 20.5;
    now.readouts.bodies = {{.frequency = 1 / period}};
    for (int step = 1; step < 50; step += 1 + step % 3 / 2) {
        now.readouts.bodies[0].cd = 1.4 + 0.3 * std::sin(2 * std::numbers::pi * step / period);
        see(step);
        ASSERT_EQ(log.mean_cd(0).has_value(), step > 1 + period) << step;
        EXPECT_NEAR(log.mean_cd(0).value_or(1.4), 1.4, 0.002) << step;
    }
    EXPECT_FALSE(log.mean_cd(1));
}

TEST_F(MeasurementLog, AResetStartsAnewAndUndoingItBringsTheOldRunBack) {
    now.readouts.bodies = {{.at = {1, 0}}};
    run_to(40);
    now.readouts.bodies = {{.at = {2, 0}}};
    jump(1, nullptr);
    run_to(90);
    const std::shared_ptr<const Branch> second_branch = now.branch;
    expect_body(0, 2);
    now.readouts.bodies = {{.at = {1, 0}}};
    jump(40, first_branch);
    expect_steps(1, 40);
    expect_body(0, 1);
    now.readouts.bodies = {{.at = {2, 0}}};
    jump(90, second_branch);
    expect_steps(1, 90);
    expect_body(0, 2);
}

TEST_F(MeasurementLog, EachBodyKeepsItsOwnPastWhenAnotherIsRemovedAndComesBack) {
    const std::vector<BodyReadout> all{{.at = {1, 0}}, {.at = {2, 0}}, {.at = {3, 0}}};
    now.readouts.bodies = all;
    run_to(5);
    now.readouts.bodies = {all[0], all[2]};
    run_to(9);
    expect_body(0, 1), expect_body(1, 3);
    now.readouts.bodies = all;
    run_to(12);
    expect_body(0, 1), expect_body(1, 2, 10), expect_body(2, 3);
}

TEST_F(MeasurementLog, UndoingARemovalAtOnceGivesEachBodyItsOwnPastBack) {
    const std::vector<BodyReadout> both{{.at = {1, 0}}, {.at = {2, 0}}};
    now.readouts.bodies = both;
    run_to(5);
    now.readouts.bodies = {both[1]};
    see(5);
    now.readouts.bodies = both;
    jump(5, first_branch);
    expect_steps(1, 5);
    expect_body(0, 1), expect_body(1, 2);
}

TEST_F(MeasurementLog, AProbeThatIsMovedStartsItsCurveAgain) {
    now.readouts.probes = {{Sample{.at = {1, 0}}}, {Sample{.at = {2, 0}}}};
    run_to(5);
    now.readouts.probes[0][0].at.y = 1;
    run_to(8);
    EXPECT_EQ(log.probe_series(0).size(), 3);
    EXPECT_EQ(log.probe_series(1).size(), 8);
}

void make_steps(ui::Workspace& workspace, int steps) {
    for (int i = 0; i < steps; ++i) {
        workspace.live.single_step();
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
    }
}

TEST(Measuring, TheHistoryHasARowForEachStepAndEmptyCellsBeforeAProbeWasPlaced) {
    const Scene scene = scene_of("tunnel", {"grid.resolution=24"});
    ui::Workspace workspace(start(scene), {{"Tunnel", scene, ""}}, 0);
    make_steps(workspace, 3);
    workspace.live.submit(Put{Probe{.at = {0.02, 0.9}}});
    make_steps(workspace, 2);
    const auto tables = ui::measurement_tables(workspace.live, workspace.measurements);
    ASSERT_EQ(tables.size(), 1);
    const io::CsvRow& names = tables[0].columns;
    const std::vector<io::CsvRow>& rows = tables[0].rows;
    const auto cell = [&](std::size_t from_end, const char* name) {
        const io::CsvRow& cells = rows.at(rows.size() - 1 - from_end);
        EXPECT_EQ(cells.size(), names.size());
        return cells.at(std::find(names.begin(), names.end(), name) - names.begin());
    };
    EXPECT_EQ(cell(0, "step"), "5");
    EXPECT_EQ(cell(4, "step"), "1");
    EXPECT_EQ(cell(4, "probes.0.u"), "");
    EXPECT_NEAR(std::stod(cell(0, "probes.0.u")), scene.edges.left.speed, 0.02);
    EXPECT_GT(std::stod(cell(0, "bodies.0.drag")), 0);
    EXPECT_NEAR(std::stod(cell(0, "bodies.0.cd")), workspace.live.snapshot().readouts.bodies[0].cd,
                1e-6);
}

TEST(Measuring, TheCavityIsPlottedWithThePublishedPointsUntilItsViscosityIsChanged) {
    const Scene scene = scene_of("cavity", {"grid.resolution=16"});
    ui::Workspace workspace(start(scene), {{"Cavity", scene, ""}}, 0);
    make_steps(workspace, 1);
    const ui::Plot plot = ui::probe_plot(workspace.live, workspace.measurements, 0);
    EXPECT_EQ(plot.x_label, "y");
    EXPECT_EQ(plot.y_label, "u, length/s");
    ASSERT_EQ(plot.series.size(), 3);
    EXPECT_THAT(plot.series[1].name + plot.series[2].name,
                AllOf(HasSubstr("Botella"), HasSubstr("Ghia")));
    EXPECT_LT(plot.y.min, -0.38); // The strongest backflow of both sources.
    EXPECT_THAT(ui::measurement_tables(workspace.live, workspace.measurements).at(0).rows,
                Contains(Contains(HasSubstr("Botella"))));

    workspace.measurements.charts.picked[0] = 3;
    EXPECT_EQ(ui::probe_plot(workspace.live, workspace.measurements, 0).y_label,
              "pressure, length²/s²");
    workspace.live.submit(Set{"fluid.viscosity", 0.0037});
    EXPECT_EQ(ui::probe_plot(workspace.live, workspace.measurements, 1).series.size(), 1);
}

TEST(Measuring, TheReynoldsSliderKnowsTheCylinderEvenWithNoViscosity) {
    const Scene scene = scene_of("tunnel", {"grid.resolution=16", "fluid.viscosity=0"});
    ui::Workspace workspace(start(scene), {{"Tunnel", scene, ""}}, 0);
    const Readouts& now = workspace.live.snapshot().readouts;
    EXPECT_NEAR(workspace.measurements.charts.speed_times_length(scene, now),
                2 * scene.obstacles[0].radius * scene.edges.left.speed, 1e-12);
    workspace.measurements.charts.forces = false;
    EXPECT_EQ(workspace.measurements.charts.speed_times_length(scene, now), 0);
}

TEST(Measuring, ChartsGoUnderALongBoxAndBesideASquareOne) {
    const render::Rect room{{0, 0}, {1200, 700}};
    for (const bool is_long : {true, false}) {
        const Scene scene = scene_of(is_long ? "tunnel" : "cavity", {"grid.resolution=16"});
        ui::Workspace workspace(start(scene), {{"Scene", scene, ""}}, 0);
        const Vec2 left =
            ui::room_beside_charts(workspace.view, workspace.measurements, room, 1).size;
        EXPECT_EQ(left, is_long ? Vec2(1200, 350) : Vec2(700, 700));
        workspace.measurements.charts.shown = false;
        EXPECT_EQ(ui::room_beside_charts(workspace.view, workspace.measurements, room, 1).size,
                  room.size);
    }
}

TEST(Gallery, EachGroupsExampleIsInThatGroup) {
    for (const ui::SceneGroupInfo& info : ui::scene_groups)
        EXPECT_EQ(ui::group_of(scene_as_given(info.example ? info.example : "fireball")),
                  info.group)
            << info.heading;
    EXPECT_EQ(ui::group_of(scene_as_given("explosion")), ui::SceneGroup::fire);
}

TEST(Gallery, EachSceneHasAThumbnailAndThoseForAccurateLeaveConfinementOff) {
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene scene = scene_of(name);
        const bool listed = name.starts_with("lesson-") || name.starts_with("check-");
        EXPECT_EQ(render::thumbnail_of(name).has_value(), !listed && name != "empty") << name;
        EXPECT_FALSE(scene.advection.velocity == Advection::flux && scene.fluid.vorticity != 0)
            << name;
    }
}

} // namespace
} // namespace whorl::test
