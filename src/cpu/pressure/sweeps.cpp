#include "cpu/pressure/sweeps.h"

#include "cpu/pressure/residual.h"
#include "cpu/wavefront.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/sweeps.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"
#include "cpu/pressure/recurrence-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

template <class Faces>
HWY_INLINE void jacobi_with(Kind<Faces> /*kind*/, const Equation& equation,
                            const CheckerField& from, CheckerField& to, Row row) {
    for (const int parity : {0, 1}) {
        const Cells x(from, row, parity);
        const Faces faces(equation.poisson, row, parity);
        const float* const inverse = equation.poisson.inverse_diagonal(row, parity);
        const float* const b = equation.b.half(row, parity);
        float* const next = to.half(row, parity);
        for (int i = 0, count = from.count(parity); i < count; i += lanes) {
            const V residual = load(b + i) + faces.inflow(x, i);
            store(hn::MulAdd(all(jacobi_damping) * load(inverse + i), residual, x.here(i)),
                  next + i);
        }
    }
}

/// A cell's change is (its residual + weight × the change of the cell on its left) / diagonal.
template <class Faces>
void in_order_with(Kind<Faces> /*kind*/, Equation& equation, CheckerField& spare, Row row) {
    const Recurrence change{
        {spare.half(0, 0), spare.half(0, 1)}, {spare.half(1, 0), spare.half(1, 1)}, spare.count(0)};
    for (const int parity : {0, 1}) {
        const Residual<Faces> residual(equation, row, parity);
        const float* const inverse = equation.poisson.inverse_diagonal(row, parity);
        for (int i = 0; i < change.count; i += lanes) {
            store(load(inverse + i) * residual.at(i), change.term[parity] + i);
            store(load(inverse + i) * residual.faces.left(i), change.factor[parity] + i);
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

void jacobi_rows(const Equation& equation, const CheckerField& from, CheckerField& to, int begin,
                 int end) {
    const Ghosts ghosts = equation.poisson.ghosts();
    with_faces(equation.poisson, equation.poisson.is_open(), [&](auto kind) HWY_ATTR {
        for (const Row row : rows_in(to.grid(), begin, end))
            jacobi_with(kind, equation, from, to, row), to.renew_ghosts(row, ghosts);
    });
}

void one_sweep_in_order(Equation& equation, CheckerField& spare) {
    const Ghosts ghosts = equation.poisson.ghosts();
    with_faces(equation.poisson, equation.poisson.is_open(), [&](auto kind) HWY_ATTR {
        for (const Row row : rows_of(spare.grid()))
            in_order_with(kind, equation, spare, row), equation.x.renew_ghosts(row, ghosts);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(jacobi_rows);
HWY_EXPORT(one_sweep_in_order);

void sweep_jacobi(Equation& equation, int sweeps, CheckerField& spare, const Team& team) {
    // The sweeps go back and forth, and the last must land in the equation.
    if (sweeps % 2 == 1) std::swap(equation.x, spare);
    const auto work = [&](int level, int begin, int end) {
        if (level == sweeps) {
            for (const Row row : rows_in(spare.grid(), begin, end)) judge_row(equation, row);
            return;
        }
        const bool back = (sweeps - level) % 2 == 1;
        HWY_DYNAMIC_DISPATCH(jacobi_rows)
        (equation, back ? spare : equation.x, back ? equation.x : spare, begin, end);
    };
    run_levels(equation.x, equation.poisson.boundary(), sweeps + 1, work, team);
}

void sweep_in_row_order(Equation& equation, int sweeps, CheckerField& spare, const Team& team) {
    team.run(1, [&](int) {
        for (int i = 0; i < sweeps; ++i) HWY_DYNAMIC_DISPATCH(one_sweep_in_order)(equation, spare);
        for (const Row row : rows_of(spare.grid())) judge_row(equation, row);
    });
}

} // namespace whorl::cpu
#endif
