#include "grid/aligned_floats.h"

#include "grid/allocation_meter.h"

#include <atomic>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace whorl {
namespace {

constexpr std::size_t line_bytes = max_lanes * sizeof(float);
constexpr std::size_t page_bytes = 4096;
constexpr std::size_t huge_page_bytes = 512 * page_bytes;

// A row of a large grid fills an ordinary page, so a backtrace would miss the TLB on every row.
// Large blocks therefore ask for huge pages, which must be aligned. Smaller ones are prefaulted in
// one call. Both requests are hints, and may fail. Returns null if there is no memory.
void* allocate_pages(std::size_t bytes) {
#ifdef __linux__
    if (bytes >= huge_page_bytes) {
        void* block = nullptr;
        if (posix_memalign(&block, huge_page_bytes, bytes) != 0) return nullptr;
        madvise(block, bytes / page_bytes * page_bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    void* const block = std::malloc(bytes);
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    if (void* start = block;
        block && bytes >= 8 * page_bytes && std::align(page_bytes, page_bytes, start, bytes))
        madvise(start, bytes / page_bytes * page_bytes, MADV_POPULATE_WRITE);
#endif
    return block;
}

} // namespace

void AlignedFloats::Free::operator()(void* block) const {
    std::free(block);
}

// Arrays that all start at the same place in a page would compete for the same cache sets. So
// successive ones are offset by a few cache lines and, on huge pages, by a few ordinary pages too.
AlignedFloats::AlignedFloats(std::size_t count, NoFill /*unused*/) : count_(count) {
    static std::atomic<std::size_t> allocations; // It affects only addresses, and so no result.
    const std::size_t turn = allocations.fetch_add(1, std::memory_order_relaxed);
    if (count > PTRDIFF_MAX / sizeof(float)) throw std::bad_alloc();
    const std::size_t bytes = count * sizeof(float);
    const bool is_huge = bytes >= huge_page_bytes;
    std::size_t space = bytes + 4 * line_bytes + (is_huge ? 7 * page_bytes : 0);
    AllocationMeter::record(space);
    block_.reset(allocate_pages(space));
    if (!block_) throw std::bad_alloc();
    void* start = block_.get();
    std::align(line_bytes, bytes, start, space);
    const std::size_t offset = turn % 4 * line_bytes + (is_huge ? turn % 8 * page_bytes : 0);
    const std::size_t skipped_floats = offset / sizeof(float);
    floats_ = static_cast<float*>(start) + skipped_floats;
}

AlignedFloats::AlignedFloats(std::size_t count) : AlignedFloats(count, NoFill()) {
    clear();
}

AlignedFloats::AlignedFloats(const AlignedFloats& other) : AlignedFloats(other.count_, NoFill()) {
    *this = other;
}

AlignedFloats& AlignedFloats::operator=(const AlignedFloats& other) {
    if (this == &other) return *this;
    if (!block_ || count_ != other.count_) *this = AlignedFloats(other.count_);
    std::copy_n(other.data(), count_, data());
    return *this;
}

void AlignedFloats::zero_below(float threshold) {
    for (float& value : std::span(data(), count_)) value = std::abs(value) < threshold ? 0 : value;
}

} // namespace whorl
