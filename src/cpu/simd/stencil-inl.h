// Differences of the velocity, on either layout. Included once for each Highway target.
#if defined(WHORL_CPU_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_STENCIL_INL_H
#undef WHORL_CPU_STENCIL_INL_H
#else
#define WHORL_CPU_STENCIL_INL_H
#endif

#include "cpu/simd/lanes-inl.h"
#include "grid/field.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// One row of a field with its neighbours, held by value so that stores cannot alias it.
struct Stencil {
    HWY_INLINE Stencil(const Field& field, Row at)
        : row(field.row(at)), stride(field.stride()), layer(field.layer_stride()) {}
    HWY_INLINE Stencil(const float* cells, std::ptrdiff_t up, std::ptrdiff_t deep)
        : row(cells), stride(up), layer(deep) {}

    [[nodiscard]] HWY_INLINE V here(std::ptrdiff_t x) const { return load(row + x); }
    [[nodiscard]] HWY_INLINE V left(std::ptrdiff_t x) const { return load(row + x - 1); }
    [[nodiscard]] HWY_INLINE V right(std::ptrdiff_t x) const { return load(row + x + 1); }
    [[nodiscard]] HWY_INLINE V below(std::ptrdiff_t x) const { return load(row + x - stride); }
    [[nodiscard]] HWY_INLINE V above(std::ptrdiff_t x) const { return load(row + x + stride); }
    [[nodiscard]] HWY_INLINE V behind(std::ptrdiff_t x) const { return load(row + x - layer); }
    [[nodiscard]] HWY_INLINE V ahead(std::ptrdiff_t x) const { return load(row + x + layer); }
    [[nodiscard]] HWY_INLINE std::ptrdiff_t pitch(int axis) const {
        return axis == 0 ? 1 : axis == 1 ? stride : layer;
    }

    const float* row;
    std::ptrdiff_t stride;
    std::ptrdiff_t layer;
};

/// The velocity around one row of cells. All of it is at their centres.
struct Flow {
    HWY_INLINE Flow(const Velocity& velocity, Row row)
        : Flow(velocity, row, is_staggered(velocity), velocity[0].layer_stride() != 0) {}
    /// For callers that know these as constants.
    HWY_INLINE Flow(const Velocity& velocity, Row row, bool on_faces, bool in_3d)
        : u(velocity[0], row), v(velocity[1], row), w(velocity.back(), row), staggered(on_faces),
          deep(in_3d) {}

    [[nodiscard]] HWY_INLINE const Stencil& component(int axis) const {
        return axis == 0 ? u : axis == 1 ? v : w;
    }
    [[nodiscard]] HWY_INLINE V centred(int axis, std::ptrdiff_t x) const {
        const float* const own = component(axis).row + x;
        return staggered ? all(0.5F) * (load(own) + load(own + u.pitch(axis))) : load(own);
    }
    /// How many cells the differences of `net_outflow` span.
    [[nodiscard]] float span() const { return staggered ? 1 : 2; }
    /// span × h × ∇·u
    [[nodiscard]] HWY_INLINE V net_outflow(std::ptrdiff_t x) const {
        const V flat = (u.right(x) - load(u.row + x - (staggered ? 0 : 1))) +
                       (v.above(x) - load(v.row + x - (staggered ? 0 : v.stride)));
        return deep ? flat + (w.ahead(x) - load(w.row + x - (staggered ? 0 : w.layer))) : flat;
    }
    /// 2h × the curl about `axis`. About z, that is 2h (∂v/∂x − ∂u/∂y).
    [[nodiscard]] HWY_INLINE V circulation(int axis, std::ptrdiff_t x) const {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        const std::ptrdiff_t along = u.pitch(a);
        const std::ptrdiff_t up = u.pitch(b);
        const auto turn = [&](const float* first, const float* second) HWY_ATTR {
            return (load(second + along) - load(second - along)) -
                   (load(first + up) - load(first - up));
        };
        const float* const first = component(a).row + x;
        const float* const second = component(b).row + x;
        const V near = turn(first, second);
        return staggered ? all(0.5F) * (near + turn(first + along, second + up)) : near;
    }

    Stencil u;
    Stencil v;
    Stencil w; ///< Not to be read in 2D.
    bool staggered;
    bool deep;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
