#include "cpu/advection/upwind.h"

#include <algorithm>

#ifndef WHORL_CPU_ADVECT_UPWIND_CORRECTION
#define WHORL_CPU_ADVECT_UPWIND_CORRECTION
namespace whorl::cpu {

struct UpwindCorrection {
    std::span<Field> to;
    std::span<const Field> acceleration;
    std::span<const Field> velocity;
    const UpwindStencils& stencils;
    std::optional<Field>& layers;
    float scale;        ///< 1 / 60 h.
    float viscous_rate; ///< Viscosity / h².
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/upwind.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// A face's flux reads so many samples on each side of it.
constexpr int stencil_reach = 3;

using Integers = hn::Rebind<std::int32_t, Floats>;
using StencilBits = hn::Vec<Integers>;

/// What the low faces of one row of a component read along one axis.
struct Line {
    std::array<const float*, std::size_t{2} * stencil_reach> samples;
    /// The speed through a face is the mean of these two.
    const float* speed;
    const float* other_speed;
    const UpwindStencils::Bits* bits;
};

/// The samples around a vector of faces, from the lowest to the highest.
struct Around {
    V q0, q1, q2, q3, q4, q5;
};

/// 60 G, from twice the speed. It is the formula of `upwind.h`, with the differences written out.
HWY_INLINE V whole_flux(V speed, const Around& s) {
    const V furthest = hn::IfNegativeThenElse(speed, s.q5, s.q0);
    const V further = hn::IfNegativeThenElse(speed, s.q4, s.q1);
    const V upwind = hn::IfNegativeThenElse(speed, s.q3, s.q2);
    const V centred = hn::NegMulAdd(all(1.5F), (s.q1 + s.q4) + (s.q2 + s.q3), furthest);
    return speed * hn::MulAdd(all(5), hn::MulSub(all(2), upwind, further), centred);
}

/// Zero in the lanes whose `left_out` has `Bit` set.
template <int Bit>
HWY_INLINE V unless(StencilBits left_out, V value) {
    return hn::AndNot(hn::BitCast(floats, hn::BroadcastSignBit(hn::ShiftLeft<31 - Bit>(left_out))),
                      value);
}

HWY_INLINE StencilBits load_bits(const UpwindStencils::Bits* bits) {
    return hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<UpwindStencils::Bits, Floats>(), bits));
}

/// The same as `whole_flux`, without the second differences that `left_out` has, from the bit
/// `First` on.
template <int First>
HWY_INLINE V shortened_flux(V speed, const Around& s, StencilBits left_out) {
    const V across = s.q3 - s.q2;
    const V below = s.q2 - s.q1;
    const V above = s.q4 - s.q3;
    const V far_low = unless<First>(left_out, below - (s.q1 - s.q0));
    const V low = unless<First + 1>(left_out, across - below);
    const V high = unless<First + 2>(left_out, above - across);
    const V far_high = unless<First + 3>(left_out, (s.q5 - s.q4) - above);
    const V biased = hn::NegMulAdd(all(3), hn::IfNegativeThenElse(speed, high, low),
                                   hn::IfNegativeThenElse(speed, far_high, far_low));
    return unless<First + 1>(hn::And(left_out, hn::ShiftRight<1>(left_out)),
                             speed * hn::NegMulAdd(all(1.5F), low + high, biased));
}

