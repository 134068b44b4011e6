#include "cpu/pressure/conjugate_gradients.h"

#include "cpu/pressure/residual.h"
#include "cpu/wavefront.h"

#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/conjugate_gradients.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"
#include "cpu/pressure/recurrence-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

using Vectors = ConjugateGradients::Vectors;

/// Row `y` of the solve with the lower (Step = 1) or the upper (−1) triangle of
/// M = (D + L) D⁻¹ (D + Lᵀ).
template <class Faces, int Step>
HWY_INLINE void solve_triangle(const Poisson& poisson, Vectors& vectors, int y) {
    CheckerField& z = vectors.product;
    const Recurrence row{{z.half(y, 0), z.half(y, 1)},
                         {vectors.links.half(0, 0), vectors.links.half(0, 1)},
                         z.count(0)};
    for (const int parity : {0, 1}) {
        const Faces faces(poisson, y, parity);
        const Cells known(z, y, parity);
        const float* const pivots = vectors.inverse_pivot.half(y, parity);
        const float* const residual = vectors.residual.half(y, parity);
        for (int i = 0; i < row.count; i += lanes) {
            const V inverse = load(pivots + i); // Zero past the end.
            const V term =
                Step > 0 ? inverse * hn::MulAdd(faces.below(i), known.below(i), load(residual + i))
                         : hn::MulAdd(inverse * faces.above(i), known.above(i), known.here(i));
            store(term, row.term[parity] + i);
            store(inverse * (Step > 0 ? faces.left(i) : faces.right(i)), row.factor[parity] + i);
        }
    }
    row.solve<Step>();
}

HWY_INLINE double dot_row(const CheckerField& a, const CheckerField& b, int y) {
    V even = all(0);
    V odd = all(0);
    for (int i = 0, count = a.count(0); i < count; i += lanes) {
        even = hn::MulAdd(load(a.half(y, 0) + i), load(b.half(y, 0) + i), even);
        odd = hn::MulAdd(load(a.half(y, 1) + i), load(b.half(y, 1) + i), odd);
    }
    return sum_of_lanes(even + odd);
}

template <class Faces>
double precondition_with(const Poisson& poisson, Vectors& vectors) {
    const int rows = poisson.grid().rows;
    for (int y = 0; y < rows; ++y) solve_triangle<Faces, 1>(poisson, vectors, y);
    double alignment = 0;
    for (int y = rows - 1; y >= 0; --y) {
        solve_triangle<Faces, -1>(poisson, vectors, y);
        alignment += dot_row(vectors.residual, vectors.product, y);
    }
    return alignment;
}

template <class Faces>
double multiply_with(const Poisson& poisson, Vectors& vectors, int y) {
    V curvature = all(0);
    for (const int parity : {0, 1}) {
        const Faces faces(poisson, y, parity);
        const Cells direction(vectors.direction, y, parity);
        float* const product = vectors.product.half(y, parity);
        for (int i = 0, count = vectors.product.count(parity); i < count; i += lanes) {
            const V outflow = first(count - i, hn::Neg(faces.inflow(direction, i)));
            store(outflow, product + i);
            curvature = hn::MulAdd(outflow, first(count - i, direction.here(i)), curvature);
        }
    }
    return sum_of_lanes(curvature);
}

/// to = keep × to + gain × from, and zero past the end of the row.
HWY_INLINE void mix_row(CheckerField& to, float keep, float gain, const CheckerField& from, int y) {
    for (const int parity : {0, 1}) {
        float* const cells = to.half(y, parity);
        const float* const added = from.half(y, parity);
        for (int i = 0, count = to.count(parity); i < count; i += lanes)
            store(first(count - i,
                        hn::MulAdd(all(gain), load(added + i), all(keep) * load(cells + i))),
                  cells + i);
    }
}

} // namespace

/// product = M⁻¹ residual. Returns residual · product.
double precondition(const Poisson& poisson, Vectors& vectors) {
    return (poisson.is_open() ? precondition_with<OpenFaces>
                              : precondition_with<WeightedFaces>)(poisson, vectors);
}

/// Of `a` and `b`, where `b` is zero past the end of the row.
double overlap_row(const CheckerField& a, const CheckerField& b, int y) {
    V sum = all(0);
    for (const int parity : {0, 1})
        for (int i = 0, count = a.count(parity); i < count; i += lanes)
            sum = hn::MulAdd(first(count - i, load(a.half(y, parity) + i)),
                             load(b.half(y, parity) + i), sum);
    return sum_of_lanes(sum);
}

