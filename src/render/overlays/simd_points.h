#pragma once

#include "base/four_lanes.h"

#include <glm/vec2.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace whorl::render {

/// Loads two consecutive points as one vector.
[[nodiscard]] inline Float4 load_pair(const glm::vec2* from) {
    Float4 pair;
    std::memcpy(static_cast<void*>(&pair), from, sizeof pair);
    return pair;
}

/// Four 2D points, with a SIMD vector for each coordinate. Scattered samples are loaded one by one,
/// so wider vectors would gain little.
struct Points4 {
    Float4 x;
    Float4 y;

    [[nodiscard]] static Points4 of_pairs(Float4 first, Float4 second) {
        return {Float4{first[0], first[2], second[0], second[2]},
                Float4{first[1], first[3], second[1], second[3]}};
    }
    [[nodiscard]] static Points4 load(const glm::vec2* from) {
        return of_pairs(load_pair(from), load_pair(from + 2));
    }
    void store(glm::vec2* to) const {
        const Float4 first{x[0], y[0], x[1], y[1]};
        const Float4 second{x[2], y[2], x[3], y[3]};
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
    return convert_lanes<Int4>(value);
}

[[nodiscard]] inline bool all_of(Int4 flags) {
    const auto halves = std::bit_cast<std::array<std::int64_t, 2>>(flags);
    return (halves[0] & halves[1]) == -1;
}

} // namespace whorl::render
