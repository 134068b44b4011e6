#include "cpu/derive.h"

#include "base/quantities.h"
#include "cpu/combine.h"
#include "cpu/passage.h"
#include "cpu/pressure/project.h"
#include "cpu/pressure/residual.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/derive.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void flow_row(Quantity quantity, const Velocity& velocity, float* to, Row row) {
    const Flow flow(velocity, row);
    const auto per_length = static_cast<float>(1 / velocity[0].grid().h);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        if (const int axis = axis_in(parts::curl, quantity); axis >= 0)
            store(all(per_length / 2) * flow.circulation(axis, x), to + x);
        else if (quantity == Quantity::divergence)
            store(all(per_length / flow.span()) * flow.net_outflow(x), to + x);
        else
            store(flow.centred(axis_in(parts::centred, quantity), x), to + x);
    }
}

/// Adds `scale` × 2h ∂p/∂axis. The mean of the staggered gradient over two faces is the same.
void add_gradient_row(const Field& pressure, int axis, float scale, float* to, Row row) {
    const Stencil p(pressure, row);
    for (int x = 0, columns = pressure.columns(); x < columns; x += lanes) {
        const V rise = load(p.row + x + p.pitch(axis)) - load(p.row + x - p.pitch(axis));
        store(hn::MulAdd(all(scale), rise, load(to + x)), to + x);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(flow_row);
HWY_EXPORT(add_gradient_row);

namespace {

/// A closed face has no gradient.
void add_open_gradient(const Field& pressure, int axis, float scale,
                       const std::optional<Solids>& solids, float* to, Row row) {
    HWY_DYNAMIC_DISPATCH(add_gradient_row)(pressure, axis, scale, to, row);
    if (!solids) return;
    const std::ptrdiff_t pitch = pressure.pitch(axis);
    for (int x = solids->outline.near(row).begin; x < solids->outline.near(row).end; ++x) {
        const float* const own = pressure.row(row) + x;
        if (solids->outline.aperture(axis, x, row) == 0) to[x] -= scale * (*own - own[-pitch]);
        if (solids->outline.aperture(axis, row.cell(x) + step_along(axis)) == 0)
            to[x] -= scale * (own[pitch] - *own);
    }
}

const Field& whole_pressure(State& state, Scratch& scratch) {
    const Field& pressure = state.level_pressure();
    const auto unscaling = static_cast<float>(1 / state.last_step.force_scale);
    if (!state.has_jolt && unscaling == 1) return pressure;
    scratch.team.for_blocks(pressure.grid(), [&](Rows rows) {
        const Row row = rows.first();
        const std::array terms{Term{pressure.row(row), unscaling},
                               Term{state.has_jolt ? state.jolt->row(row) : nullptr, 1}};
        combine_rows(scratch.shown, std::span(terms).first(state.has_jolt ? 2 : 1), 0, rows);
    });
    return scratch.shown;
}

const Field& true_temperature(const State& state, Scratch& scratch) {
    const std::optional<Field>& stored = state.temperature;
    const auto origin = static_cast<float>(stored ? state.temperature_scale.origin : 0);
    if (stored && origin == 0) return *stored;
    scratch.team.for_blocks(state.pressure.grid(), [&](Rows rows) {
        const std::array terms{Term{stored ? stored->row(rows.first()) : nullptr, 1}};
        combine_rows(scratch.shown, std::span(terms).first(stored ? 1 : 0), origin, rows);
    });
    return scratch.shown;
}

/// The result is valid until the scratch is next used.
FieldView derive_in_scratch(Quantity quantity, State& state, const Scene& scene, Scratch& scratch) {
    using enum Quantity;
    if (quantity == temperature) return true_temperature(state, scratch).view();
    const Grid& grid = state.pressure.grid();
    const bool solving = state.next == Stage::solve || state.next == Stage::correct;
    const bool projected = state.next == Stage::carry || state.next == Stage::forces;
    const int raw_axis = axis_in(parts::raw, quantity);
    const int gradient_axis = axis_in(parts::gradient, quantity);
    const int axis = std::max(raw_axis, gradient_axis);
    Projection projection(state, scene, scratch);
    if (solving) projection.pose();
    if (solving && (quantity == pressure || gradient_axis >= 0))
        projection.show_pressure(scratch.shown);
    if (quantity == pressure)
        return (solving ? scratch.shown : whole_pressure(state, scratch)).view();
    // Levelled, so that a gradient's bits do not depend on whether the pressure has been viewed.
    if (!solving && axis >= 0) state.level_pressure();
    const Field& so_far = solving ? scratch.shown : state.pressure;

    Field& to = scratch.velocity[0]; // Only its memory is used.
    const Velocity& flow = quantity == divergence || quantity == residual
                               ? projected_part(state, scratch)
                               : state.velocity;
    const auto copy_flow = [&](Quantity part, Row row) {
        HWY_DYNAMIC_DISPATCH(flow_row)(part, flow, to.row(row), row);
    };
    const auto add_gradient = [&](const Field& from, Row row) {
        add_open_gradient(from, axis, static_cast<float>(projection.dt() / (2 * grid.h)),
                          scratch.solids, to.row(row), row);
    };
    scratch.team.for_rows(grid, [&](Row row) {
        if (raw_axis >= 0) {
            copy_flow(parts::centred.at(axis), row);
            if (projected || (solving && state.solve.committed)) add_gradient(state.pressure, row);
        } else if (gradient_axis >= 0) {
            std::fill_n(to.row(row), grid.columns, 0.0F);
            if (projected || solving) add_gradient(so_far, row);
        } else if (quantity == residual && state.equation_holds && (projected || solving)) {
            show_residual_row(scratch.equation,
                              static_cast<float>(-1 / (Poisson::open_weight * grid.h)), to, row);
        } else {
            // With no pressure to answer it, all of the divergence is left.
            copy_flow(quantity == residual ? divergence : quantity, row);
        }
    });
    return {to.row(0), grid.columns, grid.rows, to.stride(), grid.depth(), to.layer_stride()};
}

} // namespace

FieldView derive(Quantity quantity, State& state, const Scene& scene, Scratch& scratch) {
    const FieldView values = derive_in_scratch(quantity, state, scene, scratch);
    if (values.data == state.pressure.row(0) ||
        (state.temperature && values.data == state.temperature->row(0)))
        return values;
    return scratch.views.keep(quantity, values, state.pressure.grid(), scratch.team);
}

} // namespace whorl::cpu
#endif
