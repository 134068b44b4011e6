#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace whorl {

/// The widest SIMD vector, in floats. Rows are padded to it, so kernels need no remainder loop.
inline constexpr int max_lanes = 16;

constexpr std::ptrdiff_t round_up(std::ptrdiff_t count, std::ptrdiff_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// The floats that a row has besides its padded cells, for its two ghost cells. They fill a cache
/// line, except in 3D, where rows are so short that this would be a fifth of the memory.
constexpr int ghost_floats(bool is_3d) {
    return is_3d ? max_lanes / 2 : max_lanes;
}

/// An array of floats that is aligned for SIMD and initially zero.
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
    [[nodiscard]] bool empty() const { return count_ == 0; }
    void clear() { std::fill_n(data(), count_, 0.0F); }
    void zero_below(float threshold);

private:
    struct NoFill {};
    struct Free {
        void operator()(void* block) const;
    };
    AlignedFloats(std::size_t count, NoFill /*unused*/);

    std::unique_ptr<void, Free> block_;
    float* floats_ = nullptr; ///< Points into `block_`.
    std::size_t count_ = 0;
};

} // namespace whorl
