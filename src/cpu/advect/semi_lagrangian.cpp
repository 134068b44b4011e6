#include "cpu/advect/advect.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect/semi_lagrangian.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advect/vicinity-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The fields go through the run together, which reads each departure point once for all.
template <size_t Count>
HWY_INLINE void fetch_small(std::span<Field> to, std::span<const Field> from, Run run,
                            const Departures& departures, Fade& fade) {
    std::array<const float*, Count> below;
    std::array<const float*, Count> above;
    std::array<float*, Count> cells;
    for (size_t k = 0; k < Count; ++k) {
        below[k] = from[k].row(0);
        above[k] = from[k].row(1);
        cells[k] = to[k].row(run.row) + run.x;
    }
    for (int i = 0; i < run.count; i += lanes) {
        const std::int32_t* const corner = departures.corner.data() + i;
        const V up = load(departures.up.data() + i);
        std::array<Pairs, Count> pairs;
        HWY_UNROLL(3)
        for (size_t k = 0; k < Count; ++k)
            pairs[k].low = lerp_half<0>(below[k], above[k], corner, up);
        HWY_UNROLL(3)
        for (size_t k = 0; k < Count; ++k)
            pairs[k].high = lerp_half<1>(below[k], above[k], corner, up);
        const V across = load(departures.across.data() + i);
        HWY_UNROLL(3)
        for (size_t k = 0; k < Count; ++k)
            fade.put(lerp_within(pairs[k], across), cells[k] + i, run.count - i);
    }
}

/// On a large grid most vectors are in line, and the time goes to waiting for memory. So the two
/// kinds are listed apart, which needs no branch, and the rows that come next are asked for early.
HWY_INLINE void fetch_large(std::span<Field> to, std::span<const Field> from, Run run,
                            const Departures& departures, Fade& fade) {
    std::array<int, run_length / lanes> in_line;
    std::array<int, run_length / lanes> scattered;
    size_t in_line_count = 0;
    size_t scattered_count = 0;
    for (int i = 0; i < run.count; i += lanes) {
        const auto expected = hn::Set(ints, departures.corner[i]) + hn::Iota(ints, 0);
        const bool lined_up = hn::AllTrue(ints, hn::Load(ints, &departures.corner[i]) == expected);
        in_line[in_line_count] = scattered[scattered_count] = i;
        in_line_count += lined_up ? 1 : 0;
        scattered_count += lined_up ? 0 : 1;
    }
    for (size_t k = 0; k < to.size(); ++k) {
        const Source<false> source(from[k]);
        float* const cells = to[k].row(run.row) + run.x;
        const std::ptrdiff_t stride = from[k].stride();
        const auto put = [&](int i, V value) HWY_ATTR {
            fade.put(value, cells + i, run.count - i);
            prefetch(source.above + departures.corner[i], 2 * stride);
            prefetch(cells + i, stride);
        };
        for (const int i : std::span(in_line).first(in_line_count))
            put(i, source.in_line(departures, i));
        for (const int i : std::span(scattered).first(scattered_count))
            put(i, source.scattered(departures, i));
    }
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

HWY_NOINLINE double advect_row(std::span<Field> to, std::span<const Field> from, CarriedRow row,
                               float samples_per_speed, const Transport& transport) {
    const int columns = to[0].columns();
    Departures departures;
    Fade fade(transport.keep);
    for (int x = 0; x < columns; x += run_length) {
        const Run run = run_at(row, x, columns);
        if (run.w && !transport.barriers && stays_within_a_cell(run, std::abs(samples_per_speed))) {
            to.size() == 3 ? fetch_nearby<3>(to, from, run, -samples_per_speed, fade)
                           : fetch_nearby<1>(to, from, run, -samples_per_speed, fade);
            continue;
        }
        trace(departures, run, from[0], -samples_per_speed, transport.barriers);
        if (run.w)
            fetch_in_3d(to, from, run, departures, fade);
        else if (columns > run_length)
            fetch_large(to, from, run, departures, fade);
        else if (to.size() == 3)
            fetch_small<3>(to, from, run, departures, fade);
        else if (to.size() == 2)
            fetch_small<2>(to, from, run, departures, fade);
        else
            fetch_small<1>(to, from, run, departures, fade);
    }
    return fade.sum();
}

} // namespace

void look_back(std::span<Field> to, std::span<const Field> from, const Transport& transport,
               Scratch& scratch, Strip strip) {
    const auto samples_per_speed = static_cast<float>(transport.dt / to[0].grid().h);
    carry_strip(to, transport, scratch, strip, [&](CarriedRow row) HWY_ATTR {
        return advect_row(to.subspan(row.first, row.count), from.subspan(row.first, row.count), row,
                          samples_per_speed, transport);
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
