#include "cpu/aligned_floats.h"

#include "cpu/pages.h"

#include <cstdint>
#include <new>

namespace whorl::cpu {
namespace {

/// Highway staggers its blocks within a page. So many times that is added to the start of a huge
/// page, or all fields would compete for the same sets of each cache.
constexpr std::size_t stagger = 33;

} // namespace

// A large block starts on a huge page, as only whole ones are given. What lies before is never
// touched, and so costs nothing.
AlignedFloats::AlignedFloats(std::size_t count, Unset /*unused*/) : count_(count) {
    const bool is_huge = count * sizeof(float) >= huge_page_bytes;
    const std::size_t slack = is_huge ? huge_page_bytes + stagger * page_bytes : 0;
    block_ = hwy::AllocateAligned<float>(count + slack / sizeof(float));
    if (!block_) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(block_.get());
    const std::size_t skipped = is_huge ? (0 - address) % huge_page_bytes / sizeof(float) : 0;
    floats_ =
        block_.get() + skipped + (is_huge ? address % page_bytes * stagger / sizeof(float) : 0);
    ask_for_pages(std::as_writable_bytes(std::span(block_.get() + skipped, data() + count)));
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

} // namespace whorl::cpu
