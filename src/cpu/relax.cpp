#include "cpu/relax.h"

#include "cpu/half_sweep.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// The most sweeps in one pass. Their rows fit a second-level cache at 1024 columns.
constexpr int sweeps_per_pass = 20;

/// One trip through the grid, as a stack of levels: posing if it is the first, some half-sweeps,
/// and collecting if it is the last. A level needs the one before it in its own and the next rows.
struct Pass {
    LinearSystem& system;
    const Relaxation& relaxation;
    RowWork pose;
    RowWork collect;
    int sweeps;
    bool first;
    bool last;

    [[nodiscard]] int levels() const { return 2 * sweeps + (first ? 1 : 0) + (last ? 1 : 0); }

    void run_level(int level, int begin, int end) const {
        const int half = first ? level - 1 : level;
        if (half < 0) {
            for (int y = begin; y < end; ++y) pose(y), system.x.reflect(y, relaxation.reflection);
        } else if (half < 2 * sweeps) {
            const bool halve = last && relaxation.even_out && half == 2 * sweeps - 1;
            half_sweep(system, relaxation, half % 2, halve, begin, end);
        } else {
            for (int y = begin; y < end; ++y) system.x.reflect(y, relaxation.reflection);
            for (int y = begin; y < end; ++y) collect(y);
        }
    }

    /// Level k covers the rows [begin + k × begin_slope, end + k × end_slope), and runs one row
    /// behind level k − 1, so it finds its rows in the cache. Each cell still sees just the values
    /// that whole sweeps would give it.
    void run_wavefront(int begin, int end, int begin_slope, int end_slope) const {
        // A block of rows should still be in the first-level cache for the next level.
        const int block = std::clamp(2048 / system.x.columns() * 4, 4, 32);
        const int depth = levels();
        for (int front = begin; front < end + (depth - 1) * (1 + end_slope); front += block) {
            for (int k = 0; k < depth; ++k) {
                const int low = std::max(front - k, begin + k * begin_slope);
                const int high = std::min(front - k + block, end + k * end_slope);
                if (low < high) run_level(k, low, high);
            }
        }
    }

    /// Each thread first takes a trapezoid, which narrows away from its neighbours by a row for
    /// each level. The triangles left between them come second. Nothing is computed twice.
    void run(int strips, const Team& team) const {
        const int rows = system.x.rows();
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

void relax(LinearSystem& system, const Relaxation& relaxation, RowWork pose, RowWork collect,
           const Team& team) {
    // Two triangles must fit in a strip, and the shortest pass has four levels. They are kept well
    // below that size, because one thread has no triangle to do.
    const int rows = system.x.rows();
    const int strips = std::min(team.strips_for(system.x.columns(), rows), std::max(rows / 8, 1));
    const int most =
        strips > 1 ? std::clamp(rows / strips / 8, 1, sweeps_per_pass) : sweeps_per_pass;
    const int passes = std::max((relaxation.sweeps + most - 1) / most, 1);
    for (int i = 0; i < passes; ++i) {
        const int sweeps = relaxation.sweeps * (i + 1) / passes - relaxation.sweeps * i / passes;
        Pass{system, relaxation, pose, collect, sweeps, i == 0, i == passes - 1}.run(strips, team);
    }
}

} // namespace whorl::cpu
