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

/// The slabs [begin, end) that one thread works on. `index` picks its scratch space.
struct Strip {
    int index = 0;
    int begin = 0;
    int end = 0;
};

/// Shares rows out among threads. All work runs with denormals flushed to zero, and each thread's
/// floating-point mode is put back afterwards.
///
/// Steps are interrupted here: while it watches a `Stop`, any call that does work may leave that
/// work unfinished and throw `Interrupted`. The state is then restored, but the scratch is not. So
/// a loop that may run for long calls the team in each turn, and borrows buffers with `ScopedSwap`.
class Team {
public:
    /// Less than this for each thread, and waking them costs more than they save.
    static constexpr std::int64_t min_cells_per_thread = 8192;

    /// As many of `threads` (0: one for each core) as a grid like `largest` can keep busy.
    Team(int threads, const Grid& largest);

    [[nodiscard]] int size() const { return size_; }

    /// Makes a team watch a `Stop`, which may be null, for as long as this lives.
    class Watching {
    public:
        Watching(Team& team, const Stop* stop) : team_(team) { team_.stop_ = stop; }
        Watching(const Watching&) = delete;
        Watching& operator=(const Watching&) = delete;
        ~Watching() { team_.stop_ = nullptr; }

    private:
        Team& team_;
    };

    /// For the work of one `run` that may itself take long. If true, it may return at once.
    [[nodiscard]] bool is_stopping(const Grid& grid) const {
        return stop_ && grid.cells() > cells_between_checks && stop_is_due();
    }

    /// How many strips work on `slabs` slabs of `cells` cells is cut into. Each has two, if there
    /// are two.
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

    /// The same, but a thread that is done early takes over parts of the others' strips, as cores
    /// are seldom equally fast. So an index may come up several times, one after another.
    void for_shares(const Grid& grid, FunctionRef<void(Strip)> work) const;

    /// Calls `work(row)` for each row of `grid`.
    template <class Work>
    void for_rows(const Grid& grid, const Work& work) const {
        for_strips(grid, [&](Strip strip) {
            for (const Row row : rows_in(grid, strip.begin, strip.end))
                if (!is_stopping(grid)) work(row);
        });
    }

    /// The same as `work(rows)`, for kernels that have something to set up.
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

private:
    /// A pass over this many cells takes a few milliseconds, so it is left to finish.
    static constexpr std::int64_t cells_between_checks = std::int64_t{1} << 20;

    [[nodiscard]] bool stop_is_due() const;
    void share_out(int count, FunctionRef<void(int)> work) const;
    /// Calls `work` for pieces of `whole`, and looks for a stop between them.
    void in_pieces(const Grid& grid, Strip whole, FunctionRef<void(Strip)> work) const;

    int size_;
    const Stop* stop_ = nullptr;
    mutable Backoff backoff_; ///< It decides who does the work, never what comes out.
};

} // namespace whorl::cpu
