#include "cpu/aligned_floats.h"

#include <memory>
#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace whorl::cpu {
namespace {

/// A row of a large grid fills an ordinary page, so a backtrace would miss the TLB on every row.
/// And one call brings the pages in faster than a fault for each. Both are hints, and may fail.
void ask_for_pages([[maybe_unused]] float* floats, [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 4096;
    void* start = floats;
    std::size_t bytes = count * sizeof(float);
    const bool is_huge = bytes >= 512 * page;
    if (bytes < 8 * page || !std::align(page, page, start, bytes)) return;
    if (is_huge) madvise(start, bytes / page * page, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    if (!is_huge) madvise(start, bytes / page * page, MADV_POPULATE_WRITE);
#endif
#endif
}

hwy::AlignedFreeUniquePtr<float[]> unset_floats(std::size_t count) {
    auto floats = hwy::AllocateAligned<float>(count);
    if (!floats) throw std::bad_alloc();
    ask_for_pages(floats.get(), count);
    return floats;
}

} // namespace

AlignedFloats::AlignedFloats(std::size_t count) : floats_(unset_floats(count)), count_(count) {
    clear();
}

AlignedFloats::AlignedFloats(const AlignedFloats& other)
    : floats_(unset_floats(other.count_)), count_(other.count_) {
    *this = other;
}

AlignedFloats& AlignedFloats::operator=(const AlignedFloats& other) {
    if (this == &other) return *this;
    if (count_ != other.count_) *this = AlignedFloats(other.count_);
    std::copy_n(other.data(), count_, data());
    return *this;
}

} // namespace whorl::cpu
