#include "cpu/advection/runge_kutta_stage.h"

#include "cpu/parallel/wavefront.h"

#include <glm/geometric.hpp>

#include <algorithm>

#define HWY_TARGET_INCLUDE "cpu/advection/runge_kutta_stage.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// h² times the Laplacian: Σ (neighbour − own).
template <bool Is3d>
HWY_INLINE V stage_laplacian(Stencil field, std::ptrdiff_t x) {
    const V own = field.here(x);
    const V in_plane = ((field.left(x) - own) + (field.right(x) - own)) +
                       ((field.below(x) - own) + (field.above(x) - own));
    if constexpr (!Is3d) return in_plane;
    return in_plane + ((field.behind(x) - own) + (field.ahead(x) - own));
}

template <bool Is3d>
HWY_NOINLINE HWY_FLATTEN void diffusion_stage_rows(const StagePass& pass, std::size_t k,
                                                   Rows rows) {
    const Stencil last(pass.last[k], rows.first());
    const float* const base = pass.base[k].row(rows.first());
    float* const to = pass.to[k].row(rows.first());
    const V last_weight = all(pass.last_weight);
    const V diffusion = all(pass.diffusion);
    for_vectors(pass.to[k].block(rows), [&](std::ptrdiff_t x, int /*valid*/) WHORL_INLINED {
        store(hn::MulAdd(diffusion, stage_laplacian<Is3d>(last, x),
                         lerp(load(base + x), last.here(x), last_weight)),
              to + x);
    });
}

/// Adds the advective and the viscous fluxes along `Axis` for component `K`. The speed through a
/// side of a sample's control volume is the mean of the two samples that are nearest to that side.
template <bool Staggered, AdvectionForm Form, int K, int Axis>
HWY_INLINE V add_fluxes(V sum, const std::array<Stencil, 3>& last, std::ptrdiff_t x, V advection,
                        V diffusion) {
    const std::ptrdiff_t pitch = last[0].pitch(Axis);
    const std::ptrdiff_t apart = Staggered ? last[0].pitch(K) : pitch;
    const float* const speed = last[Axis].row + x;
    const float* const own = last[K].row + x;
    const V low = load(speed) + load(speed - apart);
    const V high = load(speed + pitch) + load(speed + pitch - apart);
    sum = hn::MulAdd(hn::MulAdd(advection, low, diffusion), load(own - pitch) - load(own), sum);
    sum = hn::MulAdd(hn::NegMulAdd(advection, high, diffusion), load(own + pitch) - load(own), sum);
    if constexpr (Form == AdvectionForm::advective) return sum;
    // The other two forms differ from the advective one by ∓ u ∇·u / 2.
    return hn::MulAdd(advection * load(own),
                      Form == AdvectionForm::skew_symmetric ? low - high : high - low, sum);
}

/// It computes all components together, as each is advected by samples that the others load.
template <bool Staggered, bool Is3d, AdvectionForm Form>
HWY_NOINLINE HWY_FLATTEN void momentum_stage_rows(const StagePass& pass, Rows rows) {
    const Row row = rows.first();
    constexpr int third = Is3d ? 2 : 1;
    const auto rows_in_each = [&](auto fields) {
        return std::array{fields[0].row(row), fields[1].row(row), fields[third].row(row)};
    };
    const std::array<Stencil, 3> last{
        {{pass.last[0], row}, {pass.last[1], row}, {pass.last[third], row}}};
    const auto base = rows_in_each(pass.base);
    const auto forcing = rows_in_each(std::span(*pass.equation.acceleration));
    const auto to = rows_in_each(pass.to);
    const V last_weight = all(pass.last_weight);
    const V diffusion = all(pass.diffusion);
    const V advection = all(pass.advection);
    const V dt = all(pass.dt);
    for_vectors(pass.to[0].block(rows), [&](std::ptrdiff_t x, int /*valid*/) WHORL_INLINED {
        const auto next = [&](auto component) WHORL_INLINED {
            constexpr int k = component;
            V change = dt * load(forcing[k] + x);
            change = add_fluxes<Staggered, Form, k, 0>(change, last, x, advection, diffusion);
            change = add_fluxes<Staggered, Form, k, 1>(change, last, x, advection, diffusion);
            if constexpr (Is3d)
                change = add_fluxes<Staggered, Form, k, 2>(change, last, x, advection, diffusion);
            return lerp(load(base[k] + x), last[k].here(x), last_weight) + change;
        };
        const V u = next(std::integral_constant<int, 0>());
        const V v = next(std::integral_constant<int, 1>());
        if constexpr (Is3d) store(next(std::integral_constant<int, 2>()), to[2] + x);
        store(u, to[0] + x), store(v, to[1] + x);
    });
}

