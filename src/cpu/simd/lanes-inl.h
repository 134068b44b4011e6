// The SIMD operations that all kernels share, on top of Highway. A kernel goes along a row, a
// vector of `lanes` cells at a time. Rows are padded to whole vectors, so no loop has a scalar
// tail: the lanes past the end are computed too, and `first` masks them out of sums. Highway
// compiles a kernel once for each instruction set, so the guard of each "-inl.h" header toggles.
#if defined(WHORL_CPU_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_LANES_INL_H
#undef WHORL_CPU_LANES_INL_H
#else
#define WHORL_CPU_LANES_INL_H
#endif

#include "base/compiler_hints.h"
#include "grid/aligned_floats.h"
#include "grid/rows.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <type_traits>

namespace whorl {
struct Scene;
}

/// Replaces `HWY_ATTR` on a lambda that a loop calls from several places. A compiler might
/// otherwise not inline it, at several times the cost.
#define WHORL_INLINED HWY_ATTR WHORL_ALWAYS_INLINE

/// The version of `kernel` for the best instruction set that this processor has.
#define WHORL_DISPATCH(kernel)                                                                     \
    ([] {                                                                                          \
        HWY_EXPORT(kernel);                                                                        \
        return &HWY_DYNAMIC_DISPATCH(kernel);                                                      \
    }())

// Kernels take fields and numbers. If one saw the scene, each new setting would rebuild it.
static_assert(![]<class Type>(Type*) {
    return requires { sizeof(Type); };
}(static_cast<whorl::Scene*>(nullptr)));

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, max_lanes>;
using Ints = hn::RebindToSigned<Floats>;
using V = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr Ints ints;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

HWY_INLINE V load(const float* from) {
    return hn::LoadU(floats, from);
}

HWY_INLINE void store(V value, float* to) {
    hn::StoreU(value, floats, to);
}

/// Prefetches `base[offset]`, which need not exist, hence the integer arithmetic.
HWY_INLINE void prefetch(const float* base, std::ptrdiff_t offset) {
    const auto address = reinterpret_cast<std::uintptr_t>(base) + offset * sizeof(float);
    hwy::Prefetch(reinterpret_cast<const float*>(address)); // NOLINT(performance-no-int-to-ptr)
}

HWY_INLINE V all(float value) {
    return hn::Set(floats, value);
}

/// x, x + 1, x + 2 and so on.
HWY_INLINE V counting_from(int x) {
    return all(static_cast<float>(x)) + hn::Iota(floats, 0);
}

/// Converts a whole number within ±2^22 to an integer. From 2^23 to 2^24 the bits of a float count
/// up by one, so adding a bias is cheaper than a conversion that guards against overflow.
HWY_INLINE hn::Vec<Ints> to_index(V whole) {
    const V bias = all(0x1.8p23F);
    return hn::BitCast(ints, whole + bias) - hn::BitCast(ints, bias);
}

/// a + t (b − a). It is exact where a equals b, and never negative where neither is.
HWY_INLINE V lerp(V a, V b, V t) {
    return hn::MulAdd(t, b - a, a);
}

/// Zeroes all lanes but the first `count`, to mask out what lies past the end of a row.
HWY_INLINE V first(int count, V value) {
    if (count >= lanes) return value;
    return hn::IfThenElseZero(hn::FirstN(floats, static_cast<size_t>(HWY_MAX(count, 0))), value);
}

/// The same, with `rest` in place of zero.
HWY_INLINE V first_or(int count, V value, V rest) {
    if (count >= lanes) return value;
    return hn::IfThenElse(hn::FirstN(floats, static_cast<size_t>(HWY_MAX(count, 0))), value, rest);
}

/// Calls `work(i, valid)` for each pair of vectors in a row. The pair starts at column 2i, and has
/// `valid` cells. That is a constant for all pairs but the last, so `first` costs nothing there.
template <class Work>
HWY_INLINE void along_vector_pairs(int columns, const Work& work) {
    const std::ptrdiff_t whole = columns / (2 * lanes) * std::ptrdiff_t{lanes};
    for (std::ptrdiff_t i = 0; i < whole; i += lanes) work(i, 2 * lanes);
    if (2 * whole < columns) work(whole, columns % (2 * lanes));
}

