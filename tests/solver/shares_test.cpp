#include "cpu/team.h"

#include <gmock/gmock.h>

#include <mutex>
#include <vector>

namespace whorl::test {
namespace {

// The ghosts of an outflow's first tier come from its second, so one thread must have both.
TEST(Team, SharesCoverEachTierOnceAndHaveTwoOrMore) {
    for (const Grid& grid :
         {Grid{1031, 1021, 1}, Grid{512, 512, 1, 4}, Grid{128, 128, 1, 97}, Grid{128, 128, 1}}) {
        std::mutex lock;
        std::vector<int> visits(cpu::tier_count(grid));
        const cpu::Team team(3, grid);
        team.for_shares(grid, [&](cpu::Strip strip) {
            const std::scoped_lock held(lock);
            EXPECT_LT(strip.index, team.size());
            EXPECT_GE(strip.end - strip.begin, 2);
            for (int tier = strip.begin; tier < strip.end; ++tier) ++visits.at(tier);
        });
        EXPECT_THAT(visits, testing::Each(1));
    }
}

} // namespace
} // namespace whorl::test