template <bool Staggered, bool Is3d>
HWY_INLINE void momentum_stage_rows(const StagePass& pass, Rows rows) {
    using enum AdvectionForm;
    switch (pass.equation.form) {
    case skew_symmetric: return momentum_stage_rows<Staggered, Is3d, skew_symmetric>(pass, rows);
    case advective: return momentum_stage_rows<Staggered, Is3d, advective>(pass, rows);
    case over_advective: return momentum_stage_rows<Staggered, Is3d, over_advective>(pass, rows);
    }
}

template <bool Is3d>
HWY_INLINE void uncut_stage_rows(const StagePass& pass, Rows rows) {
    if (pass.equation.acceleration)
        pass.to[0].boundary().x.on_faces ? momentum_stage_rows<true, Is3d>(pass, rows)
                                         : momentum_stage_rows<false, Is3d>(pass, rows);
    for (std::size_t k = 0; k < pass.to.size() && !pass.equation.acceleration; ++k)
        diffusion_stage_rows<Is3d>(pass, k, rows);
}

/// Twice the velocity along the axis `side` / 2, on that side of a sample's control volume.
float twice_side_speed(std::span<const Field> velocity, int component, glm::ivec3 cell, int side) {
    const glm::ivec3 face = cell + glm::max(toward_side(side), 0);
    const int apart = velocity[0].boundary().x.on_faces ? component : side / 2;
    return velocity[side / 2][face] + velocity[side / 2][face - step_along(apart)];
}

/// Artificial viscosity of 0.3 × speed × h on the faces that a surface cuts. The upwind correction
/// omits those, so in inviscid flow the pressure gradient would make a thin sample far too fast. It
/// acts between samples of fluid, and so adds no friction on the body. It is off below a cell
/// Reynolds number of 20, where it would thicken a boundary layer that the grid resolves.
float surface_dissipation(const StagePass& pass, const CutSample& sample, float own,
                          std::span<const float> around) {
    constexpr float per_speed = 0.3F; // The viscosity over speed × h.
    constexpr float cell_reynolds = 20;
    float change = 0;
    float weights = 0;
    for (std::size_t side = 0; side < around.size(); ++side) {
        if (sample.face_weights[side] == 1) continue;
        const float speed =
            std::max(std::abs(around[side] - sample.speed), std::abs(own - sample.speed));
        const float weight =
            sample.face_weights[side] * per_speed *
            std::max(4 * pass.advection * speed - cell_reynolds * pass.diffusion, 0.0F);
        change += weight * (around[side] - own);
        weights += weight;
    }
    // For stability, the weights of a whole substep add up to less than the open fraction.
    const float max_weight =
        0.9F * sample.open_fraction * pass.dt / static_cast<float>(pass.equation.dt);
    return weights > max_weight ? change * (max_weight / weights) : change;
}

/// The advection of a cut sample in one stage, in cells of fluid.
struct CutAdvection {
    float change = 0;
    float relative_inflow = 0; ///< The net flow into the sample, relative to the body.
    float swept = 0;           ///< The volume that the sample gains as the surface moves.
};

