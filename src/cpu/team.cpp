#include "cpu/team.h"

#include "cpu/flush_denormals.h"

#include <omp.h>

#include <algorithm>

namespace whorl::cpu {

Team::Team(int threads, const Grid& largest)
    : size_(threads > 0 ? threads : omp_get_max_threads()) {
    size_ = strips_for(largest.columns, largest.rows);
    run(size_, [](int) {}); // OpenMP starts its threads now, not in a step.
}

int Team::strips_for(int columns, int rows) const {
    const auto worthwhile = static_cast<int>(std::int64_t{columns} * rows / min_cells_per_thread);
    return std::max(std::min({worthwhile, rows, size_}), 1);
}

void Team::run(int count, FunctionRef<void(int)> work) const {
    const auto flushed = [&](int index) {
        const FlushDenormals flush;
        work(index);
    };
    if (count == 1) return flushed(0);
        // Always the whole team: OpenMP allocates, and stops or starts threads, when its size
        // changes.
#pragma omp parallel for num_threads(size_) schedule(static, 1)
    for (int index = 0; index < count; ++index) flushed(index);
}

} // namespace whorl::cpu
