#include "cpu/advection/runge_kutta_stage.h"

#include "base/four_lanes.h"
#include "cpu/parallel/wavefront.h"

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

/// A number for each of four sides of a sample. In 3D a second one has the last two sides.
using FourSides = Float4;

HWY_INLINE float sum_of_sides(FourSides sides) {
    sides += FourSides{sides[2], sides[3], sides[0], sides[1]};
    return sides[0] + sides[1];
}

HWY_INLINE FourSides larger_of(FourSides a, FourSides b) {
    return select_lanes(a > b, a, b);
}

/// The stage at the cut samples of one row of one field. It holds its arguments by value, so that
/// stores cannot alias them.
template <int Sides>
class CutRowStage {
public:
    HWY_INLINE CutRowStage(const StagePass& pass, std::size_t k, Row row)
        : last_(pass.last[k], row), base_(pass.base[k].row(row)), last_weight_(pass.last_weight),
          diffusion_(pass.diffusion), advection_(pass.advection), dt_(pass.dt),
          influence_(pass.influence), component_(static_cast<int>(k)),
          upwind_(pass.equation.upwind),
          mass_per_stiffness_(
              std::min(static_cast<float>(2 * pass.equation.diffusion_number), 0.5F / Sides)) {
        if (!pass.equation.acceleration) return;
        acceleration_ = (*pass.equation.acceleration)[k].row(row);
        max_dissipation_ = 0.9F * pass.dt / static_cast<float>(pass.equation.dt);
        const bool staggered = pass.last[0].boundary().x.on_faces;
        for (int axis = 0; axis < Sides / 2; ++axis) {
            const float* const speeds = pass.last[axis].row(row);
            speeds_[axis] = {speeds, speeds - last_.pitch(staggered ? static_cast<int>(k) : axis)};
        }
    }

    /// Whatever the sample's fluid does not get of the conservative fluxes through its sides goes
    /// to the body, and is added to `given` unless that is null.
    HWY_INLINE float operator()(const CutSample& sample, SampleImpulse* given) const {
        const float own = last_.row[sample.x];
        const float surface_weight = sample.surface_weight;
        Fluxes fluxes;
        add_sides<0>(fluxes, sample, own);
        if constexpr (Sides > 4) add_sides<4>(fluxes, sample, own);
        const float dissipated = limited_dissipation(fluxes, sample);
        const float rubbed = diffusion_ * surface_weight * (own - sample.speed);
        float change = sum_of_sides(fluxes.change) + dissipated - rubbed;
        if (acceleration_) change += dt_ * sample.open_fraction * acceleration_[sample.x];
        const float stiffness = surface_weight + 2 * sum_of_sides(fluxes.weights);
        const float mass = std::max(sample.open_fraction, stiffness * mass_per_stiffness_);
        const float gain = change / mass;
        if (given) {
            const float slip = own - sample.rigid_velocity[component_];
            const float withheld = (mass - sample.open_fraction) * gain;
            // The stress, unlike ν ∂u/∂n, is zero where the fluid turns with the body.
            const float friction = diffusion_ * surface_weight * slip + withheld;
            const float half_inflow = sum_of_sides(fluxes.half_inflow);
            // The volume that the sample gains as the surface moves.
            const float swept = 4 * advection_ * dot(sample.rigid_velocity, sample.swept_area);
            const float advected = (half_inflow + swept) * slip;
            const float turned = (2 * half_inflow + swept) * sample.spin_speed;
            given->momentum += influence_ * (rubbed + withheld + advected + turned - dissipated);
            given->angular_momentum +=
                influence_ * (friction * sample.lever + advected * sample.normal_lever);
        }
        return base_[sample.x] + last_weight_ * (own - base_[sample.x]) + gain;
    }

private:
    /// What passes through the sides of a sample in one stage, in cells of fluid.
    struct Fluxes {
        FourSides weights{};
        FourSides change{};      ///< By viscosity and advection.
        FourSides half_inflow{}; ///< Half of the flow into the sample, relative to the body.
        FourSides dissipation{};
        FourSides dissipation_weights{};
    };

    [[nodiscard]] static HWY_INLINE float dot(const glm::vec3& a, const glm::vec3& b) {
        const float in_plane = a.x * b.x + a.y * b.y;
        return Sides == 4 ? in_plane : in_plane + a.z * b.z;
    }

    /// Collects `of(side)` for the sides from `First` on.
    template <int First, class Of>
    [[nodiscard]] static HWY_INLINE FourSides collect(const Of& of) {
        if constexpr (First == 0) return FourSides{of(0), of(1), of(2), of(3)};
        return FourSides{of(First), of(First + 1), 0, 0};
    }

