#include "cpu/poisson/transfer.h"

#undef HWY_TARGET_INCLUDE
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

/// Puts `sum_at(i)` for the fine cells 2i and 2i + 1 in the coarse row over `row`. They are the
/// i-th of their halves, so the sums come out in plain order.
template <bool Deep, class SumAt>
HWY_INLINE void put_sums(RedBlackField& coarse, Row row, const SumAt& sum_at) {
    float* const even = coarse.half({row.y / 2, row.z / 2}, 0);
    float* const odd = even + coarse.half_stride();
    for (int i = 0, count = coarse.count(0); i < count; i += lanes) {
        const V low = sum_at(2 * i);
        const V high = sum_at(2 * i + lanes);
        if constexpr (Deep) {
            const V even_so_far = row.z % 2 == 1 ? load(even + i) : all(0);
            const V odd_so_far = row.z % 2 == 1 ? load(odd + i) : all(0);
            store_apart(low, high, even + i, odd + i);
            store(hn::MulAdd(all(0.5F), load(even + i), even_so_far), even + i);
            store(hn::MulAdd(all(0.5F), load(odd + i), odd_so_far), odd + i);
        } else {
            store_apart(low, high, even + i, odd + i);
        }
    }
}

template <class Faces, int Rows>
HWY_INLINE void restrict_rows(Equation& fine, RedBlackField& coarse, Row row) {
    const Row top = row.moved(1, Rows - 1);
    const std::array<Residual<Faces>, 4> parts{
        {{fine, row, 0}, {fine, row, 1}, {fine, top, 0}, {fine, top, 1}}};
    V all_squares = all(0);
    V all_levels = all(0);
    V sizes = all(0); // A block's mean stands for each of its cells.
    const auto sum_at = [&](int i) HWY_ATTR {
        V sum = all(0);
        V squares = all(0);
        V level = all(0);
        HWY_UNROLL(4)
        for (int k = 0; k < 2 * Rows; ++k) {
            const V residual = parts[k].at(i);
            sum = k == 0 ? residual : sum + residual;
            squares = k == 0 ? residual * residual : hn::MulAdd(residual, residual, squares);
            const V x = first(parts[k].count - i, parts[k].x.here(i));
            level = k == 0 ? x : level + x;
        }
        all_squares = all_squares + squares;
        all_levels = all_levels + level;
        sizes = hn::MulAdd(level, level, sizes);
        return sum;
    };
    put_sums<Faces::deep>(coarse, row, sum_at);
    Norms& lower = fine.norms_of(row);
    lower.residual = lower.sum = lower.size = 0;
    Norms& upper = fine.norms_of(top);
    upper.residual = sum_of_lanes(all_squares);
    upper.sum = sum_of_lanes(all_levels);
    upper.size = sum_of_lanes(sizes) / (2 * Rows);
}

template <class Faces>
void restrict_with(Kind<Faces> /*kind*/, Equation& fine, RedBlackField& coarse, Rows rows) {
    for_row_pairs(fine.x.grid(), rows, [&](Row row, int count) HWY_ATTR {
        count == 2 ? restrict_rows<Faces, 2>(fine, coarse, row)
                   : restrict_rows<Faces, 1>(fine, coarse, row);
    });
}

