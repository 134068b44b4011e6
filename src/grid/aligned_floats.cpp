#include "grid/aligned_floats.h"

#include "grid/allocation_meter.h"
#include "grid/pages.h"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace whorl {

// Blocks that all start on a huge page would compete for the same sets of each cache, so their
// floats begin some ordinary pages on: as many as the steps by which Highway has staggered them.
AlignedFloats::AlignedFloats(std::size_t count, Unset /*unused*/) : count_(count) {
    constexpr std::size_t page = page_bytes / sizeof(float);
    const std::size_t starts = count * sizeof(float) >= huge_page_bytes ? 8 : 1;
    block_ = hwy::AllocateAligned<float>(
        count + (starts - 1) * page,
        [](void*, std::size_t bytes) {
            AllocationMeter::record(bytes);
            return take_pages(bytes);
        },
        [](void*, void* block) { std::free(block); }, nullptr);
    if (!block_) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(block_.get());
    floats_ = block_.get() + address / HWY_ALIGNMENT % starts * page;
}

AlignedFloats::AlignedFloats(std::size_t count) : AlignedFloats(count, Unset()) {
    clear();
}

AlignedFloats::AlignedFloats(const AlignedFloats& other) : AlignedFloats(other.count_, Unset()) {
    *this = other;
}

AlignedFloats& AlignedFloats::operator=(const AlignedFloats& other) {
    if (this == &other) return *this;
    if (!block_ || count_ != other.count_) *this = AlignedFloats(other.count_);
    std::copy_n(other.data(), count_, data());
    return *this;
}

} // namespace whorl
