#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstddef>

namespace whorl {

/// The most floats in a vector. Rows are aligned to this and padded, so kernels need no tail loop.
inline constexpr int max_lanes = 16;

constexpr std::ptrdiff_t round_up(std::ptrdiff_t count, std::ptrdiff_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Zeroed storage that starts on a vector boundary.
class AlignedFloats {
public:
    explicit AlignedFloats(std::size_t count);
    AlignedFloats(const AlignedFloats& other);
    AlignedFloats(AlignedFloats&&) = default;
    /// Allocates only if the sizes differ.
    AlignedFloats& operator=(const AlignedFloats& other);
    AlignedFloats& operator=(AlignedFloats&&) = default;
    ~AlignedFloats() = default;

    [[nodiscard]] float* data() { return floats_; }
    [[nodiscard]] const float* data() const { return floats_; }
    void clear() { std::fill_n(data(), count_, 0.0F); }

private:
    struct Unset {};
    AlignedFloats(std::size_t count, Unset /*unused*/);

    hwy::AlignedFreeUniquePtr<float[]> block_;
    float* floats_ = nullptr; ///< Within the block.
    std::size_t count_ = 0;
};

} // namespace whorl
