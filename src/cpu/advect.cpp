#include "cpu/advect.h"

#include <array>
#include <cstdint>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

using Ints = hn::RebindToSigned<Floats>;
constexpr Ints ints;

/// Cells are handled in runs of this many: first all their backtraces, then field by field.
constexpr int run_length = 512;

/// For each cell of a run, the four samples around its departure point and their weights.
struct Departures {
    HWY_ALIGN std::array<std::int32_t, run_length> corner; ///< The lower left sample.
    HWY_ALIGN std::array<float, run_length> across;
    HWY_ALIGN std::array<float, run_length> up;
};

/// A whole number from −1 to 2^23 − 1, as an integer. From 2^23 to 2^24 the bits of a float count
/// up by one, which is cheaper than a conversion that guards against overflow.
HWY_INLINE hn::Vec<Ints> to_index(V whole) {
    const V bias = all(0x1p23F + 1);
    return hn::BitCast(ints, whole + bias) - hn::BitCast(ints, bias);
}

/// Moves by `shift` samples from `position`, stopping at the walls, half a sample outside the first
/// and the last. The whole and the fractional part are split before the position is added, so
/// slow flow keeps its precision on a large grid. Max and Min turn a NaN into a wall.
HWY_INLINE V move(V position, V shift, V far_wall, V& fraction) {
    const V stopped = hn::Min(hn::Max(shift, all(-0.5F) - position), far_wall - position);
    const V whole = hn::Floor(stopped);
    fraction = stopped - whole;
    return position + whole;
}

/// A run of cells in one row, with the velocity at each.
struct Run {
    int x;
    int y;
    int count;
    const float* u;
    const float* v;
};

HWY_INLINE void trace_back(Departures& from, Run run, const Field& shape, float samples_per_speed) {
    const V right_wall = all(static_cast<float>(shape.columns()) - 0.5F);
    const V top_wall = all(static_cast<float>(shape.rows()) - 0.5F);
    const auto stride = hn::Set(ints, static_cast<std::int32_t>(shape.stride()));
    const V back = all(-samples_per_speed);
    for (int i = 0; i < run.count; i += lanes) {
        V across;
        V up;
        const V column = move(counting_from(run.x + i), back * load(run.u + i), right_wall, across);
        const V row = move(all(static_cast<float>(run.y)), back * load(run.v + i), top_wall, up);
        hn::Store(to_index(row) * stride + to_index(column), ints, from.corner.data() + i);
        store(across, from.across.data() + i);
        store(up, from.up.data() + i);
    }
}

HWY_INLINE V fetch_scattered(const Departures& from, int i, const float* below,
                             const float* above) {
    const std::int32_t* const corner = from.corner.data() + i;
    const Pairs pairs =
        lerp_pairs(load_pairs(below, corner), load_pairs(above, corner), load(from.up.data() + i));
    return lerp_within(pairs, load(from.across.data() + i));
}

/// The same bits, where all lanes of the vector have moved by the same whole number of samples.
HWY_INLINE V fetch_in_line(const Departures& from, int i, const float* below, const float* above) {
    const std::ptrdiff_t corner = from.corner[i];
    const V up = load(from.up.data() + i);
    return lerp(lerp(load(below + corner), load(above + corner), up),
                lerp(load(below + corner + 1), load(above + corner + 1), up),
                load(from.across.data() + i));
}

HWY_INLINE void fetch_small(std::span<Field> to, std::span<const Field> from, Run run,
                            const Departures& departures, float keep) {
    for (size_t k = 0; k < to.size(); ++k) {
        const float* const below = from[k].row(0);
        const float* const above = from[k].row(1);
        float* const cells = to[k].row(run.y) + run.x;
        for (int i = 0; i < run.count; i += lanes)
            store(all(keep) * fetch_scattered(departures, i, below, above), cells + i);
    }
}

