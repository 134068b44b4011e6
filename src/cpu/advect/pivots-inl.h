// Sampling in 2D by whole vectors. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_PIVOTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_PIVOTS_INL_H
#undef WHORL_CPU_ADVECT_PIVOTS_INL_H
#else
#define WHORL_CPU_ADVECT_PIVOTS_INL_H
#endif

#include "cpu/advect/headings-inl.h"
#include "cpu/advect/trace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// For each vector of a run, the whole shift that is nearest to its middle lane's. In a stirred
/// flow, 97 vectors in 100 have all their lanes within a cell of that. Only a vector that lies at
/// an edge gets a pivot from which a ghost is in reach, so the others need not look out for walls.
struct Pivots {
    static constexpr int most = run_length / lanes;

    HWY_INLINE Pivots(const Run& run, const Field& shape, float samples_per_speed) {
        const int count = (run.count + lanes - 1) / lanes;
        for (int j = 0; j < count; ++j) {
            const int middle = HWY_MIN(j * lanes + lanes / 2, run.count - 1);
            along[j] = run.u[middle], up[j] = run.v[middle];
        }
        const auto nearest = [&](const float* speeds, int left, V position, int last) HWY_ATTR {
            const V whole = hn::Round(all(samples_per_speed) * first(left, load(speeds)));
            const V least = hn::Min(all(1) - position, all(0));
            const V greatest = hn::Max(all(static_cast<float>(last - 1)) - position, all(0));
            return hn::Min(hn::Max(whole, least), greatest);
        };
        const V y = all(static_cast<float>(run.row.y));
        const auto stride = hn::Set(ints, static_cast<std::int32_t>(shape.stride()));
        for (int j = 0; j < count; j += lanes) {
            const V x = hn::MulAdd(counting_from(j), all(lanes), all(static_cast<float>(run.x)));
            const V columns = nearest(&along[j], count - j, x, shape.columns() - lanes);
            const V rows = nearest(&up[j], count - j, y, shape.rows() - 1);
            store(columns, &along[j]), store(rows, &up[j]);
            hn::Store(hn::ConvertTo(ints, rows) * stride + hn::ConvertTo(ints, columns), ints,
                      &away[j]);
        }
    }

    /// The vectors of `run` that lie at no edge.
    [[nodiscard]] static HWY_INLINE Span inner(const Run& run, const Field& shape) {
        if (run.row.y == 0 || run.row.y == shape.rows() - 1) return {};
        return {run.x == 0 ? 1 : 0, HWY_MIN(run.count, shape.columns() - run.x - 1) / lanes};
    }

    HWY_ALIGN std::array<float, most> along;
    HWY_ALIGN std::array<float, most> up;
    HWY_ALIGN std::array<std::int32_t, most> away; ///< Both together, in floats.
};

/// Calls `near(i, left, away, way, across, up)` for each vector of a run that its pivot serves,
/// with the floats from its own samples to the pivot, and afterwards `torn(i)` for the others. A
/// pivot that was kept for as long as it served would save arithmetic, but each change of it would
/// be a branch that the processor cannot foresee, which costs as much as four vectors.
template <class Near, class Torn>
HWY_INLINE void by_pivots(const Run& run, const Field& shape, float samples_per_speed,
                          const Near& near, const Torn& torn) {
    const Pivots pivots(run, shape, samples_per_speed);
    const Line along(shape.boundary().x, shape.columns());
    const Line over(shape.boundary().y, shape.rows());
    const std::ptrdiff_t stride = shape.stride();
    const float* const u = run.u;
    const float* const v = run.v;
    const V scale = all(samples_per_speed);
    std::array<int, Pivots::most> unserved;
    size_t unserved_count = 0;
    const auto serve = [&](std::ptrdiff_t j, int left, V dx, V dy) HWY_ATTR {
        if (hn::AllTrue(floats, hn::Max(hn::Abs(dx), hn::Abs(dy)) < all(1))) [[likely]]
            near(j * lanes, left, pivots.away[j],
                 Headings{dx < all(0), dy < all(0), dy < all(0), stride, 0}, hn::Abs(dx),
                 hn::Abs(dy));
        else
            unserved[unserved_count++] = static_cast<int>(j * lanes);
    };
    const Span inner = Pivots::inner(run, shape);
    for (int i = 0; i < run.count; i += lanes) {
        if (i == inner.begin * lanes && inner.begin < inner.end) {
            for (std::ptrdiff_t j = inner.begin; j < inner.end; ++j)
                serve(j, lanes, hn::MulSub(scale, load(u + j * lanes), all(pivots.along[j])),
                      hn::MulSub(scale, load(v + j * lanes), all(pivots.up[j])));
            i = (inner.end - 1) * lanes;
            continue;
        }
        const int j = i / lanes;
        const V dx = along.stop(counting_from(run.x + i), scale * load(u + i));
        const V dy = over.stop(all(static_cast<float>(run.row.y)), scale * load(v + i));
        serve(j, run.count - i, first(run.count - i, dx - all(pivots.along[j])),
              first(run.count - i, dy - all(pivots.up[j])));
    }
    for (const int i : std::span(unserved).first(unserved_count)) torn(i);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