/// Calls `work(x, valid)` for each vector in a row. `valid` is `lanes` + 1 for all but the last.
template <class Work>
HWY_INLINE void along_vectors(int columns, const Work& work) {
    std::ptrdiff_t x = 0;
    for (; x + lanes < columns; x += lanes) work(x, lanes + 1);
    work(x, static_cast<int>(columns - x));
}

/// Calls `work(offset)` for each row of a block, with its offset in floats from the first row.
template <class Work>
HWY_INLINE void for_rows(const Block block, const Work& work) {
    for (int z = 0; z < block.layers; ++z)
        for (int y = 0; y < block.rows; ++y) work(z * block.layer_stride + y * block.stride);
}

/// Calls `work(offset, valid)` for each vector of a block. Its row has `valid` cells from there on.
template <class Work>
HWY_INLINE void for_vectors(const Block block, const Work& work) {
    for_rows(block, [&](std::ptrdiff_t row) WHORL_INLINED {
        for (std::ptrdiff_t at = row, end = row + block.columns; at < end; at += lanes)
            work(at, static_cast<int>(end - at));
    });
}

/// Calls `work` with `value` as a compile-time constant, which takes the branch out of its loops.
template <class Work>
HWY_INLINE void with_constant(bool value, const Work& work) {
    value ? work(std::true_type()) : work(std::false_type());
}

/// Stores the even and the odd cells of two consecutive vectors separately.
HWY_INLINE void store_deinterleaved(V low, V high, float* even, float* odd) {
#if HWY_TARGET == HWY_SCALAR
    store(low, even), store(high, odd);
#else
    store(hn::ConcatEven(floats, high, low), even);
    store(hn::ConcatOdd(floats, high, low), odd);
#endif
}

/// Adds `even` and `odd` to the even and the odd cells of two consecutive vectors.
HWY_INLINE void add_interleaved(V even, V odd, float* cells) {
    HWY_ALIGN std::array<float, std::size_t{2} * lanes> mixed; // It stays in registers.
    hn::StoreInterleaved2(even, odd, floats, mixed.data());
    store(load(cells) + load(mixed.data()), cells);
    store(load(cells + lanes) + load(mixed.data() + lanes), cells + lanes);
}

HWY_INLINE float max_of_lanes(V value) {
    return hn::GetLane(hn::MaxOfLanes(floats, value));
}

HWY_INLINE float sum_of_lanes(V value) {
    return hn::GetLane(hn::SumOfLanes(floats, value));
}

/// Accumulates floats, or their products, in double precision.
class Sum {
public:
    // An implicit constructor would not be compiled for this target's instruction set.
    HWY_INLINE Sum() : total_(hn::Zero(Doubles())) {}

    HWY_INLINE void add(V value) { total_ = total_ + (low(value) + high(value)); }
    HWY_INLINE void add_product(V a, V b) {
        total_ = total_ + hn::MulAdd(low(a), low(b), high(a) * high(b));
    }
    HWY_INLINE void add_square(V value) { add_product(value, value); }
    [[nodiscard]] HWY_INLINE double total() const {
        return hn::GetLane(hn::SumOfLanes(Doubles(), total_));
    }

private:
    using Doubles = hn::CappedTag<double, max_lanes / 2>;
    using Wide = hn::Vec<Doubles>;

#if HWY_TARGET == HWY_SCALAR
    static HWY_INLINE Wide low(V value) { return hn::PromoteTo(Doubles(), value); }
    static HWY_INLINE Wide high(V /*value*/) { return hn::Zero(Doubles()); }
#else
    static HWY_INLINE Wide low(V value) { return hn::PromoteTo(Doubles(), hn::LowerHalf(value)); }
    static HWY_INLINE Wide high(V value) {
        return hn::PromoteTo(Doubles(), hn::UpperHalf(hn::Half<Floats>(), value));
    }
#endif

    Wide total_;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
