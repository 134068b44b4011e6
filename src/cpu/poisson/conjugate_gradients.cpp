#include "cpu/poisson/conjugate_gradients.h"

#include "base/scoped_swap.h"
#include "cpu/parallel/wavefront.h"
#include "cpu/poisson/residual.h"

#include <numeric>

#define HWY_TARGET_INCLUDE "cpu/poisson/conjugate_gradients.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

using Vectors = ConjugateGradients::Vectors;

/// One row of the forward (Step = 1) or back (−1) substitution for M = (D + L) D⁻¹ (D + Lᵀ).
template <class Matrix, int Step>
HWY_INLINE void substitute_row(const Poisson& poisson, Vectors& vectors, Row row) {
    RedBlackField& z = vectors.product;
    const Recurrence recurrence{{z.half(row, 0), z.half(row, 1)},
                                {vectors.row_factors.half(0, 0), vectors.row_factors.half(0, 1)},
                                z.count(0)};
    for (const int parity : {0, 1}) {
        const Matrix matrix(poisson, row, parity);
        const HalfRow known(z, row, parity);
        const float* const pivots = vectors.inverse_pivot.half(row, parity);
        const float* const residual = vectors.residual.half(row, parity);
        for (int i = 0; i < recurrence.count; i += lanes) {
            const V inverse = load(pivots + i); // Zero past the end.
            V given = Step > 0 ? load(residual + i) : known.here(i);
            if constexpr (Matrix::is_3d)
                given = Step > 0 ? hn::MulAdd(matrix.behind(i), known.behind(i), given)
                                 : hn::MulAdd(inverse * matrix.ahead(i), known.ahead(i), given);
            const V term = Step > 0 ? inverse * hn::MulAdd(matrix.below(i), known.below(i), given)
                                    : hn::MulAdd(inverse * matrix.above(i), known.above(i), given);
            store(term, recurrence.term[parity] + i);
            store(inverse * (Step > 0 ? matrix.left(i) : matrix.right(i)),
                  recurrence.factor[parity] + i);
        }
    }
    recurrence.solve<Step>();
}

HWY_INLINE double dot_row(const RedBlackField& a, const RedBlackField& b, Row row) {
    V even = all(0);
    V odd = all(0);
    for (int i = 0, count = a.count(0); i < count; i += lanes) {
        even = hn::MulAdd(load(a.half(row, 0) + i), load(b.half(row, 0) + i), even);
        odd = hn::MulAdd(load(a.half(row, 1) + i), load(b.half(row, 1) + i), odd);
    }
    return sum_of_lanes(even + odd);
}

template <class Matrix>
double apply_mic_with(MatrixTag<Matrix> /*tag*/, const Poisson& poisson, Vectors& vectors) {
    const Grid& grid = poisson.grid();
    for (const Row row : rows_of(grid)) substitute_row<Matrix, 1>(poisson, vectors, row);
    double rho = 0;
    for (const Row from_last : rows_of(grid)) {
        const Row row(grid.rows - 1 - from_last.y, grid.depth() - 1 - from_last.z);
        substitute_row<Matrix, -1>(poisson, vectors, row);
        rho += dot_row(vectors.residual, vectors.product, row);
    }
    return rho;
}

template <class Matrix>
double multiply_with(MatrixTag<Matrix> /*tag*/, const Poisson& poisson, Vectors& vectors, Row row) {
    V energy = all(0);
    for (const int parity : {0, 1}) {
        const Matrix matrix(poisson, row, parity);
        const HalfRow direction(vectors.direction, row, parity);
        float* const product = vectors.product.half(row, parity);
        for (int i = 0, count = vectors.product.count(parity); i < count; i += lanes) {
            const V ap = first(count - i, hn::Neg(matrix.minus_ax(direction, i)));
            store(ap, product + i);
            energy = hn::MulAdd(ap, first(count - i, direction.here(i)), energy);
        }
    }
    return sum_of_lanes(energy);
}

/// to = a × to + b × from, and zero past the end of the row.
HWY_INLINE void axpby_row(RedBlackField& to, float a, float b, const RedBlackField& from, Row row) {
    for (const int parity : {0, 1}) {
        float* const cells = to.half(row, parity);
        const float* const added = from.half(row, parity);
        for (int i = 0, count = to.count(parity); i < count; i += lanes)
            store(first(count - i, hn::MulAdd(all(b), load(added + i), all(a) * load(cells + i))),
                  cells + i);
    }
}

} // namespace

/// product = M⁻¹ residual. Returns residual · product.
double apply_mic(const Poisson& poisson, Vectors& vectors) {
    return with_laplacian(poisson, poisson.is_uniform(),
                          [&](auto tag) HWY_ATTR { return apply_mic_with(tag, poisson, vectors); });
}

/// The dot product of a row, where only `b` need be zero past its end.
double masked_dot_row(const RedBlackField& a, const RedBlackField& b, Row row) {
    V sum = all(0);
    for (const int parity : {0, 1})
        for (int i = 0, count = a.count(parity); i < count; i += lanes)
            sum = hn::MulAdd(first(count - i, load(a.half(row, parity) + i)),
                             load(b.half(row, parity) + i), sum);
    return sum_of_lanes(sum);
}

void update_direction_row(const Poisson& poisson, Vectors& vectors, const RedBlackField& z,
                          float beta, Row row) {
    axpby_row(vectors.direction, beta, 1, z, row);
    vectors.direction.fill_ghosts(row, poisson.ghosts());
}

