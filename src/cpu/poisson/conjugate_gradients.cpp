#include "cpu/poisson/conjugate_gradients.h"

#include "base/scoped_swap.h"
#include "cpu/parallel/wavefront.h"
#include "cpu/poisson/residual.h"

#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/poisson/conjugate_gradients.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"
#include "cpu/poisson/recurrence-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

using Vectors = ConjugateGradients::Vectors;

/// One row of the solve with the lower (Step = 1) or the upper (−1) triangle of
/// M = (D + L) D⁻¹ (D + Lᵀ).
template <class Faces, int Step>
HWY_INLINE void solve_triangle(const Poisson& poisson, Vectors& vectors, Row row) {
    RedBlackField& z = vectors.product;
    const Recurrence chain{{z.half(row, 0), z.half(row, 1)},
                           {vectors.links.half(0, 0), vectors.links.half(0, 1)},
                           z.count(0)};
    for (const int parity : {0, 1}) {
        const Faces faces(poisson, row, parity);
        const Cells known(z, row, parity);
        const float* const pivots = vectors.inverse_pivot.half(row, parity);
        const float* const residual = vectors.residual.half(row, parity);
        for (int i = 0; i < chain.count; i += lanes) {
            const V inverse = load(pivots + i); // Zero past the end.
            V given = Step > 0 ? load(residual + i) : known.here(i);
            if constexpr (Faces::deep)
                given = Step > 0 ? hn::MulAdd(faces.behind(i), known.behind(i), given)
                                 : hn::MulAdd(inverse * faces.ahead(i), known.ahead(i), given);
            const V term = Step > 0 ? inverse * hn::MulAdd(faces.below(i), known.below(i), given)
                                    : hn::MulAdd(inverse * faces.above(i), known.above(i), given);
            store(term, chain.term[parity] + i);
            store(inverse * (Step > 0 ? faces.left(i) : faces.right(i)), chain.factor[parity] + i);
        }
    }
    chain.solve<Step>();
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

template <class Faces>
double precondition_with(Kind<Faces> /*kind*/, const Poisson& poisson, Vectors& vectors) {
    const Grid& grid = poisson.grid();
    for (const Row row : rows_of(grid)) solve_triangle<Faces, 1>(poisson, vectors, row);
    double alignment = 0;
    for (const Row from_last : rows_of(grid)) {
        const Row row(grid.rows - 1 - from_last.y, grid.depth() - 1 - from_last.z);
        solve_triangle<Faces, -1>(poisson, vectors, row);
        alignment += dot_row(vectors.residual, vectors.product, row);
    }
    return alignment;
}

template <class Faces>
double multiply_with(Kind<Faces> /*kind*/, const Poisson& poisson, Vectors& vectors, Row row) {
    V curvature = all(0);
    for (const int parity : {0, 1}) {
        const Faces faces(poisson, row, parity);
        const Cells direction(vectors.direction, row, parity);
        float* const product = vectors.product.half(row, parity);
        for (int i = 0, count = vectors.product.count(parity); i < count; i += lanes) {
            const V outflow = first(count - i, hn::Neg(faces.inflow(direction, i)));
            store(outflow, product + i);
            curvature = hn::MulAdd(outflow, first(count - i, direction.here(i)), curvature);
        }
    }
    return sum_of_lanes(curvature);
}

/// to = keep × to + gain × from, and zero past the end of the row.
HWY_INLINE void mix_row(RedBlackField& to, float keep, float gain, const RedBlackField& from,
                        Row row) {
    for (const int parity : {0, 1}) {
        float* const cells = to.half(row, parity);
        const float* const added = from.half(row, parity);
        for (int i = 0, count = to.count(parity); i < count; i += lanes)
            store(first(count - i,
                        hn::MulAdd(all(gain), load(added + i), all(keep) * load(cells + i))),
                  cells + i);
    }
}

} // namespace

/// product = M⁻¹ residual. Returns residual · product.
double precondition(const Poisson& poisson, Vectors& vectors) {
    return with_faces(poisson, poisson.is_open(), [&](auto kind) HWY_ATTR {
        return precondition_with(kind, poisson, vectors);
    });
}

/// Of `a` and `b`, where `b` is zero past the end of the row.
double overlap_row(const RedBlackField& a, const RedBlackField& b, Row row) {
    V sum = all(0);
    for (const int parity : {0, 1})
        for (int i = 0, count = a.count(parity); i < count; i += lanes)
            sum = hn::MulAdd(first(count - i, load(a.half(row, parity) + i)),
                             load(b.half(row, parity) + i), sum);
    return sum_of_lanes(sum);
}

void turn_row(const Poisson& poisson, Vectors& vectors, const RedBlackField& toward, float memory,
              Row row) {
    mix_row(vectors.direction, memory, 1, toward, row);
    vectors.direction.fill_ghosts(row, poisson.ghosts());
}