    /// The flow relative to the body has the skew-symmetric form, with the apertures, just as if
    /// the body were at rest. The body's own motion shifts the field, in the advective form.
    template <int First>
    HWY_INLINE void add_sides(Fluxes& sum, const CutSample& sample, float own) const {
        const FourSides weights =
            collect<First>([&](int side) WHORL_INLINED { return sample.face_weights[side]; });
        const FourSides around = collect<First>([&](int side) WHORL_INLINED {
            return last_.row[sample.x + (side % 2 * 2 - 1) * last_.pitch(side / 2)];
        });
        sum.weights += weights;
        sum.change += diffusion_ * weights * (around - own);
        if (!acceleration_) return;

        const auto side_speeds = [&](int which) WHORL_INLINED {
            return collect<First>([&](int side) WHORL_INLINED {
                return speeds_[side / 2][which][sample.x + side % 2 * last_.pitch(side / 2)];
            });
        };
        const FourSides twice_body = 2 * collect<First>([&](int side) WHORL_INLINED {
                                         return sample.rigid_velocity[side / 2];
                                     });
        const FourSides swept_weights =
            collect<First>([&](int side) WHORL_INLINED { return sample.swept_weights[side]; });
        const FourSides apertures =
            collect<First>([&](int side) WHORL_INLINED { return sample.apertures[side]; });
        const FourSides inward = advection_ * FourSides{1, -1, 1, -1};
        const FourSides half_inflow =
            inward * apertures * (side_speeds(0) + side_speeds(1) - twice_body);
        sum.half_inflow += half_inflow;
        sum.change += half_inflow * (around - sample.rigid_velocity[component_]) +
                      inward * twice_body * 2 * swept_weights * (around - own);
        if (!upwind_) return;

        const FourSides viscous = artificial_viscosity(weights, around, own, sample.speed);
        sum.dissipation += viscous * (around - own);
        sum.dissipation_weights += viscous;
    }

    /// Artificial viscosity of 0.3 × speed × h on the faces that a surface cuts. The upwind
    /// correction omits those, so in inviscid flow the pressure gradient would make a thin sample
    /// far too fast. It acts between samples of fluid, and so adds no friction on the body. It is
    /// off below a cell Reynolds number of 20, where it would thicken a boundary layer that the
    /// grid resolves.
    [[nodiscard]] HWY_INLINE FourSides artificial_viscosity(FourSides weights, FourSides around,
                                                            float own, float surface) const {
        constexpr float per_speed = 0.3F; // The viscosity over speed × h.
        constexpr float cell_reynolds = 20;
        constexpr FourSides zero{};
        const FourSides speeds = larger_of(larger_of(around - surface, surface - around),
                                           zero + std::abs(own - surface));
        return select_lanes(weights < 1, weights, zero) * per_speed *
               larger_of(4 * advection_ * speeds - cell_reynolds * diffusion_, zero);
    }

    /// For stability, the weights of a whole substep add up to less than the open fraction.
    [[nodiscard]] HWY_INLINE float limited_dissipation(const Fluxes& fluxes,
                                                       const CutSample& sample) const {
        const float weights = sum_of_sides(fluxes.dissipation_weights);
        if (weights == 0) return 0;
        return sum_of_sides(fluxes.dissipation) *
               std::min(max_dissipation_ * sample.open_fraction / weights, 1.0F);
    }

    Stencil last_;
    const float* base_;
    const float* acceleration_ = nullptr;
    /// For each axis, the two rows of samples that are nearest to the control volumes' low sides.
    std::array<std::array<const float*, 2>, Sides / 2> speeds_{};
    float last_weight_;
    float diffusion_;
    float advection_;
    float dt_;
    float influence_;
    int component_;
    bool upwind_;
    float mass_per_stiffness_;
    float max_dissipation_ = 0;
};

/// Stores the stage at each cut sample of a row in `to`.
template <int Sides>
HWY_NOINLINE HWY_FLATTEN void cut_stage_row(const StagePass& pass, std::size_t k, Row row,
                                            float* to) {
    const ByRow<CutSample>& all = pass.equation.cuts[k].samples;
    const std::span<const CutSample> samples = all.row(row);
    if (samples.empty()) return;
    const CutRowStage<Sides> stage(pass, k, row);
    SampleImpulse* const given =
        pass.equation.impulses ? &(*pass.equation.impulses)[k][samples.data() - all.all().data()]
                               : nullptr;
    for (std::size_t i = 0; i < samples.size(); ++i)
        to[samples[i].x] = stage(samples[i], given ? given + i : nullptr);
}

} // namespace

// `to` may be the base, so the cut samples are computed before their row and stored after it.
void stage_rows(const StagePass& pass, Rows rows, Workers& workers, Strip strip) {
    const CutSamples* const cuts = pass.equation.cuts;
    const auto uncut = pass.to[0].grid().is_3d() ? uncut_stage_rows<true> : uncut_stage_rows<false>;
    const auto cut = pass.to[0].grid().is_3d() ? cut_stage_row<6> : cut_stage_row<4>;
    const auto with_cut_samples = [&](Row row) {
        for (std::size_t k = 0; k < pass.to.size(); ++k)
            cut(pass, k, row, workers.spare_row(strip, static_cast<int>(k)));
        uncut(pass, Rows::only(row));
        for (std::size_t k = 0; k < pass.to.size(); ++k) {
            const float* const computed = workers.spare_row(strip, static_cast<int>(k));
            float* const to = pass.to[k].row(row);
            for (const CutSample& sample : cuts[k].samples.row(row))
                to[sample.x] = computed[sample.x];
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
