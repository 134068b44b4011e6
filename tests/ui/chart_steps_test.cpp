#include "support/flows.h"
#include "ui/decimation.h"
#include "ui/instruments/tables.h"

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
        ui::Workbench bench(start(scene), {{"Tunnel", scene, "tunnel"}}, 0);
        bench.toggle_comparison();
        bench.update(0, {64, 64});
        while (bench.live.snapshot().readouts.step < 100) bench.update(frame, {64, 64});
        bench.live.paused = true;
        while (!bench.live.at_rest()) bench.update(0, {64, 64});
        const std::int64_t steps = bench.live.snapshot().readouts.step;

        ASSERT_EQ(bench.histories.size(), 2);
        for (const ui::History& history : bench.histories) {
            ASSERT_EQ(history.logbook().entries().size(), steps + 1);
            Session plain = start(scene);
            for (const ui::Logbook::Entry& entry : history.logbook().entries()) {
                const Readouts wanted = plain.readouts();
                ASSERT_EQ(entry.step, wanted.step);
                ASSERT_EQ(entry.time, wanted.time);
                ASSERT_EQ(entry.bodies.at(0).cl, wanted.bodies[0].cl);
                ASSERT_EQ(entry.probes.at(0).pressure, wanted.probes[0][0].pressure);
                plain.step();
            }
        }
        EXPECT_EQ(std::ranges::count(ui::measurement_tables(bench).at(0).text, '\n'), steps + 2);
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