/// The flow relative to the body has the skew-symmetric form, with the face weights, just as if the
/// body were at rest. The body's own motion shifts the field, in the advective form.
CutAdvection advect_cut_sample(const StagePass& pass, int k, Row row, const CutSample& sample,
                               float own, std::span<const float> around) {
    CutAdvection sum;
    const float rigid = sample.rigid_velocity[k];
    for (int side = 0; side < std::ssize(around); ++side) {
        const float inward = side % 2 == 0 ? pass.advection : -pass.advection;
        const float body = sample.rigid_velocity[side / 2];
        const float weight = sample.face_weights[side];
        const float half_inflow =
            inward * weight * (twice_side_speed(pass.last, k, row.cell(sample.x), side) - 2 * body);
        sum.change +=
            half_inflow * (around[side] - rigid) +
            inward * body * (2 * weight + 4 * sample.swept_weights[side]) * (around[side] - own);
        sum.relative_inflow += 2 * half_inflow;
    }
    sum.swept = 4 * pass.advection * glm::dot(sample.rigid_velocity, sample.swept_area);
    return sum;
}

/// The stage at a cut sample. Whatever its fluid does not get of the conservative fluxes through
/// its sides goes to the body.
float cut_sample_stage(const StagePass& pass, std::size_t k, Row row, const CutSample& sample) {
    const float* const last = pass.last[k].row(row) + sample.x;
    const std::ptrdiff_t stride = pass.last[k].stride();
    const std::ptrdiff_t layer = pass.last[k].layer_stride();
    const std::array around{last[-1],     last[1],      last[-stride],
                            last[stride], last[-layer], last[layer]};
    const int sides = 2 * pass.last[k].grid().axes();
    // The cells are cut for the start of the substep, and the friction is that of its middle.
    const auto half_step = static_cast<float>(pass.equation.dt / (2 * pass.last[k].grid().h));
    const float surface_weight =
        sample.surface_weight /
        std::max(1 + half_step * glm::dot(sample.distance_change, sample.rigid_velocity), 0.5F);
    float laplacian = surface_weight * (sample.speed - *last);
    float stiffness = surface_weight;
    for (int side = 0; side < sides; ++side) {
        laplacian += sample.face_weights[side] * (around[side] - *last);
        stiffness += 2 * sample.face_weights[side];
    }
    float change = pass.diffusion * laplacian;
    CutAdvection advection;
    float dissipated = 0;
    if (pass.equation.acceleration) {
        const auto neighbours = std::span(around).first(sides);
        advection = advect_cut_sample(pass, static_cast<int>(k), row, sample, *last, neighbours);
        if (pass.equation.upwind) dissipated = surface_dissipation(pass, sample, *last, neighbours);
        change +=
            advection.change + dissipated +
            pass.dt * sample.open_fraction * (*pass.equation.acceleration)[k].row(row)[sample.x];
    }
    const float mass =
        std::max(sample.open_fraction,
                 stiffness * std::min(static_cast<float>(2 * pass.equation.diffusion_number),
                                      0.5F / static_cast<float>(sides)));
    if (pass.equation.impulses) {
        const float slip = *last - sample.rigid_velocity[static_cast<int>(k)];
        const float friction =
            pass.diffusion * surface_weight * slip + (1 - sample.open_fraction / mass) * change;
        const float advected = (advection.relative_inflow / 2 + advection.swept) * slip;
        const float turned = (advection.relative_inflow + advection.swept) * sample.spin_speed;
        SampleImpulse& given =
            (*pass.equation.impulses)[k][&sample - pass.equation.cuts[k].samples.all().data()];
        given.momentum += pass.influence * (friction + advected + turned - dissipated);
        given.angular_momentum +=
            pass.influence * (friction * sample.lever + advected * sample.normal_lever);
    }
    const float base = pass.base[k].row(row)[sample.x];
    return base + pass.last_weight * (*last - base) + change / mass;
}

} // namespace

