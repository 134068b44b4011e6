// MacCormack advection with a limiter (Selle et al. 2008). With A a semi-Lagrangian step along a
// midpoint (second-order Runge-Kutta) backtrace, and R the same step backward in time:
//
//     predictor:  p = A from
//     corrector:  to = p + (from − R p) / 2,  clamped to the samples that p was interpolated from
//
// It is second order where the clamp does not act, and creates no new extrema.
#include "cpu/advection/advect.h"

#include <cstring>
#include <limits>

#define HWY_TARGET_INCLUDE "cpu/advection/maccormack.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/interpolation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

HWY_NOINLINE void interpolate_run(const Departures& from, const CellRun& run, const Field& field,
                                  float* to) {
    const int count = run.count;
    if (!run.w) {
        const FieldSampler<false> sampler(field);
        for (int i = 0; i < count; i += lanes) store(sampler.gathered(from, i), to + i);
        return;
    }
    const FieldSampler<true> sampler(field);
    for (int i = 0; i < count; i += lanes)
        store(TrilinearStencil(from.corner.data() + i, run, i, field).sample(sampler, from, i),
              to + i);
}

/// Locates x + u(x) dt / 2 among the samples of `component`, for each cell x of a run of `field`.
HWY_INLINE void locate_midpoints(Departures& to, CellRun run, const Field& field,
                                 const Field& component, double dt) {
    const PointLocator locator(component);
    const double ratio = field.grid().h / component.grid().h;
    const V scale = all(static_cast<float>(dt / 2 / component.grid().h));
    // On the same grid, the whole part of the position is passed separately, and so stays exact.
    const bool same_grid = field.rows() == component.rows();
    const V whole = all(same_grid ? 1 : 0);
    const V rest = all(same_grid ? 0 : static_cast<float>(ratio));
    const glm::vec3 bias = field.offset() * ratio - component.offset();
    const V y = all(static_cast<float>(run.row.y));
    for (int i = 0; i < run.count; i += lanes) {
        const V x = counting_from(run.x + i);
        locator.locate(to, i, whole * x, whole * y,
                       hn::MulAdd(scale, load(run.u + i), hn::MulAdd(rest, x, all(bias.x))),
                       hn::MulAdd(scale, load(run.v + i), hn::MulAdd(rest, y, all(bias.y))));
    }
    if (!run.w) return;
    const LayerLocator layer_locator(component);
    const V z = all(static_cast<float>(run.row.z));
    for (int i = 0; i < run.count; i += lanes)
        layer_locator.locate(to, i, whole * z,
                             hn::MulAdd(scale, load(run.w + i), hn::MulAdd(rest, z, all(bias.z))));
}

/// The midpoint rule: locates x + dt × u(x + u(x) dt / 2). A negative dt traces back.
HWY_NOINLINE void trace_midpoint(Departures& to, CellRun run, const Field& field,
                                 const Transport& transport, double dt) {
    const Velocity& velocity = transport.velocity;
    HWY_ALIGN std::array<std::array<float, max_run_length>, 3> midway;
    for (size_t k = 0; k < velocity.size(); ++k) {
        if (k == 0 || is_staggered(velocity)) locate_midpoints(to, run, field, velocity[k], dt);
        interpolate_run(to, run, velocity[k], midway[k].data());
    }
    run.u = midway[0].data(), run.v = midway[1].data();
    if (run.w) run.w = midway[2].data();
    const auto samples_per_speed = static_cast<float>(dt / field.grid().h);
    Displacements clipped;
    if (transport.barriers)
        run = clip_at_barriers(*transport.barriers, clipped, run, field, samples_per_speed);
    locate_departures(to, run, field, transport.barriers ? 1 : samples_per_speed);
}

/// The limiter: clamps `value` to the range of the four or eight samples from `corner` on.
HWY_INLINE V clamp_gathered(V value, const std::int32_t* corner, FieldSampler<true> sampler) {
    SamplePairs min = load_pairs(sampler.row0, corner);
    SamplePairs max = min;
    const auto include = [&](const float* row) HWY_ATTR {
        const SamplePairs pairs = load_pairs(row, corner);
        min = {hn::Min(min.low, pairs.low), hn::Min(min.high, pairs.high)};
        max = {hn::Max(max.low, pairs.low), hn::Max(max.high, pairs.high)};
    };
    include(sampler.row1);
    if (sampler.layer != 0)
        include(sampler.row0 + sampler.layer), include(sampler.row1 + sampler.layer);
    return hn::Min(hn::Max(value, hn::Min(left_of(min), right_of(min))),
                   hn::Max(left_of(max), right_of(max)));
}

