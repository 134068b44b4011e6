#include "cpu/poisson/sweeps.h"

#include "cpu/parallel/wavefront.h"
#include "cpu/poisson/residual.h"

#include <utility>

#define HWY_TARGET_INCLUDE "cpu/poisson/sweeps.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

template <class Matrix>
HWY_INLINE void jacobi_with(MatrixTag<Matrix> /*tag*/, const Equation& equation,
                            const RedBlackField& from, RedBlackField& to, Row row) {
    for (const int parity : {0, 1})
        relax_half<Matrix>(equation.poisson, equation.b, from, to, jacobi_damping, row, parity);
}

/// The same in 3D, for uniform rows that share their diagonal. It works up columns of vectors, so
/// each is loaded once for the three rows that read it. Jacobi never converges to near rounding, so
/// the neighbours are summed without taking differences first.
HWY_INLINE void jacobi_up_columns(const Equation& equation, const RedBlackField& from,
                                  RedBlackField& to, Span ys, int z) {
    const std::ptrdiff_t odd = from.half_stride();
    const std::ptrdiff_t up = from.stride();
    const std::ptrdiff_t layer = from.layer_stride();
    const float* const inverse = equation.poisson.inverse_diagonal({ys.begin, z}, 0);
    for (int i = 0, count = from.count(0); i < count; i += lanes) {
        const float* x = from.half({ys.begin, z}, 0) + i;
        const float* b = equation.b.half({ys.begin, z}, 0) + i;
        float* next = to.half({ys.begin, z}, 0) + i;
        const std::array omega{all(jacobi_damping) * load(inverse + i),
                               all(jacobi_damping) * load(inverse + odd + i)};
        const V weight = all(Poisson::open_weight);
        const std::array keep{hn::NegMulAdd(all(6) * weight, omega[0], all(1)),
                              hn::NegMulAdd(all(6) * weight, omega[1], all(1))};
        std::array below{load(x - up), load(x - up + odd)};
        std::array own{load(x), load(x + odd)};
        HWY_UNROLL(2)
        for (int y = ys.begin; y < ys.end; ++y, x += up, b += up, next += up) {
            const std::array above{load(x + up), load(x + up + odd)};
            const std::array beside{load(x + odd - 1) + own[1], own[0] + load(x + 1)};
            HWY_UNROLL(2)
            for (int k = 0; k < 2; ++k) {
                const float* const cells = x + k * odd;
                const V sum = (beside[k] + (below[k] + above[k])) +
                              (load(cells - layer) + load(cells + layer));
                store(hn::MulAdd(omega[k], hn::MulAdd(weight, sum, load(b + k * odd)),
                                 keep[k] * own[k]),
                      next + k * odd);
            }
            below = own;
            own = above;
        }
    }
}

HWY_NOINLINE void jacobi_in_layer(const Equation& equation, const RedBlackField& from,
                                  RedBlackField& to, Span ys, int z) {
    // This many rows are still in the first-level cache for the next column of vectors.
    constexpr int max_rows = 16;
    const Poisson& poisson = equation.poisson;
    const int last = to.rows() - 1;
    for (int y = ys.begin; y < ys.end;) {
        // The first and the last row have diagonals of their own.
        const int end = y == 0 || y == last ? y + 1 : std::min({y + max_rows, ys.end, last});
        const Span run = poisson.run_of_rows({y, z}, end);
        if (poisson.is_uniform({y, z}))
            jacobi_up_columns(equation, from, to, run, z);
        else
            jacobi_with(MatrixTag<WeightedLaplacian<true>>(), equation, from, to, {y, z});
        y = run.end;
    }
}

/// A cell's change is (its residual + weight × the change of the cell on its left) / diagonal.
template <class Matrix>
void lexicographic_row(MatrixTag<Matrix> /*tag*/, Equation& equation, RedBlackField& spare,
                       Row row) {
    const Recurrence change{
        {spare.half(0, 0), spare.half(0, 1)}, {spare.half(1, 0), spare.half(1, 1)}, spare.count(0)};
    for (const int parity : {0, 1}) {
        const Residual<Matrix> residual(equation, row, parity);
        const float* const inverse = equation.poisson.inverse_diagonal(row, parity);
        for (int i = 0; i < change.count; i += lanes) {
            store(load(inverse + i) * residual.at(i), change.term[parity] + i);
            store(load(inverse + i) * residual.matrix.left(i), change.factor[parity] + i);
        }
    }
    change.solve<1>();
    for (const int parity : {0, 1}) {
        float* const x = equation.x.half(row, parity);
        for (int i = 0; i < change.count; i += lanes)
            store(load(x + i) + load(change.term[parity] + i), x + i);
    }
}

} // namespace

