#include "cpu/advection/advect.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/semi_lagrangian.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/pivots-inl.h"
#include "cpu/advection/vicinity-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int most_cells_in_last_cache = 1 << 19;

/// Fields that are sampled at the same places, in 2D.
struct Bundle {
    HWY_INLINE Bundle(std::span<Field> to, std::span<const Field> from, float samples_per_speed,
                      float share)
        : plane(from[0], samples_per_speed), tracer(from[0]), keep(share) {
        for (size_t k = 0; k < to.size(); ++k) own[k] = from[k].row(0), cells[k] = to[k].row(0);
    }

    Plane plane;
    Tracer tracer;
    std::array<const float*, 3> own{};
    std::array<float*, 3> cells{};
    float keep;
};

/// The rows of a `Large` grid must be asked for from memory. Its flow is also so smooth that a
/// branch on whether the lanes agree can be foreseen.
template <size_t Count, bool Large>
HWY_NOINLINE HWY_FLATTEN double advect_in_2d(const Bundle& fields, const Run& run) {
    std::array<const float*, Count> own;
    std::array<float*, Count> cells;
    const std::ptrdiff_t stride = fields.plane.stride;
    const std::ptrdiff_t start = run.row.y * stride + run.x;
    for (size_t k = 0; k < Count; ++k)
        own[k] = fields.own[k] + start, cells[k] = fields.cells[k] + start;
    const float* const u = run.u;
    const float* const v = run.v;
    Fade fade(fields.keep);
    const auto fetch_near = [&](std::ptrdiff_t i, int left, int away, V dx, V dy) WHORL_INLINED {
        const auto fetch = [&](const auto& way) WHORL_INLINED {
            HWY_UNROLL(3)
            for (size_t k = 0; k < Count; ++k) {
                fade.put(way.sample(own[k] + (i + away)), cells[k] + i, left);
                if constexpr (Large) prefetch(own[k] + (i + away), stride + 128);
            }
        };
        const Nearby each{dx, dy, stride};
        if (const Abreast together(each); Large && together.agree)
            fetch(together);
        else
            fetch(each);
        if constexpr (!Large) return;
        for (float* const row : cells) prefetch(row + i, 128);
        prefetch(u + i, 512), prefetch(v + i, 512);
    };
    const auto fetch_scattered = [&](int i) HWY_ATTR {
        Departures departures;
        const V scale = fields.plane.scale;
        fields.tracer.place(departures, 0, counting_from(run.x + i),
                            all(static_cast<float>(run.row.y)), scale * load(u + i),
                            scale * load(v + i));
        for (size_t k = 0; k < Count; ++k)
            fade.put(Source<false>(fields.own[k], stride).scattered(departures, 0), cells[k] + i,
                     run.count - i);
    };
    by_pivots(run, fields.plane, fetch_near, fetch_scattered);
    return fade.sum();
}

template <bool Large>
HWY_INLINE auto kernel_for(size_t count) {
    return count == 3   ? advect_in_2d<3, Large>
           : count == 2 ? advect_in_2d<2, Large>
                        : advect_in_2d<1, Large>;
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
                           const Transport& transport, Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    const auto samples_per_speed = static_cast<float>(-transport.dt / to[0].grid().h);
    const float scale = transport.barriers ? 1 : samples_per_speed;
    const bool deep = to[0].grid().is_3d();
    const std::size_t count = sampled_together(to);
    const auto advect = to[0].grid().cells() > most_cells_in_last_cache ? kernel_for<true>(count)
                                                                        : kernel_for<false>(count);
    const std::array bundles{Bundle(to.first(count), from.first(count), scale, transport.keep),
                             Bundle(to.last(count), from.last(count), scale, transport.keep)};
    Ways ways;
    carry_strip(to, transport, workers, strip, [&](CarriedRow row) HWY_ATTR {
        double sum = 0;
        for (int x = 0; x < columns; x += run_length) {
            Run run = run_at(row, x, columns);
            if (transport.barriers)
                run = stop_at(*transport.barriers, ways, run, from[row.first], samples_per_speed);
            sum += deep ? advect_in_3d(to.subspan(row.first, count), from.subspan(row.first, count),
                                       run, scale, transport.keep)
                        : advect(bundles[row.first], run);
        }
        return sum;
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(look_back);

// to(x) = from(x − dt × velocity(x)), interpolated linearly along each axis, with the departure
// point stopped at the walls.
template <>
void advect_by<Advection::semi_lagrangian>(std::span<Field> to, std::span<const Field> from,
                                           std::span<Field> /*predicted*/,
                                           const Transport& transport, Workers& workers) {
    workers.team.for_shares(to[0].grid(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(look_back)(to, from, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