// `to` may be the base, so the cut samples are computed before their row and stored after it.
void stage_rows(const StagePass& pass, Rows rows, Workers& workers, Strip strip) {
    const CutSamples* const cuts = pass.equation.cuts;
    const auto uncut = pass.to[0].grid().is_3d() ? uncut_stage_rows<true> : uncut_stage_rows<false>;
    const auto with_cut_samples = [&](Row row) {
        for (std::size_t k = 0; k < pass.to.size(); ++k)
            for (const CutSample& sample : cuts[k].samples.row(row))
                workers.spare_row(strip, static_cast<int>(k))[sample.x] =
                    cut_sample_stage(pass, k, row, sample);
        uncut(pass, Rows::only(row));
        for (std::size_t k = 0; k < pass.to.size(); ++k) {
            for (const CutSample& sample : cuts[k].samples.row(row))
                pass.to[k].row(row)[sample.x] =
                    workers.spare_row(strip, static_cast<int>(k))[sample.x];
            cuts[k].impose_body_velocity(pass.to[k], row);
        }
    };
    if (cuts)
        for (const Row row : rows) with_cut_samples(row);
    else
        uncut(pass, rows);
    for (Field& field : pass.to) field.fill_ghosts(rows);
}

HWY_FLATTEN float max_speed_sum_in_rows(std::span<const Field> velocity, Rows rows) {
    const Stencil us(velocity[0], rows.first());
    const Stencil vs(velocity[1], rows.first());
    const Stencil ws(velocity.back(), rows.first());
    V max_sum = all(0);
    for_vectors(velocity[0].block(rows), [&](std::ptrdiff_t x, int valid) WHORL_INLINED {
        const V u = hn::Max(hn::Abs(us.here(x)), hn::Abs(us.right(x)));
        const V v = hn::Max(hn::Abs(vs.here(x)), hn::Abs(vs.above(x)));
        const V w = ws.layer == 0 ? all(0) : hn::Max(hn::Abs(ws.here(x)), hn::Abs(ws.ahead(x)));
        max_sum = hn::Max(max_sum, first(valid, u + v + w));
    });
    return max_of_lanes(max_sum);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void integrate_rows(std::span<Field> fields, std::span<Field> even, std::span<Field> odd,
                    const RungeKuttaCoefficients& coefficients, int stage,
                    const StageEquation& equation, Rows rows, Strip strip, Workers& workers) {
    const std::span<Field> to = stage % 2 == 0 ? even : odd;
    const auto [last_weight, rate, from_start] = coefficients.stage(stage);
    const StagePass pass{to,
                         stage == 0       ? fields
                         : stage % 2 == 0 ? odd
                                          : even,
                         from_start ? fields : to,
                         equation,
                         last_weight,
                         static_cast<float>(rate * equation.diffusion_number),
                         static_cast<float>(rate * equation.dt / (4 * fields[0].grid().h)),
                         static_cast<float>(rate * equation.dt),
                         equation.impulses ? coefficients.influence(stage) : 0};
    WHORL_DISPATCH(stage_rows)(pass, rows, workers, strip);
}

std::span<Field> integrate(std::span<Field> fields, std::span<Field> even, std::span<Field> odd,
                           const RungeKuttaCoefficients& coefficients,
                           const StageEquation& equation, Workers& workers) {
    const Grid& grid = fields[0].grid();
    const auto evaluate = [&](int stage, Rows rows, Strip strip) {
        integrate_rows(fields, even, odd, coefficients, stage, equation, rows, strip, workers);
    };
    // A wavefront gives no strip, and so none of the spare rows that cut samples need.
    if (grid.is_3d() && !equation.cuts && !equation.set_edges)
        run_as_wavefront(
            grid, fields[0].boundary(), coefficients.stages(),
            [&](int stage, Rows rows) { evaluate(stage, rows, {}); }, workers.team);
    else
        for (int stage = 0; stage < coefficients.stages(); ++stage) {
            if (equation.set_edges)
                (*equation.set_edges)(stage % 2 == 0 ? even : odd, coefficients.abscissa(stage));
            workers.team.for_strips(grid, [&](Strip strip) {
                for_blocks(grid, strip.begin, strip.end,
                           [&](Rows rows) { evaluate(stage, rows, strip); });
            });
        }
    return coefficients.stages() == 0 ? fields : coefficients.stages() % 2 == 1 ? even : odd;
}

double max_speed_sum(std::span<const Field> velocity, Workers& workers) {
    const Grid& grid = velocity[0].grid();
    return workers.max_over_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
        return RowTotals{WHORL_DISPATCH(max_speed_sum_in_rows)(velocity, rows)};
    })[0];
}

} // namespace whorl::cpu
#endif
