#include "cpu/poisson/transfer.h"

#define HWY_TARGET_INCLUDE "cpu/poisson/transfer.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Calls `work(row, count)` for each pair of fine rows, or a last one alone, of the coarse rows
/// that end among `rows`.
template <class Work>
HWY_INLINE void for_row_pairs(const Grid& fine, Rows rows, const Work& work) {
    const auto whole_pairs = [](Span span, int count) {
        return Span{span.begin & ~1, span.end == count ? count : span.end & ~1};
    };
    const Span ys = whole_pairs(rows.ys, fine.rows);
    const Span zs = whole_pairs(rows.zs, fine.depth());
    for (int z = zs.begin; z < zs.end; ++z)
        for (int y = ys.begin; y < ys.end; y += 2) work(Row(y, z), std::min(ys.end - y, 2));
}

/// Stores `sum_at(i)`, the sum for the fine cells 2i and 2i + 1, in the parent row of `row`.
/// Those cells have the index i in both halves, so the sums are in the coarse columns' order.
template <bool Is3d, class SumAt>
HWY_INLINE void store_coarse_sums(RedBlackField& coarse, Row row, const SumAt& sum_at) {
    float* const even = coarse.half({row.y / 2, row.z / 2}, 0);
    float* const odd = even + coarse.half_stride();
    for (int i = 0, count = coarse.count(0); i < count; i += lanes) {
        const V low = sum_at(2 * i);
        const V high = sum_at(2 * i + lanes);
        if constexpr (Is3d) {
            const V even_so_far = row.z % 2 == 1 ? load(even + i) : all(0);
            const V odd_so_far = row.z % 2 == 1 ? load(odd + i) : all(0);
            store_deinterleaved(low, high, even + i, odd + i);
            store(hn::MulAdd(all(0.5F), load(even + i), even_so_far), even + i);
            store(hn::MulAdd(all(0.5F), load(odd + i), odd_so_far), odd + i);
        } else {
            store_deinterleaved(low, high, even + i, odd + i);
        }
    }
}

template <class Matrix, int Rows>
HWY_INLINE void restrict_rows(Equation& fine, RedBlackField& coarse, Row row) {
    const Row top = row.moved(1, Rows - 1);
    const std::array<Residual<Matrix>, 4> residuals{
        {{fine, row, 0}, {fine, row, 1}, {fine, top, 0}, {fine, top, 1}}};
    V all_squares = all(0);
    V all_x_sums = all(0);
    V x_squares = all(0); // Σ x² is estimated from the mean of each block.
    const auto sum_at = [&](int i) HWY_ATTR {
        V sum = all(0);
        V squares = all(0);
        V x_sum = all(0);
        HWY_UNROLL(4)
        for (int k = 0; k < 2 * Rows; ++k) {
            const V residual = residuals[k].at(i);
            sum = k == 0 ? residual : sum + residual;
            squares = k == 0 ? residual * residual : hn::MulAdd(residual, residual, squares);
            const V x = first(residuals[k].count - i, residuals[k].x.here(i));
            x_sum = k == 0 ? x : x_sum + x;
        }
        all_squares = all_squares + squares;
        all_x_sums = all_x_sums + x_sum;
        x_squares = hn::MulAdd(x_sum, x_sum, x_squares);
        return sum;
    };
    store_coarse_sums<Matrix::is_3d>(coarse, row, sum_at);
    Norms& lower = fine.norms_of(row);
    lower.residual = lower.sum = lower.x_squares = 0;
    Norms& upper = fine.norms_of(top);
    upper.residual = sum_of_lanes(all_squares);
    upper.sum = sum_of_lanes(all_x_sums);
    upper.x_squares = sum_of_lanes(x_squares) / (2 * Rows);
}

template <class Matrix>
void restrict_with(MatrixTag<Matrix> /*tag*/, Equation& fine, RedBlackField& coarse, Rows rows) {
    for_row_pairs(fine.x.grid(), rows, [&](Row row, int count) HWY_ATTR {
        count == 2 ? restrict_rows<Matrix, 2>(fine, coarse, row)
                   : restrict_rows<Matrix, 1>(fine, coarse, row);
    });
}

