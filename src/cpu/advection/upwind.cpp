#include "cpu/advection/upwind.h"

#define HWY_TARGET_INCLUDE "cpu/advection/upwind.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The flux through a face reads this many samples on each side of it.
constexpr int upwind_reach = 3;

using StencilBits = hn::Vec<Ints>;

/// The inputs of the fluxes through the low faces, along one axis, of one row of a component.
struct FaceRow {
    std::array<const float*, std::size_t{2} * upwind_reach> samples;
    /// The speed through a face is the mean of these two.
    const float* speed;
    const float* other_speed;
    const UpwindStencils::Bits* bits;
};

/// The samples around a vector of faces, from the lowest to the highest.
struct FluxStencil {
    V q0, q1, q2, q3, q4, q5;
};

/// 60 G, where `speed` is 2w. It is the formula of upwind.h, with the differences written out.
HWY_INLINE V full_flux(V speed, const FluxStencil& s) {
    const V furthest = hn::IfNegativeThenElse(speed, s.q5, s.q0);
    const V further = hn::IfNegativeThenElse(speed, s.q4, s.q1);
    const V upwind = hn::IfNegativeThenElse(speed, s.q3, s.q2);
    const V centred = hn::NegMulAdd(all(1.5F), (s.q1 + s.q4) + (s.q2 + s.q3), furthest);
    return speed * hn::MulAdd(all(5), hn::MulSub(all(2), upwind, further), centred);
}

template <int Bit>
HWY_INLINE V zero_if_bit(StencilBits omitted, V value) {
    return hn::AndNot(hn::BitCast(floats, hn::BroadcastSignBit(hn::ShiftLeft<31 - Bit>(omitted))),
                      value);
}

HWY_INLINE StencilBits load_bits(const UpwindStencils::Bits* bits) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<UpwindStencils::Bits, Floats>(), bits));
}

/// `full_flux` without the second differences that are set in `omitted`, from the bit `First` on.
template <int First>
HWY_INLINE V shortened_flux(V speed, const FluxStencil& s, StencilBits omitted) {
    const V across = s.q3 - s.q2;
    const V below = s.q2 - s.q1;
    const V above = s.q4 - s.q3;
    const V far_low = zero_if_bit<First>(omitted, below - (s.q1 - s.q0));
    const V low = zero_if_bit<First + 1>(omitted, across - below);
    const V high = zero_if_bit<First + 2>(omitted, above - across);
    const V far_high = zero_if_bit<First + 3>(omitted, (s.q5 - s.q4) - above);
    const V biased = hn::NegMulAdd(all(3), hn::IfNegativeThenElse(speed, high, low),
                                   hn::IfNegativeThenElse(speed, far_high, far_low));
    return zero_if_bit<First + 1>(hn::And(omitted, hn::ShiftRight<1>(omitted)),
                                  speed * hn::NegMulAdd(all(1.5F), low + high, biased));
}

/// Whether any lane omits a difference along `Axis`. It takes only scalar integer instructions,
/// which run in parallel with the vector ones.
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

/// Calls `visit(x, 60 G)` for each vector of the first `count` faces.
template <int Axis, bool MayShorten, class Visit>
HWY_INLINE void for_fluxes(const FaceRow faces, std::ptrdiff_t count, const Visit& visit) {
    for (std::ptrdiff_t x = 0; x < count; x += lanes) {
        // Along x the samples are in one row, which spares registers.
        const auto sample = [&](int k) WHORL_INLINED {
            return load(Axis == 0 ? faces.samples[0] + x + k : faces.samples[k] + x);
        };
        const FluxStencil stencil{sample(0), sample(1), sample(2), sample(3), sample(4), sample(5)};
        const V speed = load(faces.speed + x) + load(faces.other_speed + x);
        if (MayShorten && HWY_UNLIKELY(is_shortened<Axis>(faces.bits + x))) {
            visit(x, shortened_flux<UpwindStencils::bit_of(Axis, -2)>(speed, stencil,
                                                                      load_bits(faces.bits + x)));
        } else {
            visit(x, full_flux(speed, stencil));
        }
    }
}

/// A copy of a row of a periodic field, with as many ghost cells as the stencil reaches.
HWY_NOINLINE const float* with_wide_ghosts(const Field& field, const float* cells, float* copy) {
    const int columns = field.columns();
    std::copy_n(cells, columns, copy);
    for (int k = 1; k <= upwind_reach; ++k)
        for (const int ghost : {-k, columns - 1 + k})
            copy[ghost] = cells[field.boundary().x.wrap_or_clamp(ghost, columns)];
    return copy;
}

