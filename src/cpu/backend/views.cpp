// The CPU's views of the stored and the derived quantities.
#include "base/quantities.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/derivatives.h"
#include "cpu/poisson/red_black_rows.h"
#include "cpu/poisson/residual.h"
#include "method/liquid/density.h"
#include "method/poisson/projection.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace whorl::cpu {
namespace {

/// Adds `scale` × 2h ∂p/∂axis, where a closed face has no gradient.
void add_open_gradient(const Field& pressure, int axis, float scale,
                       const std::optional<Solids>& solids, float* to, Row row) {
    add_gradient_row(pressure, axis, scale, to, row);
    if (!solids) return;
    const std::ptrdiff_t pitch = pressure.pitch(axis);
    for (int x = solids->geometry.narrow_band(row).begin; x < solids->geometry.narrow_band(row).end;
         ++x) {
        const float* const own = pressure.row(row) + x;
        if (solids->geometry.aperture(axis, x, row) == 0) to[x] -= scale * (*own - own[-pitch]);
        if (solids->geometry.aperture(axis, row.cell(x) + step_along(axis)) == 0)
            to[x] -= scale * (own[pitch] - *own);
    }
}

/// Computes constant + first_weight × first + second in the spare cells. `second` may be null.
const Field& combination(Memory& memory, float constant, const Field& first, float first_weight,
                         const Field* second = nullptr) {
    Field& to = memory.velocity.spare_cells;
    memory.workers.team.for_blocks(to.grid(), [&](Rows rows) {
        const std::array terms{Term{first.row(rows.first()), first_weight},
                               Term{second ? second->row(rows.first()) : nullptr, 1}};
        combine_rows(to, std::span(terms).first(second ? 2 : 1), constant, rows);
    });
    return to;
}

/// The pressure that a solve under way has come to, with some constant added.
const Field& pressure_so_far(Memory& memory, const Projection& projection) {
    const PoissonProblem problem = projection.problem();
    Field& to = memory.velocity.spare_cells;
    if (problem.accumulates) to = memory.state.pressure;
    memory.workers.team.for_blocks(to.grid(), [&](Rows rows) {
        merge_rows(memory.pressure.equation.x, problem.pressure_per_x, problem.accumulates, to,
                   rows);
    });
    return to;
}

/// A quantity that is derived from the velocity, the pressure's gradient or its equation.
const Field& derive(Quantity quantity, Memory& memory, CpuBackend& backend,
                    const Projection& projection) {
    using enum Quantity;
    State& state = memory.state;
    const Grid& grid = memory.setup.flow;
    const bool solving = state.is_solving();
    const bool projected = state.next == Stage::carry || state.next == Stage::forces;
    const int raw_axis = axis_in(parts::raw, quantity);
    const int gradient_axis = axis_in(parts::gradient, quantity);
    const int axis = std::max(raw_axis, gradient_axis);
    // The mean goes first, so that a gradient's bits do not depend on an earlier view of the
    // pressure.
    if (!solving && axis >= 0) state.pressure_without_mean();
    const Field& latest =
        solving && gradient_axis >= 0 ? pressure_so_far(memory, projection) : state.pressure;
    const bool needs_flux = quantity == divergence || quantity == residual;
    const BorrowedSamples flux = needs_flux ? backend.borrow_face_flux() : BorrowedSamples();
    const Velocity& flow = needs_flux ? backend.projected_velocity() : state.velocity;
    // The flux may have borrowed the spare velocity. Only a gradient, which needs no flux, has
    // `latest` in the spare cells.
    Field& to = needs_flux ? memory.velocity.spare_cells : memory.velocity.spare[0];
    const auto add_gradient = [&](Row row) {
        add_open_gradient(latest, axis, static_cast<float>(projection.dt() / (2 * grid.h)),
                          memory.derived.solids, to.row(row), row);
    };
    memory.workers.team.for_rows(grid, [&](Row row) {
        if (raw_axis >= 0) {
            flow_quantity_row(parts::centred.at(axis), flow, to.row(row), row);
            if (projected || (solving && state.solve.applied)) add_gradient(row);
        } else if (gradient_axis >= 0) {
            std::fill_n(to.row(row), grid.columns, 0.0F);
            if (projected || solving) add_gradient(row);
        } else if (quantity == residual && state.solve.assembled && (projected || solving)) {
            show_residual_row(memory.pressure.equation,
                              static_cast<float>(-1 / (Poisson::open_weight * grid.h)), to, row);
        } else {
            // With no pressure yet, the residual is all of the divergence.
            flow_quantity_row(quantity == residual ? divergence : quantity, flow, to.row(row), row);
        }
        // Outside a liquid, the velocity has no derivatives.
        for (int x = 0; x < grid.columns && state.liquid && axis_in(parts::centred, quantity) < 0;
             ++x)
            to.row(row)[x] *= memory.derived.liquid->surface.wet.row(row)[x];
    });
    return to;
}

/// Copies a result out of the buffers. Rows that are unchanged are not written, because other
/// threads may be reading an earlier view.
FieldView keep(Quantity quantity, const Field& values, Memory& memory) {
    const Grid& grid = memory.setup.flow;
    Field& kept = memory.views.try_emplace(quantity, grid).first->second;
    memory.workers.team.for_rows(grid, [&](Row row) {
        if (std::memcmp(kept.row(row), values.row(row), grid.columns * sizeof(float)) != 0)
            std::copy_n(values.row(row), grid.columns, kept.row(row));
    });
    return kept.view();
}

} // namespace

