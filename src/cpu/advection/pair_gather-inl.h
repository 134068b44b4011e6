// A software gather for linear interpolation. A lane's two neighbours along x are adjacent in
// memory, so one 64-bit load fetches both, and they stay paired until the last lerp.
#if defined(WHORL_CPU_PAIR_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_PAIR_GATHER_INL_H
#undef WHORL_CPU_PAIR_GATHER_INL_H
#else
#define WHORL_CPU_PAIR_GATHER_INL_H
#endif

#include "cpu/simd/lanes-inl.h"

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Two neighbouring samples for each lane, side by side as in memory. `low` holds the even lanes'
/// pairs and `high` the odd lanes'. On the scalar target they are the two samples themselves.
struct SamplePairs {
    V low;
    V high;
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE SamplePairs load_pairs(const float* base, const std::int32_t* at) {
    return {load(base + *at), load(base + *at + 1)};
}

template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V fy) {
    return lerp(load(below + *at + Half), load(above + *at + Half), fy);
}

template <int Half>
HWY_INLINE V duplicate_for_pairs(V value) {
    return value;
}

HWY_INLINE V left_of(SamplePairs pairs) {
    return pairs.low;
}

HWY_INLINE V right_of(SamplePairs pairs) {
    return pairs.high;
}
#else
/// Loads the pairs at every second entry of `at`. Each is broadcast and blended in, which needs no
/// shuffle unit and no hardware gather.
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

HWY_INLINE SamplePairs load_pairs(const float* base, const std::int32_t* at) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return {hn::BitCast(floats, load_blocks(pairs, base, at)),
            hn::BitCast(floats, load_blocks(pairs, base, at + 1))};
}

/// Lays out a value for each lane to match the `low` (0) or the `high` (1) half of the pairs.
template <int Half>
HWY_INLINE V duplicate_for_pairs(V value) {
    return Half == 0 ? hn::DupEven(value) : hn::DupOdd(value);
}

/// Gathers that half of the pairs from two rows, and interpolates between the rows.
template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V fy) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return lerp(hn::BitCast(floats, load_blocks(pairs, below, at + Half)),
                hn::BitCast(floats, load_blocks(pairs, above, at + Half)),
                duplicate_for_pairs<Half>(fy));
}

HWY_INLINE V left_of(SamplePairs pairs) {
    return hn::OddEven(hn::DupEven(pairs.high), pairs.low);
}

HWY_INLINE V right_of(SamplePairs pairs) {
    return hn::OddEven(pairs.high, hn::DupOdd(pairs.low));
}
#endif

/// Interpolates from each pair's left sample to its right one.
HWY_INLINE V lerp_pairs(SamplePairs pairs, V t) {
    return lerp(left_of(pairs), right_of(pairs), t);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
