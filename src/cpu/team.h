#pragma once

#include "core/grid.h"

#include <cstdint>

namespace whorl::cpu {

/// The rows [begin, end) that one thread works on. `index` picks its scratch space.
struct Strip {
    int index = 0;
    int begin = 0;
    int end = 0;
};

/// Shares rows out among threads. All work runs with denormals flushed to zero, and each thread's
/// floating-point mode is put back afterwards.
class Team {
public:
    /// Less than this for each thread, and waking them costs more than they save.
    static constexpr std::int64_t min_cells_per_thread = 16384;

    /// As many of `threads` (0: one for each core) as a grid like `largest` can keep busy.
    Team(int threads, const Grid& largest);

    [[nodiscard]] int size() const { return size_; }

    /// How many strips work on `cells` cells is cut into.
    [[nodiscard]] int strips_for(std::int64_t cells) const;

    /// Calls `work(index)` for each index below `count`, which is at most `size()`, side by side.
    template <class Work>
    void run(int count, const Work& work) const {
        dispatch(count, &work, [](const void* callable, int index) {
            (*static_cast<const Work*>(callable))(index);
        });
    }

    /// Calls `work(strip)` for strips that cover `rows` rows of `columns` cells.
    template <class Work>
    void for_strips(int columns, int rows, const Work& work) const {
        const int count = strips_for(std::int64_t{columns} * rows);
        run(count, [&](int index) { work(strip(index, count, rows)); });
    }

    [[nodiscard]] static Strip strip(int index, int count, int rows) {
        return {index, rows * index / count, rows * (index + 1) / count};
    }

private:
    void dispatch(int count, const void* callable, void (*call)(const void*, int)) const;

    int size_;
};

} // namespace whorl::cpu
