// The loop over rows that the advection schemes share, with the velocity at each row's samples.
#if defined(WHORL_CPU_ADVECT_STRIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_STRIP_INL_H
#undef WHORL_CPU_ADVECT_STRIP_INL_H
#else
#define WHORL_CPU_ADVECT_STRIP_INL_H
#endif

#include "cpu/advection/advect.h"
#include "cpu/simd/lanes-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Interpolates one component of the velocity linearly to the samples of the advected field, a row
/// at a time. That field may be staggered differently, or lie on a finer grid.
class VelocityRows {
public:
    /// Each axis takes three of the strip's spare rows, and all axes use the tenth.
    VelocityRows(const Field& component, Workers& workers, Strip strip, int axis)
        : component_(component), below_(workers.spare_row(strip, 3 * axis)),
          above_(workers.spare_row(strip, 3 * axis + 1)),
          result_(workers.spare_row(strip, 3 * axis + 2)), at_depth_(workers.spare_row(strip, 9)) {}

    HWY_NOINLINE HWY_FLATTEN const float* row(const Field& advected, Row at) {
        if (advected.rows() > component_.rows()) return refined_row(advected, at);
        const auto offset_along = [&](int axis) {
            return ((component_.boundary()[axis].on_faces ? 1 : 0) -
                    (advected.boundary()[axis].on_faces ? 1 : 0)) *
                   component_.pitch(axis);
        };
        // The two sets of samples are half a cell apart along at most two axes.
        const std::ptrdiff_t step_a = offset_along(0) != 0 ? offset_along(0) : offset_along(2);
        const std::ptrdiff_t step_b =
            offset_along(1) != 0 || offset_along(0) == 0 ? offset_along(1) : offset_along(2);
        return step_a == 0 && step_b == 0 ? component_.row(at) : averaged_row(step_a, step_b, at);
    }

private:
    /// A vector of fine cells lies within one vector of coarse samples, so it is interpolated from
    /// a permutation of their lanes. The permutations repeat after `scale_` vectors.
    struct Phase {
        int first_sample;
        std::array<std::int32_t, lanes> lane;
        std::array<float, lanes> fraction;
    };

    /// The mean of the four samples that the two steps span. A step is in floats, and may be zero.
    const float* averaged_row(std::ptrdiff_t step_a, std::ptrdiff_t step_b, Row at) {
        const float* const own = component_.row(at);
        const float* const next = own + step_b;
        float* const result = result_;
        for (int x = 0, columns = component_.columns(); x < columns; x += lanes)
            store(all(0.25F) * ((load(own + x) + load(own + x + step_a)) +
                                (load(next + x) + load(next + x + step_a))),
                  result + x);
        return result;
    }

    /// The coarse sample before the centre of cell `fine`, and the fraction of the way to the next.
    [[nodiscard]] HWY_INLINE std::pair<int, float> coarse_position(int fine,
                                                                   const AxisBoundary& axis) const {
        // This counts halves of a fine cell from the ghost sample, so it is not negative.
        const int halves = 2 * fine + 1 + (axis.on_faces ? 2 : 1) * scale_;
        return {halves / (2 * scale_) - 1,
                static_cast<float>(halves % (2 * scale_)) / static_cast<float>(2 * scale_)};
    }

    HWY_NOINLINE void prepare(int scale) {
        scale_ = scale;
        for (int x = 0; x < scale * lanes; ++x) {
            Phase& phase = phases_[x / lanes];
            const auto [column, fraction] = coarse_position(x, component_.boundary().x);
            if (x % lanes == 0) phase.first_sample = column;
            phase.lane[x % lanes] = column - phase.first_sample;
            phase.fraction[x % lanes] = fraction;
        }
    }

    static const float* blend(const float* low, const float* high, float fraction, int columns,
                              float* to) {
        HWY_UNROLL(4)
        for (std::ptrdiff_t x = 0; x < columns; x += lanes)
            store(lerp(load(low + x), load(high + x), all(fraction)), to + x);
        return to;
    }

    /// Coarse row `y`, with its ghosts, at the depth of the fine layer `z`.
    [[nodiscard]] const float* row_at_depth(int y, int z) const {
        if (!component_.grid().is_3d()) return component_.row(y);
        const auto [layer, fz] = coarse_position(z, component_.boundary().z);
        const float* const behind = component_.row({y, layer});
        const float* const ahead = behind + component_.layer_stride();
        const int columns = component_.columns();
        blend(behind, ahead, fz, columns, at_depth_);
        for (const int x : {-1, columns}) at_depth_[x] = behind[x] + fz * (ahead[x] - behind[x]);
        return at_depth_;
    }

