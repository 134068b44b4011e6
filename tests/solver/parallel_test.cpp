#include "cpu/parallel/team.h"
#include "cpu/parallel/wavefront.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

namespace whorl::test {
namespace {

// At an outflow, the ghost cells of the first slab come from the second, so one thread must have
// both.
TEST(Team, WorkStealingCoversEachSlabOnceInStripsOfAtLeastTwo) {
    for (const Grid& grid :
         {Grid{1031, 1021, 1}, Grid{512, 512, 1, 4}, Grid{128, 128, 1, 97}, Grid{128, 128, 1}}) {
        std::mutex mutex;
        std::vector<int> visits(slab_count(grid));
        const cpu::Team team(3, grid);
        team.for_balanced_strips(grid, [&](cpu::Strip strip) {
            const std::scoped_lock lock(mutex);
            EXPECT_LT(strip.index, team.size());
            EXPECT_GE(strip.end - strip.begin, 2);
            for (int slab = strip.begin; slab < strip.end; ++slab) ++visits.at(slab);
        });
        EXPECT_THAT(visits, testing::Each(1));
    }
}

/// Tracks which stage of a wavefront each row has reached, and counts the visits that are out of
/// order.
struct StageTracker {
    /// The row's neighbours must have finished the previous stage, and not yet the next one.
    void visit(int stage, Row row) {
        for (int side = 2; side < 2 * grid.axes(); ++side) {
            const Row next = Boundary().wrap_or_clamp(row.moved(side / 2, side % 2 * 2 - 1), grid);
            const int lead = done[index_of(next, grid)] - stage;
            violations += lead == 0 || lead == 1 ? 0 : 1;
        }
        violations += done[index_of(row, grid)]++ == stage ? 0 : 1;
    }

    Grid grid;
    std::vector<int> done = std::vector<int>(row_count(grid));
    int violations = 0;
};

TEST(Wavefront, TakesEachRowThroughEachStageInOrderWhicheverThreadIsLate) {
    constexpr int stages = 45;
    for (const Grid& grid : {Grid{300, 211, 1}, Grid{4096, 24, 1}, Grid{64, 50, 1, 37}}) {
        for (const int late : {-1, 0, 1, 2}) {
            StageTracker tracker{grid};
            std::mutex mutex;
            const int slow_slab = late * (slab_count(grid) - 1) / 2;
            const auto work = [&](int stage, const Rows& rows) {
                if (stage == 0 && (grid.is_3d() ? rows.zs : rows.ys).contains(slow_slab))
                    std::this_thread::sleep_for(std::chrono::milliseconds(5));
                const std::scoped_lock lock(mutex);
                for (const Row row : rows) tracker.visit(stage, row);
            };
            cpu::run_as_wavefront(grid, {}, stages, work, cpu::Team(3, grid));
            EXPECT_EQ(tracker.violations, 0);
            EXPECT_THAT(tracker.done, testing::Each(stages));
        }
    }
}

} // namespace
} // namespace whorl::test
