#include "cpu/pressure/residual.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/residual.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

template <class Faces>
void judge_with(Kind<Faces> /*kind*/, Equation& equation, Row row) {
    V squares = all(0); // Float is ample within a row; the rows are added up in double.
    V level = all(0);
    const Residual<Faces> even(equation, row, 0);
    const Residual<Faces> odd(equation, row, 1);
    for (int i = 0; i < even.count; i += lanes) {
        const V a = even.at(i);
        const V b = odd.at(i);
        squares = squares + hn::MulAdd(a, a, b * b);
        level =
            level + (first(even.count - i, even.x.here(i)) + first(odd.count - i, odd.x.here(i)));
    }
    equation.norms_of(row).residual = sum_of_lanes(squares);
    equation.norms_of(row).level = sum_of_lanes(level);
}

template <class Faces>
void write_with(Kind<Faces> /*kind*/, const Equation& equation, CheckerField& to, Row row) {
    for (const int parity : {0, 1}) {
        const Residual<Faces> residual(equation, row, parity);
        float* const cells = to.half(row, parity);
        for (int i = 0; i < residual.count; i += lanes) store(residual.at(i), cells + i);
    }
}

template <class Faces>
void show_with(Kind<Faces> /*kind*/, const Equation& equation, float scale, float* to, Row row) {
    const Residual<Faces> even(equation, row, 0);
    const Residual<Faces> odd(equation, row, 1);
    for (int i = 0; i < even.count; i += lanes, to += std::ptrdiff_t{2} * lanes)
        hn::StoreInterleaved2(all(scale) * even.at(i), all(scale) * odd.at(i), floats, to);
}

} // namespace

void judge(Equation& equation, Row row) {
    with_faces(equation.poisson, equation.poisson.is_open(row),
               [&](auto kind) HWY_ATTR { judge_with(kind, equation, row); });
}

void write_residual(const Equation& equation, CheckerField& to, Row row) {
    with_faces(equation.poisson, equation.poisson.is_open(row),
               [&](auto kind) HWY_ATTR { write_with(kind, equation, to, row); });
}

void show_residual(const Equation& equation, float scale, Field& to, Row row) {
    with_faces(equation.poisson, equation.poisson.is_open(row),
               [&](auto kind) HWY_ATTR { show_with(kind, equation, scale, to.row(row), row); });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(judge);
HWY_EXPORT(write_residual);
HWY_EXPORT(show_residual);

void judge_row(Equation& equation, Row row) {
    HWY_DYNAMIC_DISPATCH(judge)(equation, row);
}

void residual_row(const Equation& equation, CheckerField& to, Row row) {
    HWY_DYNAMIC_DISPATCH(write_residual)(equation, to, row);
}

void show_residual_row(const Equation& equation, float scale, Field& to, Row row) {
    HWY_DYNAMIC_DISPATCH(show_residual)(equation, scale, to, row);
}

} // namespace whorl::cpu
#endif
