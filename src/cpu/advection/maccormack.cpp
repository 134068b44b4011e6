#include "cpu/advection/advect.h"

#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/maccormack.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/vicinity-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

HWY_NOINLINE void fetch_run(const Departures& from, const Run& run, const Field& field, float* to) {
    const int count = run.count;
    if (!run.w) {
        const Source<false> source(field);
        for (int i = 0; i < count; i += lanes) store(source.scattered(from, i), to + i);
        return;
    }
    const Source<true> source(field);
    for (int i = 0; i < count; i += lanes)
        store(Vicinity(from.corner.data() + i, run, i, field).sample(source, from, i), to + i);
}

/// Finds where each cell of a run is after half of `seconds`, among the samples of `component`.
HWY_INLINE void trace_half_way(Departures& to, Run run, const Field& shape, const Field& component,
                               double seconds) {
    const Tracer tracer(component);
    const double ratio = shape.grid().h / component.grid().h;
    const V scale = all(static_cast<float>(seconds / 2 / component.grid().h));
    // On one grid the whole part of the position stays apart, and so exact.
    const bool same_grid = shape.rows() == component.rows();
    const V whole = all(same_grid ? 1 : 0);
    const V rest = all(same_grid ? 0 : static_cast<float>(ratio));
    const glm::vec3 bias = shape.offset() * ratio - component.offset();
    const V y = all(static_cast<float>(run.row.y));
    for (int i = 0; i < run.count; i += lanes) {
        const V x = counting_from(run.x + i);
        tracer.place(to, i, whole * x, whole * y,
                     hn::MulAdd(scale, load(run.u + i), hn::MulAdd(rest, x, all(bias.x))),
                     hn::MulAdd(scale, load(run.v + i), hn::MulAdd(rest, y, all(bias.y))));
    }
    if (!run.w) return;
    const DepthTracer depth_tracer(component);
    const V z = all(static_cast<float>(run.row.z));
    for (int i = 0; i < run.count; i += lanes)
        depth_tracer.place(to, i, whole * z,
                           hn::MulAdd(scale, load(run.w + i), hn::MulAdd(rest, z, all(bias.z))));
}

/// The midpoint rule: each cell goes for `seconds` with the velocity that it meets half way.
HWY_NOINLINE void trace_midpoint(Departures& to, Run run, const Field& shape,
                                 const Transport& transport, double seconds) {
    const Velocity& velocity = transport.velocity;
    HWY_ALIGN std::array<std::array<float, run_length>, 3> met;
    for (size_t k = 0; k < velocity.size(); ++k) {
        if (k == 0 || is_staggered(velocity)) trace_half_way(to, run, shape, velocity[k], seconds);
        fetch_run(to, run, velocity[k], met[k].data());
    }
    run = {run.x,         run.row,       run.count,
           met[0].data(), met[1].data(), run.w ? met[2].data() : nullptr};
    const auto samples_per_speed = static_cast<float>(seconds / shape.grid().h);
    Ways ways;
    if (transport.barriers) run = stop_at(*transport.barriers, ways, run, shape, samples_per_speed);
    trace(to, run, shape, transport.barriers ? 1 : samples_per_speed);
}

/// `value`, clamped to the samples around `corner`.
HWY_INLINE V limit(V value, const std::int32_t* corner, Source<true> source) {
    Pairs least = load_pairs(source.below, corner);
    Pairs most = least;
    const auto take = [&](const float* row) HWY_ATTR {
        const Pairs pairs = load_pairs(row, corner);
        least = {hn::Min(least.low, pairs.low), hn::Min(least.high, pairs.high)};
        most = {hn::Max(most.low, pairs.low), hn::Max(most.high, pairs.high)};
    };
    take(source.above);
    if (source.layer != 0) take(source.below + source.layer), take(source.above + source.layer);
    return hn::Min(hn::Max(value, hn::Min(left_of(least), right_of(least))),
                   hn::Max(left_of(most), right_of(most)));
}

HWY_INLINE V limit_in_3d(V value, const std::int32_t* corner, const Run& run, int i,
                         const Field& field) {
    V least = all(std::numeric_limits<float>::max());
    V most = hn::Neg(least);
    const Source<true> source(field);
    const bool by_vectors =
        Vicinity(corner, run, i, field).for_samples(source, [&](V sample) HWY_ATTR {
            least = hn::Min(least, sample), most = hn::Max(most, sample);
        });
    return by_vectors ? hn::Min(hn::Max(value, least), most) : limit(value, corner, source);
}

