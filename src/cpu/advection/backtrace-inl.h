// The backtrace: it finds the departure point x − dt × u(x) of each cell, as the sample before that
// point and the fractions of the way to the next. A wall stops a backtrace, and a periodic boundary
// wraps it.
#if defined(WHORL_CPU_BACKTRACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_BACKTRACE_INL_H
#undef WHORL_CPU_BACKTRACE_INL_H
#else
#define WHORL_CPU_BACKTRACE_INL_H
#endif

#include "cpu/advection/advect_strip-inl.h"

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// A row is handled in runs of cells: first all their backtraces, and then one field after another.
inline constexpr int max_run_length = 512;

/// For each cell of a run, the four or eight samples around its departure point and their weights.
struct Departures {
    HWY_ALIGN std::array<std::int32_t, max_run_length> corner; ///< The lowest sample's offset.
    HWY_ALIGN std::array<float, max_run_length> fx;
    HWY_ALIGN std::array<float, max_run_length> fy;
    HWY_ALIGN std::array<float, max_run_length> fz; ///< Only in 3D.
};

/// Locates points among the samples of a field along one axis.
class AxisLocator {
public:
    HWY_INLINE AxisLocator(const AxisBoundary& axis, int cells)
        : low_(all(axis.periodic ? -0x1p22F : -axis.offset())),
          high_(all(axis.periodic ? 0x1p22F : static_cast<float>(cells) - axis.offset())),
          cells_(static_cast<float>(cells)), axis_(axis) {}

    /// Returns the sample before `position` + `distance`. The distance is split into its whole part
    /// and `fraction` before the position is added, so slow flow keeps its precision on a large
    /// grid. Max and Min turn a NaN into a number. `Simple` promises centred samples between walls.
    template <bool Simple>
    HWY_INLINE V locate(V position, V distance, V& fraction) const {
        if (!Simple && axis_.periodic) return locate_periodic(position, distance, fraction);
        const V clamped = clamp(position, distance);
        V whole = hn::Floor(clamped);
        if (!Simple && axis_.on_faces) whole = hn::Min(whole, all(cells_ - 1) - position);
        fraction = clamped - whole;
        return position + whole;
    }

    /// Shortens `distance` so that it ends at a wall at the furthest.
    [[nodiscard]] HWY_INLINE V clamp(V position, V distance) const {
        return hn::Min(hn::Max(distance, low_ - position), high_ - position);
    }

private:
    HWY_INLINE V locate_periodic(V position, V distance, V& fraction) const {
        const V finite = hn::Min(hn::Max(distance, low_), high_);
        const V whole = hn::Floor(finite);
        fraction = finite - whole;
        const V periods = hn::Floor((position + whole + all(0.5F)) / all(cells_));
        const V inside = hn::NegMulAdd(periods, all(cells_), position + whole);
        return hn::Min(hn::Max(inside, all(0)), all(cells_ - 1));
    }

    V low_;
    V high_;
    float cells_;
    AxisBoundary axis_;
};

/// Locates points along x and y, for all fields that have the layout of `field`.
class PointLocator {
public:
    HWY_INLINE explicit PointLocator(const Field& field)
        : x_(field.boundary().x, field.columns()), y_(field.boundary().y, field.rows()),
          stride_(hn::Set(ints, static_cast<std::int32_t>(field.stride()))) {}

    /// Stores the points (x + dx, y + dy) for the vector at cell `i`. x and y are whole numbers.
    template <bool Simple = false>
    HWY_INLINE void locate(Departures& to, int i, V x, V y, V dx, V dy) const {
        V fx;
        V fy;
        const V column = x_.locate<Simple>(x, dx, fx);
        const V row = y_.locate<Simple>(y, dy, fy);
        hn::Store(to_index(row) * stride_ + to_index(column), ints, to.corner.data() + i);
        store(fx, to.fx.data() + i);
        store(fy, to.fy.data() + i);
    }

private:
    AxisLocator x_;
    AxisLocator y_;
    hn::Vec<Ints> stride_;
};

/// Adds the z coordinate to points that a `PointLocator` has located in layer 0.
class LayerLocator {
public:
    HWY_INLINE explicit LayerLocator(const Field& field)
        : z_(field.boundary().z, field.grid().layers),
          stride_(hn::Set(ints, static_cast<std::int32_t>(field.layer_stride()))) {}

