#include "cpu/team.h"

#include "cpu/flush_denormals.h"

#include <omp.h>

#include <algorithm>

namespace whorl::cpu {

Team::Team(int threads, const Grid& largest)
    : size_(std::min(threads > 0 ? threads : omp_get_max_threads(), largest.rows)) {
    size_ = strips_for(largest.cells());
    run(size_, [](int) {}); // OpenMP starts its threads now, not in a step.
}

int Team::strips_for(std::int64_t cells) const {
    return static_cast<int>(std::clamp<std::int64_t>(cells / min_cells_per_thread, 1, size_));
}

void Team::dispatch(int count, const void* callable, void (*call)(const void*, int)) const {
    const auto work = [&](int index) {
        const FlushDenormals flush;
        call(callable, index);
    };
    if (count == 1) return work(0);
        // Always the whole team: OpenMP allocates, and stops or starts threads, when its size
        // changes.
#pragma omp parallel for num_threads(size_) schedule(static, 1)
    for (int index = 0; index < count; ++index) work(index);
}

} // namespace whorl::cpu