/// Among solids, the weight of a coarse neighbour is multiplied by the aperture of the face to it.
template <bool HasSolids, bool Is3d>
HWY_INLINE void prolong_row(const CoarseLevel& coarse, RedBlackField& fine, bool add, Row to) {
    const RedBlackField& from = coarse.equation.x;
    const Row parent(to.y / 2, to.z / 2);
    const std::ptrdiff_t odd = from.half_stride();
    const std::ptrdiff_t to_next_row = to.y % 2 == 0 ? -from.stride() : from.stride();
    const std::ptrdiff_t to_next_layer = to.z % 2 == 0 ? -from.layer_stride() : from.layer_stride();
    const V y_weight = all(coarse.prolongation_y[to.y]);
    const V z_weight = all(Is3d ? coarse.prolongation_z[to.z] : 0);
    const float* const row = from.half(parent, 0);
    const float* const left_weights = coarse.prolongation_x.half(0, 0);
    const float* const right_weights = coarse.prolongation_x.half(1, 0);
    const std::ptrdiff_t odd_weights = coarse.prolongation_x.half_stride();
    float* const left_children = fine.half(to, 0);
    float* const right_children = fine.half(to, 1);
    const Poisson& poisson = coarse.equation.poisson;
    const float* const x_faces = HasSolids ? poisson.weights(0).half(parent, 0) : row;
    const float* const y_faces =
        HasSolids ? poisson.weights(1).half(parent.moved(1, to.y % 2), 0) : row;
    const float* const z_faces =
        HasSolids && Is3d ? poisson.weights(2).half(parent.moved(2, to.z % 2), 0) : row;
    const auto masked = [](V weight, const float* face) HWY_ATTR {
        return HasSolids ? weight * hn::Min(all(1 / Poisson::open_weight) * load(face), all(1))
                         : weight;
    };
    const auto at = [&](std::ptrdiff_t i) HWY_ATTR {
        const V along_y = masked(y_weight, y_faces + i);
        const V own = lerp(load(row + i), load(row + i + to_next_row), along_y);
        if constexpr (!Is3d) return own;
        const float* const next = row + i + to_next_layer;
        return lerp(own, lerp(load(next), load(next + to_next_row), along_y),
                    masked(z_weight, z_faces + i));
    };
    const auto put = [add](V of_even, V of_odd, float* cells) HWY_ATTR {
        add ? add_interleaved(of_even, of_odd, cells)
            : hn::StoreInterleaved2(of_even, of_odd, floats, cells);
    };
    for (std::ptrdiff_t i = 0, count = from.count(0); i < count; i += lanes) {
        const V a = at(i);
        const V b = at(odd + i);
        put(lerp(a, at(odd + i - 1), masked(load(left_weights + i), x_faces + i)),
            lerp(b, a, masked(load(left_weights + odd_weights + i), x_faces + odd + i)),
            left_children + 2 * i);
        put(lerp(a, b, masked(load(right_weights + i), x_faces + odd + i)),
            lerp(b, at(i + 1), masked(load(right_weights + odd_weights + i), x_faces + i + 1)),
            right_children + 2 * i);
    }
}

} // namespace

void restrict_residual_kernel(Equation& fine, RedBlackField& coarse, Rows rows) {
    with_matrix(fine.poisson, fine.poisson.is_uniform(),
                [&](auto tag) HWY_ATTR { restrict_with(tag, fine, coarse, rows); });
}

void restrict_rhs_kernel(const RedBlackField& fine, RedBlackField& coarse, Rows rows) {
    const std::ptrdiff_t odd = fine.half_stride();
    const int evens = fine.count(0);
    const int odds = fine.count(1);
    const auto pair = [&](const float* cells, int i) HWY_ATTR {
        return first(evens - i, load(cells + i)) + first(odds - i, load(cells + odd + i));
    };
    for_row_pairs(fine.grid(), rows, [&](Row row, int count) HWY_ATTR {
        const float* const cells = fine.half(row, 0);
        const auto sum_at = [&](int i) HWY_ATTR {
            return count == 1 ? pair(cells, i) : pair(cells, i) + pair(cells + fine.stride(), i);
        };
        fine.grid().is_3d() ? store_coarse_sums<true>(coarse, row, sum_at)
                            : store_coarse_sums<false>(coarse, row, sum_at);
    });
}

// Beside a free surface, the Dirichlet term takes its share of a cell's right-hand side at once,
// and only the rest is for the coarse grid. Otherwise that would correct far too much.
void restrict_liquid_rhs_kernel(const Equation& fine, RedBlackField& coarse, Rows rows) {
    const Poisson& poisson = fine.poisson;
    const auto of_row = [&](Row row) HWY_ATTR {
        const auto of_half = [&](int parity) HWY_ATTR {
            return [b = fine.b.half(row, parity), inverse = poisson.inverse_diagonal(row, parity),
                    dirichlet = poisson.dirichlet_weights().half(row, parity),
                    count = fine.b.count(parity)](int i) HWY_ATTR {
                return first(count - i, load(b + i) * hn::NegMulAdd(load(dirichlet + i),
                                                                    load(inverse + i), all(1)));
            };
        };
        return [even = of_half(0), odd = of_half(1)](int i) HWY_ATTR { return even(i) + odd(i); };
    };
    for_row_pairs(fine.b.grid(), rows, [&](Row row, int count) HWY_ATTR {
        const auto lower = of_row(row);
        const auto upper = of_row(row.moved(1, count - 1));
        store_coarse_sums<false>(coarse, row, [&](int i) HWY_ATTR {
            return count == 1 ? lower(i) : lower(i) + upper(i);
        });
    });
}

void prolong_kernel(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows) {
    const Ghosts ghosts = fine.poisson.ghosts();
    const bool is_3d = fine.x.grid().is_3d();
    for (const Row row : rows) {
        if (coarse.beside_solids)
            is_3d ? prolong_row<true, true>(coarse, fine.x, add, row)
                  : prolong_row<true, false>(coarse, fine.x, add, row);
        else
            is_3d ? prolong_row<false, true>(coarse, fine.x, add, row)
                  : prolong_row<false, false>(coarse, fine.x, add, row);
    }
    fine.x.fill_ghosts(rows, ghosts);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void restrict_residual(Equation& fine, CoarseLevel& coarse, Rows rows) {
    WHORL_DISPATCH(restrict_residual_kernel)(fine, coarse.equation.b, rows);
}

void restrict_rhs(const Equation& fine, CoarseLevel& coarse, Rows rows) {
    if (fine.poisson.has_free_surface())
        return WHORL_DISPATCH(restrict_liquid_rhs_kernel)(fine, coarse.equation.b, rows);
    WHORL_DISPATCH(restrict_rhs_kernel)(fine.b, coarse.equation.b, rows);
}

void prolong(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows) {
    WHORL_DISPATCH(prolong_kernel)(coarse, fine, add, rows);
}

} // namespace whorl::cpu
#endif
