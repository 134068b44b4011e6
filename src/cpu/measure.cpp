#include "cpu/measure.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/measure.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// For each row: Σ speed², Σ (2h ∇·u)² and the largest speed².
void flow_totals(const Velocity& velocity, RowTotals* totals, Strip strip) {
    const int columns = velocity[0].columns();
    for (int y = strip.begin; y < strip.end; ++y) {
        const Stencil u(velocity[0], y);
        const Stencil v(velocity[1], y);
        Sum energy;
        Sum outflow;
        V fastest = all(0);
        for (int x = 0; x < columns; x += lanes) {
            const V along = first(columns - x, u.here(x));
            const V across = first(columns - x, v.here(x));
            energy.add_square(along);
            energy.add_square(across);
            outflow.add_square(first(columns - x, net_outflow(u, v, x)));
            fastest = hn::Max(fastest, hn::MulAdd(along, along, across * across));
        }
        totals[y] = {energy.total(), outflow.total(), hn::GetLane(hn::MaxOfLanes(floats, fastest))};
    }
}

/// For each row: the sum of all channels.
void ink_totals(const Ink& ink, RowTotals* totals, Strip strip) {
    const int columns = ink[0].columns();
    for (int y = strip.begin; y < strip.end; ++y) {
        Sum sum;
        for (const Field& channel : ink) {
            const float* const row = channel.row(y);
            for (int x = 0; x < columns; x += lanes) sum.add(first(columns - x, load(row + x)));
        }
        totals[y] = {sum.total()};
    }
}

void divergence_strip(const Velocity& velocity, Field& divergence, Strip strip) {
    const int columns = divergence.columns();
    const V scale = all(static_cast<float>(0.5 / divergence.grid().h));
    for (int y = strip.begin; y < strip.end; ++y) {
        const Stencil u(velocity[0], y);
        const Stencil v(velocity[1], y);
        float* const row = divergence.row(y);
        for (int x = 0; x < columns; x += lanes) store(scale * net_outflow(u, v, x), row + x);
        divergence.reflect(y);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(flow_totals);
HWY_EXPORT(ink_totals);
HWY_EXPORT(divergence_strip);

Readouts measure(const State& state, Scratch& scratch) {
    const Grid& flow = state.pressure.grid();
    const Grid& fine = state.ink[0].grid();
    RowTotals* const totals = scratch.totals.data();
    Readouts readouts{.grid = {flow.columns, flow.rows},
                      .residual = state.last_step.residual,
                      .iterations = state.last_step.iterations,
                      .substeps = state.last_step.substeps};

    scratch.team.for_strips(flow.columns, flow.rows, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(flow_totals)(state.velocity, totals, strip);
    });
    const RowTotals sums = scratch.add_up(flow.rows);
    readouts.energy = 0.5 * sums[0] * flow.h * flow.h;
    readouts.divergence = std::sqrt(sums[1] / static_cast<double>(flow.cells())) / (2 * flow.h);
    for (int y = 0; y < flow.rows; ++y)
        readouts.max_speed = std::max(readouts.max_speed, std::sqrt(totals[y][2]));

    scratch.team.for_strips(fine.columns, fine.rows, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(ink_totals)(state.ink, totals, strip);
    });
    readouts.ink = scratch.add_up(fine.rows)[0] / 3 * fine.h * fine.h;
    return readouts;
}

void find_divergence(const Velocity& velocity, Field& divergence, const Team& team) {
    team.for_strips(divergence.columns(), divergence.rows(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(divergence_strip)(velocity, divergence, strip);
    });
}

} // namespace whorl::cpu
#endif
