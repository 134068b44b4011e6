#pragma once

// Vectors of exactly four numbers, with arithmetic and comparisons lane by lane. A comparison gives
// −1 where it holds and 0 elsewhere. Highway cannot supply them, as its fallback for a processor
// without SSSE3 has only one lane.

#include <array>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace whorl {

/// The vector in standard C++, for a compiler that has no vector types of its own.
template <class Lane>
class FourLanes {
public:
    using Mask = FourLanes<std::int32_t>;

    FourLanes() = default;
    constexpr FourLanes(Lane all) : lanes_{all, all, all, all} {}
    constexpr FourLanes(Lane a, Lane b, Lane c, Lane d) : lanes_{a, b, c, d} {}

    Lane operator[](int lane) const { return lanes_[lane]; }
    FourLanes& operator+=(FourLanes b) { return *this = *this + b; }

    friend FourLanes operator+(FourLanes a, FourLanes b) { return each(std::plus(), a, b); }
    friend FourLanes operator-(FourLanes a, FourLanes b) { return each(std::minus(), a, b); }
    friend FourLanes operator*(FourLanes a, FourLanes b) { return each(std::multiplies(), a, b); }
    friend FourLanes operator&(FourLanes a, FourLanes b) { return each(std::bit_and(), a, b); }
    friend FourLanes operator~(FourLanes a) { return each(std::bit_xor(), a, -1); }
    friend Mask operator<(FourLanes a, FourLanes b) { return where(std::less(), a, b); }
    friend Mask operator>(FourLanes a, FourLanes b) { return where(std::greater(), a, b); }
    friend Mask operator>=(FourLanes a, FourLanes b) { return where(std::greater_equal(), a, b); }

    friend FourLanes select_lanes(Mask mask, FourLanes yes, FourLanes no) {
        const auto lane = [&](int i) { return mask[i] ? yes[i] : no[i]; };
        return {lane(0), lane(1), lane(2), lane(3)};
    }

private:
    static FourLanes each(auto of, FourLanes a, FourLanes b) {
        return {of(a[0], b[0]), of(a[1], b[1]), of(a[2], b[2]), of(a[3], b[3])};
    }
    static Mask where(auto holds, FourLanes a, FourLanes b) {
        const auto lane = [&](int i) { return holds(a[i], b[i]) ? -1 : 0; };
        return {lane(0), lane(1), lane(2), lane(3)};
    }

    std::array<Lane, 4> lanes_;
};

#if defined(__GNUC__) && !defined(WHORL_NO_EXTENSIONS)
using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

[[nodiscard]] inline Float4 select_lanes(Int4 mask, Float4 yes, Float4 no) {
    return mask ? yes : no;
}
#else
using Float4 = FourLanes<float>;
using Int4 = FourLanes<std::int32_t>;
#endif

/// Converts each lane, as `static_cast` does. Compilers make one instruction of it.
template <class To, class From>
[[nodiscard]] To convert_lanes(From from) {
    using Lane = std::remove_reference_t<decltype(To{}[0])>;
    return To{static_cast<Lane>(from[0]), static_cast<Lane>(from[1]), static_cast<Lane>(from[2]),
              static_cast<Lane>(from[3])};
}

} // namespace whorl
