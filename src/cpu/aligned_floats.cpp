#include "cpu/aligned_floats.h"

#include <memory>
#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace whorl::cpu {
namespace {

/// A row of a large grid fills an ordinary page, so a backtrace would miss the TLB on every row.
void ask_for_huge_pages([[maybe_unused]] float* floats, [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 4096;
    void* start = floats;
    std::size_t bytes = count * sizeof(float);
    if (bytes >= 512 * page && std::align(page, page, start, bytes))
        madvise(start, bytes / page * page, MADV_HUGEPAGE); // Only a hint, so it may fail.
#endif
}

} // namespace

AlignedFloats::AlignedFloats(std::size_t count)
    : floats_(hwy::AllocateAligned<float>(count)), count_(count) {
    if (!floats_) throw std::bad_alloc();
    ask_for_huge_pages(data(), count);
    clear();
}

AlignedFloats::AlignedFloats(const AlignedFloats& other) : AlignedFloats(other.count_) {
    *this = other;
}

AlignedFloats& AlignedFloats::operator=(const AlignedFloats& other) {
    if (this == &other) return *this;
    if (count_ != other.count_) *this = AlignedFloats(other.count_);
    std::copy_n(other.data(), count_, data());
    return *this;
}

} // namespace whorl::cpu
