// What the advection schemes share. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_CARRIER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_CARRIER_INL_H
#undef WHORL_CPU_ADVECT_CARRIER_INL_H
#else
#define WHORL_CPU_ADVECT_CARRIER_INL_H
#endif

#include "cpu/advection/advect.h"
#include "cpu/advection/pairs-inl.h"

#include <array>
#include <cstdint>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

using Ints = hn::RebindToSigned<Floats>;
inline constexpr Ints ints;

/// A whole number within ±2^22, as an integer. From 2^23 to 2^24 the bits of a float count
/// up by one, which is cheaper than a conversion that guards against overflow.
HWY_INLINE hn::Vec<Ints> to_index(V whole) {
    const V bias = all(0x1.8p23F);
    return hn::BitCast(ints, whole + bias) - hn::BitCast(ints, bias);
}

/// One component of the velocity at the samples of another field, row after row.
class Carrier {
public:
    /// It takes three of the strip's spare rows for its `axis`. The tenth serves all.
    Carrier(const Field& component, Workers& workers, Strip strip, int axis)
        : component_(component), below_(workers.spare_row(strip, 3 * axis)),
          above_(workers.spare_row(strip, 3 * axis + 1)),
          result_(workers.spare_row(strip, 3 * axis + 2)), between_(workers.spare_row(strip, 9)) {}

    HWY_NOINLINE HWY_FLATTEN const float* row(const Field& carried, Row at) {
        if (carried.rows() > component_.rows())
            return refined_row(carried.rows() / component_.rows(), at);
        const auto toward = [&](int axis) {
            return ((component_.boundary()[axis].on_faces ? 1 : 0) -
                    (carried.boundary()[axis].on_faces ? 1 : 0)) *
                   component_.pitch(axis);
        };
        // They lie apart along at most two axes.
        const std::ptrdiff_t beside = toward(0) != 0 ? toward(0) : toward(2);
        const std::ptrdiff_t over = toward(1) != 0 || toward(0) == 0 ? toward(1) : toward(2);
        return beside == 0 && over == 0 ? component_.row(at) : averaged_row(beside, over, at);
    }

private:
    /// The samples are half a cell apart, toward those that lie `beside` and `over` floats away.
    const float* averaged_row(std::ptrdiff_t beside, std::ptrdiff_t over, Row at) {
        const float* const own = component_.row(at);
        const float* const next = own + over;
        float* const result = result_;
        for (int x = 0, columns = component_.columns(); x < columns; x += lanes)
            store(all(0.25F) * ((load(own + x) + load(own + x + beside)) +
                                (load(next + x) + load(next + x + beside))),
                  result + x);
        return result;
    }

    /// Where the centre of fine cell `fine` lies among the coarse samples.
    static HWY_INLINE V coarse_position(V fine, int scale, float offset, V& fraction) {
        const V divisor = all(static_cast<float>(scale));
        const V shifted = fine + all(0.5F) - all(offset) * divisor;
        const V whole = hn::Floor(shifted / divisor);
        fraction = hn::NegMulAdd(whole, divisor, shifted) / divisor;
        return whole;
    }

    /// Coarse row `y`, with its ghosts, at the depth of the fine layer `z`.
    [[nodiscard]] const float* row_at_depth(int scale, int y, int z) const {
        if (!component_.grid().is_3d()) return component_.row(y);
        V deep;
        const auto layer = static_cast<int>(hn::GetLane(coarse_position(
            all(static_cast<float>(z)), scale, component_.boundary().z.offset(), deep)));
        const float* const behind = component_.row({y, layer});
        const float* const ahead = behind + component_.layer_stride();
        const int columns = component_.columns();
        for (int x = 0; x < columns; x += lanes)
            store(lerp(load(behind + x), load(ahead + x), deep), between_ + x);
        for (const int x : {-1, columns})
            between_[x] = behind[x] + hn::GetLane(deep) * (ahead[x] - behind[x]);
        return between_;
    }

