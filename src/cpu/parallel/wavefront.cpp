#include "cpu/parallel/wavefront.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

namespace whorl::cpu {
namespace {

/// The most stages in one traversal of the grid. At 1024 columns, their rows fit in the L2 cache.
constexpr int max_wavefront_depth_2d = 42;
/// A cache holds few whole layers, so in 3D they are cut into bands of about this many cells.
constexpr int wavefront_band_cells = 1024;
constexpr int max_wavefront_depth_3d = 14;
constexpr int max_wavefront_strips = 64;

/// One traversal of the grid by the `depth` stages from `first` on.
struct Traversal {
    WavefrontWork work;
    const Grid& grid;
    const Team& team;
    int block; ///< The slabs that a stage does at a time. They should fit in the L1 cache.
    int bands;
    int first;
    int depth;

    /// Stage k covers the slabs [begin + k × begin_slope, end + k × end_slope).
    struct Trapezoid {
        int begin;
        int end;
        int begin_slope;
        int end_slope;
    };

    /// Moves the front from `front` to at least `stop`, and returns its new position. Stage k runs
    /// one slab behind stage k − 1, and in 3D its band lies one row lower too.
    int advance(Trapezoid part, int band, int front, int stop) const {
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
    /// stage. The triangle between two falls to the thread that is second to pass it, so none waits
    /// and nothing is computed twice. That is usually the lower thread, so the borders are moved
    /// down a little to balance the work.
    void run(int strips) const {
        constexpr int to_the_end = std::numeric_limits<int>::max();
        const auto border = [&](int index) {
            const bool inner = index > 0 && index < strips;
            return Team::strip(index, strips, slab_count(grid)).begin - (inner ? depth / 2 : 0);
        };
        // By how many bands the thread below each border is ahead of the one above.
        std::array<std::atomic<int>, max_wavefront_strips> leads{};
        team.run(strips, [&](int index) {
            const bool lowest = index == 0;
            const bool highest = index == strips - 1;
            const Trapezoid own{border(index), border(index + 1), lowest ? 0 : 1, highest ? 0 : -1};
            for (int band = 0; band < bands; ++band) {
                const auto fill_triangle = [&](int at) {
                    advance({at, at, -1, 1}, band, at, to_the_end);
                };
                const int front = advance(own, band, own.begin, own.begin + 2 * depth + 2);
                if (!lowest && leads[index]-- > 0) fill_triangle(own.begin);
                advance(own, band, front, to_the_end);
                if (!highest && leads[index + 1]++ < 0) fill_triangle(own.end);
            }
        });
    }
};

void run_whole_pass(const Grid& grid, int stage, WavefrontWork work, const Team& team) {
    team.for_strips(grid, [&](Strip strip) { work(stage, rows_in(grid, strip.begin, strip.end)); });
}

} // namespace

void run_as_wavefront(RedBlackField& x, const Boundary& boundary, int stages, WavefrontWork work,
                      const Team& team) {
    const AxisBoundary& last = boundary[x.grid().axes() - 1];
    if (!last.periodic) return run_as_wavefront(x.grid(), boundary, stages, work, team);
    const int slabs = slab_count(x.grid());
    for (int stage = 0; stage < stages; ++stage) {
        run_whole_pass(x.grid(), stage, work, team);
        team.run(1, [&](int) {
            x.fill_ghost_slab(last.low(slabs)), x.fill_ghost_slab(last.high(slabs));
        });
    }
}

void run_as_wavefront(const Grid& grid, const Boundary& boundary, int stages, WavefrontWork work,
                      const Team& team) {
    if (boundary[grid.axes() - 1].periodic) {
        for (int stage = 0; stage < stages; ++stage) run_whole_pass(grid, stage, work, team);
        return;
    }
    const int slabs = slab_count(grid);
    const int cells = cells_in_slab(grid);
    // Triangles must not meet, so a strip needs 2 × (depth − 1) slabs. With twice that, a thread
    // has left its lower triangle behind well before its neighbour gets there.
    const int strips =
        std::min(team.strips_for(cells, slabs), std::clamp(slabs / 8, 1, max_wavefront_strips));
    const int max_depth = grid.is_3d() ? max_wavefront_depth_3d : max_wavefront_depth_2d;
    const int depth = strips > 1 ? std::min(slabs / strips / 4 + 2, max_depth) : max_depth;
    const int block = slabs_in_block(grid);
    const bool banded = grid.is_3d() && !boundary.y.periodic;
    const int bands =
        banded ? std::clamp(cells / wavefront_band_cells, 1, std::max(grid.rows / 8, 1)) : 1;
    const int count = (stages + depth - 1) / depth;
    for (int i = 0; i < count; ++i) {
        const int first = stages * i / count;
        Traversal{work, grid, team, block, bands, first, stages * (i + 1) / count - first}.run(
            strips);
    }
}

} // namespace whorl::cpu
