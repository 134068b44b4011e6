#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <cstring>

namespace whorl::render {

/// 128-bit SIMD vectors, which every processor has. Scattered samples are loaded one by one, so
/// wider vectors would gain little.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

/// Loads two consecutive points as one vector.
[[nodiscard]] inline Float4 load_pair(const glm::vec2* from) {
    Float4 pair;
    std::memcpy(&pair, from, sizeof pair);
    return pair;
}

/// Four 2D points, with a SIMD vector for each coordinate.
struct Points4 {
    Float4 x;
    Float4 y;

    [[nodiscard]] static Points4 of_pairs(Float4 first, Float4 second) {
        return {__builtin_shufflevector(first, second, 0, 2, 4, 6),
                __builtin_shufflevector(first, second, 1, 3, 5, 7)};
    }
    [[nodiscard]] static Points4 load(const glm::vec2* from) {
        return of_pairs(load_pair(from), load_pair(from + 2));
    }
    void store(glm::vec2* to) const {
        const Float4 first = __builtin_shufflevector(x, y, 0, 4, 1, 5);
        const Float4 second = __builtin_shufflevector(x, y, 2, 6, 3, 7);
        std::memcpy(static_cast<void*>(to), &first, sizeof first);
        std::memcpy(static_cast<void*>(to + 2), &second, sizeof second);
    }

    [[nodiscard]] glm::vec2 operator[](int i) const { return {x[i], y[i]}; }
    [[nodiscard]] Points4 operator+(const Points4& b) const { return {x + b.x, y + b.y}; }
    [[nodiscard]] Points4 operator*(glm::vec2 factor) const { return {x * factor.x, y * factor.y}; }
    /// A mask: −1 for each point in [low, high), and 0 for the others.
    [[nodiscard]] Int4 is_within(glm::vec2 low, glm::vec2 high) const {
        return (x >= low.x) & (x < high.x) & (y >= low.y) & (y < high.y);
    }
};

[[nodiscard]] inline Int4 truncated(Float4 value) {
    return __builtin_convertvector(value, Int4);
}

[[nodiscard]] inline bool all_of(Int4 flags) {
    using Halves = std::int64_t __attribute__((vector_size(16)));
    const auto halves = reinterpret_cast<Halves>(flags);
    return (halves[0] & halves[1]) == -1;
}

} // namespace whorl::render
