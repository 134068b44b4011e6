// Interpolation at scattered places. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_PAIRS_INL_H
#undef WHORL_CPU_ADVECT_PAIRS_INL_H
#else
#define WHORL_CPU_ADVECT_PAIRS_INL_H
#endif

#include "cpu/simd/lanes-inl.h"

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Two neighbouring samples for each lane. Except on the scalar target they are still side by side,
/// as in memory: `low` holds the even lanes' pairs and `high` the odd lanes'.
struct Pairs {
    V low;
    V high;
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Pairs load_pairs(const float* base, const std::int32_t* at) {
    return {load(base + *at), load(base + *at + 1)};
}

template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V up) {
    return lerp(load(below + *at + Half), load(above + *at + Half), up);
}

template <int Half>
HWY_INLINE V for_half(V each) {
    return each;
}

HWY_INLINE V left_of(Pairs pairs) {
    return pairs.low;
}

HWY_INLINE V right_of(Pairs pairs) {
    return pairs.high;
}
#else
/// The pairs at every second entry of `at`. Each is one 64-bit load, broadcast and
/// blended in: that needs no shuffle unit and no hardware gather.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const float* base, const std::int32_t* at) {
    if constexpr (hn::MaxLanes(D()) > 4) {
        const hn::Half<D> half;
        return hn::Combine(d, load_blocks(half, base, at + 8), load_blocks(half, base, at));
    } else {
        std::array<std::uint64_t, hn::MaxLanes(D())> pair{};
        for (size_t i = 0; i < pair.size(); ++i) hwy::CopyBytes<8>(base + at[2 * i], &pair[i]);
        const auto block = hn::OddEven(hn::Set(d, pair[1]), hn::Set(d, pair[0]));
        if constexpr (hn::MaxLanes(D()) == 2)
            return block;
        else
            return hn::OddEvenBlocks(hn::OddEven(hn::Set(d, pair[3]), hn::Set(d, pair[2])), block);
    }
}

HWY_INLINE Pairs load_pairs(const float* base, const std::int32_t* at) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return {hn::BitCast(floats, load_blocks(pairs, base, at)),
            hn::BitCast(floats, load_blocks(pairs, base, at + 1))};
}

/// A value for each lane, laid out as the `low` (0) or the `high` (1) of their pairs.
template <int Half>
HWY_INLINE V for_half(V each) {
    return Half == 0 ? hn::DupEven(each) : hn::DupOdd(each);
}

/// The `low` (0) or the `high` (1) of the pairs that lie the share `up` from one row to the next.
template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V up) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return lerp(hn::BitCast(floats, load_blocks(pairs, below, at + Half)),
                hn::BitCast(floats, load_blocks(pairs, above, at + Half)), for_half<Half>(up));
}

HWY_INLINE V left_of(Pairs pairs) {
    return hn::OddEven(hn::DupEven(pairs.high), pairs.low);
}

HWY_INLINE V right_of(Pairs pairs) {
    return hn::OddEven(pairs.high, hn::DupOdd(pairs.low));
}
#endif

/// From each pair's left sample toward its right one.
HWY_INLINE V lerp_within(Pairs pairs, V t) {
    return lerp(left_of(pairs), right_of(pairs), t);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