    /// A vector of fine cells lies within one of coarse samples, in a pattern that comes round
    /// again after `scale` vectors.
    void widen_row(int scale, Row at, float* wide) const {
        const float offset = component_.boundary().x.offset();
        const float* const cells = row_at_depth(scale, at.y, at.z);
        const int columns = component_.columns() * scale;
        for (int phase = 0; phase < scale * lanes; phase += lanes) {
            V across;
            const V left = coarse_position(counting_from(phase), scale, offset, across);
            const float lowest = hn::GetLane(left);
            const auto from = hn::IndicesFromVec(floats, to_index(left - all(lowest)));
            const float* coarse = cells + static_cast<int>(lowest);
            for (int x = phase; x < columns; x += scale * lanes, coarse += lanes)
                store(lerp(hn::TableLookupLanes(load(coarse), from),
                           hn::TableLookupLanes(load(coarse + 1), from), across),
                      wide + x);
        }
    }

    /// A coarse row is widened once and serves 2 × scale fine rows.
    const float* refined_row(int scale, Row at) {
        V up;
        const auto row = static_cast<int>(hn::GetLane(coarse_position(
            all(static_cast<float>(at.y)), scale, component_.boundary().y.offset(), up)));
        if (std::exchange(layer_, at.z) != at.z) row_ = -3;
        if (row != row_) {
            std::swap(below_, above_);
            if (row != row_ + 1) widen_row(scale, {row, at.z}, below_);
            widen_row(scale, {row + 1, at.z}, above_);
            row_ = row;
        }
        const float* const below = below_;
        const float* const above = above_;
        float* const result = result_;
        for (int x = 0, columns = component_.columns() * scale; x < columns; x += lanes)
            store(lerp(load(below + x), load(above + x), up), result + x);
        return result;
    }

    const Field& component_;
    float* below_;
    float* above_;
    float* result_;
    float* between_;
    int layer_ = 0;
    int row_ = -3; ///< The coarse row in `below_`: at first, none.
};

/// One row of the fields [first, first + count), which are sampled at the same places, with the
/// velocity at each.
struct CarriedRow {
    std::size_t first;
    std::size_t count;
    Row at;
    const float* u;
    const float* v;
    const float* w; ///< Null in 2D.
};

/// All of them, or else one at a time.
HWY_INLINE std::size_t sampled_together(std::span<const Field> fields) {
    return fields.front().offset() == fields.back().offset() ? fields.size() : 1;
}

/// Fades results on their way to memory, and sums them as they were.
class Fade {
public:
    HWY_INLINE explicit Fade(float keep) : keep_(all(keep)), sum_(all(0)) {}

    /// `left` is how many cells of the row there are from `to` on.
    HWY_INLINE void put(V value, float* to, int left) {
        sum_ = sum_ + first(left, value);
        store(keep_ * value, to);
    }
    [[nodiscard]] HWY_INLINE double sum() const { return sum_of_lanes(sum_); }

private:
    V keep_;
    V sum_;
};

/// Has `scheme` fill in each `CarriedRow` of a strip of `to` and return its sum before fading.
template <class Scheme>
HWY_INLINE void carry_strip(std::span<Field> to, const Transport& transport, Workers& workers,
                            Strip strip, const Scheme& scheme) {
    Carrier u(transport.velocity[0], workers, strip, 0);
    Carrier v(transport.velocity[1], workers, strip, 1);
    Carrier w(transport.velocity.back(), workers, strip, 2);
    const Grid& grid = to[0].grid();
    const std::size_t count = sampled_together(to);
    const Velocity& velocity = transport.velocity;
    const bool alike = !is_staggered(velocity) && grid == velocity[0].grid();
    const auto carried = [&](std::size_t k, Row at) -> CarriedRow {
        if (alike && !grid.is_3d())
            return {k, count, at, velocity[0].row(at.y), velocity[1].row(at.y), nullptr};
        return {k,
                count,
                at,
                u.row(to[k], at),
                v.row(to[k], at),
                grid.is_3d() ? w.row(to[k], at) : nullptr};
    };
    for_blocks(grid, strip.begin, strip.end, [&](Rows rows) HWY_ATTR {
        for (const Row row : rows) {
            double sum = 0;
            for (std::size_t k = 0; k < to.size(); k += count) sum += scheme(carried(k, row));
            workers.total(row, grid)[0] = sum;
        }
        for (Field& field : to) field.fill_ghosts(rows);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