HWY_INLINE V clamp_in_3d(V value, const std::int32_t* corner, const CellRun& run, int i,
                         const Field& field) {
    V min = all(std::numeric_limits<float>::max());
    V max = hn::Neg(min);
    const FieldSampler<true> sampler(field);
    const bool by_vectors =
        TrilinearStencil(corner, run, i, field).for_samples(sampler, [&](V sample) HWY_ATTR {
            min = hn::Min(min, sample), max = hn::Max(max, sample);
        });
    return by_vectors ? hn::Min(hn::Max(value, min), max) : clamp_gathered(value, corner, sampler);
}

/// A barrier stops a backtrace exactly on a line of samples, and the corner is then on that line.
/// For the limiter it is moved to the side that the backtrace came from, so that a flow and its
/// mirror image are clamped alike.
HWY_INLINE void move_corners_off_barriers(Departures& departures, const CellRun& run,
                                          const Field& field) {
    const std::array speeds{run.u, run.v, run.w};
    const std::array fractions{departures.fx.data(), departures.fy.data(), departures.fz.data()};
    for (int axis = 0; axis < field.grid().axes(); ++axis) {
        const auto pitch = hn::Set(ints, static_cast<std::int32_t>(field.pitch(axis)));
        for (int i = 0; i < run.count; i += lanes) {
            const auto moves =
                hn::And(load(fractions[axis] + i) == all(0), load(speeds[axis] + i) < all(0));
            std::int32_t* const corner = departures.corner.data() + i;
            hn::Store(hn::Load(ints, corner) -
                          hn::IfThenElseZero(hn::RebindMask(ints, moves), pitch),
                      ints, corner);
        }
    }
}

size_t corner_bytes(CellRun run) {
    return static_cast<size_t>(round_up(run.count, lanes)) * sizeof(std::int32_t);
}

} // namespace

// It keeps the limiter's corners in `to`, so that the corrector need not trace back again.
void maccormack_predictor(std::span<Field> to, std::span<const Field> from,
                          std::span<Field> predicted, const Transport& transport, Workers& workers,
                          Strip strip) {
    const int columns = to[0].columns();
    Departures departures;
    const Transport unfaded{transport.velocity, transport.dt, 1};
    advect_strip(predicted, unfaded, workers, strip, [&](AdvectedRow row) HWY_ATTR {
        for (int x = 0; x < columns; x += max_run_length) {
            const CellRun run = run_at(row, x, columns);
            trace_midpoint(departures, run, from[row.first], transport, -transport.dt);
            for (size_t k = row.first; k < row.first + row.count; ++k)
                interpolate_run(departures, run, from[k], predicted[k].row(row.at) + x);
            if (transport.barriers) move_corners_off_barriers(departures, run, from[row.first]);
            std::memcpy(to[row.first].row(row.at) + x, departures.corner.data(), corner_bytes(run));
        }
        return 0.0;
    });
}

void maccormack_corrector(std::span<Field> to, std::span<const Field> from,
                          std::span<const Field> predicted, const Transport& transport,
                          Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    Departures arrivals;
    HWY_ALIGN std::array<std::int32_t, max_run_length> corners;
    advect_strip(to, transport, workers, strip, [&](AdvectedRow row) HWY_ATTR {
        FadingStore out(transport.retained);
        for (int x = 0; x < columns; x += max_run_length) {
            const CellRun run = run_at(row, x, columns);
            std::memcpy(corners.data(), to[row.first].row(row.at) + x, corner_bytes(run));
            trace_midpoint(arrivals, run, from[row.first], transport, transport.dt);
            for (size_t k = row.first; k < row.first + row.count; ++k) {
                float* const cells = to[k].row(row.at) + x;
                interpolate_run(arrivals, run, predicted[k], cells);
                const float* const old = from[k].row(row.at) + x;
                const float* const p = predicted[k].row(row.at) + x;
                const FieldSampler<true> sampler(from[k]);
                for (int i = 0; i < run.count; i += lanes) {
                    const V value =
                        hn::MulAdd(all(0.5F), load(old + i) - load(cells + i), load(p + i));
                    const std::int32_t* const corner = corners.data() + i;
                    out.write(run.w ? clamp_in_3d(value, corner, run, i, from[k])
                                    : clamp_gathered(value, corner, sampler),
                              cells + i, run.count - i);
                }
            }
        }
        return out.sum();
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

template <>
void advect_by<Advection::maccormack>(std::span<Field> to, std::span<const Field> from,
                                      std::span<Field> predicted, const Transport& transport,
                                      Workers& workers) {
    workers.team.for_balanced_strips(to[0].grid(), [&](Strip strip) {
        WHORL_DISPATCH(maccormack_predictor)(to, from, predicted, transport, workers, strip);
    });
    workers.team.for_balanced_strips(to[0].grid(), [&](Strip strip) {
        WHORL_DISPATCH(maccormack_corrector)(to, from, predicted, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
