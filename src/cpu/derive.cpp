#include "cpu/derive.h"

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

void flow_row(Quantity quantity, const Velocity& velocity, float* to, int y) {
    const Flow flow(velocity, y);
    const auto per_length = static_cast<float>(1 / velocity[0].grid().h);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        switch (quantity) {
        case Quantity::divergence:
            store(all(per_length / flow.span()) * flow.net_outflow(x), to + x);
            break;
        case Quantity::curl: store(all(per_length / 2) * flow.circulation(x), to + x); break;
        case Quantity::centred_u: store(flow.centred_u(x), to + x); break;
        default: store(flow.centred_v(x), to + x);
        }
    }
}

/// Adds `scale` × 2h ∂p/∂axis. The mean of the staggered gradient over two faces is the same.
void add_gradient_row(const Field& pressure, int axis, float scale, float* to, int y) {
    const Stencil p(pressure, y);
    for (int x = 0, columns = pressure.columns(); x < columns; x += lanes) {
        const V rise = axis == 0 ? p.right(x) - p.left(x) : p.above(x) - p.below(x);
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
                       const std::optional<Solids>& solids, float* to, int y) {
    HWY_DYNAMIC_DISPATCH(add_gradient_row)(pressure, axis, scale, to, y);
    if (!solids) return;
    const std::ptrdiff_t pitch = pitch_of(pressure, axis);
    for (int x = solids->outline.near(y).begin; x < solids->outline.near(y).end; ++x) {
        const float* const own = pressure.row(y) + x;
        if (solids->outline.aperture(axis, x, y) == 0) to[x] -= scale * (*own - own[-pitch]);
        if (solids->outline.aperture(axis, x + 1 - axis, y + axis) == 0)
            to[x] -= scale * (own[pitch] - *own);
    }
}

const Field& whole_pressure(State& state, Scratch& scratch) {
    const Field& pressure = state.level_pressure();
    if (!state.has_jolt) return pressure;
    scratch.team.for_rows(pressure.grid(), [&](int y) {
        combine_row(scratch.shown.row(y),
                    std::array{Term{pressure.row(y), 1}, Term{state.jolt->row(y), 1}}, 0,
                    pressure.columns());
    });
    return scratch.shown;
}

} // namespace

FieldView derive(Quantity quantity, State& state, const Scene& scene, Scratch& scratch) {
    using enum Quantity;
    const Grid& grid = state.pressure.grid();
    const bool solving = state.next == Stage::solve || state.next == Stage::correct;
    const bool projected = state.next == Stage::carry || state.next == Stage::forces;
    Projection projection(state, scene, scratch);
    if (solving) projection.pose();
    if (solving && (quantity == pressure || quantity == gradient_u || quantity == gradient_v))
        projection.show_pressure(scratch.shown);
    if (quantity == pressure)
        return (solving ? scratch.shown : whole_pressure(state, scratch)).view();
    // Levelled, so that a gradient's bits do not depend on whether the pressure has been viewed.
    if (!solving && quantity >= raw_u) state.level_pressure();
    const Field& so_far = solving ? scratch.shown : state.pressure;

    Field& to = scratch.velocity[0]; // Only its memory is used.
    const int axis = quantity == raw_v || quantity == gradient_v ? 1 : 0;
    const Velocity& flow = quantity == divergence || quantity == residual
                               ? projected_part(state, scratch)
                               : state.velocity;
    const auto copy_flow = [&](Quantity part, int y) {
        HWY_DYNAMIC_DISPATCH(flow_row)(part, flow, to.row(y), y);
    };
    const auto add_gradient = [&](const Field& from, int y) {
        add_open_gradient(from, axis, static_cast<float>(projection.dt() / (2 * grid.h)),
                          scratch.solids, to.row(y), y);
    };
    scratch.team.for_rows(grid, [&](int y) {
        if (quantity == temperature) {
            std::fill_n(to.row(y), grid.columns, 0.0F);
        } else if (quantity == raw_u || quantity == raw_v) {
            copy_flow(axis == 0 ? centred_u : centred_v, y);
            if (projected || (solving && state.solve.committed)) add_gradient(state.pressure, y);
        } else if (quantity == gradient_u || quantity == gradient_v) {
            std::fill_n(to.row(y), grid.columns, 0.0F);
            if (projected || solving) add_gradient(so_far, y);
        } else if (quantity == residual && state.equation_holds && (projected || solving)) {
            show_residual_row(scratch.equation,
                              static_cast<float>(-1 / (Poisson::open_weight * grid.h)), to, y);
        } else {
            // With no pressure to answer it, all of the divergence is left.
            copy_flow(quantity == residual ? divergence : quantity, y);
        }
    });
    return {to.row(0), grid.columns, grid.rows, to.stride()};
}

} // namespace whorl::cpu
#endif