/// product = A × direction. Returns direction · product.
double multiply_row(const Poisson& poisson, Vectors& vectors, Row row) {
    return with_faces_and_leak(poisson, poisson.is_open(row), [&](auto kind) HWY_ATTR {
        return multiply_with(kind, poisson, vectors, row);
    });
}

/// Returns the row's new Σ residual².
double descend_row(Equation& equation, Vectors& vectors, float length, Row row) {
    mix_row(equation.x, 1, length, vectors.direction, row);
    equation.x.fill_ghosts(row, equation.poisson.ghosts());
    mix_row(vectors.residual, 1, -length, vectors.product, row);
    return dot_row(vectors.residual, vectors.residual, row);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(precondition);
HWY_EXPORT(overlap_row);
HWY_EXPORT(turn_row);
HWY_EXPORT(multiply_row);
HWY_EXPORT(descend_row);

namespace {

Grid one_row(const Grid& grid) {
    return {grid.columns, 1, grid.h};
}

/// The fill-in that the factor drops is moved to the diagonal, nearly whole. That keeps the row
/// sums, and so the smooth modes, almost right. A pivot that would vanish is reset.
void factorise(const Poisson& poisson, RedBlackField& inverse) {
    constexpr double moved = 0.995;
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
            pivot -= inner(axis, cell) * (inner(axis, cell) + moved * dropped) * inverse[before];
        }
        if (pivot < 0.25 * diagonal) pivot = diagonal;
        inverse[cell] = pivot > 0 ? static_cast<float>(1 / pivot) : 0;
    });
}

} // namespace

ConjugateGradients::ConjugateGradients(const Poisson& poisson)
    : vectors_{RedBlackField(poisson.grid()), RedBlackField(poisson.grid()),
               RedBlackField(poisson.grid()), RedBlackField(poisson.grid()),
               RedBlackField(one_row(poisson.grid()))},
      row_sums_(row_count(poisson.grid())) {
    factorise(poisson, vectors_.inverse_pivot);
}

void ConjugateGradients::begin(const Equation& equation, const Team& team) {
    team.for_rows(equation.poisson.grid(),
                  [&](Row row) { residual_row(equation, vectors_.residual, row); });
    vectors_.direction.clear();
    alignment_ = curvature_ = 0;
}

void ConjugateGradients::reweigh(const Poisson& poisson) {
    factorise(poisson, vectors_.inverse_pivot);
}

double ConjugateGradients::total() const {
    return std::accumulate(row_sums_.begin(), row_sums_.end(), 0.0);
}

/// A cycle is not symmetric, so the new direction is made conjugate to the last by hand. Returns
/// how much of the last it keeps.
float ConjugateGradients::precondition_by(WavefrontMultigrid& multigrid, Equation& equation,
                                          const Team& team) {
    RedBlackField& answer = vectors_.inverse_pivot;
    const auto overlap = [&](const RedBlackField& other) {
        team.for_rows(equation.poisson.grid(), [&](Row row) {
            row_sums_[index_of(row, equation.x.grid())] =
                HWY_DYNAMIC_DISPATCH(overlap_row)(answer, other, row);
        });
        return total();
    };
    {
        const ScopedSwap unknowns(equation.x, answer);
        const ScopedSwap rhs(equation.b, vectors_.residual);
        multigrid.precondition(equation, team);
    }
    alignment_ = overlap(vectors_.residual);
    return curvature_ > 0 ? static_cast<float>(-overlap(vectors_.product) / curvature_) : 0;
}

double ConjugateGradients::iterate(Equation& equation, const Team& team,
                                   WavefrontMultigrid* multigrid) {
    const Poisson& poisson = equation.poisson;
    float memory = 0;
    if (multigrid) {
        memory = precondition_by(*multigrid, equation, team);
    } else {
        const double earlier = alignment_;
        team.run(1,
                 [&](int) { alignment_ = HWY_DYNAMIC_DISPATCH(precondition)(poisson, vectors_); });
        if (earlier > 0) memory = static_cast<float>(alignment_ / earlier);
    }
    const RedBlackField& toward = multigrid ? vectors_.inverse_pivot : vectors_.product;
    const auto turn = [&](int level, Rows rows) {
        for (const Row row : rows) {
            if (level == 0)
                HWY_DYNAMIC_DISPATCH(turn_row)(poisson, vectors_, toward, memory, row);
            else
                row_sums_[index_of(row, equation.x.grid())] =
                    HWY_DYNAMIC_DISPATCH(multiply_row)(poisson, vectors_, row);
        }
    };
    run_levels(vectors_.direction, poisson.boundary(), 2, turn, team);
    curvature_ = total();
    const auto length = static_cast<float>(curvature_ > 0 ? alignment_ / curvature_ : 0);
    team.for_rows(poisson.grid(), [&](Row row) {
        row_sums_[index_of(row, equation.x.grid())] =
            HWY_DYNAMIC_DISPATCH(descend_row)(equation, vectors_, length, row);
    });
    return total();
}

} // namespace whorl::cpu
#endif
