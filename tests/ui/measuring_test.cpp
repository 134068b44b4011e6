#include "io/scenes/scene_source.h"
#include "render/thumbnails.h"
#include "support/flows.h"
#include "ui/instruments/plot.h"
#include "ui/instruments/tables.h"
#include "ui/instruments/views.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <sstream>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// Each body's drag is 1000 times its x, plus the step.
class Log : public testing::Test {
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

    void travel(std::int64_t step, std::size_t undo_depth, std::size_t redo_depth) {
        now.undo_depth = undo_depth;
        now.redo_depth = redo_depth;
        see(step);
    }

    void expect_steps(std::int64_t first, std::int64_t last) const {
        ASSERT_EQ(log.entries().size(), last - first + 1);
        for (const ui::Logbook::Entry& entry : log.entries()) ASSERT_EQ(entry.step, first++);
    }

    live::Snapshot now;
    ui::Logbook log;
};

TEST_F(Log, UndoDropsWhatCameLaterAndRedoBringsItBack) {
    now.undo_depth = 1;
    run_to(200);
    travel(50, 0, 1);
    expect_steps(1, 50);
    run_to(60);
    travel(201, 1, 0);
    expect_steps(1, 201);
}

TEST_F(Log, TheMeanDragIsThatOfOneWholePeriod) {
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

TEST_F(Log, AResetStartsAnewAndUndoingItBringsTheOldRunBack) {
    run_to(100);
    travel(3, 1, 0);
    expect_steps(3, 3);
    travel(100, 0, 1);
    expect_steps(1, 100);
}

TEST_F(Log, UndoingAChangeOfSceneLeavesNothingOfTheLaterScene) {
    now.readouts.bodies = {{.at = {1, 0}}};
    run_to(40);
    now.readouts.bodies = {{.at = {2, 0}}};
    travel(1, 1, 0);
    run_to(90);
    now.readouts.bodies = {{.at = {1, 0}}};
    travel(41, 0, 1);
    expect_steps(1, 41);
    EXPECT_EQ(log.entries().front().bodies.at(0).drag, 1001);
    now.readouts.bodies = {{.at = {2, 0}}};
    travel(90, 1, 0);
    expect_steps(1, 90);
    EXPECT_EQ(log.entries().front().bodies.at(0).drag, 2001);
}

TEST_F(Log, EachBodyKeepsItsOwnPastWhenAnotherIsRemoved) {
    now.readouts.bodies = {{.at = {1, 0}}, {.at = {2, 0}}, {.at = {3, 0}}};
    run_to(5);
    now.readouts.bodies.erase(now.readouts.bodies.begin() + 1);
    run_to(9);
    for (const ui::Logbook::Entry& entry : log.entries()) {
        ASSERT_EQ(entry.bodies.size(), 2);
        EXPECT_EQ(entry.bodies[0].drag, 1000 + entry.time);
        EXPECT_EQ(entry.bodies[1].drag, 3000 + entry.time);
    }
}

TEST_F(Log, UndoingARemovalGivesEachBodyItsOwnPastBack) {
    const std::vector<BodyReadout> both{{.at = {1, 0}}, {.at = {2, 0}}};
    now.readouts.bodies = both;
    run_to(5);
    now.readouts.bodies = {both[1]};
    travel(6, 1, 0);
    run_to(9);
    now.readouts.bodies = both;
    travel(5, 0, 1);
    expect_steps(1, 5);
    for (const ui::Logbook::Entry& entry : log.entries()) {
        EXPECT_EQ(entry.bodies.at(0).drag, 1000 + entry.time);
        EXPECT_EQ(entry.bodies.at(1).drag, 2000 + entry.time);
    }
}

TEST_F(Log, AProbeThatIsMovedStartsItsCurveAgain) {
    now.readouts.probes = {{Sample{.at = {1, 0}}}, {Sample{.at = {2, 0}}}};
    run_to(5);
    now.readouts.probes[0][0].at.y = 1;
    run_to(8);
    EXPECT_EQ(log.readings_of(0).size(), 3);
    EXPECT_EQ(log.readings_of(1).size(), 8);
}

void make_steps(ui::Workbench& bench, int steps) {
    for (int i = 0; i < steps; ++i) {
        bench.live.single_step();
        do bench.update(0, {64, 64});
        while (!bench.live.at_rest());
    }
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text + separator);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

TEST(Measuring, TheHistoryHasARowForEachStepAndEmptyCellsBeforeAProbeWasPlaced) {
    const Scene scene = scene_of("tunnel", {"grid.resolution=24"});
    ui::Workbench bench(start(scene), {{"Tunnel", scene, ""}}, 0);
    make_steps(bench, 3);
    bench.live.submit(Put{Probe{.at = {0.02, 0.9}}});
    make_steps(bench, 2);
    const std::vector<ui::CsvTable> tables = ui::measurement_tables(bench);
    ASSERT_EQ(tables.size(), 1);
    const std::vector<std::string> rows = split(tables[0].text, '\n');
    const std::vector<std::string> names = split(rows.front(), ',');
    const auto cell = [&](std::size_t from_end, const char* name) {
        const std::vector<std::string> cells = split(rows.at(rows.size() - 2 - from_end), ',');
        EXPECT_EQ(cells.size(), names.size());
        return cells.at(std::find(names.begin(), names.end(), name) - names.begin());
    };
    EXPECT_EQ(cell(0, "step"), "5");
    EXPECT_EQ(cell(4, "step"), "1");
    EXPECT_EQ(cell(4, "probes.0.u"), "");
    EXPECT_NEAR(std::stod(cell(0, "probes.0.u")), scene.edges.left.speed, 0.02);
    EXPECT_GT(std::stod(cell(0, "bodies.0.drag")), 0);
    EXPECT_NEAR(std::stod(cell(0, "bodies.0.cd")), bench.live.snapshot().readouts.bodies[0].cd,
                1e-6);
}

TEST(Measuring, TheCavityIsPlottedWithThePublishedPointsUntilItsViscosityIsChanged) {
    const Scene scene = scene_of("cavity", {"grid.resolution=16"});
    ui::Workbench bench(start(scene), {{"Cavity", scene, ""}}, 0);
    make_steps(bench, 1);
    const ui::Plot plot = ui::probe_plot(bench, 0);
    EXPECT_EQ(plot.x_label, "y");
    EXPECT_EQ(plot.y_label, "u, length/s");
    ASSERT_EQ(plot.series.size(), 3);
    EXPECT_THAT(plot.series[1].name + plot.series[2].name,
                AllOf(HasSubstr("Botella"), HasSubstr("Ghia")));
    EXPECT_LT(plot.y.min, -0.38); // The strongest backflow of both sources.
    EXPECT_THAT(ui::measurement_tables(bench).at(0).text, HasSubstr("Botella"));

    bench.instruments.picked[0] = 3;
    EXPECT_EQ(ui::probe_plot(bench, 0).y_label, "pressure, length²/s²");
    bench.live.submit(Set{"fluid.viscosity", 0.0037});
    EXPECT_EQ(ui::probe_plot(bench, 1).series.size(), 1);
}

TEST(Measuring, TheReynoldsSliderKnowsTheCylinderEvenWithNoViscosity) {
    const Scene scene = scene_of("tunnel", {"grid.resolution=16", "fluid.viscosity=0"});
    ui::Workbench bench(start(scene), {{"Tunnel", scene, ""}}, 0);
    const Readouts& now = bench.live.snapshot().readouts;
    EXPECT_NEAR(bench.instruments.speed_times_length(scene, now),
                2 * scene.obstacles[0].radius * scene.edges.left.speed, 1e-12);
    bench.instruments.forces = false;
    EXPECT_EQ(bench.instruments.speed_times_length(scene, now), 0);
}

TEST(Measuring, ChartsGoUnderALongBoxAndBesideASquareOne) {
    const ui::Rect room{{0, 0}, {1200, 700}};
    for (const bool is_long : {true, false}) {
        const Scene scene = scene_of(is_long ? "tunnel" : "cavity", {"grid.resolution=16"});
        ui::Workbench bench(start(scene), {{"Scene", scene, ""}}, 0);
        const Vec2 left = ui::room_beside_charts(bench, room, 1).size;
        EXPECT_EQ(left, is_long ? Vec2(1200, 350) : Vec2(700, 700));
        bench.instruments.charts = false;
        EXPECT_EQ(ui::room_beside_charts(bench, room, 1).size, room.size);
    }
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
