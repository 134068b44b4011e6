#include "cpu/wavefront.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// The most levels in one trip through the grid. Their rows fit a second-level cache at 1024
/// columns.
constexpr int levels_per_trip = 42;
/// A cache holds few whole layers, so in 3D a trip goes through a band of about this many cells of
/// each, and then the next.
constexpr int cells_in_band = 2048;
constexpr int layered_levels_per_trip = 14;

struct Trip {
    LevelWork work;
    const Grid& grid;
    int block; ///< So many tiers should still be in the nearest cache for the next level.
    int bands;
    int first;
    int depth;

    /// Level k covers the tiers [begin + k × begin_slope, end + k × end_slope), and runs one tier
    /// behind level k − 1, so it finds them in the cache. Its band is one row behind likewise.
    void run_wavefront(int begin, int end, int begin_slope, int end_slope) const {
        const int last_front = end + (depth - 1) * (1 + end_slope);
        for (int band = 0; band < bands; ++band) {
            const auto edge = [&](int index, int k) {
                const int slanted = (grid.rows + depth / 2) * index / bands - k;
                return index == bands ? grid.rows : std::clamp(slanted, 0, grid.rows);
            };
            for (int front = begin; front < last_front; front += block) {
                for (int k = 0; k < depth; ++k) {
                    const Span tiers{std::max(front - k, begin + k * begin_slope),
                                     std::min(front - k + block, end + k * end_slope)};
                    if (tiers.begin >= tiers.end) continue;
                    if (!grid.is_3d())
                        work(first + k, {tiers});
                    else if (const Span ys{edge(band, k), edge(band + 1, k)}; ys.begin < ys.end)
                        work(first + k, {ys, tiers});
                }
            }
        }
    }

    /// Each thread first takes a trapezoid, which narrows away from its neighbours by a tier for
    /// each level. The triangles left between them come second. Nothing is computed twice.
    void run(int strips, const Team& team) const {
        team.run(strips, [&](int index) {
            const Strip strip = Team::strip(index, strips, tier_count(grid));
            run_wavefront(strip.begin, strip.end, index > 0 ? 1 : 0, index < strips - 1 ? -1 : 0);
        });
        if (strips == 1) return;
        team.run(strips - 1, [&](int index) {
            const int seam = Team::strip(index, strips, tier_count(grid)).end;
            run_wavefront(seam, seam, -1, 1);
        });
    }
};

void run_pass(const Grid& grid, int level, LevelWork work, const Team& team) {
    team.for_strips(grid, [&](Strip strip) { work(level, rows_in(grid, strip.begin, strip.end)); });
}

} // namespace

void run_levels(CheckerField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    const Axis& last = boundary[x.grid().axes() - 1];
    if (!last.wraps) return run_levels(x.grid(), boundary, levels, work, team);
    const int tiers = tier_count(x.grid());
    for (int level = 0; level < levels; ++level) {
        run_pass(x.grid(), level, work, team);
        team.run(1, [&](int) { x.renew_tier(last.low(tiers)), x.renew_tier(last.high(tiers)); });
    }
}

void run_levels(const Grid& grid, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    if (boundary[grid.axes() - 1].wraps) {
        for (int level = 0; level < levels; ++level) run_pass(grid, level, work, team);
        return;
    }
    const int tiers = tier_count(grid);
    const int cells = cells_in_tier(grid);
    // Two triangles must fit in a strip. They are kept well below that size, because one thread has
    // no triangle to do.
    const int strips = std::min(team.strips_for(cells, tiers), std::max(tiers / 8, 1));
    const int longest = grid.is_3d() ? layered_levels_per_trip : levels_per_trip;
    const int most = strips > 1 ? std::min(tiers / strips / 4 + 2, longest) : longest;
    const int block = tiers_in_block(grid);
    const bool banded = grid.is_3d() && !boundary.y.wraps;
    const int bands =
        banded ? std::clamp(cells / cells_in_band, 1, std::max(grid.rows / 16, 1)) : 1;
    const int trips = (levels + most - 1) / most;
    for (int i = 0; i < trips; ++i) {
        const int first = levels * i / trips;
        Trip{work, grid, block, bands, first, levels * (i + 1) / trips - first}.run(strips, team);
    }
}

} // namespace whorl::cpu
