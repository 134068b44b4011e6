#include "cpu/advect.h"

#include <array>
#include <cstdint>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

using Ints = hn::RebindToSigned<Floats>;
constexpr Ints ints;

/// Cells are handled in runs of this many: first all their backtraces, then field by field.
constexpr int run_length = 128;

/// For each cell of a run, the four samples around its departure point and their weights.
struct Departures {
    HWY_ALIGN std::array<std::int32_t, run_length> corner; ///< The lower left sample.
    HWY_ALIGN std::array<float, run_length> across;
    HWY_ALIGN std::array<float, run_length> up;
};

/// Two neighbouring samples for each lane. Except on the scalar target they are still side by side,
/// as in memory: in each 128-bit block, `low` holds the first two lanes' pairs and `high` the rest.
struct Pairs {
    V low;
    V high;
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Pairs load_pairs(const float* base, const std::int32_t* at) {
    return {load(base + *at), load(base + *at + 1)};
}

HWY_INLINE Pairs lerp_pairs(Pairs a, Pairs b, V t) {
    return {lerp(a.low, b.low, t), lerp(a.high, b.high, t)};
}

HWY_INLINE V lerp_within(Pairs pairs, V t) {
    return lerp(pairs.low, pairs.high, t);
}
#else
/// Fills block b with the pairs at at[4b] and at[4b + 1]. Each is one 64-bit load, broadcast and
/// blended in: that needs no shuffle unit, and is several times as fast as a hardware gather.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const float* base, const std::int32_t* at) {
    if constexpr (hn::MaxLanes(D()) > 4) {
        const hn::Half<D> half;
        return hn::Combine(d, load_blocks(half, base, at + 8), load_blocks(half, base, at));
    } else {
        std::array<std::uint64_t, hn::MaxLanes(D())> pair{};
        for (size_t i = 0; i < pair.size(); ++i)
            hwy::CopyBytes<8>(base + at[i / 2 * 4 + i % 2], &pair[i]);
        const auto block = hn::OddEven(hn::Set(d, pair[1]), hn::Set(d, pair[0]));
        if constexpr (hn::MaxLanes(D()) == 2)
            return block;
        else
            return hn::OddEvenBlocks(hn::OddEven(hn::Set(d, pair[3]), hn::Set(d, pair[2])), block);
    }
}

HWY_INLINE Pairs load_pairs(const float* base, const std::int32_t* at) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return {hn::BitCast(floats, load_blocks(pairs, base, at)),
            hn::BitCast(floats, load_blocks(pairs, base, at + 2))};
}

HWY_INLINE Pairs lerp_pairs(Pairs a, Pairs b, V t) {
    return {lerp(a.low, b.low, hn::InterleaveLower(floats, t, t)),
            lerp(a.high, b.high, hn::InterleaveUpper(floats, t, t))};
}

/// From each pair's left sample toward its right one.
HWY_INLINE V lerp_within(Pairs pairs, V t) {
    const V even = hn::InterleaveLower(floats, pairs.low, pairs.high);
    const V odd = hn::InterleaveUpper(floats, pairs.low, pairs.high);
    return lerp(hn::InterleaveLower(floats, even, odd), hn::InterleaveUpper(floats, even, odd), t);
}
#endif

/// Moves by `shift` samples from `position`, stopping at the walls, half a sample outside the first
/// and the last. The whole and the fractional part are split before the position is added, so
/// slow flow keeps its precision on a large grid. Max and Min turn a NaN into a wall.
HWY_INLINE V move(V position, V shift, V far_wall, V& fraction) {
    const V stopped = hn::Min(hn::Max(shift, all(-0.5F) - position), far_wall - position);
    const V whole = hn::Floor(stopped);
    fraction = stopped - whole;
    return position + whole;
}

HWY_INLINE void trace_back(Departures& from, const Field& shape, int x0, int count, int y,
                           const float* u, const float* v, float samples_per_speed) {
    const V right_wall = all(static_cast<float>(shape.columns()) - 0.5F);
    const V top_wall = all(static_cast<float>(shape.rows()) - 0.5F);
    const auto stride = hn::Set(ints, static_cast<std::int32_t>(shape.stride()));
    const V back = all(-samples_per_speed);
    for (int i = 0; i < count; i += lanes) {
        V across;
        V up;
        const V column = move(counting_from(x0 + i), back * load(u + x0 + i), right_wall, across);
        const V row = move(all(static_cast<float>(y)), back * load(v + x0 + i), top_wall, up);
        hn::Store(hn::ConvertTo(ints, row) * stride + hn::ConvertTo(ints, column), ints,
                  from.corner.data() + i);
        store(across, from.across.data() + i);
        store(up, from.up.data() + i);
    }
}

