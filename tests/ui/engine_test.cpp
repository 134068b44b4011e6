#include "support/flows.h"
#include "ui/files/export_job.h"
#include "ui/state/quality_search.h"
#include "ui/widgets/setting_text.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// A machine whose frames and steps each take time in proportion to the cells of the ink.
struct Machine {
    double cells_drawn;     ///< Cells per second.
    double cells_stepped;   ///< Cells per second.
    int max_rows = 1 << 20; ///< The most rows of ink that it has memory for.

    /// Runs the search on this machine, and returns its conclusion.
    std::string tune(Scene& scene) const {
        ui::QualitySearch search(scene, 60);
        double time = 0;
        for (int frame = 0; frame < 10'000 && search.conclusion().empty(); ++frame) {
            const double cells = std::pow(scene.grid.resolution * scene.ink.scale, 2);
            const double elapsed = std::max(1.0 / 60, cells / cells_drawn);
            time += elapsed * std::min(1.0, cells_stepped / (60 * cells));
            for (const Set& set :
                 search.update({elapsed, time, true,
                                std::min(scene.grid.resolution * scene.ink.scale, max_rows)}))
                (set.key == "ink.scale" ? scene.ink.scale : scene.grid.resolution) =
                    static_cast<int>(std::get<std::int64_t>(set.value));
        }
        return search.conclusion();
    }
};

TEST(QualitySearch, EndsJustUnderWhatTheFramesAndTheStepsAllow) {
    for (const double max_fast_rows : {200.0, 600.0, 1100.0, 3000.0}) {
        const double rate = 60 * max_fast_rows * max_fast_rows;
        for (const Machine machine : {Machine{rate, 1e12}, Machine{1e12, rate}}) {
            Scene scene = scene_of("neon");
            EXPECT_THAT(machine.tune(scene), HasSubstr("reaches 60 frames"));
            const int rows = scene.grid.resolution * scene.ink.scale;
            EXPECT_LT(rows, 1.05 * max_fast_rows);
            EXPECT_GT(rows, 0.65 * max_fast_rows);
        }
    }
}

TEST(QualitySearch, AGridThatWasRefusedDoesNotCountAsFastEnough) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e12, 1e12, 1100}).tune(scene), HasSubstr("1024 rows of ink"));
}

TEST(QualitySearch, OnAFastCardTheFlowGoesOnGettingFinerOnceTheInkIsFineEnough) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e12, 1e12}).tune(scene), HasSubstr("reaches 60 frames"));
    EXPECT_GT(scene.grid.resolution, 3000);
    EXPECT_LE(scene.grid.resolution * scene.ink.scale, 4096);
}

TEST(QualitySearch, OnAMachineThatNeverKeepsUpItPutsTheGridsBack) {
    Scene scene = scene_of("neon");
    EXPECT_THAT((Machine{1e5, 1e12}).tune(scene), HasSubstr("does not reach"));
    EXPECT_EQ(scene.grid.resolution, 128);
    EXPECT_EQ(scene.ink.scale, 4);
}

TEST(Engines, AMethodThatTheGpuLacksConflictsWhicheverIsChosenFirst) {
    const Scene neon = scene_of("neon");
    EXPECT_THAT(ui::engine_conflict(neon, {"pressure.solver", "cg"}), HasSubstr("preconditioner"));
    EXPECT_THAT(ui::engine_conflict(neon, {"preset", "accurate"}), HasSubstr("Runge-Kutta"));
    EXPECT_EQ(ui::engine_conflict(neon, {"preset", "vivid"}), "");
    EXPECT_THAT(ui::engine_conflict(scene_of("tunnel"), {"engine", "gpu"}), HasSubstr("Vivid"));
    EXPECT_EQ(ui::engine_conflict(scene_of("jets"), {"pressure.solver", "cg"}), "");
}

TEST(Engines, AnExportTakesTheCpuOnlyWhereTheGpuCannotDoIt) {
    const auto takes_cpu = [](const ui::ExportOptions& options) {
        return std::ranges::count(options.settings(scene_of("neon")), "engine", &Set::key) == 1;
    };
    EXPECT_FALSE(takes_cpu({.preset = Preset::vivid}));
    EXPECT_TRUE(takes_cpu({.preset = Preset::accurate}));
    EXPECT_TRUE(takes_cpu({.on_cpu = true}));
}

} // namespace
} // namespace whorl::test
