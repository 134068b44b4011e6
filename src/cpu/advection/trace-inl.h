// Backtraces, and sampling at their ends. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_TRACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_TRACE_INL_H
#undef WHORL_CPU_ADVECT_TRACE_INL_H
#else
#define WHORL_CPU_ADVECT_TRACE_INL_H
#endif

#include "cpu/advection/carrier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Cells are handled in runs of this many: first all their backtraces, then field by field.
inline constexpr int run_length = 512;

/// For each cell of a run, the four or eight samples around its departure point and their weights.
struct Departures {
    HWY_ALIGN std::array<std::int32_t, run_length> corner; ///< The first of them in memory.
    HWY_ALIGN std::array<float, run_length> across;
    HWY_ALIGN std::array<float, run_length> up;
    HWY_ALIGN std::array<float, run_length> deep; ///< Only in 3D.
};

/// One axis of a field, for moving along.
class Line {
public:
    HWY_INLINE Line(const AxisBoundary& axis, int cells)
        : low_(all(axis.periodic ? -0x1p22F : -axis.offset())),
          high_(all(axis.periodic ? 0x1p22F : static_cast<float>(cells) - axis.offset())),
          cells_(static_cast<float>(cells)), axis_(axis) {}

    /// Moves by `shift` samples from `position`, up to a wall or around the seam. The whole and the
    /// fractional part are split before the position is added, so slow flow keeps its precision on
    /// a large grid. Max and Min turn a NaN into a number.
    template <bool Plain>
    HWY_INLINE V move(V position, V shift, V& fraction) const {
        if (!Plain && axis_.periodic) return move_around(position, shift, fraction);
        const V stopped = stop(position, shift);
        V whole = hn::Floor(stopped);
        if (!Plain && axis_.on_faces) whole = hn::Min(whole, all(cells_ - 1) - position);
        fraction = stopped - whole;
        return position + whole;
    }

    /// `shift`, but no further than to a wall.
    [[nodiscard]] HWY_INLINE V stop(V position, V shift) const {
        return hn::Min(hn::Max(shift, low_ - position), high_ - position);
    }

private:
    HWY_INLINE V move_around(V position, V shift, V& fraction) const {
        const V finite = hn::Min(hn::Max(shift, low_), high_);
        const V whole = hn::Floor(finite);
        fraction = finite - whole;
        const V laps = hn::Floor((position + whole + all(0.5F)) / all(cells_));
        const V inside = hn::NegMulAdd(laps, all(cells_), position + whole);
        return hn::Min(hn::Max(inside, all(0)), all(cells_ - 1));
    }

    V low_;
    V high_;
    float cells_;
    AxisBoundary axis_;
};

/// Finds departure points among the samples of fields like `shape`.
class Tracer {
public:
    HWY_INLINE explicit Tracer(const Field& shape)
        : x_(shape.boundary().x, shape.columns()), y_(shape.boundary().y, shape.rows()),
          stride_(hn::Set(ints, static_cast<std::int32_t>(shape.stride()))) {}

    /// The vector `i` of `to` gets the point (x + dx, y + dy), where x and y are whole. `Plain`
    /// promises centred samples between walls.
    template <bool Plain = false>
    HWY_INLINE void place(Departures& to, int i, V x, V y, V dx, V dy) const {
        V across;
        V up;
        const V column = x_.move<Plain>(x, dx, across);
        const V row = y_.move<Plain>(y, dy, up);
        hn::Store(to_index(row) * stride_ + to_index(column), ints, to.corner.data() + i);
        store(across, to.across.data() + i);
        store(up, to.up.data() + i);
    }

private:
    Line x_;
    Line y_;
    hn::Vec<Ints> stride_;
};

/// Takes departure points that a `Tracer` has placed in layer 0 on along the third axis.
class DepthTracer {
public:
    HWY_INLINE explicit DepthTracer(const Field& shape)
        : z_(shape.boundary().z, shape.grid().layers),
          stride_(hn::Set(ints, static_cast<std::int32_t>(shape.layer_stride()))) {}

    HWY_INLINE void place(Departures& to, int i, V z, V dz) const {
        V deep;
        std::int32_t* const corner = to.corner.data() + i;
        hn::Store(to_index(z_.move<false>(z, dz, deep)) * stride_ + hn::Load(ints, corner), ints,
                  corner);
        store(deep, to.deep.data() + i);
    }

private:
    Line z_;
    hn::Vec<Ints> stride_;
};

/// A run of cells in one row, with a velocity for each.
struct Run {
    int x;
    Row row;
    int count;
    const float* u;
    const float* v;
    const float* w; ///< Null in 2D.
};

HWY_INLINE Run run_at(const CarriedRow& row, int x, int columns) {
    return {x,         row.at,    HWY_MIN(run_length, columns - x),
            row.u + x, row.v + x, row.w ? row.w + x : nullptr};
}

