#include "cpu/pressure/transfer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/transfer.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The fine cells 2i and 2i + 1 are the i-th of their halves, so the sums come out in plain order.
template <class Faces, int Rows>
HWY_INLINE void restrict_rows(Equation& fine, CheckerField& coarse, int y) {
    const int top = y + Rows - 1;
    const std::array<Residual<Faces>, 4> parts{
        {{fine, y, 0}, {fine, y, 1}, {fine, top, 0}, {fine, top, 1}}};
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
    float* const even = coarse.half(y / 2, 0);
    float* const odd = coarse.half(y / 2, 1);
    for (int i = 0, count = coarse.count(0); i < count; i += lanes) {
        const V low = sum_at(2 * i);
        store_apart(low, sum_at(2 * i + lanes), even + i, odd + i);
    }
    fine.rows[y].residual = fine.rows[y].level = fine.rows[y].size = 0;
    fine.rows[top].residual = sum_of_lanes(all_squares);
    fine.rows[top].level = sum_of_lanes(all_levels);
    fine.rows[top].size = sum_of_lanes(sizes) / (2 * Rows);
}

template <class Faces>
void restrict_with(Equation& fine, CheckerField& coarse, int begin, int end) {
    for (int y = begin | 1; y < end; y += 2) restrict_rows<Faces, 2>(fine, coarse, y - 1);
    if (end == fine.x.rows() && end % 2 == 1) restrict_rows<Faces, 1>(fine, coarse, end - 1);
}

/// Beside solids, a coarse neighbour counts only as far as the face to it is open.
template <bool Add, bool Solids>
HWY_INLINE void prolong_row(const CoarseLevel& coarse, CheckerField& fine, int y) {
    const CheckerField& from = coarse.equation.x;
    const std::ptrdiff_t odd = from.half_stride();
    const std::ptrdiff_t to_next_row = y % 2 == 0 ? -2 * odd : 2 * odd;
    const V up = all(coarse.row_reach[y]);
    const float* const row = from.half(y / 2, 0);
    const float* const left_reach = coarse.column_reach.half(0, 0);
    const float* const right_reach = coarse.column_reach.half(1, 0);
    float* const left_children = fine.half(y, 0);
    float* const right_children = fine.half(y, 1);
    const Poisson& poisson = coarse.equation.poisson;
    const float* const sides = Solids ? poisson.weights(0).half(y / 2, 0) : row;
    const float* const floors = Solids ? poisson.weights(1).half(y / 2 + y % 2, 0) : row;
    const auto through = [](V reach, const float* weight) HWY_ATTR {
        return Solids ? reach * hn::Min(all(1 / Poisson::open_weight) * load(weight), all(1))
                      : reach;
    };
    const auto at = [&](std::ptrdiff_t i) HWY_ATTR {
        return lerp(load(row + i), load(row + i + to_next_row), through(up, floors + i));
    };
    const auto put = [](V of_even, V of_odd, float* cells) HWY_ATTR {
        Add ? add_alternately(of_even, of_odd, cells)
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

void sum_residuals(Equation& fine, CheckerField& coarse, int begin, int end) {
    (fine.poisson.is_open() ? restrict_with<OpenFaces> : restrict_with<WeightedFaces>)(fine, coarse,
                                                                                       begin, end);
}

void sum_right_sides(const CheckerField& fine, CheckerField& coarse, int begin, int end) {
    const std::ptrdiff_t odd = fine.half_stride();
    const int evens = fine.count(0);
    const int odds = fine.count(1);
    for (int y = begin; y < end; ++y) {
        if (y % 2 == 0 && y < fine.rows() - 1) continue;
        const float* const row = fine.half(y, 0);
        const auto pair = [&](const float* cells, int i) HWY_ATTR {
            return first(evens - i, load(cells + i)) + first(odds - i, load(cells + odd + i));
        };
        const auto sum_at = [&](int i) HWY_ATTR {
            return y % 2 == 0 ? pair(row, i) : pair(row - 2 * odd, i) + pair(row, i);
        };
        float* const to_even = coarse.half(y / 2, 0);
        float* const to_odd = coarse.half(y / 2, 1);
        for (int i = 0, count = coarse.count(0); i < count; i += lanes)
            store_apart(sum_at(2 * i), sum_at(2 * i + lanes), to_even + i, to_odd + i);
    }
}

void prolong_rows(const CoarseLevel& coarse, Equation& fine, bool add, int begin, int end) {
    const Ghosts ghosts = fine.poisson.ghosts();
    for (int y = begin; y < end; ++y) {
        if (coarse.beside_solids)
            add ? prolong_row<true, true>(coarse, fine.x, y)
                : prolong_row<false, true>(coarse, fine.x, y);
        else
            add ? prolong_row<true, false>(coarse, fine.x, y)
                : prolong_row<false, false>(coarse, fine.x, y);
    }
    for (int y = begin; y < end; ++y) fine.x.renew_ghosts(y, ghosts);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sum_residuals);
HWY_EXPORT(sum_right_sides);
HWY_EXPORT(prolong_rows);

void restrict_residual(Equation& fine, CoarseLevel& coarse, int begin, int end) {
    HWY_DYNAMIC_DISPATCH(sum_residuals)(fine, coarse.equation.b, begin, end);
}

void restrict_right_side(const Equation& fine, CoarseLevel& coarse, int begin, int end) {
    HWY_DYNAMIC_DISPATCH(sum_right_sides)(fine.b, coarse.equation.b, begin, end);
}

void prolong(const CoarseLevel& coarse, Equation& fine, bool add, int begin, int end) {
    HWY_DYNAMIC_DISPATCH(prolong_rows)(coarse, fine, add, begin, end);
}

} // namespace whorl::cpu
#endif
