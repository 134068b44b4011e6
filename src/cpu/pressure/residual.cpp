#include "cpu/pressure/residual.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/residual.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

template <class Faces>
void judge_with(Equation& equation, int y) {
    V squares = all(0); // Float is ample within a row; the rows are added up in double.
    V level = all(0);
    for (const int parity : {0, 1}) {
        const Residual<Faces> residual(equation, y, parity);
        for (int i = 0; i < residual.count; i += lanes) {
            const V left_over = residual.at(i);
            squares = hn::MulAdd(left_over, left_over, squares);
            level = level + first(residual.count - i, residual.x.here(i));
        }
    }
    equation.rows[y].residual = sum_of_lanes(squares);
    equation.rows[y].level = sum_of_lanes(level);
}

template <class Faces>
void write_with(const Equation& equation, CheckerField& to, int y) {
    for (const int parity : {0, 1}) {
        const Residual<Faces> residual(equation, y, parity);
        float* const cells = to.half(y, parity);
        for (int i = 0; i < residual.count; i += lanes) store(residual.at(i), cells + i);
    }
}

template <class Faces>
void show_with(const Equation& equation, float scale, float* row, int y) {
    const Residual<Faces> even(equation, y, 0);
    const Residual<Faces> odd(equation, y, 1);
    for (int i = 0; i < even.count; i += lanes, row += std::ptrdiff_t{2} * lanes)
        hn::StoreInterleaved2(all(scale) * even.at(i), all(scale) * odd.at(i), floats, row);
}

} // namespace

void judge(Equation& equation, int y) {
    (equation.poisson.is_open(y) ? judge_with<OpenFaces> : judge_with<WeightedFaces>)(equation, y);
}

void write_residual(const Equation& equation, CheckerField& to, int y) {
    (equation.poisson.is_open(y) ? write_with<OpenFaces> : write_with<WeightedFaces>)(equation, to,
                                                                                      y);
}

void show_residual(const Equation& equation, float scale, Field& to, int y) {
    (equation.poisson.is_open(y) ? show_with<OpenFaces> : show_with<WeightedFaces>)(equation, scale,
                                                                                    to.row(y), y);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(judge);
HWY_EXPORT(write_residual);
HWY_EXPORT(show_residual);

void judge_row(Equation& equation, int y) {
    HWY_DYNAMIC_DISPATCH(judge)(equation, y);
}

void residual_row(const Equation& equation, CheckerField& to, int y) {
    HWY_DYNAMIC_DISPATCH(write_residual)(equation, to, y);
}

void show_residual_row(const Equation& equation, float scale, Field& to, int y) {
    HWY_DYNAMIC_DISPATCH(show_residual)(equation, scale, to, y);
}

} // namespace whorl::cpu
#endif
