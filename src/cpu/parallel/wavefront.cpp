#include "cpu/parallel/wavefront.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

namespace whorl::cpu {
namespace {

/// The most levels in one trip through the grid. Their rows fit a second-level cache at 1024
/// columns.
constexpr int levels_per_trip = 42;
/// A cache holds few whole layers, so in 3D a trip goes through a band of about this many cells of
/// each, and then the next.
constexpr int cells_in_band = 1024;
constexpr int layered_levels_per_trip = 14;
constexpr int most_strips = 64;

struct Trip {
    LevelWork work;
    const Grid& grid;
    const Team& team;
    int block; ///< So many slabs should still be in the nearest cache for the next level.
    int bands;
    int first;
    int depth;

    /// Level k covers the slabs [begin + k × begin_slope, end + k × end_slope).
    struct Trapezoid {
        int begin;
        int end;
        int begin_slope;
        int end_slope;
    };

    /// Level k runs one slab behind level k − 1, so it finds them in the cache. Its band is one row
    /// behind likewise. The front goes from `front` on past `stop`, and its next place is returned.
    int run_wavefront(Trapezoid part, int band, int front, int stop) const {
        const auto edge = [&](int index, int k) {
            const int slanted = (grid.rows + depth / 2) * index / bands - k;
            return index == bands ? grid.rows : std::clamp(slanted, 0, grid.rows);
        };
        stop = std::min(stop, part.end + (depth - 1) * (1 + part.end_slope));
        for (; front < stop && !team.is_stopping(grid); front += block) {
            for (int k = 0; k < depth; ++k) {
                const Span slabs{std::max(front - k, part.begin + k * part.begin_slope),
                                 std::min(front - k + block, part.end + k * part.end_slope)};
                if (slabs.begin >= slabs.end) continue;
                if (!grid.is_3d())
                    work(first + k, {slabs});
                else if (const Span ys{edge(band, k), edge(band + 1, k)}; ys.begin < ys.end)
                    work(first + k, {ys, slabs});
            }
        }
        return front;
    }

    /// Each thread takes a trapezoid, which narrows away from its neighbours by a slab for each
    /// level. The triangle between two falls to the thread that is second to leave it behind, so
    /// none waits and nothing is computed twice. That is mostly the lower one, for which the seams
    /// lie a little low.
    void run(int strips) const {
        constexpr int to_the_end = std::numeric_limits<int>::max();
        const auto seam = [&](int index) {
            const bool inner = index > 0 && index < strips;
            return Team::strip(index, strips, slab_count(grid)).begin - (inner ? depth / 2 : 0);
        };
        // By how many bands the thread below each seam is ahead of the one above.
        std::array<std::atomic<int>, most_strips> leads{};
        team.run(strips, [&](int index) {
            const bool lowest = index == 0;
            const bool highest = index == strips - 1;
            const Trapezoid own{seam(index), seam(index + 1), lowest ? 0 : 1, highest ? 0 : -1};
            for (int band = 0; band < bands; ++band) {
                const auto fill_triangle = [&](int at) {
                    run_wavefront({at, at, -1, 1}, band, at, to_the_end);
                };
                const int front = run_wavefront(own, band, own.begin, own.begin + 2 * depth + 2);
                if (!lowest && leads[index]-- > 0) fill_triangle(own.begin);
                run_wavefront(own, band, front, to_the_end);
                if (!highest && leads[index + 1]++ < 0) fill_triangle(own.end);
            }
        });
    }
};

void run_pass(const Grid& grid, int level, LevelWork work, const Team& team) {
    team.for_strips(grid, [&](Strip strip) { work(level, rows_in(grid, strip.begin, strip.end)); });
}

} // namespace

void run_levels(RedBlackField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    const AxisBoundary& last = boundary[x.grid().axes() - 1];
    if (!last.periodic) return run_levels(x.grid(), boundary, levels, work, team);
    const int slabs = slab_count(x.grid());
    for (int level = 0; level < levels; ++level) {
        run_pass(x.grid(), level, work, team);
        team.run(1, [&](int) { x.renew_slab(last.low(slabs)), x.renew_slab(last.high(slabs)); });
    }
}

void run_levels(const Grid& grid, const Boundary& boundary, int levels, LevelWork work,
                const Team& team) {
    if (boundary[grid.axes() - 1].periodic) {
        for (int level = 0; level < levels; ++level) run_pass(grid, level, work, team);
        return;
    }
    const int slabs = slab_count(grid);
    const int cells = cells_in_slab(grid);
    // Triangles must not meet, so a strip needs 2 × (depth − 1) slabs. With twice that, a thread
    // has left its lower triangle behind well before its neighbour gets there.
    const int strips =
        std::min(team.strips_for(cells, slabs), std::clamp(slabs / 8, 1, most_strips));
    const int longest = grid.is_3d() ? layered_levels_per_trip : levels_per_trip;
    const int most = strips > 1 ? std::min(slabs / strips / 4 + 2, longest) : longest;
    const int block = slabs_in_block(grid);
    const bool banded = grid.is_3d() && !boundary.y.periodic;
    const int bands = banded ? std::clamp(cells / cells_in_band, 1, std::max(grid.rows / 8, 1)) : 1;
    const int trips = (levels + most - 1) / most;
    for (int i = 0; i < trips; ++i) {
        const int first = levels * i / trips;
        Trip{work, grid, team, block, bands, first, levels * (i + 1) / trips - first}.run(strips);
    }
}

} // namespace whorl::cpu