FieldView CpuBackend::view_statistic(Quantity quantity, const Scene& scene) {
    const Statistic& row = *find_statistic(quantity);
    const auto found = std::ranges::find(state_.field_statistics, &row, &FieldStatistics::row);
    const bool is_gathered = found != state_.field_statistics.end() && state_.averaged > 0;
    if (quantity == row.mean) {
        if (!is_gathered) return view(row.of, scene);
        const double origin = row.of == Quantity::temperature
                                  ? state_.find_scalar(temperature_scalar)->offset.origin
                                  : 0;
        return keep(quantity, combination(memory_, static_cast<float>(origin), found->mean, 1),
                    memory_);
    }
    Field& roots = memory_.velocity.spare_cells;
    team_.for_rows(grid_, [&](Row at) {
        for (int x = 0; x < grid_.columns; ++x)
            roots.row(at)[x] = is_gathered ? std::sqrt(found->variance.row(at)[x]) : 0;
    });
    return keep(quantity, roots, memory_);
}

FieldView CpuBackend::view_liquid(Quantity quantity, const Scene& scene) {
    if (!state_.liquid) return memory_.views.try_emplace(quantity, grid_).first->second.view();
    if (quantity == Quantity::liquid_density) return state_.liquid->density.view();
    if (quantity == Quantity::foam) return state_.liquid->foam.view();
    Field& fractions = memory_.derived.liquid->spare[1];
    liquid::find_volume_fractions(simulation(scene), fractions);
    return keep(quantity, fractions, memory_);
}

FieldView CpuBackend::view(Quantity quantity, const Scene& scene) {
    if (is_of_liquid(quantity)) return view_liquid(quantity, scene);
    if (find_statistic(quantity)) return view_statistic(quantity, scene);
    if (const int axis = axis_in(parts::velocity, quantity); axis >= 0)
        return state_.velocity[axis].view();
    if (const std::optional<ChannelIndex> found = find_channel(quantity)) {
        const Scalar* const scalar = state_.find_scalar(found->scalar);
        if (!scalar) // Its view is zero.
            return memory_.views.try_emplace(quantity, carried_scalars[found->scalar].grid(scene))
                .first->second.view();
        const Field& stored = scalar->channels[found->channel];
        const auto origin = static_cast<float>(scalar->offset.origin);
        if (origin == 0) return stored.view();
        return keep(quantity, combination(memory_, origin, stored, 1), memory_);
    }
    const Simulation sim = simulation(scene);
    const Projection projection(sim);
    if (quantity != Quantity::pressure)
        return keep(quantity, derive(quantity, memory_, *this, projection), memory_);
    if (state_.is_solving()) return keep(quantity, pressure_so_far(memory_, projection), memory_);
    const Field& pressure = state_.pressure_without_mean();
    const Field* const impulsive =
        state_.has_impulsive_pressure ? &*state_.impulsive_pressure : nullptr;
    const auto unscaling = static_cast<float>(1 / state_.last_step.force_scale);
    if (!impulsive && unscaling == 1) return pressure.view();
    return keep(quantity, combination(memory_, 0, pressure, unscaling, impulsive), memory_);
}

} // namespace whorl::cpu