/// Beside solids, a coarse neighbour counts only as far as the face to it is open.
template <bool Solids, bool Deep>
HWY_INLINE void prolong_row(const CoarseLevel& coarse, RedBlackField& fine, bool add, Row to) {
    const RedBlackField& from = coarse.equation.x;
    const Row parent(to.y / 2, to.z / 2);
    const std::ptrdiff_t odd = from.half_stride();
    const std::ptrdiff_t to_next_row = to.y % 2 == 0 ? -2 * odd : 2 * odd;
    const std::ptrdiff_t to_next_layer = to.z % 2 == 0 ? -from.layer_stride() : from.layer_stride();
    const V up = all(coarse.row_reach[to.y]);
    const V deep = all(Deep ? coarse.layer_reach[to.z] : 0);
    const float* const row = from.half(parent, 0);
    const float* const left_reach = coarse.column_reach.half(0, 0);
    const float* const right_reach = coarse.column_reach.half(1, 0);
    float* const left_children = fine.half(to, 0);
    float* const right_children = fine.half(to, 1);
    const Poisson& poisson = coarse.equation.poisson;
    const float* const sides = Solids ? poisson.weights(0).half(parent, 0) : row;
    const float* const floors =
        Solids ? poisson.weights(1).half(parent.moved(1, to.y % 2), 0) : row;
    const float* const panes =
        Solids && Deep ? poisson.weights(2).half(parent.moved(2, to.z % 2), 0) : row;
    const auto through = [](V reach, const float* weight) HWY_ATTR {
        return Solids ? reach * hn::Min(all(1 / Poisson::open_weight) * load(weight), all(1))
                      : reach;
    };
    const auto at = [&](std::ptrdiff_t i) HWY_ATTR {
        const V share = through(up, floors + i);
        const V own = lerp(load(row + i), load(row + i + to_next_row), share);
        if constexpr (!Deep) return own;
        const float* const next = row + i + to_next_layer;
        return lerp(own, lerp(load(next), load(next + to_next_row), share),
                    through(deep, panes + i));
    };
    const auto put = [add](V of_even, V of_odd, float* cells) HWY_ATTR {
        add ? add_alternately(of_even, of_odd, cells)
            : hn::StoreInterleaved2(of_even, of_odd, floats, cells);
    };
    for (std::ptrdiff_t i = 0, count = from.count(0); i < count; i += lanes) {
        const V a = at(i);
        const V b = at(odd + i);
        put(lerp(a, at(odd + i - 1), through(load(left_reach + i), sides + i)),
            lerp(b, a, through(load(left_reach + odd + i), sides + odd + i)),
            left_children + 2 * i);
        put(lerp(a, b, through(load(right_reach + i), sides + odd + i)),
            lerp(b, at(i + 1), through(load(right_reach + odd + i), sides + i + 1)),
            right_children + 2 * i);
    }
}

} // namespace

void sum_residuals(Equation& fine, RedBlackField& coarse, Rows rows) {
    with_faces_and_leak(fine.poisson, fine.poisson.is_open(),
                        [&](auto kind) HWY_ATTR { restrict_with(kind, fine, coarse, rows); });
}

void sum_right_sides(const RedBlackField& fine, RedBlackField& coarse, Rows rows) {
    const std::ptrdiff_t odd = fine.half_stride();
    const int evens = fine.count(0);
    const int odds = fine.count(1);
    const auto pair = [&](const float* cells, int i) HWY_ATTR {
        return first(evens - i, load(cells + i)) + first(odds - i, load(cells + odd + i));
    };
    for_row_pairs(fine.grid(), rows, [&](Row row, int count) HWY_ATTR {
        const float* const cells = fine.half(row, 0);
        const auto sum_at = [&](int i) HWY_ATTR {
            return count == 1 ? pair(cells, i) : pair(cells, i) + pair(cells + 2 * odd, i);
        };
        fine.grid().is_3d() ? put_sums<true>(coarse, row, sum_at)
                            : put_sums<false>(coarse, row, sum_at);
    });
}

void prolong_rows(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows) {
    const Ghosts ghosts = fine.poisson.ghosts();
    const bool deep = fine.x.grid().is_3d();
    for (const Row row : rows) {
        if (coarse.beside_solids)
            deep ? prolong_row<true, true>(coarse, fine.x, add, row)
                 : prolong_row<true, false>(coarse, fine.x, add, row);
        else
            deep ? prolong_row<false, true>(coarse, fine.x, add, row)
                 : prolong_row<false, false>(coarse, fine.x, add, row);
    }
    fine.x.fill_ghosts(rows, ghosts);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sum_residuals);
HWY_EXPORT(sum_right_sides);
HWY_EXPORT(prolong_rows);

void restrict_residual(Equation& fine, CoarseLevel& coarse, Rows rows) {
    HWY_DYNAMIC_DISPATCH(sum_residuals)(fine, coarse.equation.b, rows);
}

void restrict_rhs(const Equation& fine, CoarseLevel& coarse, Rows rows) {
    HWY_DYNAMIC_DISPATCH(sum_right_sides)(fine.b, coarse.equation.b, rows);
}

void prolong(const CoarseLevel& coarse, Equation& fine, bool add, Rows rows) {
    HWY_DYNAMIC_DISPATCH(prolong_rows)(coarse, fine, add, rows);
}

} // namespace whorl::cpu
#endif