    void refine_along_x(Row at, float* refined) const {
        const float* const cells = row_at_depth(at.y, at.z);
        const int columns = component_.columns() * scale_;
        for (int k = 0, step = scale_ * lanes; k < scale_; ++k) {
            const auto from = hn::SetTableIndices(floats, phases_[k].lane.data());
            const V fx = load(phases_[k].fraction.data());
            const float* coarse = cells + phases_[k].first_sample;
            for (int x = k * lanes; x < columns; x += step, coarse += lanes)
                store(lerp(hn::TableLookupLanes(load(coarse), from),
                           hn::TableLookupLanes(load(coarse + 1), from), fx),
                      refined + x);
        }
    }

    /// For a field on a finer grid. Each coarse row is refined along x once, and then serves
    /// 2 × scale fine rows.
    const float* refined_row(const Field& advected, Row at) {
        if (scale_ == 0) prepare(advected.rows() / component_.rows());
        const auto [row, fraction] = coarse_position(at.y, component_.boundary().y);
        if (std::exchange(layer_, at.z) != at.z) row_ = -3;
        if (row != row_) {
            std::swap(below_, above_);
            if (row != row_ + 1) refine_along_x({row, at.z}, below_);
            refine_along_x({row + 1, at.z}, above_);
            row_ = row;
        }
        return blend(below_, above_, fraction, advected.columns(), result_);
    }

    const Field& component_;
    float* below_;
    float* above_;
    float* result_;
    float* at_depth_;
    int scale_ = 0; ///< It is 0 until the first refined row.
    std::array<Phase, max_refinement> phases_{};
    int layer_ = 0;
    int row_ = -3; ///< The coarse row that `below_` holds; −3 is none.
};

/// One row of the collocated fields [first, first + count), with the velocity at their samples.
struct AdvectedRow {
    std::size_t first;
    std::size_t count;
    Row at;
    const float* u;
    const float* v;
    const float* w; ///< Null in 2D.
};

/// How many of the fields can share a backtrace: all if they are collocated, and otherwise one.
HWY_INLINE std::size_t collocated_count(std::span<const Field> fields) {
    return fields.front().offset() == fields.back().offset() ? fields.size() : 1;
}

/// Stores results multiplied by `retained`, and sums them as they were before that.
class FadingStore {
public:
    HWY_INLINE explicit FadingStore(float retained) : retained_(all(retained)), sum_(all(0)) {}

    /// `valid` is the number of cells from `to` to the end of the row.
    HWY_INLINE void write(V value, float* to, int valid) {
        sum_ = sum_ + first(valid, value);
        store(retained_ * value, to);
    }
    [[nodiscard]] HWY_INLINE double sum() const { return sum_of_lanes(sum_); }

private:
    V retained_;
    V sum_;
};

/// Calls `scheme` for each `AdvectedRow` of a strip, and fills the ghost cells. `scheme` writes
/// that row of `to`, and returns its sum before fading.
template <class Scheme>
HWY_INLINE void advect_strip(std::span<Field> to, const Transport& transport, Workers& workers,
                             Strip strip, const Scheme& scheme) {
    VelocityRows u(transport.velocity[0], workers, strip, 0);
    VelocityRows v(transport.velocity[1], workers, strip, 1);
    VelocityRows w(transport.velocity.back(), workers, strip, 2);
    const Grid& grid = to[0].grid();
    const std::size_t count = collocated_count(to);
    const Velocity& velocity = transport.velocity;
    const bool collocated = !is_staggered(velocity) && grid == velocity[0].grid();
    const auto row_at = [&](std::size_t k, Row at) -> AdvectedRow {
        if (collocated)
            return {k,
                    count,
                    at,
                    velocity[0].row(at),
                    velocity[1].row(at),
                    grid.is_3d() ? velocity[2].row(at) : nullptr};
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
            for (std::size_t k = 0; k < to.size(); k += count) sum += scheme(row_at(k, row));
            workers.total(row, grid)[0] = sum;
        }
        for (Field& field : to) field.fill_ghosts(rows);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