/// How far each cell of a run goes along each axis, in samples.
struct Ways {
    HWY_ALIGN std::array<float, run_length> along;
    HWY_ALIGN std::array<float, run_length> up;
    HWY_ALIGN std::array<float, run_length> deep;
};

/// Fills in `ways`, cut short at the barriers, and returns the run with those as its velocity. Most
/// vectors are too far from any barrier to reach it. The others are followed lane by lane.
HWY_NOINLINE inline Run stop_at(const Barriers& barriers, Ways& ways, Run run, const Field& shape,
                                float samples_per_speed) {
    const int scale = shape.rows() / barriers.rows();
    const std::uint8_t* const clearance =
        &barriers.clearances()(0, {run.row.y / scale, run.row.z / scale});
    const auto room_at = [&](int x) { return (clearance[x / scale] - 1) * scale; };
    auto& [along, up, deep] = ways;
    for (int i = 0; i < run.count; i += lanes) {
        const V dx = all(samples_per_speed) * load(run.u + i);
        const V dy = all(samples_per_speed) * load(run.v + i);
        const V dz = run.w ? all(samples_per_speed) * load(run.w + i) : all(0);
        store(dx, along.data() + i), store(dy, up.data() + i), store(dz, deep.data() + i);
        const V room = all(static_cast<float>(room_at(run.x + i) - lanes - scale));
        const V longest = hn::Max(hn::Max(hn::Abs(dx), hn::Abs(dy)), hn::Abs(dz));
        if (hn::AllTrue(floats, first(run.count - i, longest) < room)) continue;
        for (int k = i; k < i + lanes && k < run.count; ++k) {
            if (const auto own = static_cast<float>(room_at(run.x + k));
                std::abs(along[k]) < own && std::abs(up[k]) < own && std::abs(deep[k]) < own)
                continue;
            const glm::vec3 shift =
                barriers.follow(shape, run.row.cell(run.x + k), {along[k], up[k], deep[k]});
            along[k] = shift.x, up[k] = shift.y, deep[k] = shift.z;
        }
    }
    return {run.x, run.row, run.count, along.data(), up.data(), run.w ? deep.data() : nullptr};
}

/// Each cell goes `samples_per_speed` times its velocity.
HWY_INLINE void trace(Departures& to, Run run, const Field& shape, float samples_per_speed) {
    const Tracer tracer(shape);
    const V scale = all(samples_per_speed);
    const V y = all(static_cast<float>(run.row.y));
    const auto& [along_x, along_y, along_z] = shape.boundary();
    const bool plain =
        !(along_x.periodic || along_x.on_faces || along_y.periodic || along_y.on_faces);
    with_constant(plain, [&](auto is_plain) HWY_ATTR {
        V x = counting_from(run.x);
        for (int i = 0; i < run.count; i += lanes, x = x + all(lanes))
            tracer.place<is_plain>(to, i, x, y, scale * load(run.u + i), scale * load(run.v + i));
    });
    if (!run.w) return;
    const DepthTracer depth_tracer(shape);
    for (int i = 0; i < run.count; i += lanes)
        depth_tracer.place(to, i, all(static_cast<float>(run.row.z)), scale * load(run.w + i));
}

/// A field to be sampled, held by value so that stores cannot alias it.
template <bool Deep>
struct Source {
    HWY_INLINE explicit Source(const Field& field)
        : below(field.row(0)), above(field.row(1)), layer(field.layer_stride()) {}
    /// In 2D.
    HWY_INLINE Source(const float* origin, std::ptrdiff_t stride)
        : below(origin), above(origin + stride), layer(0) {}

    /// At the departure points of the vector `i`.
    [[nodiscard]] HWY_INLINE V scattered(const Departures& from, int i) const {
        return lerp_within({half<0>(from, i), half<1>(from, i)}, load(from.across.data() + i));
    }

    /// The same bits, where all its lanes have moved by the same whole number of samples.
    [[nodiscard]] HWY_INLINE V in_line(const Departures& from, int i) const {
        const V up = load(from.up.data() + i);
        const auto side = [&](std::ptrdiff_t at) HWY_ATTR {
            const V behind = lerp(load(below + at), load(above + at), up);
            if constexpr (!Deep) return behind;
            return lerp(behind, lerp(load(below + at + layer), load(above + at + layer), up),
                        load(from.deep.data() + i));
        };
        return lerp(side(from.corner[i]), side(from.corner[i] + 1), load(from.across.data() + i));
    }

    template <int Half>
    [[nodiscard]] HWY_INLINE V half(const Departures& from, int i) const {
        const std::int32_t* const corner = from.corner.data() + i;
        const V up = load(from.up.data() + i);
        const V behind = lerp_half<Half>(below, above, corner, up);
        if constexpr (!Deep) return behind;
        return lerp(behind, lerp_half<Half>(below + layer, above + layer, corner, up),
                    for_half<Half>(load(from.deep.data() + i)));
    }

    const float* below;
    const float* above;
    std::ptrdiff_t layer;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