/// A barrier stops a backtrace exactly on a line of samples, and the corner is then on that line.
/// For the limiter it is moved to the side that the backtrace came from, so that a flow and its
/// mirror image are clamped alike.
HWY_INLINE void turn_corners_back(Departures& departures, const Run& run, const Field& field) {
    const std::array speeds{run.u, run.v, run.w};
    const std::array fractions{departures.across.data(), departures.up.data(),
                               departures.deep.data()};
    for (int axis = 0; axis < field.grid().axes(); ++axis) {
        const auto pitch = hn::Set(ints, static_cast<std::int32_t>(field.pitch(axis)));
        for (int i = 0; i < run.count; i += lanes) {
            const auto turns =
                hn::And(load(fractions[axis] + i) == all(0), load(speeds[axis] + i) < all(0));
            std::int32_t* const corner = departures.corner.data() + i;
            hn::Store(hn::Load(ints, corner) -
                          hn::IfThenElseZero(hn::RebindMask(ints, turns), pitch),
                      ints, corner);
        }
    }
}

size_t bytes_of(Run run) {
    return static_cast<size_t>(round_up(run.count, lanes)) * sizeof(std::int32_t);
}

} // namespace

// The corners that the limiter needs wait in `to`, so the second pass need not trace back again.
void predict(std::span<Field> to, std::span<const Field> from, std::span<Field> predicted,
             const Transport& transport, Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    Departures departures;
    carry_strip(predicted, {transport.velocity, transport.dt, 1}, workers, strip,
                [&](CarriedRow row) HWY_ATTR {
                    for (int x = 0; x < columns; x += run_length) {
                        const Run run = run_at(row, x, columns);
                        trace_midpoint(departures, run, from[row.first], transport, -transport.dt);
                        for (size_t k = row.first; k < row.first + row.count; ++k)
                            fetch_run(departures, run, from[k], predicted[k].row(row.at) + x);
                        if (transport.barriers) turn_corners_back(departures, run, from[row.first]);
                        std::memcpy(to[row.first].row(row.at) + x, departures.corner.data(),
                                    bytes_of(run));
                    }
                    return 0.0;
                });
}

void amend(std::span<Field> to, std::span<const Field> from, std::span<const Field> predicted,
           const Transport& transport, Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    Departures arrivals;
    HWY_ALIGN std::array<std::int32_t, run_length> corners;
    carry_strip(to, transport, workers, strip, [&](CarriedRow row) HWY_ATTR {
        Fade fade(transport.keep);
        for (int x = 0; x < columns; x += run_length) {
            const Run run = run_at(row, x, columns);
            std::memcpy(corners.data(), to[row.first].row(row.at) + x, bytes_of(run));
            trace_midpoint(arrivals, run, from[row.first], transport, transport.dt);
            for (size_t k = row.first; k < row.first + row.count; ++k) {
                float* const cells = to[k].row(row.at) + x;
                fetch_run(arrivals, run, predicted[k], cells);
                const float* const old = from[k].row(row.at) + x;
                const float* const guess = predicted[k].row(row.at) + x;
                const Source<true> source(from[k]);
                for (int i = 0; i < run.count; i += lanes) {
                    const V value =
                        hn::MulAdd(all(0.5F), load(old + i) - load(cells + i), load(guess + i));
                    const std::int32_t* const corner = corners.data() + i;
                    fade.put(run.w ? limit_in_3d(value, corner, run, i, from[k])
                                   : limit(value, corner, source),
                             cells + i, run.count - i);
                }
            }
        }
        return fade.sum();
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(predict);
HWY_EXPORT(amend);

// With A the semi-Lagrangian step along a midpoint backtrace and R its reverse,
// to = A f + (f − R A f) / 2, clamped to the four or eight samples that A f came from.
template <>
void advect_by<Advection::maccormack>(std::span<Field> to, std::span<const Field> from,
                                      std::span<Field> predicted, const Transport& transport,
                                      Workers& workers) {
    workers.team.for_shares(to[0].grid(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(predict)(to, from, predicted, transport, workers, strip);
    });
    workers.team.for_shares(to[0].grid(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(amend)(to, from, predicted, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
