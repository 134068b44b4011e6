#include "cpu/advection/runge_kutta_stage.h"

#include "cpu/parallel/wavefront.h"

#include <algorithm>

#ifndef WHORL_CPU_INTEGRATE_PASS
#define WHORL_CPU_INTEGRATE_PASS
namespace whorl::cpu {

/// One stage of all the fields. The weights include the stage's rate.
struct Pass {
    std::span<Field> to;
    std::span<const Field> last;
    std::span<const Field> base;
    const StageEquation& change;
    float latest;
    float spread;
    float carry; ///< dt / 4h.
    float push;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/runge_kutta_stage.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Σ (neighbour − own) for a vector of samples.
template <bool Deep>
HWY_INLINE V bend(Stencil field, std::ptrdiff_t x) {
    const V own = field.here(x);
    const V flat = ((field.left(x) - own) + (field.right(x) - own)) +
                   ((field.below(x) - own) + (field.above(x) - own));
    if constexpr (!Deep) return flat;
    return flat + ((field.behind(x) - own) + (field.ahead(x) - own));
}

template <bool Deep>
HWY_NOINLINE HWY_FLATTEN void spread_rows(const Pass& pass, std::size_t k, Rows rows) {
    const Stencil last(pass.last[k], rows.first());
    const float* const base = pass.base[k].row(rows.first());
    float* const to = pass.to[k].row(rows.first());
    const V latest = all(pass.latest);
    const V spread = all(pass.spread);
    for_vectors(pass.to[k].block(rows), [&](std::ptrdiff_t x, int /*left*/) WHORL_INLINED {
        store(hn::MulAdd(spread, bend<Deep>(last, x), lerp(load(base + x), last.here(x), latest)),
              to + x);
    });
}

/// Adds what advection and viscosity bring along `Axis` to the samples of component `K`. The speed
/// through a side of a sample's box is the mean of the two samples that are nearest to that side.
template <bool Staggered, AdvectionForm Form, int K, int Axis>
HWY_INLINE V with_inflow_along(V sum, const std::array<Stencil, 3>& last, std::ptrdiff_t x, V carry,
                               V spread) {
    const std::ptrdiff_t along = last[0].pitch(Axis);
    const std::ptrdiff_t apart = Staggered ? last[0].pitch(K) : along;
    const float* const speed = last[Axis].row + x;
    const float* const own = last[K].row + x;
    const V low = load(speed) + load(speed - apart);
    const V high = load(speed + along) + load(speed + along - apart);
    sum = hn::MulAdd(hn::MulAdd(carry, low, spread), load(own - along) - load(own), sum);
    sum = hn::MulAdd(hn::NegMulAdd(carry, high, spread), load(own + along) - load(own), sum);
    if constexpr (Form == AdvectionForm::advective) return sum;
    // The other two forms differ from it by ∓ u ∇·u / 2.
    return hn::MulAdd(carry * load(own),
                      Form == AdvectionForm::skew_symmetric ? low - high : high - low, sum);
}

/// All components together, as each is carried by samples that the others have loaded.
template <bool Staggered, bool Deep, AdvectionForm Form>
HWY_NOINLINE HWY_FLATTEN void flow_rows(const Pass& pass, Rows rows) {
    const Row row = rows.first();
    constexpr int third = Deep ? 2 : 1;
    const auto rows_in_each = [&](auto fields) {
        return std::array{fields[0].row(row), fields[1].row(row), fields[third].row(row)};
    };
    const std::array<Stencil, 3> last{
        {{pass.last[0], row}, {pass.last[1], row}, {pass.last[third], row}}};
    const auto base = rows_in_each(pass.base);
    const auto push = rows_in_each(std::span(*pass.change.push));
    const auto to = rows_in_each(pass.to);
    const V latest = all(pass.latest);
    const V spread = all(pass.spread);
    const V carry = all(pass.carry);
    const V dt = all(pass.push);
    for_vectors(pass.to[0].block(rows), [&](std::ptrdiff_t x, int /*left*/) WHORL_INLINED {
        const auto next = [&](auto component) WHORL_INLINED {
            constexpr int k = component;
            V change = dt * load(push[k] + x);
            change = with_inflow_along<Staggered, Form, k, 0>(change, last, x, carry, spread);
            change = with_inflow_along<Staggered, Form, k, 1>(change, last, x, carry, spread);
            if constexpr (Deep)
                change = with_inflow_along<Staggered, Form, k, 2>(change, last, x, carry, spread);
            return lerp(load(base[k] + x), last[k].here(x), latest) + change;
        };
        const V u = next(std::integral_constant<int, 0>());
        const V v = next(std::integral_constant<int, 1>());
        if constexpr (Deep) store(next(std::integral_constant<int, 2>()), to[2] + x);
        store(u, to[0] + x), store(v, to[1] + x);
    });
}

template <bool Staggered, bool Deep>
HWY_INLINE void flow_rows(const Pass& pass, Rows rows) {
    using enum AdvectionForm;
    switch (pass.change.form) {
    case skew_symmetric: return flow_rows<Staggered, Deep, skew_symmetric>(pass, rows);
    case advective: return flow_rows<Staggered, Deep, advective>(pass, rows);
    case over_advective: return flow_rows<Staggered, Deep, over_advective>(pass, rows);
    }
}

template <bool Deep>
HWY_INLINE void plain_rows(const Pass& pass, Rows rows) {
    if (pass.change.push)
        pass.to[0].boundary().x.on_faces ? flow_rows<true, Deep>(pass, rows)
                                         : flow_rows<false, Deep>(pass, rows);
    for (std::size_t k = 0; k < pass.to.size() && !pass.change.push; ++k)
        spread_rows<Deep>(pass, k, rows);
}

/// Twice the speed toward the high end of its axis through one side of a sample's box.
float side_speed(std::span<const Field> velocity, int component, glm::ivec3 cell, int side) {
    const glm::ivec3 face = cell + glm::max(toward_side(side), 0);
    const int apart = velocity[0].boundary().x.on_faces ? component : side / 2;
    return velocity[side / 2][face] + velocity[side / 2][face - step_along(apart)];
}

/// The upwind fluxes do not reach the links that a surface cuts. There the pressure gradient meets
/// little advection, and without viscosity the speed in a thin sample would run up. So those links
/// get an artificial viscosity of 0.3 × speed × h. It acts between samples of fluid, and so adds no
/// friction on the body. The true viscosity takes its place from a cell Reynolds number of 20 down,
/// where it would thicken a boundary layer that the grid resolves.
float surface_dissipation(const Pass& pass, const CutSample& sample, float own,
                          std::span<const float> around) {
    constexpr float per_speed = 0.3F; // The viscosity over speed × h.
    constexpr float cell_reynolds = 20;
    float change = 0;
    float weights = 0;
    for (std::size_t side = 0; side < around.size(); ++side) {
        if (sample.links[side] == 1) continue;
        const float speed =
            std::max(std::abs(around[side] - sample.speed), std::abs(own - sample.speed));
        const float weight = sample.links[side] * per_speed *
                             std::max(4 * pass.carry * speed - cell_reynolds * pass.spread, 0.0F);
        change += weight * (around[side] - own);
        weights += weight;
    }
    // In a whole substep, a sample may give its neighbours no more than this share of itself.
    const float most = 0.9F * sample.open * pass.push / static_cast<float>(pass.change.dt);
    return weights > most ? change * (most / weights) : change;
}

/// The same equation, with each side only as open as its link, and speeds relative to the body's.
float cut_value(const Pass& pass, std::size_t k, Row row, const CutSample& sample) {
    const float* const last = pass.last[k].row(row) + sample.x;
    const std::ptrdiff_t stride = pass.last[k].stride();
    const std::ptrdiff_t layer = pass.last[k].layer_stride();
    const std::array around{last[-1],     last[1],      last[-stride],
                            last[stride], last[-layer], last[layer]};
    const int sides = 2 * pass.last[k].grid().axes();
    float pull = sample.wall * (sample.speed - *last);
    float stiffness = sample.wall;
    for (int side = 0; side < sides; ++side) {
        pull += sample.links[side] * (around[side] - *last);
        stiffness += 2 * sample.links[side];
    }
    float change = pass.spread * pull;
    if (pass.change.push) {
        for (int side = 0; side < sides; ++side)
            change += (side % 2 == 0 ? pass.carry : -pass.carry) * sample.links[side] *
                      side_speed(pass.last, static_cast<int>(k), row.cell(sample.x), side) *
                      (around[side] - sample.speed);
        change += 4 * pass.carry * sample.churn * (sample.speed - *last);
        if (pass.change.upwind)
            change += surface_dissipation(pass, sample, *last, std::span(around).first(sides));
        change += pass.push * sample.open * (*pass.change.push)[k].row(row)[sample.x];
    }
    const float mass =
        std::max(sample.open, stiffness * std::min(static_cast<float>(2 * pass.change.spread),
                                                   0.5F / static_cast<float>(sides)));
    const float base = pass.base[k].row(row)[sample.x];
    return base + pass.latest * (*last - base) + change / mass;
}

} // namespace

// The base may be what is written, so the cut samples are worked out first and put in last.
void stage_rows(const Pass& pass, Rows rows, Workers& workers, Strip strip) {
    const CutSamples* const cuts = pass.change.cuts;
    const auto plain = pass.to[0].grid().is_3d() ? plain_rows<true> : plain_rows<false>;
    const auto make_cut = [&](Row row) {
        for (std::size_t k = 0; k < pass.to.size(); ++k)
            for (const CutSample& sample : cuts[k].samples.row(row))
                workers.spare_row(strip, static_cast<int>(k))[sample.x] =
                    cut_value(pass, k, row, sample);
        plain(pass, Rows::only(row));
        for (std::size_t k = 0; k < pass.to.size(); ++k) {
            for (const CutSample& sample : cuts[k].samples.row(row))
                pass.to[k].row(row)[sample.x] =
                    workers.spare_row(strip, static_cast<int>(k))[sample.x];
            cuts[k].pin_row(pass.to[k], row);
        }
    };
    if (cuts)
        for (const Row row : rows) make_cut(row);
    else
        plain(pass, rows);
    for (Field& field : pass.to) field.fill_ghosts(rows);
}

HWY_FLATTEN float crossing_in_rows(std::span<const Field> velocity, Rows rows) {
    const Stencil along(velocity[0], rows.first());
    const Stencil up(velocity[1], rows.first());
    const Stencil through(velocity.back(), rows.first());
    V fastest = all(0);
    for_vectors(velocity[0].block(rows), [&](std::ptrdiff_t x, int left) WHORL_INLINED {
        const V u = hn::Max(hn::Abs(along.here(x)), hn::Abs(along.right(x)));
        const V v = hn::Max(hn::Abs(up.here(x)), hn::Abs(up.above(x)));
        const V w = through.layer == 0
                        ? all(0)
                        : hn::Max(hn::Abs(through.here(x)), hn::Abs(through.ahead(x)));
        fastest = hn::Max(fastest, first(left, u + v + w));
    });
    return max_of_lanes(fastest);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(stage_rows);
HWY_EXPORT(crossing_in_rows);

void integrate_rows(std::span<Field> fields, std::span<Field> one, std::span<Field> other,
                    const RungeKuttaCoefficients& recipe, int stage, const StageEquation& change,
                    Rows rows, Strip strip, Workers& workers) {
    const std::span<Field> to = stage % 2 == 0 ? one : other;
    const auto [latest, rate, from_start] = recipe.stage(stage);
    const Pass pass{to,
                    stage == 0       ? fields
                    : stage % 2 == 0 ? other
                                     : one,
                    from_start ? fields : to,
                    change,
                    latest,
                    static_cast<float>(rate * change.spread),
                    static_cast<float>(rate * change.dt / (4 * fields[0].grid().h)),
                    static_cast<float>(rate * change.dt)};
    HWY_DYNAMIC_DISPATCH(stage_rows)(pass, rows, workers, strip);
}

std::span<Field> integrate(std::span<Field> fields, std::span<Field> one, std::span<Field> other,
                           const RungeKuttaCoefficients& recipe, const StageEquation& change,
                           Workers& workers) {
    const Grid& grid = fields[0].grid();
    const auto make_stage = [&](int j, Rows rows, Strip strip) {
        integrate_rows(fields, one, other, recipe, j, change, rows, strip, workers);
    };
    // Only cut samples need a thread's spare rows.
    if (grid.is_3d() && !change.cuts)
        run_levels(
            grid, fields[0].boundary(), recipe.stages(),
            [&](int j, Rows rows) { make_stage(j, rows, {}); }, workers.team);
    else
        for (int j = 0; j < recipe.stages(); ++j)
            workers.team.for_strips(grid, [&](Strip strip) {
                for_blocks(grid, strip.begin, strip.end,
                           [&](Rows rows) { make_stage(j, rows, strip); });
            });
    return recipe.stages() == 0 ? fields : recipe.stages() % 2 == 1 ? one : other;
}

double max_speed_sum(std::span<const Field> velocity, Workers& workers) {
    const Grid& grid = velocity[0].grid();
    return workers.largest_in_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
        return RowTotals{HWY_DYNAMIC_DISPATCH(crossing_in_rows)(velocity, rows)};
    })[0];
}

} // namespace whorl::cpu
#endif
