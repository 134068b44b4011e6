// The Poisson operator on one half of a row. Included once for each Highway target.
#if defined(WHORL_CPU_PRESSURE_POISSON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_PRESSURE_POISSON_INL_H
#undef WHORL_CPU_PRESSURE_POISSON_INL_H
#else
#define WHORL_CPU_PRESSURE_POISSON_INL_H
#endif

#include "cpu/lanes-inl.h"
#include "cpu/pressure/poisson.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// One half of a row with its neighbours, held by value so that stores cannot alias it.
struct Cells {
    HWY_INLINE Cells(const CheckerField& field, int y, int parity)
        : own(field.half(y, parity)), other(field.half(y, 1 - parity) + parity - 1),
          pitch(2 * field.half_stride()) {}

    [[nodiscard]] HWY_INLINE V here(int i) const { return load(own + i); }
    [[nodiscard]] HWY_INLINE V left(int i) const { return load(other + i); }
    [[nodiscard]] HWY_INLINE V right(int i) const { return load(other + i + 1); }
    [[nodiscard]] HWY_INLINE V below(int i) const { return load(own + i - pitch); }
    [[nodiscard]] HWY_INLINE V above(int i) const { return load(own + i + pitch); }

    const float* own;
    const float* other;
    std::ptrdiff_t pitch;
};

// `inflow` is −A x. Differences come first: they are exact between neighbours of a smooth field,
// however large it is, so the residual is that of the very floats in x.

/// A wall needs no weight of its own, as the ghost beyond it equals the cell.
struct OpenFaces {
    HWY_INLINE OpenFaces(const Poisson& /*poisson*/, int /*y*/, int /*parity*/) {}

    [[nodiscard]] static HWY_INLINE V left(int /*i*/) { return all(Poisson::open_weight); }
    [[nodiscard]] static HWY_INLINE V right(int i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V below(int i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V above(int i) { return left(i); }

    [[nodiscard]] static HWY_INLINE V inflow(Cells x, int i) {
        const V own = x.here(i);
        return left(i) * (((x.left(i) - own) + (x.right(i) - own)) +
                          ((x.below(i) - own) + (x.above(i) - own)));
    }
};

struct WeightedFaces {
    HWY_INLINE WeightedFaces(const Poisson& poisson, int y, int parity)
        : along_x(poisson.weights(0), y, parity), along_y(poisson.weights(1), y, parity) {}

    [[nodiscard]] HWY_INLINE V left(int i) const { return along_x.here(i); }
    [[nodiscard]] HWY_INLINE V right(int i) const { return along_x.right(i); }
    [[nodiscard]] HWY_INLINE V below(int i) const { return along_y.here(i); }
    [[nodiscard]] HWY_INLINE V above(int i) const { return along_y.above(i); }

    [[nodiscard]] HWY_INLINE V inflow(Cells x, int i) const {
        const V own = x.here(i);
        return hn::MulAdd(left(i), x.left(i) - own, right(i) * (x.right(i) - own)) +
               hn::MulAdd(below(i), x.below(i) - own, above(i) * (x.above(i) - own));
    }

    Cells along_x;
    Cells along_y;
};

/// b − A x on one half of a row.
template <class Faces>
struct Residual {
    HWY_INLINE Residual(const Equation& equation, int y, int parity)
        : x(equation.x, y, parity), faces(equation.poisson, y, parity),
          b(equation.b.half(y, parity)), count(equation.x.count(parity)) {}

    /// Zero past the end of the row.
    [[nodiscard]] HWY_INLINE V at(int i) const {
        return first(count - i, load(b + i) + faces.inflow(x, i));
    }

    Cells x;
    Faces faces;
    const float* b;
    int count;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
