// Semi-Lagrangian advection (Stam 1999), with a forward Euler backtrace that stops at the walls:
//
//     to(x) = from(x − dt × velocity(x)),  interpolated linearly along each axis
//
// It is first order, and stable at any CFL number. The kernels avoid gathers by the fast paths of
// interpolation-inl.h. In 2D, each vector of cells gets a base offset: the displacement of its
// middle lane, rounded to whole samples. In a stirred flow, 97% of vectors have all their lanes
// within a sample of that offset, and so can take the masked path however far they move.
#include "cpu/advection/advect.h"

#define HWY_TARGET_INCLUDE "cpu/advection/semi_lagrangian.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/interpolation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int max_cells_in_last_level_cache = 1 << 19;

/// Loads `cells[j × lanes]` into lane j, by blending whole loads that each start j floats early.
template <int Count = lanes>
HWY_INLINE V load_strided(const float* cells) {
    if constexpr (Count == 1) {
        return load(cells);
    } else {
        const auto later = hn::TestBit(hn::Iota(ints, 0), hn::Set(ints, Count / 2));
        return hn::IfThenElse(hn::RebindMask(floats, later),
                              load_strided<Count / 2>(cells + Count / 2 * (lanes - 1L)),
                              load_strided<Count / 2>(cells));
    }
}

/// The constants of a 2D backtrace, for all fields that have the layout of `field`.
struct Backtrace2d {
    HWY_INLINE Backtrace2d(const Field& field, float samples_per_speed)
        : x_axis(field.boundary().x, field.columns()), y_axis(field.boundary().y, field.rows()),
          scale(all(samples_per_speed)), stride(field.stride()), columns(field.columns()),
          rows(field.rows()) {}

    /// The vectors of `run` that touch no edge of the box.
    [[nodiscard]] HWY_INLINE Span inner(const CellRun& run) const {
        if (run.row.y == 0 || run.row.y == rows - 1) return {};
        return {run.x == 0 ? 1 : 0, HWY_MIN(run.count, columns - run.x - 1) / lanes};
    }

    AxisLocator x_axis;
    AxisLocator y_axis;
    V scale; ///< Samples for each unit of speed.
    std::ptrdiff_t stride;
    int columns;
    int rows;
};

/// The base offset of each vector of a run. It is clamped so that only a vector at an edge can
/// reach a ghost cell, and so the inner vectors need no test for walls.
struct BaseOffsets {
    static constexpr int max_count = max_run_length / lanes;

    HWY_INLINE BaseOffsets(const CellRun& run, const Backtrace2d& setup) {
        const auto nearest = [&](const float* speeds, int i, V position, int last) HWY_ATTR {
            const V whole = hn::Round(setup.scale * middle_lanes(speeds + i, run.count - i));
            const V min = hn::Min(all(1) - position, all(0));
            const V max = hn::Max(all(static_cast<float>(last - 1)) - position, all(0));
            return hn::Min(hn::Max(whole, min), max);
        };
        const V y = all(static_cast<float>(run.row.y));
        const auto stride = hn::Set(ints, static_cast<std::int32_t>(setup.stride));
        for (int i = 0, j = 0; i < run.count; i += lanes * lanes, j += lanes) {
            const V x = hn::Iota(floats, 0) * all(lanes) + all(static_cast<float>(run.x + i));
            const V columns = nearest(run.u, i, x, setup.columns - lanes);
            const V rows = nearest(run.v, i, y, setup.rows - 1);
            store(columns, &dx[j]), store(rows, &dy[j]);
            hn::Store(to_index(rows) * stride + to_index(columns), ints, &in_floats[j]);
        }
    }

    /// The middle lanes of `lanes` consecutive vectors, which hold only `valid` cells.
    static HWY_INLINE V middle_lanes(const float* speeds, int valid) {
        if (valid >= lanes * lanes) return load_strided(speeds + lanes / 2);
        return last_middle_lanes(speeds, valid);
    }
    static HWY_NOINLINE V last_middle_lanes(const float* speeds, int valid) {
        std::array<float, lanes> values{};
        for (int j = 0; j * lanes < valid; ++j)
            values[j] = speeds[HWY_MIN(j * lanes + lanes / 2, valid - 1)];
        return load(values.data());
    }

    HWY_ALIGN std::array<float, max_count> dx;
    HWY_ALIGN std::array<float, max_count> dy;
    HWY_ALIGN std::array<std::int32_t, max_count> in_floats; ///< dy × stride + dx
};

