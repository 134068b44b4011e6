// Differences of the velocity, on either layout. Included once for each Highway target.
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

/// The velocity around one row of cells. All of it is at their centres.
struct Flow {
    HWY_INLINE Flow(const Velocity& velocity, int y)
        : u(velocity[0], y), v(velocity[1], y), staggered(is_staggered(velocity)) {}

    [[nodiscard]] HWY_INLINE V centred_u(int x) const {
        return staggered ? all(0.5F) * (u.here(x) + u.right(x)) : u.here(x);
    }
    [[nodiscard]] HWY_INLINE V centred_v(int x) const {
        return staggered ? all(0.5F) * (v.here(x) + v.above(x)) : v.here(x);
    }

    /// How many cells the differences of `net_outflow` span.
    [[nodiscard]] float span() const { return staggered ? 1 : 2; }
    /// span × h × (∂u/∂x + ∂v/∂y)
    [[nodiscard]] HWY_INLINE V net_outflow(int x) const {
        return (u.right(x) - load(u.row + x - (staggered ? 0 : 1))) +
               (v.above(x) - load(v.row + x - (staggered ? 0 : v.stride)));
    }

    /// 2h (∂v/∂x − ∂u/∂y)
    [[nodiscard]] HWY_INLINE V circulation(int x) const {
        const V near = (v.right(x) - v.left(x)) - (u.above(x) - u.below(x));
        if (!staggered) return near;
        return all(0.5F) *
               (near + ((v.above(x + 1) - v.above(x - 1)) - (u.above(x + 1) - u.below(x + 1))));
    }

    Stencil u;
    Stencil v;
    bool staggered;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
