#include "support/flows.h"
#include "ui/engine_watch.h"
#include "ui/export_job.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// A machine whose frames and steps each take time in proportion to the cells of the ink.
struct Machine {
    double cells_drawn;      ///< A second.
    double cells_stepped;    ///< A second.
    int most_rows = 1 << 20; ///< Of ink, that it has room for.

    /// Returns the verdict.
    std::string tune(Scene& scene) const {
        ui::Tuner tuner(scene, 60);
        double time = 0;
        for (int frame = 0; frame < 10'000 && tuner.verdict().empty(); ++frame) {
            const double cells = std::pow(scene.grid.resolution * scene.ink.scale, 2);
            const double elapsed = std::max(1.0 / 60, cells / cells_drawn);
            time += elapsed * std::min(1.0, cells_stepped / (60 * cells));
            for (const Set& set :
                 tuner.update({elapsed, time, true,
                               std::min(scene.grid.resolution * scene.ink.scale, most_rows)}))
                (set.key == "ink.scale" ? scene.ink.scale : scene.grid.resolution) =
                    static_cast<int>(std::get<std::int64_t>(set.value));
        }
        return tuner.verdict();
    }
};

TEST(Tuner, EndsJustUnderWhatTheFramesAndTheStepsAllow) {
    for (const double rows_held : {200.0, 600.0, 1100.0, 3000.0}) {
        const double rate = 60 * rows_held * rows_held;
        for (const Machine machine : {Machine{rate, 1e12}, Machine{1e12, rate}}) {
            Scene scene = scene_of("neon");
            EXPECT_THAT(machine.tune(scene), HasSubstr("holds 60 frames"));
            const int rows = scene.grid.resolution * scene.ink.scale;
            EXPECT_LT(rows, 1.05 * rows_held);
            EXPECT_GT(rows, 0.65 * rows_held);
        }
    }
}

TEST(Tuner, AGridThatWasRefusedDoesNotCountAsHeld) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e12, 1e12, 1100}).tune(scene), HasSubstr("1024 rows of ink"));
}

TEST(Tuner, OnAFastCardTheFlowGoesOnGettingFinerOnceTheInkIsFineEnough) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e12, 1e12}).tune(scene), HasSubstr("holds 60 frames"));
    EXPECT_GT(scene.grid.resolution, 3000);
    EXPECT_LE(scene.grid.resolution * scene.ink.scale, 4096);
}

TEST(Tuner, OnAMachineThatNeverKeepsUpItPutsTheGridsBack) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e5, 1e12}).tune(scene), HasSubstr("does not hold"));
    EXPECT_EQ(scene.grid.resolution, 128);
    EXPECT_EQ(scene.ink.scale, 4);
}

TEST(Engines, WhatTheGpuLacksIsObjectedToFromEitherSide) {
    const Scene neon = scene_of("neon");
    EXPECT_THAT(ui::engine_objection(neon, {"pressure.solver", "cg"}), HasSubstr("preconditioner"));
    EXPECT_THAT(ui::engine_objection(neon, {"preset", "accurate"}), HasSubstr("upwind fluxes"));
    EXPECT_EQ(ui::engine_objection(neon, {"preset", "vivid"}), "");
    EXPECT_THAT(ui::engine_objection(scene_of("tunnel"), {"engine", "gpu"}), HasSubstr("Vivid"));
    EXPECT_EQ(ui::engine_objection(scene_of("jets"), {"pressure.solver", "cg"}), "");
}

TEST(Engines, AnExportTakesTheCpuOnlyWhereTheGpuCannotDoIt) {
    const auto takes_cpu = [](const ui::ExportOrder& order) {
        return std::ranges::count(order.settings(scene_of("neon")), "engine", &Set::key) == 1;
    };
    EXPECT_FALSE(takes_cpu({.preset = Preset::vivid}));
    EXPECT_TRUE(takes_cpu({.preset = Preset::accurate}));
    EXPECT_TRUE(takes_cpu({.on_cpu = true}));
}

} // namespace
} // namespace whorl::test
