#include "cpu/advect/advect.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect/semi_lagrangian.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advect/pivots-inl.h"
#include "cpu/advect/vicinity-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// For the vector `i`, whose lanes the flow tears apart. Returns the sum that a `Fade` would.
HWY_NOINLINE double fetch_scattered(std::span<Field> to, std::span<const Field> from,
                                    const Run& run, int i, float samples_per_speed, float keep) {
    Departures departures;
    Tracer(from[0]).place(
        departures, 0, counting_from(run.x + i), all(static_cast<float>(run.row.y)),
        all(samples_per_speed) * load(run.u + i), all(samples_per_speed) * load(run.v + i));
    Fade fade(keep);
    for (size_t k = 0; k < to.size(); ++k)
        fade.put(Source<false>(from[k]).scattered(departures, 0), to[k].row(run.row) + run.x + i,
                 run.count - i);
    return fade.sum();
}

template <size_t Count>
HWY_NOINLINE HWY_FLATTEN double advect_in_2d(std::span<Field> to, std::span<const Field> from,
                                             const Run& run, float samples_per_speed, float keep) {
    std::array<const float*, Count> own;
    std::array<float*, Count> cells;
    const std::ptrdiff_t start = run.row.y * from[0].stride() + run.x;
    for (size_t k = 0; k < Count; ++k)
        own[k] = from[k].row(0) + start, cells[k] = to[k].row(0) + start;
    // The next rows wait in some cache, or else come from memory, and then all must be asked for.
    const bool is_large = from[0].grid().cells() > 1 << 19;
    const std::ptrdiff_t ahead = from[0].stride() + (is_large ? 128 : from[0].stride());
    const float* const u = run.u;
    const float* const v = run.v;
    Fade fade(keep);
    double scattered = 0;
    by_pivots(
        run, from[0], samples_per_speed,
        [&](std::ptrdiff_t i, int left, int away, const Headings& way, V across, V up) HWY_ATTR {
            HWY_UNROLL(3)
            for (size_t k = 0; k < Count; ++k) {
                fade.put(way.sample(own[k] + i + away, across, up), cells[k] + i, left);
                prefetch(own[k] + i + away, ahead);
            }
            if (!is_large) return;
            for (float* const row : cells) prefetch(row + i, 128);
            prefetch(u + i, 512), prefetch(v + i, 512);
        },
        [&](int i) { scattered += fetch_scattered(to, from, run, i, samples_per_speed, keep); });
    return fade.sum() + scattered;
}

/// The layer ahead comes from memory, so its next rows are asked for early.
HWY_INLINE void fetch_in_3d(std::span<Field> to, std::span<const Field> from, Run run,
                            const Departures& departures, Fade& fade) {
    const std::ptrdiff_t own = from[0].row(run.row) - from[0].row(0) + run.x;
    const std::ptrdiff_t stride = from[0].stride();
    for (int i = 0; i < run.count; i += lanes) {
        const Vicinity vicinity(departures.corner.data() + i, run, i, from[0]);
        for (size_t k = 0; k < to.size(); ++k) {
            const Source<true> source(from[k]);
            float* const cells = to[k].row(0) + own + i;
            fade.put(vicinity.sample(source, departures, i), cells, run.count - i);
            prefetch(source.below, own + i + source.layer + 3 * stride);
            prefetch(cells, 2 * stride);
        }
    }
}

HWY_INLINE bool stays_within_a_cell(Run run, float samples_per_speed) {
    V fastest = all(0);
    for (int i = 0; i < run.count; i += lanes) {
        const V flat = hn::Max(hn::Abs(load(run.u + i)), hn::Abs(load(run.v + i)));
        fastest = hn::Max(fastest, first(run.count - i, hn::Max(flat, hn::Abs(load(run.w + i)))));
    }
    return hn::AllTrue(floats, fastest * all(samples_per_speed) < all(1));
}

/// For most rows of a 3D flow. They need no departure points: the shifts are the weights.
template <size_t Count>
HWY_INLINE void fetch_nearby(std::span<Field> to, std::span<const Field> from, Run run,
                             float samples_per_speed, Fade& fade) {
    const Field& shape = from[0];
    const Line along(shape.boundary().x, shape.columns());
    const Line over(shape.boundary().y, shape.rows());
    const Line through(shape.boundary().z, shape.grid().layers);
    const std::ptrdiff_t stride = shape.stride();
    const std::ptrdiff_t layer = shape.layer_stride();
    std::array<const float*, Count> own;
    std::array<float*, Count> cells;
    for (size_t k = 0; k < Count; ++k)
        own[k] = from[k].row(run.row) + run.x, cells[k] = to[k].row(run.row) + run.x;
    const V scale = all(samples_per_speed);
    for (int i = 0; i < run.count; i += lanes) {
        const V dx = along.stop(counting_from(run.x + i), scale * load(run.u + i));
        const V dy = over.stop(all(static_cast<float>(run.row.y)), scale * load(run.v + i));
        const V dz = through.stop(all(static_cast<float>(run.row.z)), scale * load(run.w + i));
        const Headings way{dx < all(0), dy < all(0), dz < all(0), stride, layer};
        for (size_t k = 0; k < Count; ++k) {
            fade.put(way.sample(own[k] + i, hn::Abs(dx), hn::Abs(dy), hn::Abs(dz)), cells[k] + i,
                     run.count - i);
            prefetch(own[k] + i, layer + 3 * stride);
            prefetch(cells[k] + i, 2 * stride);
        }
    }
}

HWY_NOINLINE double advect_in_3d(std::span<Field> to, std::span<const Field> from, const Run& run,
                                 float samples_per_speed, float keep) {
    Fade fade(keep);
    if (stays_within_a_cell(run, std::abs(samples_per_speed))) {
        to.size() == 3 ? fetch_nearby<3>(to, from, run, samples_per_speed, fade)
                       : fetch_nearby<1>(to, from, run, samples_per_speed, fade);
    } else {
        Departures departures;
        trace(departures, run, from[0], samples_per_speed);
        fetch_in_3d(to, from, run, departures, fade);
    }
    return fade.sum();
}

} // namespace

HWY_FLATTEN void look_back(std::span<Field> to, std::span<const Field> from,
                           const Transport& transport, Scratch& scratch, Strip strip) {
    const int columns = to[0].columns();
    const auto samples_per_speed = static_cast<float>(-transport.dt / to[0].grid().h);
    const float scale = transport.barriers ? 1 : samples_per_speed;
    const bool deep = to[0].grid().is_3d();
    Ways ways;
    carry_strip(to, transport, scratch, strip, [&](CarriedRow row) HWY_ATTR {
        const auto advect = deep             ? advect_in_3d
                            : row.count == 3 ? advect_in_2d<3>
                            : row.count == 2 ? advect_in_2d<2>
                                             : advect_in_2d<1>;
        double sum = 0;
        for (int x = 0; x < columns; x += run_length) {
            Run run = run_at(row, x, columns);
            if (transport.barriers)
                run = stop_at(*transport.barriers, ways, run, from[row.first], samples_per_speed);
            sum += advect(to.subspan(row.first, row.count), from.subspan(row.first, row.count), run,
                          scale, transport.keep);
        }
        return sum;
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(look_back);

void advect_semi_lagrangian(std::span<Field> to, std::span<const Field> from,
                            const Transport& transport, Scratch& scratch) {
    scratch.team.for_strips(to[0].grid(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(look_back)(to, from, transport, scratch, strip);
    });
}

} // namespace whorl::cpu
#endif
