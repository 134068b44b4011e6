// The Poisson operator on one half of a row. Included once for each Highway target.
#if defined(WHORL_CPU_PRESSURE_POISSON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_PRESSURE_POISSON_INL_H
#undef WHORL_CPU_PRESSURE_POISSON_INL_H
#else
#define WHORL_CPU_PRESSURE_POISSON_INL_H
#endif

#include "cpu/simd/lanes-inl.h"
#include "method/poisson/poisson.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// One half of a row with its neighbours, held by value so that stores cannot alias it.
struct Cells {
    HWY_INLINE Cells(const RedBlackField& field, Row row, int parity)
        : own(field.half(row, parity)), other(field.half(row, 1 - parity) + parity - 1),
          pitch(2 * field.half_stride()), layer(field.layer_stride()) {}

    [[nodiscard]] HWY_INLINE V here(std::ptrdiff_t i) const { return load(own + i); }
    [[nodiscard]] HWY_INLINE V left(std::ptrdiff_t i) const { return load(other + i); }
    [[nodiscard]] HWY_INLINE V right(std::ptrdiff_t i) const { return load(other + i + 1); }
    [[nodiscard]] HWY_INLINE V below(std::ptrdiff_t i) const { return load(own + i - pitch); }
    [[nodiscard]] HWY_INLINE V above(std::ptrdiff_t i) const { return load(own + i + pitch); }
    [[nodiscard]] HWY_INLINE V behind(std::ptrdiff_t i) const { return load(own + i - layer); }
    [[nodiscard]] HWY_INLINE V ahead(std::ptrdiff_t i) const { return load(own + i + layer); }

    const float* own;
    const float* other;
    std::ptrdiff_t pitch;
    std::ptrdiff_t layer;
};

// `inflow` is −A x. Differences come first: they are exact between neighbours of a smooth field,
// however large it is, so the residual is that of the very floats in x.

/// A wall needs no weight of its own, as the ghost beyond it equals the cell.
template <bool Deep>
struct OpenFaces {
    static constexpr bool deep = Deep;

    HWY_INLINE OpenFaces(const Poisson& /*poisson*/, Row /*row*/, int /*parity*/) {}

