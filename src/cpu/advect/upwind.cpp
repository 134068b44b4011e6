#include "cpu/advect/upwind.h"

#include <algorithm>

#ifndef WHORL_CPU_ADVECT_UPWIND_CORRECTION
#define WHORL_CPU_ADVECT_UPWIND_CORRECTION
namespace whorl::cpu {

struct UpwindCorrection {
    std::span<Field> to;
    std::span<const Field> acceleration;
    std::span<const Field> velocity;
    const UpwindStencils& stencils;
    float dilatation;
    float viscous_rate; ///< Viscosity / h².
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect/upwind.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int reach = UpwindStencils::reach + 1;

using Integers = hn::Rebind<std::int32_t, Floats>;
using StencilBits = hn::Vec<Integers>;

/// What one row of a component reads along one axis.
struct Line {
    /// The rows from three samples before it to three after it.
    std::array<const float*, 2 * reach + 1> samples;
    /// The speed through a side of a sample's box is the mean of `speed` and `other_speed`, which
    /// are for the low side. Those for the high side are `pitch` further on.
    const float* speed;
    const float* other_speed;
    std::ptrdiff_t pitch;
};

/// The differences between the high and the low side of a vector of samples.
struct Balance {
    V flux;  ///< Of 60 G.
    V speed; ///< Of twice the speed.
};

/// 60 G, from twice the speed and the second differences at the four samples around a face.
HWY_INLINE V face_flux(V speed, V far_low, V low, V high, V far_high) {
    const V far_upwind = hn::IfNegativeThenElse(speed, far_high, far_low);
    const V upwind = hn::IfNegativeThenElse(speed, high, low);
    return speed *
           hn::NegMulAdd(all(1.5F), low + high, hn::NegMulAdd(all(3.0F), upwind, far_upwind));
}

/// Zero in the lanes whose `left_out` has `Bit` set.
template <int Bit>
HWY_INLINE V unless(StencilBits left_out, V value) {
    return hn::IfNegativeThenElse(hn::BitCast(floats, hn::ShiftLeft<31 - Bit>(left_out)), all(0),
                                  value);
}

template <int Axis, bool Shortened>
HWY_INLINE Balance balance_along(const Line& line, std::ptrdiff_t x, StencilBits left_out) {
    // Along x the samples are in one row, which spares registers.
    const auto sample = [&](int k) WHORL_INLINED {
        return load(Axis == 0 ? line.samples[reach] + x + k : line.samples[reach + k] + x);
    };
    const auto second = [&](auto offset) WHORL_INLINED {
        constexpr int k = offset;
        const V difference = (sample(k + 1) - sample(k)) - (sample(k) - sample(k - 1));
        if constexpr (!Shortened) return difference;
        return unless<UpwindStencils::bit_of(Axis, k)>(left_out, difference);
    };
    const V far_low = second(std::integral_constant<int, -2>());
    const V low = second(std::integral_constant<int, -1>());
    const V own = second(std::integral_constant<int, 0>());
    const V high = second(std::integral_constant<int, 1>());
    const V far_high = second(std::integral_constant<int, 2>());
    const std::ptrdiff_t next = x + (Axis == 0 ? 1 : line.pitch);
    const V low_speed = load(line.speed + x) + load(line.other_speed + x);
    const V high_speed = load(line.speed + next) + load(line.other_speed + next);
    V low_flux = face_flux(low_speed, far_low, low, own, high);
    V high_flux = face_flux(high_speed, low, own, high, far_high);
    if constexpr (Shortened) {
        const StencilBits pairs = hn::And(left_out, hn::ShiftRight<1>(left_out));
        low_flux = unless<UpwindStencils::bit_of(Axis, -1)>(pairs, low_flux);
        high_flux = unless<UpwindStencils::bit_of(Axis, 0)>(pairs, high_flux);
    }
    return {high_flux - low_flux, high_speed - low_speed};
}

/// The bits of all the lanes, joined. These are integer instructions, which run beside the rest.
HWY_INLINE std::uint64_t any_lane_of(const UpwindStencils::Bits* bits) {
    std::array<std::uint64_t, (lanes + 3) / 4> words{};
    hwy::CopyBytes<lanes * sizeof(UpwindStencils::Bits)>(bits, words.data());
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any;
}

/// The bits from `first` to `last`, in each quarter of what `any_lane_of` returns.
constexpr std::uint64_t bits_between(int first, int last) {
    return ((std::uint64_t{2} << last) - (std::uint64_t{1} << first)) * 0x0001'0001'0001'0001;
}

template <int Axes>
HWY_INLINE void correct_row(const UpwindCorrection& pass, int k, Row row,
                            const std::array<Line, Axes>& lines) {
    const UpwindStencils::Bits* const bits = pass.stencils.row(k, row);
    const float* const acceleration = pass.acceleration[k].row(row);
    float* const to = pass.to[k].row(row);
    const V scale = all(static_cast<float>(1 / (60 * pass.to[k].grid().h)));
    const V dilatation = all(30 * pass.dilatation);
    for (std::ptrdiff_t x = 0, columns = pass.to[k].columns(); x < columns; x += lanes) {
        const std::uint64_t any = any_lane_of(bits + x);
        const auto left_out = [&]() WHORL_INLINED {
            return hn::PromoteTo(Integers(),
                                 hn::LoadU(hn::Rebind<UpwindStencils::Bits, Floats>(), bits + x));
        };
        const auto along = [&](auto constant) WHORL_INLINED {
            constexpr int axis = constant;
            constexpr std::uint64_t own_bits =
                bits_between(UpwindStencils::bit_of(axis, -2), UpwindStencils::bit_of(axis, 2));
            if (HWY_UNLIKELY((any & own_bits) != 0))
                return balance_along<axis, true>(lines[axis], x, left_out());
            return balance_along<axis, false>(lines[axis], x, hn::Zero(Integers()));
        };
        Balance sum = along(std::integral_constant<int, 0>());
        const auto add = [&](Balance more) WHORL_INLINED {
            sum = {sum.flux + more.flux, sum.speed + more.speed};
        };
        add(along(std::integral_constant<int, 1>()));
        if constexpr (Axes == 3) add(along(std::integral_constant<int, 2>()));
        // Beside a solid these speeds are not the whole flux, so their divergence means nothing.
        if (HWY_UNLIKELY(any != 0))
            sum.speed = unless<UpwindStencils::bit_of(0, 0)>(left_out(), sum.speed);
        const V gain =
            hn::MulSub(dilatation * sum.speed, load(lines[0].samples[reach] + x), sum.flux);
        store(hn::MulAdd(scale, gain, load(acceleration + x)), to + x);
    }
}

/// A copy of a row of a periodic field, with as many ghost cells as the stencil reaches.
const float* with_wide_ghosts(const Field& field, Row row, float* copy) {
    const float* const cells = field.row(row);
    const int columns = field.columns();
    std::copy_n(cells, columns, copy);
    for (int k = 1; k <= reach; ++k)
        for (const int ghost : {-k, columns - 1 + k})
            copy[ghost] = cells[field.boundary().x.inside(ghost, columns)];
    return copy;
}

HWY_INLINE Line line_of(std::span<const Field> velocity, int k, int axis, Row row) {
    const Field& component = velocity[k];
    const Axis& along = component.boundary()[axis];
    const int count = component.grid().counts()[axis];
    const int index = row.cell(0)[axis];
    const std::ptrdiff_t pitch = component.pitch(axis);
    const float* const speed = velocity[axis].row(row);
    const bool staggered = velocity[0].boundary().x.on_faces;
    Line line{{}, speed, speed - (staggered ? component.pitch(k) : pitch), pitch};
    const bool inner = axis == 0 || (index >= reach && index + reach < count);
    for (int offset = -reach; offset <= reach; ++offset) {
        // Past the ghost cells any row will do, as its second difference is left out.
        const int other = inner         ? index + offset
                          : along.wraps ? along.inside(index + offset, count)
                                        : std::clamp(index + offset, -1, count);
        line.samples[reach + offset] = component.row(row) + (other - index) * pitch;
    }
    return line;
}

/// A ghost cell on the parabola through the edge's value and two samples differs from the mirrored
/// one by a third of the second difference that the mirrored one gives.
HWY_INLINE void close_edges(const UpwindCorrection& pass, int k, int axis, Row row) {
    const Field& component = pass.velocity[k];
    const Axis& along = component.boundary()[axis];
    const int count = component.grid().counts()[axis];
    if (along.on_faces || count < reach) return;
    const UpwindStencils::Bits* const bits = pass.stencils.row(k, row);
    const float* const own = component.row(row);
    float* const to = pass.to[k].row(row);
    const std::ptrdiff_t pitch = component.pitch(axis);
    const float weight = pass.viscous_rate / 3;
    const unsigned own_bit = 1U << UpwindStencils::bit_of(axis, 0);
    for (const int end : {0, 1}) {
        const int index = end * (count - 1);
        if (!along.ends[end].fixed || (axis > 0 && row.cell(0)[axis] != index)) continue;
        const Span xs = axis == 0 ? Span{index, index + 1} : Span{0, component.columns()};
        for (std::ptrdiff_t x = xs.begin; x < xs.end; ++x)
            to[x] += ((bits[x] & own_bit) == 0 ? weight : 0) *
                     ((own[x + pitch] - own[x]) - (own[x] - own[x - pitch]));
    }
}

template <int Axes>
HWY_NOINLINE HWY_FLATTEN void correct_rows_in(const UpwindCorrection& pass, Rows rows,
                                              float* spare_row) {
    for (const Row row : rows) {
        for (int k = 0; k < Axes; ++k) {
            std::array<Line, Axes> lines;
            lines[0] = line_of(pass.velocity, k, 0, row);
            lines[1] = line_of(pass.velocity, k, 1, row);
            if constexpr (Axes == 3) lines[2] = line_of(pass.velocity, k, 2, row);
            if (pass.velocity[k].boundary().x.wraps)
                lines[0].samples[reach] = with_wide_ghosts(pass.velocity[k], row, spare_row);
            correct_row<Axes>(pass, k, row, lines);
            for (int axis = 0; axis < Axes; ++axis) close_edges(pass, k, axis, row);
        }
    }
}

} // namespace

void upwind_rows(const UpwindCorrection& pass, Rows rows, float* spare_row) {
    (pass.to.size() == 3 ? correct_rows_in<3> : correct_rows_in<2>)(pass, rows, spare_row);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(upwind_rows);

void add_upwind_correction(std::span<Field> to, std::span<const Field> acceleration,
                           std::span<const Field> velocity, float dilatation, double viscosity,
                           Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    const UpwindCorrection pass{to,         acceleration,
                                velocity,   *scratch.upwind_stencils,
                                dilatation, static_cast<float>(viscosity / (grid.h * grid.h))};
    scratch.team.for_strips(grid, [&](Strip strip) {
        for_blocks(grid, strip.begin, strip.end, [&](Rows rows) {
            HWY_DYNAMIC_DISPATCH(upwind_rows)(pass, rows, scratch.spare_row(strip, 0));
        });
    });
}

} // namespace whorl::cpu
#endif
