#include "grid/aligned_floats.h"

#include "grid/allocation_meter.h"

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

// Blocks that all start on a huge page would compete for the same cache sets. Highway staggers its
// allocations by a few steps, so the floats are offset by that number of ordinary pages.
AlignedFloats::AlignedFloats(std::size_t count, NoFill /*unused*/) : count_(count) {
    constexpr std::size_t page = page_bytes / sizeof(float);
    const std::size_t offsets = count * sizeof(float) >= huge_page_bytes ? 8 : 1;
    block_ = hwy::AllocateAligned<float>(
        count + (offsets - 1) * page,
        [](void*, std::size_t bytes) {
            AllocationMeter::record(bytes);
            return allocate_pages(bytes);
        },
        [](void*, void* block) { std::free(block); }, nullptr);
    if (!block_) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(block_.get());
    floats_ = block_.get() + address / HWY_ALIGNMENT % offsets * page;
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