/// Computes one component's fluxes along one axis, for the rows of a layer. It copies what it needs
/// up front, as a row of a 3D grid is too short to pay for any setup.
template <int Axis>
class FluxFaces {
public:
    /// Its rows are counted from `first`.
    HWY_INLINE FluxFaces(const UpwindCorrection& pass, int k, Row first)
        : samples_(pass.velocity[k].row(first)), speed_(pass.velocity[Axis].row(first)),
          bits_(pass.stencils.row(k, first)), any_bits_(pass.stencils.any_in(k, first)),
          field_(pass.velocity[k]), stride_(field_.stride()), pitch_(field_.pitch(Axis)),
          speed_offset_(field_.pitch(pass.velocity[0].boundary().x.on_faces ? k : Axis)),
          bits_stride_(pass.stencils.stride()), index_(first.cell(0)[Axis]),
          count_(field_.grid().counts()[Axis]), columns_(field_.columns()),
          periodic_(field_.boundary()[Axis].periodic),
          ends_at_wall_(k != 0 && pass.velocity[0].boundary().x.ends[1] == EdgeCondition{true}) {}

    /// Along y or z: calls `visit(x, 60 G)` for the low faces of a row.
    template <class Visit>
    HWY_INLINE void for_row(int row, const Visit& visit) const {
        const int index = index_ + (Axis == 1 ? row : 0);
        Steps steps{};
        const bool near_edge = index < upwind_reach || index + upwind_reach > count_;
        // Past the ghost cells any row will do, as its second difference is omitted.
        for (int k = 0, other = index - upwind_reach;
             HWY_UNLIKELY(near_edge) && k < 2 * upwind_reach; ++k, ++other)
            steps[k] = (periodic_ ? field_.boundary()[Axis].wrap_or_clamp(other, count_)
                                  : std::clamp(other, -1, count_)) -
                       index;
        const FaceRow faces = near_edge ? face_row(row, steps) : face_row(row, interior);
        if (HWY_UNLIKELY((any_bits_[row] & UpwindStencils::bits_of(Axis)) != 0))
            for_fluxes<Axis, true>(faces, columns_, visit);
        else
            for_fluxes<Axis, false>(faces, columns_, visit);
    }

    /// Along x: stores 60 G for the faces of a row, the last one too. `spare` is working space.
    HWY_INLINE void store_row(int row, float* fluxes, float* spare) const {
        FaceRow faces = face_row(row, interior);
        if (periodic_)
            faces.samples[0] =
                with_wide_ghosts(field_, faces.samples[upwind_reach], spare) - upwind_reach;
        // The flux through a wall is zero, which may save computing one more vector.
        fluxes[columns_] = 0;
        for_fluxes<0, true>(faces, columns_ + (ends_at_wall_ ? 0 : 1),
                            [=](std::ptrdiff_t x, V flux)
                                WHORL_INLINED { store(flux, fluxes + x); });
    }

private:
    /// The offsets, in samples along the axis, of the six samples that a face reads.
    using Steps = std::array<std::ptrdiff_t, std::size_t{2} * upwind_reach>;
    static constexpr Steps interior{-3, -2, -1, 0, 1, 2};

    [[nodiscard]] HWY_INLINE FaceRow face_row(int row, const Steps& steps) const {
        const float* const own = samples_ + row * stride_;
        const float* const speed = speed_ + row * stride_;
        const std::ptrdiff_t pitch = Axis == 0 ? 1 : pitch_;
        const auto at = [&](int k) { return own + steps[k] * pitch; };
        return {{at(0), at(1), at(2), at(3), at(4), at(5)},
                speed,
                speed - speed_offset_,
                bits_ + row * bits_stride_};
    }

    const float* samples_;
    const float* speed_;
    const UpwindStencils::Bits* bits_;
    const UpwindStencils::Bits* any_bits_;
    const Field& field_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t pitch_;
    std::ptrdiff_t speed_offset_;
    std::ptrdiff_t bits_stride_;
    int index_;
    int count_;
    int columns_;
    bool periodic_;
    bool ends_at_wall_;
};

/// Makes the viscous stress at a Dirichlet edge second order. A ghost cell on the parabola through
/// the edge's value and two samples exceeds the linear one by a third of the second difference.
template <int Axis>
HWY_INLINE void correct_wall_stress(const UpwindCorrection& pass, int k, Rows rows) {
    const Field& component = pass.velocity[k];
    const AxisBoundary& along = component.boundary()[Axis];
    const int count = component.grid().counts()[Axis];
    if (along.on_faces || count < upwind_reach || pass.viscous_rate == 0) return;
    constexpr int own_bit = UpwindStencils::bit_of(Axis, 0);
    const std::ptrdiff_t pitch = component.pitch(Axis);
    const float weight = pass.viscous_rate / 3;
    for (const int end : {0, 1}) {
        std::array spans{Span{0, component.columns()}, rows.ys, rows.zs};
        const int index = end * (count - 1);
        if (!along.ends[end].dirichlet || !spans[Axis].contains(index)) continue;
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
                const V curvature = (load(own + x + pitch) - here) - (here - load(own + x - pitch));
                store(hn::MulAdd(all(weight), zero_if_bit<own_bit>(load_bits(bits + x), curvature),
                                 load(to + x)),
                      to + x);
            }
        }
    }
}

