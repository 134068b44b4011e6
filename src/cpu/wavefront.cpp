#include "cpu/wavefront.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// The most levels in one trip through the grid. Their rows fit a second-level cache at 1024
/// columns.
constexpr int levels_per_trip = 42;

struct Trip {
    LevelWork work;
    int columns;
    int rows;
    int first;
    int depth;

    /// Level k covers the rows [begin + k × begin_slope, end + k × end_slope), and runs one row
    /// behind level k − 1, so it finds its rows in the cache.
    void run_wavefront(int begin, int end, int begin_slope, int end_slope) const {
        // A block of rows should still be in the first-level cache for the next level.
        const int block = std::clamp(2048 / columns * 4, 4, 32);
        for (int front = begin; front < end + (depth - 1) * (1 + end_slope); front += block) {
            for (int k = 0; k < depth; ++k) {
                const int low = std::max(front - k, begin + k * begin_slope);
                const int high = std::min(front - k + block, end + k * end_slope);
                if (low < high) work(first + k, low, high);
            }
        }
    }

    /// Each thread first takes a trapezoid, which narrows away from its neighbours by a row for
    /// each level. The triangles left between them come second. Nothing is computed twice.
    void run(int strips, const Team& team) const {
        team.run(strips, [&](int index) {
            const Strip strip = Team::strip(index, strips, rows);
            run_wavefront(strip.begin, strip.end, index > 0 ? 1 : 0, index < strips - 1 ? -1 : 0);
        });
        if (strips == 1) return;
        team.run(strips - 1, [&](int index) {
            const int seam = Team::strip(index, strips, rows).end;
            run_wavefront(seam, seam, -1, 1);
        });
    }
};

} // namespace

void run_levels(CheckerField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    const int rows = x.rows();
    if (boundary.y.wraps) {
        for (int level = 0; level < levels; ++level) {
            team.for_strips(x.columns(), rows,
                            [&](Strip strip) { work(level, strip.begin, strip.end); });
            team.run(1, [&](int) {
                x.renew_row(boundary.y.low(rows));
                x.renew_row(boundary.y.high(rows));
            });
        }
        return;
    }
    // Two triangles must fit in a strip. They are kept well below that size, because one thread has
    // no triangle to do.
    const int strips = std::min(team.strips_for(x.columns(), rows), std::max(rows / 8, 1));
    const int most =
        strips > 1 ? std::min(rows / strips / 4 + 2, levels_per_trip) : levels_per_trip;
    const int trips = (levels + most - 1) / most;
    for (int i = 0; i < trips; ++i) {
        const int first = levels * i / trips;
        Trip{work, x.columns(), rows, first, levels * (i + 1) / trips - first}.run(strips, team);
    }
}

} // namespace whorl::cpu
