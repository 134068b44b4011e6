// The loop of the kernels that work on a `RedBlackField` and a `Field` together.
#if defined(WHORL_CPU_RED_BLACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_RED_BLACK_INL_H
#undef WHORL_CPU_RED_BLACK_INL_H
#else
#define WHORL_CPU_RED_BLACK_INL_H
#endif

#include "cpu/simd/lanes-inl.h"
#include "grid/field.h"
#include "grid/red_black_field.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Calls `work(offset in x, offset in field)` for each pair of vectors in the rows `ys`. The
/// offsets are in floats from the start of the first of those rows.
template <class Work>
HWY_INLINE void for_pairs(const RedBlackField& x, const Field& field, Span ys, const Work& work) {
    const std::ptrdiff_t count = x.count(0);
    const std::ptrdiff_t pitch = 2 * x.half_stride();
    const std::ptrdiff_t stride = field.stride();
    for (int y = 0; y < ys.end - ys.begin; ++y)
        for (std::ptrdiff_t i = 0; i < count; i += lanes) work(y * pitch + i, y * stride + 2 * i);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