/// One thread's temporary rows for one component. Each flux is computed once: that of a row's high
/// faces is kept for the next row along y, and for the next layer along z.
struct FluxRows {
    float* x_faces;
    float* spare;
    float* y_faces; ///< Of the low faces.
    float* net_z;   ///< The flux through the low face along z, less that through the high one.
    float* z_faces; ///< Of the low faces, for each row of a layer.
};

/// `rows` are in one layer, and `first` is the first row of the strip.
template <bool Is3d>
HWY_NOINLINE HWY_FLATTEN void upwind_layer(const UpwindCorrection& pass, int k, Rows rows,
                                           Row first, const FluxRows cache) {
    const Row start = rows.first();
    const FluxFaces<0> along_x(pass, k, start);
    const FluxFaces<1> along_y(pass, k, start);
    const FluxFaces<Is3d ? 2 : 1> along_z(pass, k, start.moved(2, Is3d ? 1 : 0));
    const V scale = all(pass.scale);
    const std::ptrdiff_t stride = pass.to[k].stride();
    const int count = rows.ys.end - rows.ys.begin;
    const auto into = [](float* to) {
        return [=](std::ptrdiff_t x, V flux) WHORL_INLINED { store(flux, to + x); };
    };
    if constexpr (Is3d)
        for (int y = 0; y < count && start.z == first.z; ++y)
            FluxFaces<2>(pass, k, start).for_row(y, into(cache.z_faces + y * stride));
    if (start.y == first.y) along_y.for_row(0, into(cache.y_faces));
    const float* acceleration = pass.acceleration[k].row(start);
    float* to = pass.to[k].row(start);
    for (int y = 0; y < count; ++y, acceleration += stride, to += stride) {
        along_x.store_row(y, cache.x_faces, cache.spare);
        if constexpr (Is3d) {
            float* const behind = cache.z_faces + y * stride;
            along_z.for_row(y, [=](std::ptrdiff_t x, V flux) WHORL_INLINED {
                store(load(behind + x) - flux, cache.net_z + x);
                store(flux, behind + x);
            });
        }
        along_y.for_row(y + 1, [=](std::ptrdiff_t x, V flux) WHORL_INLINED {
            V net =
                (load(cache.x_faces + x) - load(cache.x_faces + x + 1)) + load(cache.y_faces + x);
            if constexpr (Is3d) net = net + load(cache.net_z + x);
            store(flux, cache.y_faces + x);
            store(hn::NegMulAdd(scale, flux, hn::MulAdd(scale, net, load(acceleration + x))),
                  to + x);
        });
    }
    correct_wall_stress<0>(pass, k, rows);
    correct_wall_stress<1>(pass, k, rows);
    if constexpr (Is3d) correct_wall_stress<2>(pass, k, rows);
}

} // namespace

void upwind_strip(const UpwindCorrection& pass, Workers& workers, Strip strip,
                  BlockWork after_block) {
    const Grid& grid = pass.to[0].grid();
    const Row first = rows_in(grid, strip.begin, strip.end).first();
    std::optional<Field>& layers = pass.layers;
    for_blocks(grid, strip.begin, strip.end, [&](Rows rows) {
        for (int k = 0; k < grid.axes(); ++k) {
            const FluxRows cache{workers.spare_row(strip, 0), workers.spare_row(strip, 1),
                                 workers.spare_row(strip, 3 + k), workers.spare_row(strip, 2),
                                 layers ? layers->row((3 * strip.index + k) * grid.rows) : nullptr};
            for (int z = rows.zs.begin; z < rows.zs.end; ++z)
                (grid.is_3d() ? upwind_layer<true>
                              : upwind_layer<false>)(pass, k, {rows.ys, {z, z + 1}}, first, cache);
        }
        after_block(rows, strip);
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void add_upwind_correction(std::span<Field> to, std::span<const Field> acceleration,
                           std::span<const Field> velocity, double viscosity,
                           UpwindBuffers& buffers, Workers& workers, BlockWork after_block) {
    const Grid& grid = velocity[0].grid();
    const UpwindCorrection pass{to,
                                acceleration,
                                velocity,
                                buffers.stencils,
                                buffers.layers,
                                static_cast<float>(1 / (60 * grid.h)),
                                static_cast<float>(viscosity / (grid.h * grid.h))};
    workers.team.for_strips(grid, [&](Strip strip) {
        WHORL_DISPATCH(upwind_strip)(pass, workers, strip, after_block);
    });
}

} // namespace whorl::cpu
#endif
