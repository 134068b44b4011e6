#include "cpu/poisson/residual.h"

#define HWY_TARGET_INCLUDE "cpu/poisson/residual.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

template <class Matrix>
HWY_NOINLINE HWY_FLATTEN void residual_norm_with(MatrixTag<Matrix> /*tag*/, Equation& equation,
                                                 Span ys, int z) {
    const Residual<Matrix> even(equation, {ys.begin, z}, 0);
    const Residual<Matrix> odd(equation, {ys.begin, z}, 1);
    Norms* const norms = &equation.norms_of({ys.begin, z});
    for (int y = 0; y < ys.end - ys.begin; ++y) {
        V squares = all(0); // Float suffices within a row. The rows are added in double.
        V sum = all(0);
        along_vector_pairs(even.count + odd.count, [&](std::ptrdiff_t i, int left) WHORL_INLINED {
            const std::ptrdiff_t at = y * even.x.pitch + i;
            const V a = first((left + 1) / 2, even.unmasked(at));
            const V b = first(left / 2, odd.unmasked(at));
            squares = squares + hn::MulAdd(a, a, b * b);
            sum = sum + (first((left + 1) / 2, even.x.here(at)) + first(left / 2, odd.x.here(at)));
        });
        norms[y].residual = sum_of_lanes(squares);
        norms[y].sum = sum_of_lanes(sum);
    }
}

template <class Matrix>
void write_residual_with(MatrixTag<Matrix> /*tag*/, const Equation& equation, RedBlackField& to,
                         Row row) {
    for (const int parity : {0, 1}) {
        const Residual<Matrix> residual(equation, row, parity);
        float* const cells = to.half(row, parity);
        for (int i = 0; i < residual.count; i += lanes) store(residual.at(i), cells + i);
    }
}

template <class Matrix>
void show_residual_with(MatrixTag<Matrix> /*tag*/, const Equation& equation, float scale, float* to,
                        Row row) {
    const Residual<Matrix> even(equation, row, 0);
    const Residual<Matrix> odd(equation, row, 1);
    for (int i = 0; i < even.count; i += lanes, to += std::ptrdiff_t{2} * lanes)
        hn::StoreInterleaved2(all(scale) * even.at(i), all(scale) * odd.at(i), floats, to);
}

} // namespace

void residual_norm_kernel(Equation& equation, Rows rows) {
    const Poisson& poisson = equation.poisson;
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        for (int y = rows.ys.begin; y < rows.ys.end;) {
            const Span ys = poisson.run_of_rows({y, z}, rows.ys.end);
            with_laplacian(poisson, poisson.is_uniform({y, z}),
                           [&](auto tag) HWY_ATTR { residual_norm_with(tag, equation, ys, z); });
            y = ys.end;
        }
    }
}

void write_residual(const Equation& equation, RedBlackField& to, Row row) {
    with_matrix(equation.poisson, equation.poisson.is_uniform(row),
                [&](auto tag) HWY_ATTR { write_residual_with(tag, equation, to, row); });
}

void show_residual(const Equation& equation, float scale, Field& to, Row row) {
    with_laplacian(equation.poisson, equation.poisson.is_uniform(row), [&](auto tag) HWY_ATTR {
        show_residual_with(tag, equation, scale, to.row(row), row);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void residual_norm_rows(Equation& equation, Rows rows) {
    WHORL_DISPATCH(residual_norm_kernel)(equation, rows);
}

void residual_row(const Equation& equation, RedBlackField& to, Row row) {
    WHORL_DISPATCH(write_residual)(equation, to, row);
}

void show_residual_row(const Equation& equation, float scale, Field& to, Row row) {
    WHORL_DISPATCH(show_residual)(equation, scale, to, row);
}

} // namespace whorl::cpu
#endif
