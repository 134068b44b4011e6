#include "cpu/measure.h"

#include "cpu/passage.h"
#include "cpu/world/probes.h"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/measure.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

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
RowTotals ink_totals(std::span<const Field> ink, Row row) {
    Sum sum;
    V negative = all(0);
    for (const Field& channel : ink) {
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
HWY_EXPORT(ink_totals);

FlowTotals measure_flow(const Velocity& velocity, Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    scratch.team.for_rows(grid, [&](Row row) {
        scratch.total(row, grid) = HWY_DYNAMIC_DISPATCH(flow_totals)(velocity, row);
    });
    const RowTotals sums = scratch.add_up(grid);
    return {grid.integral(0.5 * sums[0]),
            std::sqrt(sums[1] / static_cast<double>(grid.cells())) / grid.h,
            std::sqrt(scratch.largest(grid)[2])};
}

double measure_power(const Velocity& velocity, const Velocity& acceleration, double viscosity,
                     Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    scratch.team.for_rows(grid, [&](Row row) {
        scratch.total(row, grid) = HWY_DYNAMIC_DISPATCH(power_totals)(velocity, acceleration, row);
    });
    const RowTotals sums = scratch.add_up(grid);
    return grid.integral(sums[0] - viscosity * sums[1] / (grid.h * grid.h));
}

ValueRange range_of(const Field& field, Scratch& scratch) {
    const Grid& grid = field.grid();
    // From one of the values, as the totals of the blocks start at zero.
    const double any = field.row(0)[0];
    const RowTotals reach =
        scratch.largest_in_blocks(grid, cells_in_tier(grid), [&](Rows rows, Strip) {
            const RowTotals range = HWY_DYNAMIC_DISPATCH(range_totals)(field, rows);
            return RowTotals{any - range[0], range[1] - any};
        });
    return {any - reach[0], any + reach[1]};
}

InkTotals measure_ink(const Ink& ink, Scratch& scratch) {
    const Grid& grid = ink[0].grid();
    scratch.team.for_rows(grid, [&](Row row) {
        scratch.total(row, grid) = HWY_DYNAMIC_DISPATCH(ink_totals)(ink, row);
    });
    const RowTotals sums = scratch.add_up(grid);
    return {ink_amount(sums[0], ink), ink_amount(sums[1], ink)};
}

double mean_of(const Field& field, Scratch& scratch) {
    scratch.team.for_rows(field.grid(), [&](Row row) {
        scratch.total(row, field.grid()) = HWY_DYNAMIC_DISPATCH(ink_totals)({&field, 1}, row);
    });
    return scratch.add_up(field.grid())[0] / static_cast<double>(field.grid().cells());
}

double mean_size_of(const Field& field, Scratch& scratch) {
    const double mean = mean_of(field, scratch);
    return mean + 2 * scratch.add_up(field.grid())[1] / static_cast<double>(field.grid().cells());
}

Readouts measure(const State& state, const Scene& scene, Scratch& scratch) {
    FlowTotals flow = measure_flow(state.velocity, scratch);
    if (scratch.solids)
        flow.divergence = measure_flow(passage_of(state, scratch), scratch).divergence;
    return readouts_of(flow, measure_ink(state.ink, scratch).amount, state, scene, scratch);
}

Readouts readouts_of(const FlowTotals& flow, double ink, const State& state, const Scene& scene,
                     const Scratch& scratch) {
    Ledger ledger = state.ledger;
    ledger.numerical = ledger.start + ledger.added - ledger.faded - ledger.outflow - ink;
    Readouts readouts{.grid = {state.pressure.columns(), state.pressure.rows()},
                      .residual = state.last_step.residual,
                      .iterations = state.last_step.iterations,
                      .substeps = state.last_step.substeps,
                      .divergence = flow.divergence,
                      .ink = ink,
                      .energy = flow.energy,
                      .max_speed = flow.max_speed,
                      .ledger = ledger,
                      .converged = state.last_step.converged,
                      .unconverged = state.unconverged,
                      .notices = {scratch.solids && scratch.solids->inflow_blocked,
                                  !scratch.regions.has_fluid(), state.last_step.lagging,
                                  state.last_step.squeezed},
                      .layers = state.pressure.grid().layers};
    for (const Body& body : state.bodies)
        readouts.bodies.push_back({.drag = body.force.x,
                                   .lift = body.force.y,
                                   .frequency = body.shedding.frequency(),
                                   .at = body.motion.pose.at,
                                   .turn = glm::degrees(body.motion.pose.turn),
                                   .side = body.force.z,
                                   .z = body.motion.pose.z});
    for (const Probe& probe : scene.probes)
        readouts.probes.push_back(read_probe(probe, state, scratch));
    return readouts;
}

} // namespace whorl::cpu
#endif