HWY_INLINE void fetch(const Departures& from, int count, const Field& source, float keep,
                      float* to) {
    const float* const below = source.row(0);
    const float* const above = source.row(1);
    for (int i = 0; i < count; i += lanes) {
        const std::int32_t* const corner = from.corner.data() + i;
        const Pairs pairs = lerp_pairs(load_pairs(below, corner), load_pairs(above, corner),
                                       load(from.up.data() + i));
        store(all(keep) * lerp_within(pairs, load(from.across.data() + i)), to + i);
    }
}

HWY_NOINLINE void advect_row(std::span<Field> to, std::span<const Field> from, int y,
                             const float* u, const float* v, float samples_per_speed, float keep) {
    const int columns = to[0].columns();
    Departures departures; // NOLINT(*-member-init): filled by trace_back
    for (int x0 = 0; x0 < columns; x0 += run_length) {
        const int count = HWY_MIN(run_length, columns - x0);
        trace_back(departures, from[0], x0, count, y, u, v, samples_per_speed);
        for (size_t k = 0; k < to.size(); ++k)
            fetch(departures, count, from[k], keep, to[k].row(y) + x0);
    }
    for (Field& field : to) field.reflect(y);
}

/// Where the centre of fine cell `fine` lies among the coarse samples.
HWY_INLINE V coarse_position(V fine, int scale, V& fraction) {
    const V divisor = all(static_cast<float>(scale));
    const V shifted = fine + all(0.5F) - all(0.5F) * divisor;
    const V whole = hn::Floor(shifted / divisor);
    fraction = hn::NegMulAdd(whole, divisor, shifted) / divisor;
    return whole;
}

/// Interpolates row `y` of both components to the fine grid's columns.
void refine_row(const Velocity& velocity, int y, int scale, std::array<float*, 2> fine) {
    const int columns = velocity[0].columns() * scale;
    HWY_ALIGN std::array<std::int32_t, lanes> left{};
    for (int x = 0; x < columns; x += lanes) {
        V across;
        hn::Store(hn::ConvertTo(ints, coarse_position(counting_from(x), scale, across)), ints,
                  left.data());
        for (size_t k = 0; k < 2; ++k)
            store(lerp_within(load_pairs(velocity[k].row(y), left.data()), across), fine[k] + x);
    }
}

/// The velocity at the cells of a finer grid, row after row. A coarse row is refined along x once
/// and serves 2 × scale fine rows.
class FineVelocity {
public:
    FineVelocity(const Velocity& velocity, int scale, Field& rows, int first_row)
        : velocity_(velocity), scale_(scale), below_{rows.row(first_row), rows.row(first_row + 1)},
          above_{rows.row(first_row + 2), rows.row(first_row + 3)} {}

    void interpolate(int y, std::array<float*, 2> fine) {
        V up;
        const auto row =
            static_cast<int>(hn::GetLane(coarse_position(all(static_cast<float>(y)), scale_, up)));
        if (row != row_) {
            std::swap(below_, above_);
            if (row != row_ + 1) refine_row(velocity_, row, scale_, below_);
            refine_row(velocity_, row + 1, scale_, above_);
            row_ = row;
        }
        const int columns = velocity_[0].columns() * scale_;
        for (size_t k = 0; k < 2; ++k) {
            const float* const below = below_[k];
            const float* const above = above_[k];
            for (int x = 0; x < columns; x += lanes)
                store(lerp(load(below + x), load(above + x), up), fine[k] + x);
        }
    }

private:
    const Velocity& velocity_;
    int scale_;
    std::array<float*, 2> below_;
    std::array<float*, 2> above_;
    int row_ = -3; ///< The coarse row in `below_`: at first, none.
};

} // namespace

void advect_strip(std::span<Field> to, std::span<const Field> from, const Velocity& velocity,
                  float samples_per_speed, float keep, Field& spare_rows, Strip strip) {
    const int scale = to[0].rows() / velocity[0].rows();
    FineVelocity fine(velocity, scale, spare_rows, strip.index * Scratch::rows_per_thread);
    for (int y = strip.begin; y < strip.end; ++y) {
        // A run's velocity is read before its result is written, so it can wait in the target.
        if (scale > 1) fine.interpolate(y, {to[0].row(y), to[1].row(y)});
        const float* const u = scale > 1 ? to[0].row(y) : velocity[0].row(y);
        const float* const v = scale > 1 ? to[1].row(y) : velocity[1].row(y);
        advect_row(to, from, y, u, v, samples_per_speed, keep);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(advect_strip);

void advect(std::span<Field> to, std::span<const Field> from, const Velocity& velocity, double dt,
            float keep, Scratch& scratch) {
    const Grid& grid = to[0].grid();
    scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(advect_strip)
        (to, from, velocity, static_cast<float>(dt / grid.h), keep, scratch.rows, strip);
    });
}

} // namespace whorl::cpu
#endif
