#include "cpu/parallel/team.h"
#include "cpu/parallel/wavefront.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

namespace whorl::test {
namespace {

// The ghosts of an outflow's first slab come from its second, so one thread must have both.
TEST(Team, SharesCoverEachTierOnceAndHaveTwoOrMore) {
    for (const Grid& grid :
         {Grid{1031, 1021, 1}, Grid{512, 512, 1, 4}, Grid{128, 128, 1, 97}, Grid{128, 128, 1}}) {
        std::mutex lock;
        std::vector<int> visits(slab_count(grid));
        const cpu::Team team(3, grid);
        team.for_shares(grid, [&](cpu::Strip strip) {
            const std::scoped_lock held(lock);
            EXPECT_LT(strip.index, team.size());
            EXPECT_GE(strip.end - strip.begin, 2);
            for (int slab = strip.begin; slab < strip.end; ++slab) ++visits.at(slab);
        });
        EXPECT_THAT(visits, testing::Each(1));
    }
}

/// Follows which level each row has reached.
struct Tally {
    /// Its neighbours must have had the level before, and not yet the one after.
    void visit(int level, Row row) {
        for (int side = 2; side < 2 * grid.axes(); ++side) {
            const Row next = Boundary().inside(row.moved(side / 2, side % 2 * 2 - 1), grid);
            const int lead = done[index_of(next, grid)] - level;
            faults += lead == 0 || lead == 1 ? 0 : 1;
        }
        faults += done[index_of(row, grid)]++ == level ? 0 : 1;
    }

    Grid grid;
    std::vector<int> done = std::vector<int>(row_count(grid));
    int faults = 0;
};

TEST(Wavefront, TakesEachRowThroughEachLevelInOrderWhicheverThreadIsLate) {
    constexpr int levels = 45;
    for (const Grid& grid : {Grid{300, 211, 1}, Grid{4096, 24, 1}, Grid{64, 50, 1, 37}}) {
        for (const int late : {-1, 0, 1, 2}) {
            Tally tally{grid};
            std::mutex lock;
            const int slow_slab = late * (slab_count(grid) - 1) / 2;
            const auto work = [&](int level, const Rows& rows) {
                if (level == 0 && (grid.is_3d() ? rows.zs : rows.ys).holds(slow_slab))
                    std::this_thread::sleep_for(std::chrono::milliseconds(5));
                const std::scoped_lock held(lock);
                for (const Row row : rows) tally.visit(level, row);
            };
            cpu::run_levels(grid, {}, levels, work, cpu::Team(3, grid));
            EXPECT_EQ(tally.faults, 0);
            EXPECT_THAT(tally.done, testing::Each(levels));
        }
    }
}

} // namespace
} // namespace whorl::test