/// On a large grid most vectors are in line, and the time goes to waiting for memory. So the two
/// kinds are listed apart, which needs no branch, and the rows that come next are asked for early.
HWY_INLINE void fetch_large(std::span<Field> to, std::span<const Field> from, Run run,
                            const Departures& departures, float keep) {
    std::array<int, run_length / lanes> in_line;
    std::array<int, run_length / lanes> scattered;
    size_t in_line_count = 0;
    size_t scattered_count = 0;
    for (int i = 0; i < run.count; i += lanes) {
        const auto expected = hn::Set(ints, departures.corner[i]) + hn::Iota(ints, 0);
        const bool lined_up = hn::AllTrue(ints, hn::Load(ints, &departures.corner[i]) == expected);
        in_line[in_line_count] = scattered[scattered_count] = i;
        in_line_count += lined_up ? 1 : 0;
        scattered_count += lined_up ? 0 : 1;
    }
    for (size_t k = 0; k < to.size(); ++k) {
        const float* const below = from[k].row(0);
        const float* const above = from[k].row(1);
        float* const cells = to[k].row(run.y) + run.x;
        const std::ptrdiff_t stride = from[k].stride();
        const auto put = [&](int i, V value) HWY_ATTR {
            store(all(keep) * value, cells + i);
            prefetch(above + departures.corner[i], 2 * stride);
            prefetch(cells + i, stride);
        };
        for (const int i : std::span(in_line).first(in_line_count))
            put(i, fetch_in_line(departures, i, below, above));
        for (const int i : std::span(scattered).first(scattered_count))
            put(i, fetch_scattered(departures, i, below, above));
    }
}

HWY_NOINLINE void advect_row(std::span<Field> to, std::span<const Field> from, int y,
                             std::array<const float*, 2> velocity, float samples_per_speed,
                             float keep) {
    const int columns = to[0].columns();
    Departures departures;
    for (int x = 0; x < columns; x += run_length) {
        const Run run{x, y, HWY_MIN(run_length, columns - x), velocity[0] + x, velocity[1] + x};
        trace_back(departures, run, from[0], samples_per_speed);
        if (columns > run_length)
            fetch_large(to, from, run, departures, keep);
        else
            fetch_small(to, from, run, departures, keep);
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
        hn::Store(to_index(coarse_position(counting_from(x), scale, across)), ints, left.data());
        for (size_t k = 0; k < 2; ++k)
            store(lerp_within(load_pairs(velocity[k].row(y), left.data()), across), fine[k] + x);
    }
}

/// The velocity at the cells of a finer grid, row after row. A coarse row is refined along x once
/// and serves 2 × scale fine rows.
class FineVelocity {
public:
    FineVelocity(const Velocity& velocity, int scale, Scratch& scratch, Strip strip)
        : velocity_(velocity),
          scale_(scale), below_{scratch.spare_row(strip, 0), scratch.spare_row(strip, 1)},
          above_{scratch.spare_row(strip, 2), scratch.spare_row(strip, 3)},
          fine_{scratch.spare_row(strip, 4), scratch.spare_row(strip, 5)} {}

    std::array<const float*, 2> row(int y) {
        if (scale_ == 1) return {velocity_[0].row(y), velocity_[1].row(y)};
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
            float* const fine = fine_[k];
            for (int x = 0; x < columns; x += lanes)
                store(lerp(load(below + x), load(above + x), up), fine + x);
        }
        return {fine_[0], fine_[1]};
    }

private:
    const Velocity& velocity_;
    int scale_;
    std::array<float*, 2> below_;
    std::array<float*, 2> above_;
    std::array<float*, 2> fine_;
    int row_ = -3; ///< The coarse row in `below_`: at first, none.
};

} // namespace

void advect_strip(std::span<Field> to, std::span<const Field> from, const Velocity& velocity,
                  float samples_per_speed, float keep, Scratch& scratch, Strip strip) {
    const int scale = to[0].rows() / velocity[0].rows();
    FineVelocity fine(velocity, scale, scratch, strip);
    for (int y = strip.begin; y < strip.end; ++y)
        advect_row(to, from, y, fine.row(y), samples_per_speed, keep);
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
        (to, from, velocity, static_cast<float>(dt / grid.h), keep, scratch, strip);
    });
}

} // namespace whorl::cpu
#endif