/// Whether any lane has one of the bits of `Axis`. These are integer instructions, which run beside
/// the rest.
template <int Axis>
HWY_INLINE bool is_shortened(const UpwindStencils::Bits* bits) {
    std::uint64_t any = 0;
    for (int lane = 0; lane < lanes; lane += 4) {
        std::uint64_t four = 0;
        hwy::CopyBytes<HWY_MIN(lanes, 4) * sizeof(UpwindStencils::Bits)>(bits + lane, &four);
        any |= four;
    }
    return (any & (UpwindStencils::bits_of(Axis) * std::uint64_t{0x0001'0001'0001'0001})) != 0;
}

/// Calls `take(x, 60 G)` for the vectors of the first `count` faces of a line.
template <int Axis, bool MayShorten, class Take>
HWY_INLINE void for_fluxes(const Line line, std::ptrdiff_t count, const Take& take) {
    for (std::ptrdiff_t x = 0; x < count; x += lanes) {
        // Along x the samples are in one row, which spares registers.
        const auto sample = [&](int k) WHORL_INLINED {
            return load(Axis == 0 ? line.samples[0] + x + k : line.samples[k] + x);
        };
        const Around around{sample(0), sample(1), sample(2), sample(3), sample(4), sample(5)};
        const V speed = load(line.speed + x) + load(line.other_speed + x);
        if (MayShorten && HWY_UNLIKELY(is_shortened<Axis>(line.bits + x))) {
            take(x, shortened_flux<UpwindStencils::bit_of(Axis, -2)>(speed, around,
                                                                     load_bits(line.bits + x)));
        } else {
            take(x, whole_flux(speed, around));
        }
    }
}

/// A copy of a row of a periodic field, with as many ghost cells as the stencil reaches.
HWY_NOINLINE const float* with_wide_ghosts(const Field& field, const float* cells, float* copy) {
    const int columns = field.columns();
    std::copy_n(cells, columns, copy);
    for (int k = 1; k <= stencil_reach; ++k)
        for (const int ghost : {-k, columns - 1 + k})
            copy[ghost] = cells[field.boundary().x.inside(ghost, columns)];
    return copy;
}

/// The faces of one component that lie across one axis, in the rows of a layer. It holds all that
/// it needs by value, as a row of a 3D grid is too short to look much up for.
template <int Axis>
class FluxFaces {
public:
    /// Its rows are counted from `first`.
    HWY_INLINE FluxFaces(const UpwindCorrection& pass, int k, Row first)
        : samples_(pass.velocity[k].row(first)), speed_(pass.velocity[Axis].row(first)),
          bits_(pass.stencils.row(k, first)), any_bits_(pass.stencils.any_in(k, first)),
          field_(pass.velocity[k]), stride_(field_.stride()), pitch_(field_.pitch(Axis)),
          apart_(field_.pitch(pass.velocity[0].boundary().x.on_faces ? k : Axis)),
          bits_stride_(pass.stencils.stride()), index_(first.cell(0)[Axis]),
          count_(field_.grid().counts()[Axis]), columns_(field_.columns()),
          wraps_(field_.boundary()[Axis].periodic),
          walled_(k != 0 && pass.velocity[0].boundary().x.ends[1] == EdgeCondition{true}) {}

    /// Along y or z: calls `take(x, 60 G)` for the low faces of a row.
    template <class Take>
    HWY_INLINE void for_row(int row, const Take& take) const {
        const int index = index_ + (Axis == 1 ? row : 0);
        Steps steps{};
        const bool near_edge = index < stencil_reach || index + stencil_reach > count_;
        // Past the ghost cells any row will do, as its second difference is left out.
        for (int k = 0, other = index - stencil_reach;
             HWY_UNLIKELY(near_edge) && k < 2 * stencil_reach; ++k, ++other)
            steps[k] = (wraps_ ? field_.boundary()[Axis].inside(other, count_)
                               : std::clamp(other, -1, count_)) -
                       index;
        const Line line = near_edge ? line_of(row, steps) : line_of(row, around);
        if (HWY_UNLIKELY((any_bits_[row] & UpwindStencils::bits_of(Axis)) != 0))
            for_fluxes<Axis, true>(line, columns_, take);
        else
            for_fluxes<Axis, false>(line, columns_, take);
    }

    /// Along x: stores 60 G for the faces of a row, the last one too. `spare` is working space.
    HWY_INLINE void store_row(int row, float* fluxes, float* spare) const {
        Line line = line_of(row, around);
        if (wraps_)
            line.samples[0] =
                with_wide_ghosts(field_, line.samples[stencil_reach], spare) - stencil_reach;
        // Nothing passes a wall, which spares a vector.
        fluxes[columns_] = 0;
        for_fluxes<0, true>(line, columns_ + (walled_ ? 0 : 1),
                            [=](std::ptrdiff_t x, V flux)
                                WHORL_INLINED { store(flux, fluxes + x); });
    }

private:
    /// From a row to each of those that its faces read.
    using Steps = std::array<std::ptrdiff_t, std::size_t{2} * stencil_reach>;
    static constexpr Steps around{-3, -2, -1, 0, 1, 2};

    [[nodiscard]] HWY_INLINE Line line_of(int row, const Steps& steps) const {
        const float* const own = samples_ + row * stride_;
        const float* const speed = speed_ + row * stride_;
        const std::ptrdiff_t pitch = Axis == 0 ? 1 : pitch_;
        const auto at = [&](int k) { return own + steps[k] * pitch; };
        return {{at(0), at(1), at(2), at(3), at(4), at(5)},
                speed,
                speed - apart_,
                bits_ + row * bits_stride_};
    }

    const float* samples_;
    const float* speed_;
    const UpwindStencils::Bits* bits_;
    const UpwindStencils::Bits* any_bits_;
    const Field& field_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t pitch_;
    std::ptrdiff_t apart_;
    std::ptrdiff_t bits_stride_;
    int index_;
    int count_;
    int columns_;
    bool wraps_;
    bool walled_;
};

/// A ghost cell on the parabola through the edge's value and two samples differs from the mirrored
/// one by a third of the second difference that the mirrored one gives.
template <int Axis>
HWY_INLINE void close_edges(const UpwindCorrection& pass, int k, Rows rows) {
    const Field& component = pass.velocity[k];
    const AxisBoundary& along = component.boundary()[Axis];
    const int count = component.grid().counts()[Axis];
    if (along.on_faces || count < stencil_reach || pass.viscous_rate == 0) return;
    constexpr int own_bit = UpwindStencils::bit_of(Axis, 0);
    const std::ptrdiff_t pitch = component.pitch(Axis);
    const float weight = pass.viscous_rate / 3;
    for (const int end : {0, 1}) {
        std::array spans{Span{0, component.columns()}, rows.ys, rows.zs};
        const int index = end * (count - 1);
        if (!along.ends[end].dirichlet || !spans[Axis].holds(index)) continue;
        spans[Axis] = {index, index + 1};
        for (const Row row : Rows{spans[1], spans[2]}) {
            const UpwindStencils::Bits* const bits = pass.stencils.row(k, row);
            const float* const own = component.row(row);
            float* const to = pass.to[k].row(row);
            if (Axis == 0 && (bits[index] >> own_bit & 1) == 0)
                to[index] +=
                    weight * ((own[index + 1] - own[index]) - (own[index] - own[index - 1]));
            for (std::ptrdiff_t x = 0; x < spans[0].end && Axis > 0; x += lanes) {
                const V here = load(own + x);
                const V bend = (load(own + x + pitch) - here) - (here - load(own + x - pitch));
                store(hn::MulAdd(all(weight), unless<own_bit>(load_bits(bits + x), bend),
                                 load(to + x)),
                      to + x);
            }
        }
    }
}

/// Rows of one thread, for one component. Each flux is found once: that of a row's high faces is
/// kept for the next row along y, and for the next layer along z.
struct FluxRows {
    float* along; ///< The faces along x.
    float* spare;
    float* below;     ///< The low faces along y.
    float* deep_gain; ///< The low less the high face along z.
    float* behind;    ///< The low faces along z, for each row of a layer.
};

/// `rows` are in one layer, and `first` is the first row of the strip.
template <bool Deep>
HWY_NOINLINE HWY_FLATTEN void correct_layer(const UpwindCorrection& pass, int k, Rows rows,
                                            Row first, const FluxRows kept) {
    const Row start = rows.first();
    const FluxFaces<0> along(pass, k, start);
    const FluxFaces<1> up(pass, k, start);
    const FluxFaces<Deep ? 2 : 1> ahead(pass, k, start.moved(2, Deep ? 1 : 0));
    const V scale = all(pass.scale);
    const std::ptrdiff_t stride = pass.to[k].stride();
    const int count = rows.ys.end - rows.ys.begin;
    const auto into = [](float* to) {
        return [=](std::ptrdiff_t x, V flux) WHORL_INLINED { store(flux, to + x); };
    };
    if constexpr (Deep)
        for (int y = 0; y < count && start.z == first.z; ++y)
            FluxFaces<2>(pass, k, start).for_row(y, into(kept.behind + y * stride));
    if (start.y == first.y) up.for_row(0, into(kept.below));
    const float* acceleration = pass.acceleration[k].row(start);
    float* to = pass.to[k].row(start);
    for (int y = 0; y < count; ++y, acceleration += stride, to += stride) {
        along.store_row(y, kept.along, kept.spare);
        if constexpr (Deep) {
            float* const behind = kept.behind + y * stride;
            ahead.for_row(y, [=](std::ptrdiff_t x, V flux) WHORL_INLINED {
                store(load(behind + x) - flux, kept.deep_gain + x);
                store(flux, behind + x);
            });
        }
        up.for_row(y + 1, [=](std::ptrdiff_t x, V flux) WHORL_INLINED {
            V gain = (load(kept.along + x) - load(kept.along + x + 1)) + load(kept.below + x);
            if constexpr (Deep) gain = gain + load(kept.deep_gain + x);
            store(flux, kept.below + x);
            store(hn::NegMulAdd(scale, flux, hn::MulAdd(scale, gain, load(acceleration + x))),
                  to + x);
        });
    }
    close_edges<0>(pass, k, rows);
    close_edges<1>(pass, k, rows);
    if constexpr (Deep) close_edges<2>(pass, k, rows);
}

} // namespace

void upwind_strip(const UpwindCorrection& pass, Workers& workers, Strip strip, BlockWork then) {
    const Grid& grid = pass.to[0].grid();
    const Row first = rows_in(grid, strip.begin, strip.end).first();
    std::optional<Field>& layers = pass.layers;
    for_blocks(grid, strip.begin, strip.end, [&](Rows rows) {
        for (int k = 0; k < grid.axes(); ++k) {
            const FluxRows kept{workers.spare_row(strip, 0), workers.spare_row(strip, 1),
                                workers.spare_row(strip, 3 + k), workers.spare_row(strip, 2),
                                layers ? layers->row((3 * strip.index + k) * grid.rows) : nullptr};
            for (int z = rows.zs.begin; z < rows.zs.end; ++z)
                (grid.is_3d() ? correct_layer<true>
                              : correct_layer<false>)(pass, k, {rows.ys, {z, z + 1}}, first, kept);
        }
        then(rows, strip);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(upwind_strip);

void add_upwind_correction(std::span<Field> to, std::span<const Field> acceleration,
                           std::span<const Field> velocity, double viscosity, UpwindSpace& space,
                           Workers& workers, BlockWork then) {
    const Grid& grid = velocity[0].grid();
    const UpwindCorrection pass{to,
                                acceleration,
                                velocity,
                                space.stencils,
                                space.layers,
                                static_cast<float>(1 / (60 * grid.h)),
                                static_cast<float>(viscosity / (grid.h * grid.h))};
    workers.team.for_strips(grid, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(upwind_strip)(pass, workers, strip, then);
    });
}

} // namespace whorl::cpu
#endif
