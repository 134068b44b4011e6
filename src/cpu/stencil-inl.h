// Central differences on the collocated grid. Included once for each Highway target.
#if defined(WHORL_CPU_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_STENCIL_INL_H
#undef WHORL_CPU_STENCIL_INL_H
#else
#define WHORL_CPU_STENCIL_INL_H
#endif

#include "cpu/field.h"
#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// One row of a field with its neighbours, held by value so that stores cannot alias it.
struct Stencil {
    HWY_INLINE Stencil(const Field& field, int y) : row(field.row(y)), stride(field.stride()) {}

    [[nodiscard]] HWY_INLINE V here(int x) const { return load(row + x); }
    [[nodiscard]] HWY_INLINE V left(int x) const { return load(row + x - 1); }
    [[nodiscard]] HWY_INLINE V right(int x) const { return load(row + x + 1); }
    [[nodiscard]] HWY_INLINE V below(int x) const { return load(row + x - stride); }
    [[nodiscard]] HWY_INLINE V above(int x) const { return load(row + x + stride); }

    const float* row;
    std::ptrdiff_t stride;
};

/// 2h (∂u/∂x + ∂v/∂y)
HWY_INLINE V net_outflow(Stencil u, Stencil v, int x) {
    return (u.right(x) - u.left(x)) + (v.above(x) - v.below(x));
}

/// 2h (∂v/∂x − ∂u/∂y)
HWY_INLINE V circulation(Stencil u, Stencil v, int x) {
    return (v.right(x) - v.left(x)) - (u.above(x) - u.below(x));
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
