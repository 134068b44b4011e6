#include "cpu/fields/reductions.h"

#include <cmath>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/fields/reductions.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Σ speed², Σ (h ∇·u)² and the largest speed².
RowTotals flow_totals(const Velocity& velocity, Row row) {
    const Flow flow(velocity, row);
    Sum energy;
    Sum outflow;
    V fastest = all(0);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        energy.add_square(first(columns - x, flow.u.here(x)));
        energy.add_square(first(columns - x, flow.v.here(x)));
        outflow.add_square(first(columns - x, flow.net_outflow(x)));
        const V u = flow.centred(0, x);
        const V v = flow.centred(1, x);
        V speed = hn::MulAdd(u, u, v * v);
        if (flow.deep) {
            energy.add_square(first(columns - x, flow.w.here(x)));
            speed = hn::MulAdd(flow.centred(2, x), flow.centred(2, x), speed);
        }
        fastest = hn::Max(fastest, first(columns - x, speed));
    }
    return {energy.total(), outflow.total() / (flow.span() * flow.span()), max_of_lanes(fastest)};
}

/// Σ velocity · acceleration, and the sum of the squared differences between neighbours.
RowTotals power_totals(const Velocity& velocity, const Velocity& acceleration, Row row) {
    V power = all(0);
    V shear = all(0);
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        const Stencil own(velocity[k], row);
        const float* const gain = acceleration[k].row(row);
        for (int x = 0, columns = velocity[k].columns(); x < columns; x += lanes) {
            const V along = own.right(x) - own.here(x);
            const V up = own.above(x) - own.here(x);
            const V deep = own.ahead(x) - own.here(x);
            power = power + first(columns - x, own.here(x) * load(gain + x));
            shear = shear +
                    first(columns - x, hn::MulAdd(along, along, hn::MulAdd(up, up, deep * deep)));
        }
    }
    return {sum_of_lanes(power), sum_of_lanes(shear)};
}

/// The least and the largest value.
RowTotals range_totals(const Field& field, Rows rows) {
    const float* const cells = field.row(rows.first());
    const V any = all(cells[0]);
    V least = any;
    V most = any;
    for_vectors(field.block(rows), [&](std::ptrdiff_t x, int left) WHORL_INLINED {
        const V value = left >= lanes
                            ? load(cells + x)
                            : hn::IfThenElse(hn::FirstN(floats, static_cast<size_t>(left)),
                                             load(cells + x), any);
        least = hn::Min(least, value), most = hn::Max(most, value);
    });
    return {-max_of_lanes(hn::Neg(least)), max_of_lanes(most)};
}

/// The sum of all channels, and of their negative parts.
RowTotals scalar_totals(std::span<const Field> channels, Row row) {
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

HWY_EXPORT(flow_totals);
HWY_EXPORT(power_totals);
HWY_EXPORT(range_totals);
HWY_EXPORT(scalar_totals);

FlowTotals measure_flow(const Velocity& velocity, Workers& workers) {
    const Grid& grid = velocity[0].grid();
    workers.team.for_rows(grid, [&](Row row) {
        workers.total(row, grid) = HWY_DYNAMIC_DISPATCH(flow_totals)(velocity, row);
    });
    const RowTotals sums = workers.add_up(grid);
    return {grid.integral(0.5 * sums[0]),
            std::sqrt(sums[1] / static_cast<double>(grid.cells())) / grid.h,
            std::sqrt(workers.largest(grid)[2])};
}

double measure_power(const Velocity& velocity, const Velocity& acceleration, double viscosity,
                     Workers& workers) {
    const Grid& grid = velocity[0].grid();
    workers.team.for_rows(grid, [&](Row row) {
        workers.total(row, grid) = HWY_DYNAMIC_DISPATCH(power_totals)(velocity, acceleration, row);
    });
    const RowTotals sums = workers.add_up(grid);
    return grid.integral(sums[0] - viscosity * sums[1] / (grid.h * grid.h));
}

ValueRange range_of(const Field& field, Workers& workers) {
    const Grid& grid = field.grid();
    // From one of the values, as the totals of the blocks start at zero.
    const double any = field.row(0)[0];
    const RowTotals reach =
        workers.largest_in_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
            const RowTotals range = HWY_DYNAMIC_DISPATCH(range_totals)(field, rows);
            return RowTotals{any - range[0], range[1] - any};
        });
    return {any - reach[0], any + reach[1]};
}

ScalarSums sums_of(std::span<const Field> channels, Workers& workers) {
    const Grid& grid = channels[0].grid();
    workers.team.for_rows(grid, [&](Row row) {
        workers.total(row, grid) = HWY_DYNAMIC_DISPATCH(scalar_totals)(channels, row);
    });
    const RowTotals sums = workers.add_up(grid);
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