/// product = A × direction. Returns direction · product.
double multiply_row(const Poisson& poisson, Vectors& vectors, Row row) {
    return with_matrix(poisson, poisson.is_uniform(row), [&](auto tag) HWY_ATTR {
        return multiply_with(tag, poisson, vectors, row);
    });
}

/// Returns the row's new Σ residual².
double update_solution_row(Equation& equation, Vectors& vectors, float alpha, Row row) {
    axpby_row(equation.x, 1, alpha, vectors.direction, row);
    equation.x.fill_ghosts(row, equation.poisson.ghosts());
    axpby_row(vectors.residual, 1, -alpha, vectors.product, row);
    return dot_row(vectors.residual, vectors.residual, row);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

/// Computes the inverse pivots of MIC(0). Nearly all the dropped fill-in is moved to the diagonal,
/// which keeps the row sums and so the smooth modes. A pivot that would vanish is reset.
void ConjugateGradients::update_weights(const Poisson& poisson) {
    RedBlackField& inverse = vectors_.inverse_pivot;
    constexpr double tau = 0.995;
    const Grid& grid = poisson.grid();
    const auto inner = [&](int axis, glm::ivec3 face) -> double {
        return face[axis] % grid.counts()[axis] == 0 ? 0 : poisson.weight(axis, face);
    };
    for_cells(glm::ivec3(0), grid.counts() - 1, [&](glm::ivec3 cell) {
        const double diagonal = poisson.diagonal(cell);
        double pivot = diagonal;
        for (int axis = 0; axis < grid.axes(); ++axis) {
            if (cell[axis] == 0) continue;
            const glm::ivec3 before = cell - step_along(axis);
            double dropped = 0;
            for (int other = 0; other < grid.axes(); ++other)
                if (other != axis) dropped += inner(other, before + step_along(other));
            pivot -= inner(axis, cell) * (inner(axis, cell) + tau * dropped) * inverse[before];
        }
        if (pivot < 0.25 * diagonal) pivot = diagonal;
        inverse[cell] = pivot > 0 ? static_cast<float>(1 / pivot) : 0;
    });
}

ConjugateGradients::ConjugateGradients(const Poisson& poisson)
    : vectors_{RedBlackField(poisson.grid()), RedBlackField(poisson.grid()),
               RedBlackField(poisson.grid()), RedBlackField(poisson.grid()),
               RedBlackField(Grid{poisson.grid().columns, 1, poisson.grid().h})},
      row_sums_(row_count(poisson.grid())) {
    update_weights(poisson);
}

void ConjugateGradients::begin(const Equation& equation, const Team& team) {
    team.for_rows(equation.poisson.grid(),
                  [&](Row row) { residual_row(equation, vectors_.residual, row); });
    vectors_.direction.clear();
    rho_ = energy_ = 0;
}

double ConjugateGradients::total() const {
    return std::accumulate(row_sums_.begin(), row_sums_.end(), 0.0);
}

/// A V-cycle is not symmetric, so this is flexible conjugate gradients: β is chosen to make the new
/// direction conjugate to the last. Returns β.
float ConjugateGradients::apply_v_cycle(WavefrontMultigrid& multigrid, Equation& equation,
                                        const Team& team) {
    RedBlackField& z = vectors_.inverse_pivot;
    const auto dot_with_z = [&](const RedBlackField& other) {
        team.for_rows(equation.poisson.grid(), [&](Row row) {
            row_sums_[index_of(row, equation.x.grid())] =
                WHORL_DISPATCH(masked_dot_row)(z, other, row);
        });
        return total();
    };
    {
        const ScopedSwap unknowns(equation.x, z);
        const ScopedSwap rhs(equation.b, vectors_.residual);
        multigrid.precondition(equation, team);
    }
    rho_ = dot_with_z(vectors_.residual);
    return energy_ > 0 ? static_cast<float>(-dot_with_z(vectors_.product) / energy_) : 0;
}

double ConjugateGradients::iterate(Equation& equation, const Team& team,
                                   WavefrontMultigrid* multigrid, LowRankTerm* term) {
    const Poisson& poisson = equation.poisson;
    float beta = 0;
    if (multigrid) {
        beta = apply_v_cycle(*multigrid, equation, team);
    } else {
        const double last_rho = rho_;
        team.run(1, [&](int) { rho_ = WHORL_DISPATCH(apply_mic)(poisson, vectors_); });
        if (last_rho > 0) beta = static_cast<float>(rho_ / last_rho);
    }
    const RedBlackField& z = multigrid ? vectors_.inverse_pivot : vectors_.product;
    const auto update_and_multiply = [&](int stage, Rows rows) {
        for (const Row row : rows) {
            if (stage == 0)
                WHORL_DISPATCH(update_direction_row)(poisson, vectors_, z, beta, row);
            else
                row_sums_[index_of(row, equation.x.grid())] =
                    WHORL_DISPATCH(multiply_row)(poisson, vectors_, row);
        }
    };
    run_as_wavefront(vectors_.direction, poisson.boundary(), 2, update_and_multiply, team);
    energy_ = total() + (term ? term->add_product(vectors_.direction, vectors_.product) : 0);
    const auto alpha = static_cast<float>(energy_ > 0 ? rho_ / energy_ : 0);
    if (term) term->add_last_product(-alpha, equation.b);
    team.for_rows(poisson.grid(), [&](Row row) {
        row_sums_[index_of(row, equation.x.grid())] =
            WHORL_DISPATCH(update_solution_row)(equation, vectors_, alpha, row);
    });
    return total();
}

} // namespace whorl::cpu
#endif