    HWY_INLINE void locate(Departures& to, int i, V z, V dz) const {
        V fz;
        std::int32_t* const corner = to.corner.data() + i;
        hn::Store(to_index(z_.locate<false>(z, dz, fz)) * stride_ + hn::Load(ints, corner), ints,
                  corner);
        store(fz, to.fz.data() + i);
    }

private:
    AxisLocator z_;
    hn::Vec<Ints> stride_;
};

/// A run of cells in one row, with a velocity for each.
struct CellRun {
    int x;
    Row row;
    int count;
    const float* u;
    const float* v;
    const float* w; ///< Null in 2D.
};

HWY_INLINE CellRun run_at(const AdvectedRow& row, int x, int columns) {
    return {x,         row.at,    HWY_MIN(max_run_length, columns - x),
            row.u + x, row.v + x, row.w ? row.w + x : nullptr};
}

/// How far each cell of a run moves along each axis, in samples.
struct Displacements {
    HWY_ALIGN std::array<float, max_run_length> dx;
    HWY_ALIGN std::array<float, max_run_length> dy;
    HWY_ALIGN std::array<float, max_run_length> dz;
};

/// Cuts the displacements short at the barriers, and returns the run with those as its velocity.
/// Most vectors are too far from any barrier to reach it. The others are followed lane by lane.
HWY_NOINLINE inline CellRun clip_at_barriers(const Barriers& barriers, Displacements& clipped,
                                             CellRun run, const Field& field,
                                             float samples_per_speed) {
    const int scale = field.rows() / barriers.rows();
    const std::uint8_t* const clearance =
        &barriers.clearances()(0, {run.row.y / scale, run.row.z / scale});
    const auto clear_at = [&](int x) { return (clearance[x / scale] - 1) * scale; };
    auto& [all_dx, all_dy, all_dz] = clipped;
    for (int i = 0; i < run.count; i += lanes) {
        const V dx = all(samples_per_speed) * load(run.u + i);
        const V dy = all(samples_per_speed) * load(run.v + i);
        const V dz = run.w ? all(samples_per_speed) * load(run.w + i) : all(0);
        store(dx, all_dx.data() + i), store(dy, all_dy.data() + i), store(dz, all_dz.data() + i);
        const V clear = all(static_cast<float>(clear_at(run.x + i) - lanes - scale));
        const V longest = hn::Max(hn::Max(hn::Abs(dx), hn::Abs(dy)), hn::Abs(dz));
        if (hn::AllTrue(floats, first(run.count - i, longest) < clear)) continue;
        for (int k = i; k < i + lanes && k < run.count; ++k) {
            if (const auto own = static_cast<float>(clear_at(run.x + k));
                std::abs(all_dx[k]) < own && std::abs(all_dy[k]) < own && std::abs(all_dz[k]) < own)
                continue;
            const glm::vec3 moved = barriers.clip_backtrace(field, run.row.cell(run.x + k),
                                                            {all_dx[k], all_dy[k], all_dz[k]});
            all_dx[k] = moved.x, all_dy[k] = moved.y, all_dz[k] = moved.z;
        }
    }
    return {run.x,         run.row,       run.count,
            all_dx.data(), all_dy.data(), run.w ? all_dz.data() : nullptr};
}

/// Locates the point x + `samples_per_speed` × u(x) for each cell of a run.
HWY_INLINE void locate_departures(Departures& to, CellRun run, const Field& field,
                                  float samples_per_speed) {
    const PointLocator locator(field);
    const V scale = all(samples_per_speed);
    const V y = all(static_cast<float>(run.row.y));
    const auto& [along_x, along_y, along_z] = field.boundary();
    const bool simple =
        !(along_x.periodic || along_x.on_faces || along_y.periodic || along_y.on_faces);
    with_constant(simple, [&](auto constant) HWY_ATTR {
        V x = counting_from(run.x);
        for (int i = 0; i < run.count; i += lanes, x = x + all(lanes))
            locator.locate<constant>(to, i, x, y, scale * load(run.u + i), scale * load(run.v + i));
    });
    if (!run.w) return;
    const LayerLocator layer_locator(field);
    for (int i = 0; i < run.count; i += lanes)
        layer_locator.locate(to, i, all(static_cast<float>(run.row.z)), scale * load(run.w + i));
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