void jacobi_rows(const Equation& equation, const RedBlackField& from, RedBlackField& to,
                 Rows rows) {
    if (to.grid().is_3d()) {
        for (int z = rows.zs.begin; z < rows.zs.end; ++z)
            jacobi_in_layer(equation, from, to, rows.ys, z);
    } else {
        for (const Row row : rows)
            with_laplacian(equation.poisson, equation.poisson.is_uniform(row),
                           [&](auto tag) HWY_ATTR { jacobi_with(tag, equation, from, to, row); });
    }
    to.fill_ghosts(rows, equation.poisson.ghosts());
}

void lexicographic_sweep(Equation& equation, RedBlackField& spare) {
    const Ghosts ghosts = equation.poisson.ghosts();
    with_laplacian(equation.poisson, equation.poisson.is_uniform(), [&](auto tag) HWY_ATTR {
        for (const Row row : rows_of(spare.grid()))
            lexicographic_row(tag, equation, spare, row), equation.x.fill_ghosts(row, ghosts);
    });
}

void red_black_sweep(Equation& equation, float omega, FunctionRef<Span(Row)> swept) {
    const Ghosts ghosts = equation.poisson.ghosts();
    with_laplacian(equation.poisson, false, [&]<class Matrix>(MatrixTag<Matrix>) HWY_ATTR {
        for (const int color : {0, 1})
            for (const Row row : rows_of(equation.x.grid())) {
                const auto [begin, end] = swept(row);
                if (begin >= end) continue;
                // The range is rounded alike for every vector length.
                const Span within{begin / 2 / max_lanes * max_lanes,
                                  ((end - 1) / 2 / max_lanes + 1) * max_lanes};
                relax_half<Matrix>(equation.poisson, equation.b, equation.x, equation.x, omega, row,
                                   (row.y + row.z + color) % 2, within);
                equation.x.fill_ghosts(row, ghosts);
            }
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

// The sweeps alternate between two buffers, and the last must write the equation's x.
void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare, const Team& team) {
    if (sweeps % 2 == 1) std::swap(equation.x, spare);
    sweep_jacobi(
        equation, sweeps, spare, [](RedBlackField&, Rows) {},
        [&](Rows rows) { residual_norm_rows(equation, rows); }, team);
}

void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare,
                  FunctionRef<void(RedBlackField&, Rows)> assemble, FunctionRef<void(Rows)> collect,
                  const Team& team) {
    RedBlackField& start = sweeps % 2 == 1 ? spare : equation.x;
    const auto work = [&](int stage, const Rows& rows) {
        if (stage == 0) {
            assemble(start, rows);
            start.fill_ghosts(rows, equation.poisson.ghosts());
        } else if (stage <= sweeps) {
            const bool into_x = (sweeps - stage) % 2 == 0;
            WHORL_DISPATCH(jacobi_rows)
            (equation, into_x ? spare : equation.x, into_x ? equation.x : spare, rows);
        } else {
            collect(rows);
        }
    };
    run_as_wavefront(equation.x, equation.poisson.boundary(), sweeps + 2, work, team);
}

void sweep_in_row_order(Equation& equation, int sweeps, RedBlackField& spare, const Team& team) {
    for (int i = 0; i < sweeps; ++i)
        team.run(1, [&](int) { WHORL_DISPATCH(lexicographic_sweep)(equation, spare); });
    team.run(1, [&](int) { residual_norm_rows(equation, rows_of(spare.grid())); });
}

void sweep_locally(Equation& equation, int sweeps, float omega, FunctionRef<Span(Row)> swept,
                   const Team& team) {
    team.run(1, [&](int) {
        for (int i = 0; i < sweeps; ++i) WHORL_DISPATCH(red_black_sweep)(equation, omega, swept);
    });
}

} // namespace whorl::cpu
#endif