/// Calls `masked(i, valid, offset, dx, dy)` for each vector whose lanes are all within a sample of
/// its base offset, from which dx and dy are measured. Then calls `gathered(i)` for the others.
/// Reusing an offset for as long as it fits would save arithmetic, but each change of it would be a
/// mispredicted branch, which costs as much as four vectors.
template <class Masked, class Gathered>
HWY_INLINE void backtrace_by_vectors(const CellRun& run, const Backtrace2d& setup,
                                     const Masked& masked, const Gathered& gathered) {
    const BaseOffsets base(run, setup);
    const float* const u = run.u;
    const float* const v = run.v;
    const V scale = setup.scale;
    std::array<int, BaseOffsets::max_count> deferred;
    size_t deferred_count = 0;
    const auto dispatch = [&](std::ptrdiff_t j, int valid, V dx, V dy) WHORL_INLINED {
        if (hn::AllTrue(floats, hn::Max(hn::Abs(dx), hn::Abs(dy)) < all(1))) [[likely]]
            masked(j * lanes, valid, base.in_floats[j], dx, dy);
        else
            deferred[deferred_count++] = static_cast<int>(j * lanes);
    };
    const Span inner = setup.inner(run);
    for (int j = 0; j * lanes < run.count; ++j) {
        if (j == inner.begin && j < inner.end) {
            for (std::ptrdiff_t k = inner.begin; k < inner.end; ++k)
                dispatch(k, lanes, hn::MulSub(scale, load(u + k * lanes), all(base.dx[k])),
                         hn::MulSub(scale, load(v + k * lanes), all(base.dy[k])));
            j = inner.end - 1;
            continue;
        }
        const int i = j * lanes;
        const V dx = setup.x_axis.clamp(counting_from(run.x + i), scale * load(u + i));
        const V dy = setup.y_axis.clamp(all(static_cast<float>(run.row.y)), scale * load(v + i));
        dispatch(j, run.count - i, first(run.count - i, dx - all(base.dx[j])),
                 first(run.count - i, dy - all(base.dy[j])));
    }
    for (const int i : std::span(deferred).first(deferred_count)) gathered(i);
}

/// Up to three 2D fields that share one backtrace.
struct CollocatedFields {
    HWY_INLINE CollocatedFields(std::span<Field> to, std::span<const Field> from,
                                float samples_per_speed, float factor)
        : setup(from[0], samples_per_speed), locator(from[0]), retained(factor) {
        for (size_t k = 0; k < to.size(); ++k) old[k] = from[k].row(0), cells[k] = to[k].row(0);
    }

    Backtrace2d setup;
    PointLocator locator;
    std::array<const float*, 3> old{};
    std::array<float*, 3> cells{};
    float retained;
};

/// A `Large` grid does not fit in the cache, so its rows are prefetched. Its flow is also so smooth
/// from cell to cell that the branch to the uniform path is predictable. WebAssembly always
/// takes that branch, since a blend costs it three instructions.
template <size_t Count, bool Large>
HWY_NOINLINE HWY_FLATTEN double advect_run_2d(const CollocatedFields& fields, const CellRun& run) {
    std::array<const float*, Count> old;
    std::array<float*, Count> cells;
    const std::ptrdiff_t stride = fields.setup.stride;
    const std::ptrdiff_t start = run.row.y * stride + run.x;
    for (size_t k = 0; k < Count; ++k)
        old[k] = fields.old[k] + start, cells[k] = fields.cells[k] + start;
    const float* const u = run.u;
    const float* const v = run.v;
    FadingStore out(fields.retained);
    const auto masked = [&](std::ptrdiff_t i, int valid, int offset, V dx, V dy) WHORL_INLINED {
        const auto interpolate = [&](const auto& path) WHORL_INLINED {
            HWY_UNROLL(3)
            for (size_t k = 0; k < Count; ++k) {
                out.write(path.sample(old[k] + (i + offset)), cells[k] + i, valid);
                if constexpr (Large) prefetch(old[k] + (i + offset), stride + 128);
            }
        };
        const MaskedBilinear lanewise{dx, dy, stride};
        if (const UniformBilinear uniform(lanewise); (Large || HWY_ARCH_WASM) && uniform.is_uniform)
            interpolate(uniform);
        else
            interpolate(lanewise);
        if constexpr (!Large) return;
        for (float* const row : cells) prefetch(row + i, 128);
        prefetch(u + i, 512), prefetch(v + i, 512);
    };
    const auto gathered = [&](int i) HWY_ATTR {
        Departures departures;
        const V scale = fields.setup.scale;
        fields.locator.locate(departures, 0, counting_from(run.x + i),
                              all(static_cast<float>(run.row.y)), scale * load(u + i),
                              scale * load(v + i));
        for (size_t k = 0; k < Count; ++k)
            out.write(FieldSampler<false>(fields.old[k], stride).gathered(departures, 0),
                      cells[k] + i, run.count - i);
    };
    backtrace_by_vectors(run, fields.setup, masked, gathered);
    return out.sum();
}

template <bool Large>
HWY_INLINE auto kernel_2d_for(size_t count) {
    return count == 3   ? advect_run_2d<3, Large>
           : count == 2 ? advect_run_2d<2, Large>
                        : advect_run_2d<1, Large>;
}

/// The next layer is not yet in the cache, so its rows are prefetched.
HWY_INLINE void interpolate_in_3d(std::span<Field> to, std::span<const Field> from, CellRun run,
                                  const Departures& departures, FadingStore& out) {
    const std::ptrdiff_t start = from[0].row(run.row) - from[0].row(0) + run.x;
    const std::ptrdiff_t stride = from[0].stride();
    for (int i = 0; i < run.count; i += lanes) {
        const TrilinearStencil stencil(departures.corner.data() + i, run, i, from[0]);
        for (size_t k = 0; k < to.size(); ++k) {
            const FieldSampler<true> sampler(from[k]);
            float* const cells = to[k].row(0) + start + i;
            out.write(stencil.sample(sampler, departures, i), cells, run.count - i);
            prefetch(sampler.row0, start + i + sampler.layer + 3 * stride);
            prefetch(cells, 2 * stride);
        }
    }
}

