#include "cpu/diffusion/helmholtz_rows.h"

#define HWY_TARGET_INCLUDE "cpu/diffusion/helmholtz_rows.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

HWY_FLATTEN void diffusion_laplacian_kernel(const Field& field, Field& to, Row row) {
    const Stencil at(field, row);
    float* const cells = to.row(row);
    for (int x = 0, columns = field.columns(); x < columns; x += lanes) {
        const V own = at.here(x);
        V sum = ((at.left(x) - own) + (at.right(x) - own)) +
                ((at.below(x) - own) + (at.above(x) - own));
        if (at.layer != 0) sum = sum + ((at.behind(x) - own) + (at.ahead(x) - own));
        store(all(Poisson::open_weight) * sum, cells + x);
    }
}

HWY_FLATTEN std::array<double, 4> row_products_kernel(const float* a, const float* b, int columns) {
    Sum first_squares;
    Sum products;
    Sum second_squares;
    along_vectors(columns, [&](std::ptrdiff_t x, int left) WHORL_INLINED {
        const V one = first(left, load(a + x));
        const V other = first(left, load(b + x));
        first_squares.add_square(one);
        products.add_product(one, other);
        second_squares.add_square(other);
    });
    return {first_squares.total(), products.total(), second_squares.total(), 0};
}

// The correction is scaled to a moderate size, so float suffices within a row.
HWY_FLATTEN DiffusionConvergence::Sums
copy_correction_kernel(const Equation& equation, const float* weights, float* to, Row row) {
    const std::array x{equation.x.half(row, 0), equation.x.half(row, 1)};
    const std::array inverse{equation.poisson.inverse_diagonal(row, 0),
                             equation.poisson.inverse_diagonal(row, 1)};
    V steps = all(0);
    V squares = all(0);
    V products = all(0);
    V sum = all(0);
    along_vector_pairs(equation.x.columns(), [&](std::ptrdiff_t i, int left) WHORL_INLINED {
        const auto unknowns = [&](int parity) WHORL_INLINED {
            return hn::IfThenElseZero(load(inverse[parity] + i) > all(0), load(x[parity] + i));
        };
        const auto compare = [&](V last, int offset) WHORL_INLINED {
            const V now = first(left - offset, load(to + 2 * i + offset));
            const V step = now - first(left - offset, last);
            steps = hn::MulAdd(step, step, steps);
            squares = hn::MulAdd(now, now, squares);
            products =
                hn::MulAdd(now, first(left - offset, load(weights + 2 * i + offset)), products);
            sum = sum + now;
        };
        const V low = load(to + 2 * i);
        const V high = load(to + 2 * i + lanes);
        hn::StoreInterleaved2(unknowns(0), unknowns(1), floats, to + 2 * i);
        compare(low, 0), compare(high, lanes);
    });
    return {sum_of_lanes(steps), sum_of_lanes(squares), sum_of_lanes(products), sum_of_lanes(sum)};
}

HWY_FLATTEN RunTotals run_totals_kernel(const float* values, int count) {
    Sum sum;
    V min = all(values[0]);
    V max = min;
    along_vectors(count, [&](std::ptrdiff_t x, int left) WHORL_INLINED {
        sum.add(first(left, load(values + x)));
        const V value = first_or(left, load(values + x), all(values[0]));
        min = hn::Min(min, value), max = hn::Max(max, value);
    });
    return {sum.total(), -max_of_lanes(hn::Neg(min)), max_of_lanes(max)};
}

// A comparison, unlike Min and Max, propagates a NaN, so that the blow-up check finds it.
HWY_FLATTEN RunTotals add_clamped_kernel(float* to, const float* from, int count, float weight,
                                         float mean, ValueBounds range) {
    const V min = all(range.min);
    const V max = all(range.max);
    const V inverse = all(range.inverse_width());
    Sum changes;
    V headroom = all(0);
    along_vectors(count, [&](std::ptrdiff_t x, int left) WHORL_INLINED {
        const V old = load(to + x);
        const V change = all(weight) * (load(from + x) - all(mean));
        const V unclamped = old + change;
        const V clamped =
            hn::IfThenElse(unclamped < min, min, hn::IfThenElse(unclamped > max, max, unclamped));
        const V t = (clamped - min) * inverse;
        changes.add(first(left, change + (clamped - unclamped)));
        headroom = headroom + first(left, hn::NegMulAdd(t, t, t));
        store(first_or(left, clamped, old), to + x);
    });
    return {.sum = changes.total(), .headroom = sum_of_lanes(headroom)};
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void laplacian_row(const Field& field, Field& to, Row row) {
    WHORL_DISPATCH(diffusion_laplacian_kernel)(field, to, row);
}

std::array<double, 4> products_of_row(const Field& a, const Field& b, Row row) {
    return WHORL_DISPATCH(row_products_kernel)(a.row(row), b.row(row), a.columns());
}

DiffusionConvergence::Sums copy_correction_row(const Equation& equation, const Field& weights,
                                               Field& correction, Row row) {
    return WHORL_DISPATCH(copy_correction_kernel)(equation, weights.row(row), correction.row(row),
                                                  row);
}

RunTotals totals_of_run(const float* values, int count) {
    return WHORL_DISPATCH(run_totals_kernel)(values, count);
}

RunTotals add_clamped(float* to, const float* from, int count, float weight, float mean,
                      ValueBounds range) {
    return WHORL_DISPATCH(add_clamped_kernel)(to, from, count, weight, mean, range);
}

} // namespace whorl::cpu
#endif
