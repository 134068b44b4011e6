#include "cpu/parallel/team.h"

#include "base/stop.h"
#include "cpu/parallel/flush_denormals.h"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <atomic>
#include <chrono>
#include <limits>

namespace whorl::cpu {
namespace {

int threads_available([[maybe_unused]] int wanted) {
#ifdef _OPENMP
    return wanted > 0 ? wanted : omp_get_max_threads();
#else
    return 1;
#endif
}

double clock_seconds() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now.time_since_epoch()).count();
}

} // namespace

Team::Team(int threads, const Grid& largest) : size_(threads_available(threads)) {
    size_ = strips_for(cells_in_slab(largest), slab_count(largest));
    run(size_, [](int) {}); // OpenMP starts its threads now, not in a step.
    backoff_ = {};
}

int Team::strips_for(int cells, int slabs) const {
    const auto worthwhile = static_cast<int>(std::int64_t{cells} * slabs / min_cells_per_thread);
    return std::max(std::min({worthwhile, slabs / 2, size_}), 1);
}

void Team::for_balanced_strips(const Grid& grid, FunctionRef<void(Strip)> work) const {
    const int slabs = slab_count(grid);
    const int count = strips_for(cells_in_slab(grid), slabs);
    constexpr int parts = 16; // In each strip. The first ones are reserved for its own thread.
    constexpr int reserved = 11;
    // Small strips are best left in their own core's cache. A part needs two slabs, like a strip.
    if (count == 1 || grid.cells() / count < 32 * min_cells_per_thread || slabs < 2 * parts * count)
        return for_strips(grid, [&](Strip whole) { in_pieces(grid, whole, work); });
    std::atomic<int> taken = 0;
    run(count, [&](int index) {
        const auto work_on = [&](int first, int last) {
            in_pieces(grid,
                      {index, strip(first, count * parts, slabs).begin,
                       strip(last, count * parts, slabs).end},
                      work);
        };
        work_on(index * parts, index * parts + reserved - 1);
        for (int next = taken++; next < count * (parts - reserved); next = taken++) {
            const int part = next % count * parts + reserved + next / count;
            work_on(part, part);
        }
    });
}

void Team::in_pieces(const Grid& grid, Strip whole, FunctionRef<void(Strip)> work) const {
    const int slabs = whole.end - whole.begin;
    const auto wanted =
        static_cast<int>(std::int64_t{slabs} * cells_in_slab(grid) / cells_between_checks);
    // Each piece loads some of its neighbours' slabs again, so pieces are kept thick.
    const int pieces = stop ? std::max(std::min(wanted, slabs / 16), 1) : 1;
    for (int k = 0; k < pieces && !is_stopping(grid); ++k) {
        const Strip piece = strip(k, pieces, slabs);
        work({whole.index, whole.begin + piece.begin, whole.begin + piece.end});
    }
}

bool Team::stop_is_due() const {
    return stop->is_due();
}

void Team::run(int count, FunctionRef<void(int)> work) const {
    run_parallel(count, work);
    if (stop) stop->throw_if_due();
}

void Team::run_parallel(int count, FunctionRef<void(int)> work) const {
    const double started = count > 1 ? clock_seconds() : 0;
    if (count == 1 || !backoff_.allows_threads(started)) {
        const FlushDenormals flush;
        for (int index = 0; index < count; ++index) work(index);
        return;
    }
    // MSVC has OpenMP 2.0, which cannot reduce to a minimum.
    std::atomic<double> quickest = std::numeric_limits<double>::max();
    // Always the whole team: OpenMP allocates, and stops or starts threads, when its size changes.
#ifdef _OPENMP
#pragma omp parallel for num_threads(size_) schedule(static, 1)
#endif
    for (int index = 0; index < count; ++index) {
        const FlushDenormals flush;
        const double begun = clock_seconds();
        work(index);
        const double taken = clock_seconds() - begun;
        double least = quickest;
        while (taken < least && !quickest.compare_exchange_weak(least, taken)) {
        }
    }
    const double ended = clock_seconds();
    backoff_.record(ended, count * quickest - (ended - started));
}

} // namespace whorl::cpu
