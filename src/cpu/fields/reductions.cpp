#include "cpu/fields/reductions.h"

#include <cmath>

#define HWY_TARGET_INCLUDE "cpu/fields/reductions.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Σ speed², Σ (h ∇·u)² and the largest speed².
RowTotals row_flow_totals(const Velocity& velocity, Row row) {
    const VelocityStencil flow(velocity, row);
    Sum energy;
    Sum divergence;
    V max_squared = all(0);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        energy.add_square(first(columns - x, flow.u.here(x)));
        energy.add_square(first(columns - x, flow.v.here(x)));
        divergence.add_square(first(columns - x, flow.scaled_divergence(x)));
        const V u = flow.centred(0, x);
        const V v = flow.centred(1, x);
        V squared = hn::MulAdd(u, u, v * v);
        if (flow.is_3d) {
            energy.add_square(first(columns - x, flow.w.here(x)));
            squared = hn::MulAdd(flow.centred(2, x), flow.centred(2, x), squared);
        }
        max_squared = hn::Max(max_squared, first(columns - x, squared));
    }
    return {energy.total(), divergence.total() / (flow.span() * flow.span()),
            max_of_lanes(max_squared)};
}

/// Σ velocity · acceleration, and the sum of the squared differences between neighbours.
RowTotals row_power(const Velocity& velocity, const Velocity& acceleration, Row row) {
    V power = all(0);
    V gradient = all(0);
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        const Stencil own(velocity[k], row);
        const float* const forcing = acceleration[k].row(row);
        for (int x = 0, columns = velocity[k].columns(); x < columns; x += lanes) {
            const V dx = own.right(x) - own.here(x);
            const V dy = own.above(x) - own.here(x);
            const V dz = own.ahead(x) - own.here(x);
            power = power + first(columns - x, own.here(x) * load(forcing + x));
            gradient =
                gradient + first(columns - x, hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, dz * dz)));
        }
    }
    return {sum_of_lanes(power), sum_of_lanes(gradient)};
}

RowTotals range_of_rows(const Field& field, Rows rows) {
    const float* const cells = field.row(rows.first());
    const V any = all(cells[0]);
    V min = any;
    V max = any;
    for_vectors(field.block(rows), [&](std::ptrdiff_t x, int valid) WHORL_INLINED {
        const V value = first_or(valid, load(cells + x), any);
        min = hn::Min(min, value), max = hn::Max(max, value);
    });
    return {-max_of_lanes(hn::Neg(min)), max_of_lanes(max)};
}

/// The sum of all channels, and of their negative parts.
RowTotals row_scalar_sums(std::span<const Field> channels, Row row) {
    Sum sum;
    V negative = all(0);
    for (const Field& channel : channels) {
        const float* const cells = channel.row(row);
        for (int x = 0, columns = channel.columns(); x < columns; x += lanes) {
            const V value = first(columns - x, load(cells + x));
            sum.add(value);
            negative = negative - hn::Min(value, all(0));
        }
    }
    return {sum.total(), sum_of_lanes(negative)};
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

FlowTotals measure_flow(const Velocity& velocity, Workers& workers) {
    const Grid& grid = velocity[0].grid();
    const RowTotals sums = workers.sum_over_rows(
        grid, [&](Row row) { return WHORL_DISPATCH(row_flow_totals)(velocity, row); });
    return {grid.integral(0.5 * sums[0]),
            std::sqrt(sums[1] / static_cast<double>(grid.cells())) / grid.h,
            std::sqrt(workers.maxima(grid)[2])};
}

double measure_power(const Velocity& velocity, const Velocity& acceleration, double viscosity,
                     Workers& workers) {
    const Grid& grid = velocity[0].grid();
    const RowTotals sums = workers.sum_over_rows(
        grid, [&](Row row) { return WHORL_DISPATCH(row_power)(velocity, acceleration, row); });
    return grid.integral(sums[0] - viscosity * sums[1] / (grid.h * grid.h));
}

ValueRange range_of(const Field& field, Workers& workers) {
    const Grid& grid = field.grid();
    // The maxima of the blocks start at zero, so the range is measured from one of the values.
    const double any = field.row(0)[0];
    const RowTotals extent =
        workers.max_over_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
            const RowTotals range = WHORL_DISPATCH(range_of_rows)(field, rows);
            return RowTotals{any - range[0], range[1] - any};
        });
    return {any - extent[0], any + extent[1]};
}

ScalarSums sums_of(std::span<const Field> channels, Workers& workers) {
    const Grid& grid = channels[0].grid();
    const RowTotals sums = workers.sum_over_rows(
        grid, [&](Row row) { return WHORL_DISPATCH(row_scalar_sums)(channels, row); });
    return {sums[0], sums[1]};
}

double mean_of(const Field& field, Workers& workers) {
    return sums_of({&field, 1}, workers).all / static_cast<double>(field.grid().cells());
}

void restore_mean(Field& field, double mean, Workers& workers) {
    const double missing = mean / mean_of(field, workers) - 1;
    if (!(std::abs(missing) < 0.5)) return;
    workers.team.for_rows(field.grid(), [&, fraction = static_cast<float>(missing)](Row row) {
        for (float& value : std::span(field.row(row), field.columns())) value += fraction * value;
        field.fill_ghosts(row);
    });
}

} // namespace whorl::cpu
#endif
