#include "cpu/wavefront.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// The most levels in one trip through the grid. Their rows fit a second-level cache at 1024
/// columns.
constexpr int levels_per_trip = 42;
/// The same for layers, of which a cache holds few.
constexpr int layered_levels_per_trip = 10;

struct Trip {
    LevelWork work;
    int block; ///< So many tiers should still be in the nearest cache for the next level.
    int tiers;
    int first;
    int depth;

    /// Level k covers the tiers [begin + k × begin_slope, end + k × end_slope), and runs one tier
    /// behind level k − 1, so it finds its tiers in the cache.
    void run_wavefront(int begin, int end, int begin_slope, int end_slope) const {
        for (int front = begin; front < end + (depth - 1) * (1 + end_slope); front += block) {
            for (int k = 0; k < depth; ++k) {
                const int low = std::max(front - k, begin + k * begin_slope);
                const int high = std::min(front - k + block, end + k * end_slope);
                if (low < high) work(first + k, low, high);
            }
        }
    }

    /// Each thread first takes a trapezoid, which narrows away from its neighbours by a tier for
    /// each level. The triangles left between them come second. Nothing is computed twice.
    void run(int strips, const Team& team) const {
        team.run(strips, [&](int index) {
            const Strip strip = Team::strip(index, strips, tiers);
            run_wavefront(strip.begin, strip.end, index > 0 ? 1 : 0, index < strips - 1 ? -1 : 0);
        });
        if (strips == 1) return;
        team.run(strips - 1, [&](int index) {
            const int seam = Team::strip(index, strips, tiers).end;
            run_wavefront(seam, seam, -1, 1);
        });
    }
};

} // namespace

void run_levels(CheckerField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    const Grid& grid = x.grid();
    const int tiers = tier_count(grid);
    const int cells = cells_in_tier(grid);
    if (const Axis& last = boundary[grid.axes() - 1]; last.wraps) {
        for (int level = 0; level < levels; ++level) {
            team.for_strips(grid, [&](Strip strip) { work(level, strip.begin, strip.end); });
            team.run(1,
                     [&](int) { x.renew_tier(last.low(tiers)), x.renew_tier(last.high(tiers)); });
        }
        return;
    }
    // Two triangles must fit in a strip. They are kept well below that size, because one thread has
    // no triangle to do.
    const int strips = std::min(team.strips_for(cells, tiers), std::max(tiers / 8, 1));
    const int longest = grid.is_3d() ? layered_levels_per_trip : levels_per_trip;
    const int most = strips > 1 ? std::min(tiers / strips / 4 + 2, longest) : longest;
    const int block =
        grid.is_3d() ? std::max(2048 / cells, 1) : std::clamp(2048 / cells * 4, 4, 32);
    const int trips = (levels + most - 1) / most;
    for (int i = 0; i < trips; ++i) {
        const int first = levels * i / trips;
        Trip{work, block, tiers, first, levels * (i + 1) / trips - first}.run(strips, team);
    }
}

} // namespace whorl::cpu