void turn_row(const Poisson& poisson, Vectors& vectors, const CheckerField& toward, float memory,
              int y) {
    mix_row(vectors.direction, memory, 1, toward, y);
    vectors.direction.renew_ghosts(y, poisson.ghosts());
}

/// product = A × direction. Returns direction · product.
double multiply_row(const Poisson& poisson, Vectors& vectors, int y) {
    return (poisson.is_open(y) ? multiply_with<OpenFaces>
                               : multiply_with<WeightedFaces>)(poisson, vectors, y);
}

/// Returns the row's new Σ residual².
double descend_row(Equation& equation, Vectors& vectors, float length, int y) {
    mix_row(equation.x, 1, length, vectors.direction, y);
    equation.x.renew_ghosts(y, equation.poisson.ghosts());
    mix_row(vectors.residual, 1, -length, vectors.product, y);
    return dot_row(vectors.residual, vectors.residual, y);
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
void factorise(const Poisson& poisson, CheckerField& inverse) {
    constexpr double moved = 0.995;
    const Grid& grid = poisson.grid();
    const auto inner = [&](int axis, int x, int y) -> double {
        const bool on_edge = axis == 0 ? x % grid.columns == 0 : y % grid.rows == 0;
        return on_edge ? 0 : poisson.weight(axis, x, y);
    };
    for (int y = 0; y < grid.rows; ++y) {
        for (int x = 0; x < grid.columns; ++x) {
            const double diagonal = poisson.diagonal(x, y);
            const double left = inner(0, x, y);
            const double below = inner(1, x, y);
            double pivot = diagonal;
            if (x > 0) pivot -= left * (left + moved * inner(1, x - 1, y + 1)) * inverse(x - 1, y);
            if (y > 0)
                pivot -= below * (below + moved * inner(0, x + 1, y - 1)) * inverse(x, y - 1);
            if (pivot < 0.25 * diagonal) pivot = diagonal;
            inverse(x, y) = pivot > 0 ? static_cast<float>(1 / pivot) : 0;
        }
    }
}

} // namespace

ConjugateGradients::ConjugateGradients(const Poisson& poisson)
    : vectors_{CheckerField(poisson.grid()), CheckerField(poisson.grid()),
               CheckerField(poisson.grid()), CheckerField(poisson.grid()),
               CheckerField(one_row(poisson.grid()))},
      row_sums_(static_cast<std::size_t>(poisson.grid().rows)) {
    factorise(poisson, vectors_.inverse_pivot);
}

std::size_t ConjugateGradients::bytes(const Grid& grid) {
    return 4 * CheckerField::bytes(grid) + CheckerField::bytes(one_row(grid)) +
           static_cast<std::size_t>(grid.rows) * sizeof(double);
}

void ConjugateGradients::begin(const Equation& equation, const Team& team) {
    team.for_rows(equation.poisson.grid(),
                  [&](int y) { residual_row(equation, vectors_.residual, y); });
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
float ConjugateGradients::precondition_by(Multigrid& multigrid, Equation& equation,
                                          const Team& team) {
    CheckerField& answer = vectors_.inverse_pivot;
    const auto exchange = [&] {
        std::swap(equation.x, answer), std::swap(equation.b, vectors_.residual);
    };
    const auto overlap = [&](const CheckerField& other) {
        team.for_rows(equation.poisson.grid(), [&](int y) {
            row_sums_[y] = HWY_DYNAMIC_DISPATCH(overlap_row)(answer, other, y);
        });
        return total();
    };
    exchange();
    multigrid.precondition(equation, team);
    exchange();
    alignment_ = overlap(vectors_.residual);
    return curvature_ > 0 ? static_cast<float>(-overlap(vectors_.product) / curvature_) : 0;
}

double ConjugateGradients::iterate(Equation& equation, const Team& team, Multigrid* multigrid) {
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
    const CheckerField& toward = multigrid ? vectors_.inverse_pivot : vectors_.product;
    const auto turn = [&](int level, int begin, int end) {
        for (int y = begin; y < end; ++y) {
            if (level == 0)
                HWY_DYNAMIC_DISPATCH(turn_row)(poisson, vectors_, toward, memory, y);
            else
                row_sums_[y] = HWY_DYNAMIC_DISPATCH(multiply_row)(poisson, vectors_, y);
        }
    };
    run_levels(vectors_.direction, poisson.boundary(), 2, turn, team);
    curvature_ = total();
    const auto length = static_cast<float>(curvature_ > 0 ? alignment_ / curvature_ : 0);
    team.for_rows(poisson.grid(), [&](int y) {
        row_sums_[y] = HWY_DYNAMIC_DISPATCH(descend_row)(equation, vectors_, length, y);
    });
    return total();
}

} // namespace whorl::cpu
#endif
