// Backtraces, and sampling at their ends. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_TRACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_TRACE_INL_H
#undef WHORL_CPU_ADVECT_TRACE_INL_H
#else
#define WHORL_CPU_ADVECT_TRACE_INL_H
#endif

#include "cpu/advect/carrier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Cells are handled in runs of this many: first all their backtraces, then field by field.
inline constexpr int run_length = 512;

/// For each cell of a run, the four samples around its departure point and their weights.
struct Departures {
    HWY_ALIGN std::array<std::int32_t, run_length> corner; ///< The lower left sample.
    HWY_ALIGN std::array<float, run_length> across;
    HWY_ALIGN std::array<float, run_length> up;
};

/// One axis of a field, for moving along.
class Line {
public:
    HWY_INLINE Line(const Axis& axis, int cells)
        : low_(all(-axis.offset())), high_(all(static_cast<float>(cells) - axis.offset())),
          cells_(static_cast<float>(cells)), axis_(axis) {}

    /// Moves by `shift` samples from `position`, up to a wall or around the seam. The whole and the
    /// fractional part are split before the position is added, so slow flow keeps its precision on
    /// a large grid. Max and Min turn a NaN into a number.
    template <bool Plain>
    HWY_INLINE V move(V position, V shift, V& fraction) const {
        if (!Plain && axis_.wraps) return move_around(position, shift, fraction);
        const V stopped = hn::Min(hn::Max(shift, low_ - position), high_ - position);
        V whole = hn::Floor(stopped);
        if (!Plain && axis_.on_faces) whole = hn::Min(whole, all(cells_ - 1) - position);
        fraction = stopped - whole;
        return position + whole;
    }

private:
    HWY_INLINE V move_around(V position, V shift, V& fraction) const {
        const V finite = hn::Min(hn::Max(shift, all(-0x1p22F)), all(0x1p22F));
        const V whole = hn::Floor(finite);
        fraction = finite - whole;
        const V laps = hn::Floor((position + whole + all(0.5F)) / all(cells_));
        const V inside = hn::NegMulAdd(laps, all(cells_), position + whole);
        return hn::Min(hn::Max(inside, all(0)), all(cells_ - 1));
    }

    V low_;
    V high_;
    float cells_;
    Axis axis_;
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

/// A run of cells in one row, with a velocity for each.
struct Run {
    int x;
    int y;
    int count;
    const float* u;
    const float* v;
};

HWY_INLINE Run run_at(const CarriedRow& row, int x, int columns) {
    return {x, row.y, HWY_MIN(run_length, columns - x), row.u + x, row.v + x};
}

/// Most vectors are too far from any barrier to reach it. The others are followed lane by lane.
HWY_NOINLINE inline void trace_between(Departures& to, Run run, const Field& shape,
                                       float samples_per_speed, const Barriers& barriers) {
    const Tracer tracer(shape);
    const int scale = shape.rows() / barriers.rows();
    const auto room_at = [&](int x) {
        return (barriers.clearance(x / scale, run.y / scale) - 1) * scale;
    };
    HWY_ALIGN std::array<float, lanes> along;
    HWY_ALIGN std::array<float, lanes> up;
    for (int i = 0; i < run.count; i += lanes) {
        V dx = all(samples_per_speed) * load(run.u + i);
        V dy = all(samples_per_speed) * load(run.v + i);
        const V room = all(static_cast<float>(room_at(run.x + i) - lanes - scale));
        if (!hn::AllTrue(floats, first(run.count - i, hn::Max(hn::Abs(dx), hn::Abs(dy))) < room)) {
            store(dx, along.data()), store(dy, up.data());
            for (int k = 0; k < lanes && i + k < run.count; ++k) {
                const int x = run.x + i + k;
                if (std::abs(along[k]) < static_cast<float>(room_at(x)) &&
                    std::abs(up[k]) < static_cast<float>(room_at(x)))
                    continue;
                const glm::vec2 shift = barriers.follow(shape, {x, run.y}, {along[k], up[k]});
                along[k] = shift.x, up[k] = shift.y;
            }
            dx = load(along.data()), dy = load(up.data());
        }
        tracer.place(to, i, counting_from(run.x + i), all(static_cast<float>(run.y)), dx, dy);
    }
}

/// Each cell goes `samples_per_speed` times its velocity, but through none of `barriers`.
HWY_INLINE void trace(Departures& to, Run run, const Field& shape, float samples_per_speed,
                      const Barriers* barriers) {
    if (barriers) return trace_between(to, run, shape, samples_per_speed, *barriers);
    const Tracer tracer(shape);
    const V scale = all(samples_per_speed);
    const V y = all(static_cast<float>(run.y));
    const auto& [along_x, along_y] = shape.boundary();
    const bool plain = !(along_x.wraps || along_x.on_faces || along_y.wraps || along_y.on_faces);
    const auto place_all = [&](auto is_plain) HWY_ATTR {
        V x = counting_from(run.x);
        for (int i = 0; i < run.count; i += lanes, x = x + all(lanes))
            tracer.place<is_plain>(to, i, x, y, scale * load(run.u + i), scale * load(run.v + i));
    };
    plain ? place_all(std::true_type()) : place_all(std::false_type());
}

HWY_INLINE V fetch_scattered(const Departures& from, int i, const float* below,
                             const float* above) {
    const std::int32_t* const corner = from.corner.data() + i;
    const V up = load(from.up.data() + i);
    const Pairs pairs{lerp_half<0>(below, above, corner, up),
                      lerp_half<1>(below, above, corner, up)};
    return lerp_within(pairs, load(from.across.data() + i));
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
