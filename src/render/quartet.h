#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <cstring>

namespace whorl::render {

/// The compiler's own vectors, in the width that every processor has. Scattered samples are loaded
/// one by one, so wider ones would gain little.
using Four = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

/// Two neighbouring points as one vector.
[[nodiscard]] inline Four load_pair(const glm::vec2* from) {
    Four pair;
    std::memcpy(&pair, from, sizeof pair);
    return pair;
}

/// Four points, to be worked on at once.
struct Quartet {
    Four x;
    Four y;

    [[nodiscard]] static Quartet of_pairs(Four first, Four second) {
        return {__builtin_shufflevector(first, second, 0, 2, 4, 6),
                __builtin_shufflevector(first, second, 1, 3, 5, 7)};
    }
    [[nodiscard]] static Quartet load(const glm::vec2* from) {
        return of_pairs(load_pair(from), load_pair(from + 2));
    }
    void store(glm::vec2* to) const {
        const Four first = __builtin_shufflevector(x, y, 0, 4, 1, 5);
        const Four second = __builtin_shufflevector(x, y, 2, 6, 3, 7);
        std::memcpy(static_cast<void*>(to), &first, sizeof first);
        std::memcpy(static_cast<void*>(to + 2), &second, sizeof second);
    }

    [[nodiscard]] glm::vec2 operator[](int i) const { return {x[i], y[i]}; }
    [[nodiscard]] Quartet operator+(const Quartet& b) const { return {x + b.x, y + b.y}; }
    [[nodiscard]] Quartet operator*(glm::vec2 factor) const { return {x * factor.x, y * factor.y}; }
    /// Of each point: -1 if so, and else 0.
    [[nodiscard]] FourInts is_within(glm::vec2 low, glm::vec2 high) const {
        return (x >= low.x) & (x < high.x) & (y >= low.y) & (y < high.y);
    }
};

[[nodiscard]] inline FourInts whole_part(Four value) {
    return __builtin_convertvector(value, FourInts);
}

[[nodiscard]] inline bool all_of(FourInts flags) {
    using Halves = std::int64_t __attribute__((vector_size(16)));
    const auto halves = reinterpret_cast<Halves>(flags);
    return (halves[0] & halves[1]) == -1;
}

} // namespace whorl::render