HWY_INLINE bool stays_within_a_cell(CellRun run, float samples_per_speed) {
    V speed = all(0);
    for (int i = 0; i < run.count; i += lanes) {
        const V in_plane = hn::Max(hn::Abs(load(run.u + i)), hn::Abs(load(run.v + i)));
        speed = hn::Max(speed, first(run.count - i, hn::Max(in_plane, hn::Abs(load(run.w + i)))));
    }
    return hn::AllTrue(floats, speed * all(samples_per_speed) < all(1));
}

/// Most runs of a 3D flow move less than a cell, so their displacements are already the weights.
template <size_t Count>
HWY_INLINE void advect_within_a_cell(std::span<Field> to, std::span<const Field> from, CellRun run,
                                     float samples_per_speed, FadingStore& out) {
    const Field& field = from[0];
    const AxisLocator x_axis(field.boundary().x, field.columns());
    const AxisLocator y_axis(field.boundary().y, field.rows());
    const AxisLocator z_axis(field.boundary().z, field.grid().layers);
    const std::ptrdiff_t stride = field.stride();
    const std::ptrdiff_t layer = field.layer_stride();
    std::array<const float*, Count> old;
    std::array<float*, Count> cells;
    for (size_t k = 0; k < Count; ++k)
        old[k] = from[k].row(run.row) + run.x, cells[k] = to[k].row(run.row) + run.x;
    const V scale = all(samples_per_speed);
    for (int i = 0; i < run.count; i += lanes) {
        const V dx = x_axis.clamp(counting_from(run.x + i), scale * load(run.u + i));
        const V dy = y_axis.clamp(all(static_cast<float>(run.row.y)), scale * load(run.v + i));
        const V dz = z_axis.clamp(all(static_cast<float>(run.row.z)), scale * load(run.w + i));
        const MaskedTrilinear path{dx < all(0), dy < all(0), dz < all(0), stride, layer};
        for (size_t k = 0; k < Count; ++k) {
            out.write(path.sample(old[k] + i, hn::Abs(dx), hn::Abs(dy), hn::Abs(dz)), cells[k] + i,
                      run.count - i);
            prefetch(old[k] + i, layer + 3 * stride);
            prefetch(cells[k] + i, 2 * stride);
        }
    }
}

HWY_NOINLINE double advect_run_3d(std::span<Field> to, std::span<const Field> from,
                                  const CellRun& run, float samples_per_speed, float retained) {
    FadingStore out(retained);
    if (stays_within_a_cell(run, std::abs(samples_per_speed))) {
        to.size() == 3 ? advect_within_a_cell<3>(to, from, run, samples_per_speed, out)
                       : advect_within_a_cell<1>(to, from, run, samples_per_speed, out);
    } else {
        Departures departures;
        locate_departures(departures, run, from[0], samples_per_speed);
        interpolate_in_3d(to, from, run, departures, out);
    }
    return out.sum();
}

} // namespace

HWY_FLATTEN void semi_lagrangian_strip(std::span<Field> to, std::span<const Field> from,
                                       const Transport& transport, Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    const auto samples_per_speed = static_cast<float>(-transport.dt / to[0].grid().h);
    const float scale = transport.barriers ? 1 : samples_per_speed;
    const bool is_3d = to[0].grid().is_3d();
    const std::size_t count = collocated_count(to);
    const auto advect = to[0].grid().cells() > max_cells_in_last_level_cache
                            ? kernel_2d_for<true>(count)
                            : kernel_2d_for<false>(count);
    const std::array groups{
        CollocatedFields(to.first(count), from.first(count), scale, transport.retained),
        CollocatedFields(to.last(count), from.last(count), scale, transport.retained)};
    Displacements clipped;
    advect_strip(to, transport, workers, strip, [&](AdvectedRow row) HWY_ATTR {
        double sum = 0;
        for (int x = 0; x < columns; x += max_run_length) {
            CellRun run = run_at(row, x, columns);
            if (transport.barriers)
                run = clip_at_barriers(*transport.barriers, clipped, run, from[row.first],
                                       samples_per_speed);
            sum += is_3d
                       ? advect_run_3d(to.subspan(row.first, count), from.subspan(row.first, count),
                                       run, scale, transport.retained)
                       : advect(groups[row.first], run);
        }
        return sum;
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

template <>
void advect_by<Advection::semi_lagrangian>(std::span<Field> to, std::span<const Field> from,
                                           std::span<Field> /*predicted*/,
                                           const Transport& transport, Workers& workers) {
    workers.team.for_balanced_strips(to[0].grid(), [&](Strip strip) {
        WHORL_DISPATCH(semi_lagrangian_strip)(to, from, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