    [[nodiscard]] static HWY_INLINE V left(std::ptrdiff_t /*i*/) {
        return all(Poisson::open_weight);
    }
    [[nodiscard]] static HWY_INLINE V right(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V below(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V above(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V behind(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V ahead(std::ptrdiff_t i) { return left(i); }

    [[nodiscard]] static HWY_INLINE V inflow(Cells x, std::ptrdiff_t i) {
        const V own = x.here(i);
        V sum =
            ((x.left(i) - own) + (x.right(i) - own)) + ((x.below(i) - own) + (x.above(i) - own));
        if constexpr (Deep) sum = sum + ((x.behind(i) - own) + (x.ahead(i) - own));
        return left(i) * sum;
    }
};

template <bool Deep>
struct WeightedFaces {
    static constexpr bool deep = Deep;

    HWY_INLINE WeightedFaces(const Poisson& poisson, Row row, int parity)
        : along_x(poisson.weights(0), row, parity), along_y(poisson.weights(1), row, parity),
          along_z(poisson.weights(Deep ? 2 : 1), row, parity) {}

    [[nodiscard]] HWY_INLINE V left(std::ptrdiff_t i) const { return along_x.here(i); }
    [[nodiscard]] HWY_INLINE V right(std::ptrdiff_t i) const { return along_x.right(i); }
    [[nodiscard]] HWY_INLINE V below(std::ptrdiff_t i) const { return along_y.here(i); }
    [[nodiscard]] HWY_INLINE V above(std::ptrdiff_t i) const { return along_y.above(i); }
    [[nodiscard]] HWY_INLINE V behind(std::ptrdiff_t i) const { return along_z.here(i); }
    [[nodiscard]] HWY_INLINE V ahead(std::ptrdiff_t i) const { return along_z.ahead(i); }

    [[nodiscard]] HWY_INLINE V inflow(Cells x, std::ptrdiff_t i) const {
        const V own = x.here(i);
        const V flat = hn::MulAdd(left(i), x.left(i) - own, right(i) * (x.right(i) - own)) +
                       hn::MulAdd(below(i), x.below(i) - own, above(i) * (x.above(i) - own));
        if constexpr (!Deep) return flat;
        return flat + hn::MulAdd(behind(i), x.behind(i) - own, ahead(i) * (x.ahead(i) - own));
    }

    Cells along_x;
    Cells along_y;
    Cells along_z;
};

/// These two add the diagonal terms of an operator with a leak.
template <bool Deep>
struct LeakyOpenFaces : OpenFaces<Deep> {
    HWY_INLINE LeakyOpenFaces(const Poisson& poisson, Row row, int parity)
        : OpenFaces<Deep>(poisson, row, parity), leak(poisson.leak()) {}

    [[nodiscard]] HWY_INLINE V inflow(Cells x, std::ptrdiff_t i) const {
        return hn::NegMulAdd(all(leak), x.here(i), OpenFaces<Deep>::inflow(x, i));
    }

    float leak;
};

template <bool Deep>
struct LeakyWeightedFaces : WeightedFaces<Deep> {
    HWY_INLINE LeakyWeightedFaces(const Poisson& poisson, Row row, int parity)
        : WeightedFaces<Deep>(poisson, row, parity), leak(poisson.leak()),
          masses(poisson.masses().half(row, parity)), walls(poisson.walls().half(row, parity)) {}

    [[nodiscard]] HWY_INLINE V inflow(Cells x, std::ptrdiff_t i) const {
        return hn::NegMulAdd(hn::MulAdd(all(leak), load(masses + i), load(walls + i)), x.here(i),
                             WeightedFaces<Deep>::inflow(x, i));
    }

    float leak;
    const float* masses;
    const float* walls;
};

template <class Faces>
struct Kind {};

/// Calls `work` with the kind of faces that suits `poisson`, or a part of it that is `open`. It
/// leaves out any leak.
template <class Work>
HWY_INLINE auto with_faces(const Poisson& poisson, bool open, const Work& work) {
    if (poisson.grid().is_3d())
        return open ? work(Kind<OpenFaces<true>>()) : work(Kind<WeightedFaces<true>>());
    return open ? work(Kind<OpenFaces<false>>()) : work(Kind<WeightedFaces<false>>());
}

/// The same with the leak, for the kernels that implicit diffusion uses too.
template <class Work>
HWY_INLINE auto with_faces_and_leak(const Poisson& poisson, bool open, const Work& work) {
    if (poisson.leak() == 0) return with_faces(poisson, open, work);
    if (poisson.grid().is_3d())
        return open ? work(Kind<LeakyOpenFaces<true>>()) : work(Kind<LeakyWeightedFaces<true>>());
    return open ? work(Kind<LeakyOpenFaces<false>>()) : work(Kind<LeakyWeightedFaces<false>>());
}

/// b − A x on one half of a row.
template <class Faces>
struct Residual {
    HWY_INLINE Residual(const Equation& equation, Row row, int parity)
        : x(equation.x, row, parity), faces(equation.poisson, row, parity),
          b(equation.b.half(row, parity)), count(equation.x.count(parity)) {}

    /// Past the end of the row it is not a residual. An index may lead to another row.
    [[nodiscard]] HWY_INLINE V unmasked(std::ptrdiff_t i) const {
        return load(b + i) + faces.inflow(x, i);
    }
    /// Zero past the end of the row.
    [[nodiscard]] HWY_INLINE V at(int i) const { return first(count - i, unmasked(i)); }

    Cells x;
    Faces faces;
    const float* b;
    int count;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
