#pragma once

#include "base/function_ref.h"
#include "base/grid.h"
#include "cpu/parallel/backoff.h"
#include "grid/rows.h"

#include <cstdint>

namespace whorl {
class Stop;
}

namespace whorl::cpu {

/// The slabs [begin, end) that one thread works on. `index` selects its temporary rows.
struct Strip {
    int index = 0;
    int begin = 0;
    int end = 0;
};

/// A team of OpenMP threads, which divides a grid into strips. All work runs with denormals flushed
/// to zero, and each thread's floating-point mode is restored afterwards. Without OpenMP, the team
/// has one thread.
///
/// This is also where a step is interrupted: while `stop` is set, any call may leave its
/// work unfinished and throw `Interrupted`. The state is then restored, but the buffers are not. So
/// a long loop calls the team in each iteration, and borrows buffers with `ScopedSwap`.
class Team {
public:
    /// With fewer cells than this for each thread, waking them costs more than they save.
    static constexpr std::int64_t min_cells_per_thread = 8192;

    /// As many of `threads` (0: one for each core) as a grid like `largest` can keep busy.
    Team(int threads, const Grid& largest);

    [[nodiscard]] int size() const { return size_; }

    /// Long work within one `run` polls this, and may return at once if it is true.
    [[nodiscard]] bool is_stopping(const Grid& grid) const {
        return stop && grid.cells() > cells_between_checks && stop_is_due();
    }

    /// The number of strips for `slabs` slabs of `cells` cells. Strips have two slabs or more.
    [[nodiscard]] int strips_for(int cells, int slabs) const;

    /// Calls `work(index)` for each index below `count`, which is at most `size()`, in any order.
    void run(int count, FunctionRef<void(int)> work) const;

    /// Calls `work(strip)` for strips that cover `slabs` slabs of `cells` cells.
    void for_strips(int cells, int slabs, FunctionRef<void(Strip)> work) const {
        const int count = strips_for(cells, slabs);
        run(count, [&](int index) { work(strip(index, count, slabs)); });
    }
    void for_strips(const Grid& grid, FunctionRef<void(Strip)> work) const {
        for_strips(cells_in_slab(grid), slab_count(grid), work);
    }

    /// The same with dynamic load balancing: a thread that finishes early takes over parts of other
    /// strips. One index may therefore come up several times, but never on two threads at once.
    void for_balanced_strips(const Grid& grid, FunctionRef<void(Strip)> work) const;

    /// Calls `work(row)` for each row of `grid`.
    template <class Work>
    void for_rows(const Grid& grid, const Work& work) const {
        for_strips(grid, [&](Strip strip) {
            for (const Row row : rows_in(grid, strip.begin, strip.end))
                if (!is_stopping(grid)) work(row);
        });
    }

    /// Calls `work(rows)` for each block of rows, for kernels that have something to set up.
    template <class Work>
    void for_blocks(const Grid& grid, const Work& work) const {
        for_strips(grid, [&](Strip strip) {
            whorl::for_blocks(grid, strip.begin, strip.end, [&](Rows rows) {
                if (!is_stopping(grid)) work(rows);
            });
        });
    }

    [[nodiscard]] static Strip strip(int index, int count, int slabs) {
        return {index, slabs * index / count, slabs * (index + 1) / count};
    }

    const Stop* stop = nullptr;

private:
    /// A pass over this many cells takes a few milliseconds, so it is left to finish.
    static constexpr std::int64_t cells_between_checks = std::int64_t{1} << 20;

    [[nodiscard]] bool stop_is_due() const;
    void run_parallel(int count, FunctionRef<void(int)> work) const;
    /// Calls `work` for pieces of `whole`, and checks for a stop between them.
    void in_pieces(const Grid& grid, Strip whole, FunctionRef<void(Strip)> work) const;

    int size_;
    mutable Backoff backoff_; ///< It affects the speed, and never the results.
};

} // namespace whorl::cpu
