// Sampling in 2D by whole vectors. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_PIVOTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_PIVOTS_INL_H
#undef WHORL_CPU_ADVECT_PIVOTS_INL_H
#else
#define WHORL_CPU_ADVECT_PIVOTS_INL_H
#endif

#include "cpu/advection/headings-inl.h"
#include "cpu/advection/trace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Lane j has `cells[j × lanes]`: each is in its own lane of a load that starts j floats early.
template <int Count = lanes>
HWY_INLINE V one_of_each_vector(const float* cells) {
    if constexpr (Count == 1) {
        return load(cells);
    } else {
        const auto later = hn::TestBit(hn::Iota(ints, 0), hn::Set(ints, Count / 2));
        return hn::IfThenElse(hn::RebindMask(floats, later),
                              one_of_each_vector<Count / 2>(cells + Count / 2 * (lanes - 1L)),
                              one_of_each_vector<Count / 2>(cells));
    }
}

/// What all the runs through fields like `shape` share.
struct Plane {
    HWY_INLINE Plane(const Field& shape, float samples_per_speed)
        : along(shape.boundary().x, shape.columns()), over(shape.boundary().y, shape.rows()),
          scale(all(samples_per_speed)), stride(shape.stride()), columns(shape.columns()),
          rows(shape.rows()) {}

    /// The vectors of `run` that lie at no edge.
    [[nodiscard]] HWY_INLINE Span inner(const Run& run) const {
        if (run.row.y == 0 || run.row.y == rows - 1) return {};
        return {run.x == 0 ? 1 : 0, HWY_MIN(run.count, columns - run.x - 1) / lanes};
    }

    Line along;
    Line over;
    V scale; ///< Samples for each unit of speed.
    std::ptrdiff_t stride;
    int columns;
    int rows;
};

/// For each vector of a run, the whole shift that is nearest to its middle lane's. In a stirred
/// flow, 97 vectors in 100 have all their lanes within a cell of that. Only a vector that lies at
/// an edge gets a pivot from which a ghost is in reach, so the others need not look out for walls.
struct Pivots {
    static constexpr int most = run_length / lanes;

    HWY_INLINE Pivots(const Run& run, const Plane& plane) {
        const auto nearest = [&](const float* speeds, int i, V position, int last) HWY_ATTR {
            const V whole = hn::Round(plane.scale * middles(speeds + i, run.count - i));
            const V least = hn::Min(all(1) - position, all(0));
            const V greatest = hn::Max(all(static_cast<float>(last - 1)) - position, all(0));
            return hn::Min(hn::Max(whole, least), greatest);
        };
        const V y = all(static_cast<float>(run.row.y));
        const auto stride = hn::Set(ints, static_cast<std::int32_t>(plane.stride));
        for (int i = 0, j = 0; i < run.count; i += lanes * lanes, j += lanes) {
            const V x = hn::Iota(floats, 0) * all(lanes) + all(static_cast<float>(run.x + i));
            const V columns = nearest(run.u, i, x, plane.columns - lanes);
            const V rows = nearest(run.v, i, y, plane.rows - 1);
            store(columns, &along[j]), store(rows, &up[j]);
            hn::Store(to_index(rows) * stride + to_index(columns), ints, &away[j]);
        }
    }

    /// The middle lanes of as many vectors as there are lanes. `left` cells are there.
    static HWY_INLINE V middles(const float* speeds, int left) {
        if (left >= lanes * lanes) return one_of_each_vector(speeds + lanes / 2);
        return last_middles(speeds, left);
    }
    static HWY_NOINLINE V last_middles(const float* speeds, int left) {
        std::array<float, lanes> some{};
        for (int j = 0; j * lanes < left; ++j)
            some[j] = speeds[HWY_MIN(j * lanes + lanes / 2, left - 1)];
        return load(some.data());
    }

    HWY_ALIGN std::array<float, most> along;
    HWY_ALIGN std::array<float, most> up;
    HWY_ALIGN std::array<std::int32_t, most> away; ///< Both together, in floats.
};

/// Calls `near(i, left, away, dx, dy)` for each vector of a run that its pivot serves, with the
/// floats from its own samples to the pivot, and afterwards `torn(i)` for the others. A pivot that
/// was kept for as long as it served would save arithmetic, but each change of it would be a branch
/// that the processor cannot foresee, which costs as much as four vectors.
template <class Near, class Torn>
HWY_INLINE void by_pivots(const Run& run, const Plane& plane, const Near& near, const Torn& torn) {
    const Pivots pivots(run, plane);
    const float* const u = run.u;
    const float* const v = run.v;
    const V scale = plane.scale;
    std::array<int, Pivots::most> unserved;
    size_t unserved_count = 0;
    const auto serve = [&](std::ptrdiff_t j, int left, V dx, V dy) WHORL_INLINED {
        if (hn::AllTrue(floats, hn::Max(hn::Abs(dx), hn::Abs(dy)) < all(1))) [[likely]]
            near(j * lanes, left, pivots.away[j], dx, dy);
        else
            unserved[unserved_count++] = static_cast<int>(j * lanes);
    };
    const Span inner = plane.inner(run);
    for (int j = 0; j * lanes < run.count; ++j) {
        if (j == inner.begin && j < inner.end) {
            for (std::ptrdiff_t k = inner.begin; k < inner.end; ++k)
                serve(k, lanes, hn::MulSub(scale, load(u + k * lanes), all(pivots.along[k])),
                      hn::MulSub(scale, load(v + k * lanes), all(pivots.up[k])));
            j = inner.end - 1;
            continue;
        }
        const int i = j * lanes;
        const V dx = plane.along.stop(counting_from(run.x + i), scale * load(u + i));
        const V dy = plane.over.stop(all(static_cast<float>(run.row.y)), scale * load(v + i));
        serve(j, run.count - i, first(run.count - i, dx - all(pivots.along[j])),
              first(run.count - i, dy - all(pivots.up[j])));
    }
    for (const int i : std::span(unserved).first(unserved_count)) torn(i);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
