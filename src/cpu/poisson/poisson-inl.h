// The row operations of the matrix of `Poisson`.
#if defined(WHORL_CPU_POISSON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_POISSON_INL_H
#undef WHORL_CPU_POISSON_INL_H
#else
#define WHORL_CPU_POISSON_INL_H
#endif

#include "cpu/simd/lanes-inl.h"
#include "method/poisson/poisson.h"

#include <algorithm>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// One half of a row with its neighbours, held by value so that stores cannot alias it.
struct HalfRow {
    HWY_INLINE HalfRow(const RedBlackField& field, Row row, int parity)
        : own(field.half(row, parity)), other(field.half(row, 1 - parity) + parity - 1),
          pitch(field.stride()), layer(field.layer_stride()) {}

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

// Each matrix type gives its face weights and `minus_ax`, which is −A x. The differences are taken
// first. They are exact between neighbours of a smooth field, however large its values are, so the
// residual has no cancellation error.

/// A Neumann edge needs no weight of its own, because the ghost cell equals the cell inside.
template <bool Is3d>
struct UniformLaplacian {
    static constexpr bool is_3d = Is3d;

    HWY_INLINE UniformLaplacian(const Poisson& /*poisson*/, Row /*row*/, int /*parity*/) {}

    [[nodiscard]] static HWY_INLINE V left(std::ptrdiff_t /*i*/) {
        return all(Poisson::open_weight);
    }
    [[nodiscard]] static HWY_INLINE V right(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V below(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V above(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V behind(std::ptrdiff_t i) { return left(i); }
    [[nodiscard]] static HWY_INLINE V ahead(std::ptrdiff_t i) { return left(i); }

    [[nodiscard]] static HWY_INLINE V minus_ax(HalfRow x, std::ptrdiff_t i) {
        const V own = x.here(i);
        V sum =
            ((x.left(i) - own) + (x.right(i) - own)) + ((x.below(i) - own) + (x.above(i) - own));
        if constexpr (Is3d) sum = sum + ((x.behind(i) - own) + (x.ahead(i) - own));
        return left(i) * sum;
    }
};

template <bool Is3d>
struct WeightedLaplacian {
    static constexpr bool is_3d = Is3d;

    HWY_INLINE WeightedLaplacian(const Poisson& poisson, Row row, int parity)
        : sides{poisson.weights(0).half(row, parity),
                poisson.weights(0).half(row, 1 - parity) + parity,
                poisson.weights(1).half(row, parity),
                poisson.weights(1).half(row.moved(1, 1), parity),
                Is3d ? poisson.weights(2).half(row, parity) : nullptr,
                Is3d ? poisson.weights(2).half(row.moved(2, 1), parity) : nullptr} {}

    [[nodiscard]] HWY_INLINE V left(std::ptrdiff_t i) const { return load(sides[0] + i); }
    [[nodiscard]] HWY_INLINE V right(std::ptrdiff_t i) const { return load(sides[1] + i); }
    [[nodiscard]] HWY_INLINE V below(std::ptrdiff_t i) const { return load(sides[2] + i); }
    [[nodiscard]] HWY_INLINE V above(std::ptrdiff_t i) const { return load(sides[3] + i); }
    [[nodiscard]] HWY_INLINE V behind(std::ptrdiff_t i) const { return load(sides[4] + i); }
    [[nodiscard]] HWY_INLINE V ahead(std::ptrdiff_t i) const { return load(sides[5] + i); }

    [[nodiscard]] HWY_INLINE V minus_ax(HalfRow x, std::ptrdiff_t i) const {
        const V own = x.here(i);
        const V in_plane = hn::MulAdd(left(i), x.left(i) - own, right(i) * (x.right(i) - own)) +
                           hn::MulAdd(below(i), x.below(i) - own, above(i) * (x.above(i) - own));
        if constexpr (!Is3d) return in_plane;
        return in_plane + hn::MulAdd(behind(i), x.behind(i) - own, ahead(i) * (x.ahead(i) - own));
    }

    std::array<const float*, max_sides> sides;
};

/// The Helmholtz matrices add the diagonal terms of implicit diffusion.
template <bool Is3d>
struct UniformHelmholtz : UniformLaplacian<Is3d> {
    HWY_INLINE UniformHelmholtz(const Poisson& poisson, Row row, int parity)
        : UniformLaplacian<Is3d>(poisson, row, parity), shift(poisson.diagonal_shift()) {}

    [[nodiscard]] HWY_INLINE V minus_ax(HalfRow x, std::ptrdiff_t i) const {
        return hn::NegMulAdd(all(shift), x.here(i), UniformLaplacian<Is3d>::minus_ax(x, i));
    }

    float shift;
};

template <bool Is3d>
struct WeightedHelmholtz : WeightedLaplacian<Is3d> {
    HWY_INLINE WeightedHelmholtz(const Poisson& poisson, Row row, int parity)
        : WeightedLaplacian<Is3d>(poisson, row, parity), shift(poisson.diagonal_shift()),
          masses(poisson.masses().half(row, parity)),
          dirichlet(poisson.dirichlet_weights().half(row, parity)) {}

    [[nodiscard]] HWY_INLINE V minus_ax(HalfRow x, std::ptrdiff_t i) const {
        return hn::NegMulAdd(hn::MulAdd(all(shift), load(masses + i), load(dirichlet + i)),
                             x.here(i), WeightedLaplacian<Is3d>::minus_ax(x, i));
    }

    float shift;
    const float* masses;
    const float* dirichlet;
};

template <class Matrix>
struct MatrixTag {};

/// Calls `work` with the tag of the matrix for `poisson`, or for its `uniform` rows.
template <template <bool> class Uniform, template <bool> class Weighted, class Work>
HWY_INLINE auto with_either(const Poisson& poisson, bool uniform, const Work& work) {
    if (poisson.grid().is_3d())
        return uniform ? work(MatrixTag<Uniform<true>>()) : work(MatrixTag<Weighted<true>>());
    return uniform ? work(MatrixTag<Uniform<false>>()) : work(MatrixTag<Weighted<false>>());
}

/// For the kernels that only the pressure uses, which has no diagonal shift.
template <class Work>
HWY_INLINE auto with_laplacian(const Poisson& poisson, bool uniform, const Work& work) {
    return with_either<UniformLaplacian, WeightedLaplacian>(poisson, uniform, work);
}

template <class Work>
HWY_INLINE auto with_matrix(const Poisson& poisson, bool uniform, const Work& work) {
    if (poisson.diagonal_shift() == 0) return with_laplacian(poisson, uniform, work);
    return with_either<UniformHelmholtz, WeightedHelmholtz>(poisson, uniform, work);
}

/// to = x + omega × (b − A x) / diagonal, on one half of a row. For Gauss-Seidel, `to` is x itself.
/// `within` limits it to a range of the half's indices, whose ends are multiples of `max_lanes`.
template <class Matrix>
HWY_INLINE void relax_half(const Poisson& poisson, const RedBlackField& rhs,
                           const RedBlackField& from, RedBlackField& to, float omega, Row row,
                           int parity, Span within = {0, std::numeric_limits<int>::max()}) {
    const HalfRow x(from, row, parity);
    const Matrix matrix(poisson, row, parity);
    const float* const inverse = poisson.inverse_diagonal(row, parity);
    const float* const b = rhs.half(row, parity);
    float* const next = to.half(row, parity);
    for (int i = within.begin, end = std::min(from.count(parity), within.end); i < end;
         i += lanes) {
        const V residual = load(b + i) + matrix.minus_ax(x, i);
        store(hn::MulAdd(all(omega) * load(inverse + i), residual, x.here(i)), next + i);
    }
}

/// b − A x on one half of a row.
template <class Matrix>
struct Residual {
    HWY_INLINE Residual(const Equation& equation, Row row, int parity)
        : x(equation.x, row, parity), matrix(equation.poisson, row, parity),
          b(equation.b.half(row, parity)), count(equation.x.count(parity)) {}

    /// Past the end of the row the value is meaningless. If the matrix is uniform, the index may
    /// lead to another row.
    [[nodiscard]] HWY_INLINE V unmasked(std::ptrdiff_t i) const {
        return load(b + i) + matrix.minus_ax(x, i);
    }
    /// Zero past the end of the row.
    [[nodiscard]] HWY_INLINE V at(int i) const { return first(count - i, unmasked(i)); }

    HalfRow x;
    Matrix matrix;
    const float* b;
    int count;
};

/// A triangular solve along one row: y[k] = term[k] + factor[k] × y[k − Step]. y replaces `term`.
/// Both inputs are stored as even and odd halves, and must be zero in their padding.
struct Recurrence {
    std::array<float*, 2> term;
    std::array<float*, 2> factor;
    int count; ///< The length of the even half.

    /// Each cell depends on the last, so the serial chain is shortened four times. One level of
    /// cyclic reduction eliminates the earlier half, and the scalar loop takes two cells at a time.
    template <int Step>
    HWY_INLINE void solve() const {
        constexpr int late = Step > 0 ? 1 : 0;
        float* const y = term[late];
        float* const early = term[1 - late];
        float* const late_factor = factor[late];
        const float* const early_factor = factor[1 - late];
        for (int i = 0; i < count; i += lanes) {
            store(hn::MulAdd(load(late_factor + i), load(early + i), load(y + i)), y + i);
            store(load(late_factor + i) * load(early_factor + i), late_factor + i);
        }
        y[Step > 0 ? -1 : count] = 0;
        float last = 0;
        int i = Step > 0 ? 0 : count - 1;
        for (int left = count; left > 1; left -= 2, i += 2 * Step) {
            const float next = (y[i + Step] + late_factor[i + Step] * y[i]) +
                               late_factor[i + Step] * late_factor[i] * last;
            y[i] += late_factor[i] * last;
            y[i + Step] = last = next;
        }
        if (count % 2 == 1) y[i] += late_factor[i] * last;
        for (i = 0; i < count; i += lanes)
            store(hn::MulAdd(load(early_factor + i), first(count - i, load(y + i - Step)),
                             load(early + i)),
                  early + i);
    }
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
