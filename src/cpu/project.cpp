#include "cpu/project.h"

#include "cpu/relax.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/project.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

// The system is solved for x = p dt / h, which is a speed and so has the velocity's range:
// x = b + (sum of x's neighbours) / 4, with b = −h ∇·u / 4.
void pose_row(const Velocity& velocity, LinearSystem& system, int y) {
    const int count = system.x.count(0);
    const std::ptrdiff_t to_odd = system.x.half_stride();
    const Stencil u(velocity[0], y);
    const Stencil v(velocity[1], y);
    float* const x = system.x.half(y, 0);
    float* const b = system.b.half(y, 0);
    for (int i = 0; i < count; i += lanes) {
        const V low = all(-0.125F) * net_outflow(u, v, 2 * i);
        const V high = all(-0.125F) * net_outflow(u, v, 2 * i + lanes);
#if HWY_TARGET == HWY_SCALAR
        store(low, b + i), store(high, b + to_odd + i);
#else
        store(hn::ConcatEven(floats, high, low), b + i);
        store(hn::ConcatOdd(floats, high, low), b + to_odd + i);
#endif
        store(all(0), x + i), store(all(0), x + to_odd + i);
    }
}

/// Σ residual², Σ b² and Σ x. Float is ample within a row; the rows are added up in double.
RowTotals judge_row(const LinearSystem& system, int y) {
    const CheckerField& x = system.x;
    V residual = all(0);
    V right_side = all(0);
    V level = all(0);
    for (const int parity : {0, 1}) {
        const float* const cells = x.half(y, parity);
        const float* const left = x.half(y, 1 - parity) + parity - 1;
        const float* const below = x.half(y - 1, parity);
        const float* const above = x.half(y + 1, parity);
        const float* const b = system.b.half(y, parity);
        const int count = x.count(parity);
        for (int i = 0; i < count; i += lanes) {
            const V around =
                (load(left + i) + load(left + i + 1)) + (load(below + i) + load(above + i));
            const V left_over =
                first(count - i, hn::MulAdd(all(0.25F), around, load(b + i)) - load(cells + i));
            const V asked = first(count - i, load(b + i));
            residual = hn::MulAdd(left_over, left_over, residual);
            right_side = hn::MulAdd(asked, asked, right_side);
            level = level + first(count - i, load(cells + i));
        }
    }
    return {sum_of_lanes(residual), sum_of_lanes(right_side), sum_of_lanes(level)};
}

namespace {

/// Takes half of `even` and `odd` from the alternate cells of a row.
HWY_INLINE void subtract_halves(V even, V odd, float* cells) {
    V old_even;
    V old_odd;
    hn::LoadInterleaved2(floats, cells, old_even, old_odd);
    hn::StoreInterleaved2(hn::NegMulAdd(all(0.5F), even, old_even),
                          hn::NegMulAdd(all(0.5F), odd, old_odd), floats, cells);
}

} // namespace

void correct_row(const CheckerField& x, float to_pressure, State& state, int y) {
    const int count = x.count(0);
    const std::ptrdiff_t up = 2 * x.half_stride();
    float* const u = state.velocity[0].row(y);
    float* const v = state.velocity[1].row(y);
    float* const p = state.pressure.row(y);
    const float* even = x.half(y, 0);
    const float* odd = x.half(y, 1);
    for (std::ptrdiff_t i = 0; i < count; i += lanes, even += lanes, odd += lanes) {
        subtract_halves(load(odd) - load(odd - 1), load(even + 1) - load(even), u + 2 * i);
        subtract_halves(load(even + up) - load(even - up), load(odd + up) - load(odd - up),
                        v + 2 * i);
        hn::StoreInterleaved2(load(even) * all(to_pressure), load(odd) * all(to_pressure), floats,
                              p + 2 * i);
    }
    for (Field& component : state.velocity) component.reflect(y);
    state.pressure.reflect(y);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(pose_row);
HWY_EXPORT(judge_row);
HWY_EXPORT(correct_row);

void project(State& state, double dt, int sweeps, Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    LinearSystem& system = scratch.system;
    const auto to_pressure = static_cast<float>(grid.h / dt);
    const auto pose = [&](int y) { HWY_DYNAMIC_DISPATCH(pose_row)(state.velocity, system, y); };
    const auto collect = [&](int y) {
        scratch.totals[y] = HWY_DYNAMIC_DISPATCH(judge_row)(system, y);
        HWY_DYNAMIC_DISPATCH(correct_row)(system.x, to_pressure, state, y);
    };
    relax(system, {.near = 0.25F, .sweeps = sweeps, .even_out = true}, pose, collect, scratch.team);

    const RowTotals sums = scratch.add_up(grid.rows);
    state.pressure_mean =
        static_cast<float>(to_pressure * sums[2] / static_cast<double>(grid.cells()));
    state.last_step.iterations = sweeps;
    // Stopping here, long before float32 overflows, keeps every field and readout finite.
    state.last_step.sound = sums[1] < 1e30;
    const bool measurable = sums[1] > 0 && std::isfinite(sums[0] + sums[1]);
    state.last_step.residual = measurable ? std::sqrt(sums[0] / sums[1]) : 0;
}

} // namespace whorl::cpu
#endif
