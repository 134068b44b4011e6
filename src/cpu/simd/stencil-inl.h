// Finite differences on the five-point stencil (seven-point in 3D), for a vector of cells.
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
    HWY_INLINE Stencil(const float* cells, std::ptrdiff_t row_stride, std::ptrdiff_t layer_stride)
        : row(cells), stride(row_stride), layer(layer_stride) {}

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

/// The velocity around one row of cells, on a staggered (MAC) or a collocated grid. All results are
/// at the centres of the cells.
struct VelocityStencil {
    HWY_INLINE VelocityStencil(const Velocity& velocity, Row row)
        : VelocityStencil(velocity, row, is_staggered(velocity), velocity[0].layer_stride() != 0) {}
    /// For callers that know the layout and the dimension at compile time.
    HWY_INLINE VelocityStencil(const Velocity& velocity, Row row, bool on_faces, bool has_layers)
        : u(velocity[0], row), v(velocity[1], row), w(velocity.back(), row), staggered(on_faces),
          is_3d(has_layers) {}

    [[nodiscard]] HWY_INLINE const Stencil& component(int axis) const {
        return axis == 0 ? u : axis == 1 ? v : w;
    }
    [[nodiscard]] HWY_INLINE V centred(int axis, std::ptrdiff_t x) const {
        const float* const own = component(axis).row + x;
        return staggered ? all(0.5F) * (load(own) + load(own + u.pitch(axis))) : load(own);
    }
    /// How many cells the differences of the divergence span.
    [[nodiscard]] float span() const { return staggered ? 1 : 2; }
    /// span × h × ∇·u
    [[nodiscard]] HWY_INLINE V scaled_divergence(std::ptrdiff_t x) const {
        const V in_plane = (u.right(x) - load(u.row + x - (staggered ? 0 : 1))) +
                           (v.above(x) - load(v.row + x - (staggered ? 0 : v.stride)));
        return is_3d ? in_plane + (w.ahead(x) - load(w.row + x - (staggered ? 0 : w.layer)))
                     : in_plane;
    }
    /// 2h × the curl about `axis`. About z, that is 2h (∂v/∂x − ∂u/∂y).
    [[nodiscard]] HWY_INLINE V scaled_curl(int axis, std::ptrdiff_t x) const {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        const std::ptrdiff_t step_a = u.pitch(a);
        const std::ptrdiff_t step_b = u.pitch(b);
        const auto curl = [&](const float* u_a, const float* u_b) HWY_ATTR {
            return (load(u_b + step_a) - load(u_b - step_a)) -
                   (load(u_a + step_b) - load(u_a - step_b));
        };
        const float* const u_a = component(a).row + x;
        const float* const u_b = component(b).row + x;
        const V low = curl(u_a, u_b);
        return staggered ? all(0.5F) * (low + curl(u_a + step_a, u_b + step_b)) : low;
    }

    Stencil u;
    Stencil v;
    Stencil w; ///< Not to be read in 2D.
    bool staggered;
    bool is_3d;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
