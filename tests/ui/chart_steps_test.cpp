#include "support/flows.h"
#include "ui/charts/measurement_tables.h"
#include "ui/charts/plot.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace whorl::test {
namespace {

TEST(Charts, HaveEveryStepOfBothSidesWhateverTheFrameRate) {
    const Scene scene = scene_of("empty", Settings{"grid.resolution=16", "time.step=0.004",
                                                   "probe=[{at=[0.8,0.4]}]",
                                                   "obstacle=[{at=[0.4,0.45], radius=0.15}]"} +
                                              tunnel_x());
    for (const double frame : {0.004, 0.25}) {
        ui::Workspace workspace(start(scene), {{"Tunnel", scene, "tunnel"}}, 0);
        workspace.live.toggle_comparison();
        workspace.update(0, {64, 64});
        while (workspace.live.snapshot().readouts.step < 100) workspace.update(frame, {64, 64});
        workspace.live.paused = true;
        while (!workspace.live.at_rest()) workspace.update(0, {64, 64});
        const std::int64_t steps = workspace.live.snapshot().readouts.step;

        ASSERT_EQ(workspace.measurements.logs.size(), 2);
        for (const live::MeasurementLog& log : workspace.measurements.logs) {
            ASSERT_EQ(log.entries().size(), steps + 1);
            Session plain = start(scene);
            for (const auto& entry : log.entries()) {
                const Readouts wanted = plain.readouts();
                ASSERT_EQ(entry.step, wanted.step);
                ASSERT_EQ(entry.time, wanted.time);
                ASSERT_EQ(entry.bodies.at(0).reading.cl, wanted.bodies[0].cl);
                ASSERT_EQ(entry.probes.at(0).reading.pressure, wanted.probes[0][0].pressure);
                plain.step();
            }
        }
        EXPECT_EQ(ui::measurement_tables(workspace.live, workspace.measurements).at(0).rows.size(),
                  steps + 1);
    }
}

TEST(Charts, AnOscillationTooQuickToDrawKeepsItsAmplitudeAllAlong) {
    std::vector<glm::vec2> wave;
    wave.reserve(1602);
    for (int i = 0; i < 1602; ++i)
        wave.emplace_back(static_cast<float>(i) / 8, static_cast<float>(std::sin(pi * i / 8)));
    const std::vector<glm::vec2> drawn = ui::decimated(wave, 2);
    ASSERT_EQ(drawn.size(), 202);
    for (std::size_t i = 1; i <= 200; ++i) EXPECT_FLOAT_EQ(drawn[i].y, i % 2 == 1 ? 1 : -1);
}

} // namespace
} // namespace whorl::test
