// Bilinear and trilinear interpolation at the departure points of a vector of cells. In general
// each lane's samples have to be gathered. But neighbouring cells mostly move alike, so there are
// two faster paths that load whole vectors:
//   - uniform: all lanes have moved by the same whole number of samples.
//   - masked: all are within a sample of a common offset, and masks pick each lane's neighbours.
#if defined(WHORL_CPU_INTERPOLATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_INTERPOLATION_INL_H
#undef WHORL_CPU_INTERPOLATION_INL_H
#else
#define WHORL_CPU_INTERPOLATION_INL_H
#endif

#include "cpu/advection/backtrace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// The gather is done in software. A lane's two neighbours along x are adjacent in memory, so one
/// 64-bit load fetches both, and they stay paired until the last lerp. `low` holds the even lanes'
/// pairs and `high` the odd lanes'. On the scalar target they are the two samples themselves.
struct SamplePairs {
    V low;
    V high;
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE SamplePairs load_pairs(const float* base, const std::int32_t* at) {
    return {load(base + *at), load(base + *at + 1)};
}

template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V fy) {
    return lerp(load(below + *at + Half), load(above + *at + Half), fy);
}

template <int Half>
HWY_INLINE V duplicate_for_pairs(V value) {
    return value;
}

HWY_INLINE V left_of(SamplePairs pairs) {
    return pairs.low;
}

HWY_INLINE V right_of(SamplePairs pairs) {
    return pairs.high;
}
#else
/// Loads the pairs at every second entry of `at`. Each is broadcast and blended in, which needs no
/// shuffle unit and no hardware gather.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const float* base, const std::int32_t* at) {
    if constexpr (hn::MaxLanes(D()) > 4) {
        const hn::Half<D> half;
        return hn::Combine(d, load_blocks(half, base, at + 8), load_blocks(half, base, at));
    } else {
        std::array<std::uint64_t, hn::MaxLanes(D())> pair{};
        for (size_t i = 0; i < pair.size(); ++i) hwy::CopyBytes<8>(base + at[2 * i], &pair[i]);
        const auto block = hn::OddEven(hn::Set(d, pair[1]), hn::Set(d, pair[0]));
        if constexpr (hn::MaxLanes(D()) == 2)
            return block;
        else
            return hn::OddEvenBlocks(hn::OddEven(hn::Set(d, pair[3]), hn::Set(d, pair[2])), block);
    }
}

HWY_INLINE SamplePairs load_pairs(const float* base, const std::int32_t* at) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return {hn::BitCast(floats, load_blocks(pairs, base, at)),
            hn::BitCast(floats, load_blocks(pairs, base, at + 1))};
}

/// Lays out a value for each lane to match the `low` (0) or the `high` (1) half of the pairs.
template <int Half>
HWY_INLINE V duplicate_for_pairs(V value) {
    return Half == 0 ? hn::DupEven(value) : hn::DupOdd(value);
}

/// Gathers that half of the pairs from two rows, and interpolates between the rows.
template <int Half>
HWY_INLINE V lerp_half(const float* below, const float* above, const std::int32_t* at, V fy) {
    const hn::Repartition<std::uint64_t, Floats> pairs;
    return lerp(hn::BitCast(floats, load_blocks(pairs, below, at + Half)),
                hn::BitCast(floats, load_blocks(pairs, above, at + Half)),
                duplicate_for_pairs<Half>(fy));
}

HWY_INLINE V left_of(SamplePairs pairs) {
    return hn::OddEven(hn::DupEven(pairs.high), pairs.low);
}

HWY_INLINE V right_of(SamplePairs pairs) {
    return hn::OddEven(pairs.high, hn::DupOdd(pairs.low));
}
#endif

/// Interpolates one field at `Departures`. It is held by value so that stores cannot alias it.
template <bool Is3d>
struct FieldSampler {
    HWY_INLINE explicit FieldSampler(const Field& field)
        : row0(field.row(0)), row1(field.row(1)), layer(field.layer_stride()) {}
    /// Only for 2D.
    HWY_INLINE FieldSampler(const float* origin, std::ptrdiff_t stride)
        : row0(origin), row1(origin + stride), layer(0) {}

    /// The general path, for the vector at cell `i` of the run.
    [[nodiscard]] HWY_INLINE V gathered(const Departures& from, int i) const {
        const SamplePairs pairs{half<0>(from, i), half<1>(from, i)};
        return lerp(left_of(pairs), right_of(pairs), load(from.fx.data() + i));
    }

    /// The uniform path in 3D, whose result has the same bits.
    [[nodiscard]] HWY_INLINE V uniform(const Departures& from, int i) const {
        const V fy = load(from.fy.data() + i);
        const auto side = [&](std::ptrdiff_t at) HWY_ATTR {
            const V behind = lerp(load(row0 + at), load(row1 + at), fy);
            return lerp(behind, lerp(load(row0 + at + layer), load(row1 + at + layer), fy),
                        load(from.fz.data() + i));
        };
        return lerp(side(from.corner[i]), side(from.corner[i] + 1), load(from.fx.data() + i));
    }

    template <int Half>
    [[nodiscard]] HWY_INLINE V half(const Departures& from, int i) const {
        const std::int32_t* const corner = from.corner.data() + i;
        const V fy = load(from.fy.data() + i);
        const V behind = lerp_half<Half>(row0, row1, corner, fy);
        if constexpr (!Is3d) return behind;
        return lerp(behind, lerp_half<Half>(row0 + layer, row1 + layer, corner, fy),
                    duplicate_for_pairs<Half>(load(from.fz.data() + i)));
    }

    const float* row0;
    const float* row1;
    std::ptrdiff_t layer;
};

/// The masked path in 3D. The masks are set in the lanes whose points lie on the low side.
struct MaskedTrilinear {
    using Mask = hn::Mask<Floats>;

    /// Each lane's own sample, and the next ones toward its point along y, z and both.
    struct Square {
        V own;
        V next_y;
        V next_z;
        V diagonal;
    };

    /// The square in each lane's own column, or with `NextX` in the next column toward its point.
    template <bool NextX>
    [[nodiscard]] HWY_INLINE Square square(const float* own) const {
        const auto at = [&](const float* cells) HWY_ATTR {
            return NextX ? hn::IfThenElse(left, load(cells - 1), load(cells + 1)) : load(cells);
        };
        const auto next_y = [&](const float* cells) HWY_ATTR {
            return hn::IfThenElse(below, at(cells - stride), at(cells + stride));
        };
        return {at(own), next_y(own), hn::IfThenElse(behind, at(own - layer), at(own + layer)),
                hn::IfThenElse(behind, next_y(own - layer), next_y(own + layer))};
    }

    /// The fractions are distances from the samples at `own`, and so not negative.
    [[nodiscard]] HWY_INLINE V sample(const float* own, V fx, V fy, V fz) const {
        const auto blend = [&](const Square& s) HWY_ATTR {
            return lerp(lerp(s.own, s.next_y, fy), lerp(s.next_z, s.diagonal, fy), fz);
        };
        return lerp(blend(square<false>(own)), blend(square<true>(own)), fx);
    }

    Mask left;
    Mask below;
    Mask behind;
    std::ptrdiff_t stride;
    std::ptrdiff_t layer;
};

/// The masked path in 2D, for points at (dx, dy) from the samples. It takes nine loads, where
/// gathering four samples for each of eight lanes would take 32. A mask picks each lane's next row.
/// Along x there are three weights, of which one is zero, which takes fewer operations than masks.
struct MaskedBilinear {
    [[nodiscard]] HWY_INLINE V sample(const float* own) const {
        // The weights sum to exactly 1, so a constant changes only by the rounding of a product.
        const V middle = all(1) - hn::Abs(dx);
        const V right = hn::IfNegativeThenElse(dx, all(0), all(1) - middle);
        const V left = (all(1) - middle) - right;
        const auto along_x = [&](const auto& at) WHORL_INLINED {
            return hn::MulAdd(left, at(own - 1), hn::MulAdd(right, at(own + 1), middle * at(own)));
        };
        const auto in_own_row = [](const float* cells) WHORL_INLINED { return load(cells); };
        const auto in_next_row = [&](const float* cells) WHORL_INLINED {
            return hn::IfNegativeThenElse(dy, load(cells - stride), load(cells + stride));
        };
        return lerp(along_x(in_own_row), along_x(in_next_row), hn::Abs(dy));
    }

    V dx;
    V dy;
    std::ptrdiff_t stride;
};

/// The same in four loads. It applies if dx has one sign in all lanes, and so has dy.
struct UniformBilinear {
    HWY_INLINE explicit UniformBilinear(const MaskedBilinear& lanewise) : masked(lanewise) {
#if HWY_TARGET == HWY_WASM
        // Highway counts a mask's lanes one by one there. Each of these is 0 or 15 if it is
        // uniform.
        const std::uint32_t left = wasm_i32x4_bitmask(masked.dx.raw);
        const std::uint32_t below = wasm_i32x4_bitmask(masked.dy.raw);
        is_uniform = (((left + 1) | (below + 1)) & 14) == 0;
#else
        const size_t left = hn::CountTrue(floats, masked.dx < all(0));
        const size_t below = hn::CountTrue(floats, masked.dy < all(0));
        is_uniform = (left | below) % lanes == 0;
#endif
        x_step = left == 0 ? 1 : -1;
        y_step = below == 0 ? masked.stride : -masked.stride;
    }

    [[nodiscard]] HWY_INLINE V sample(const float* own) const {
        const auto along_y = [&](const float* cells) WHORL_INLINED {
            return lerp(load(cells), load(cells + y_step), hn::Abs(masked.dy));
        };
        return lerp(along_y(own), along_y(own + x_step), hn::Abs(masked.dx));
    }

    MaskedBilinear masked;
    bool is_uniform;
    std::ptrdiff_t x_step;
    std::ptrdiff_t y_step;
};

/// Finds the fastest path to the eight samples around the departure points of one vector in 3D.
/// With 16 lanes, a gather takes 64 loads, the masked path 27 and the uniform path 8.
class TrilinearStencil {
public:
    /// `corner` has the lowest sample of each lane, for the vector at cell `i` of `run`.
    HWY_INLINE TrilinearStencil(const std::int32_t* corner, const CellRun& run, int i,
                                const Field& field)
        : masks_{hn::FirstN(floats, 0), hn::FirstN(floats, 0), hn::FirstN(floats, 0),
                 field.stride(), field.layer_stride()},
          start_(corner[0]) {
        const auto whole = [](std::ptrdiff_t count)
                               HWY_ATTR { return hn::Set(ints, static_cast<std::int32_t>(count)); };
        const auto past_end = hn::Iota(ints, 0) > whole(run.count - i - 1);
        auto offset = hn::Load(ints, corner) - hn::Iota(ints, 0);
        uniform_ = hn::AllTrue(ints, hn::Or(past_end, offset == whole(start_)));
        if (uniform_) return;
        start_ = run.row.z * masks_.layer + run.row.y * masks_.stride + run.x + i;
        offset = offset - whole(start_);
        const auto undo_step_back = [&](std::ptrdiff_t pitch) HWY_ATTR {
            const auto before = offset < whole(1 - pitch);
            offset = offset + hn::IfThenElseZero(before, whole(pitch));
            return hn::RebindMask(floats, before);
        };
        masks_.behind = undo_step_back(masks_.layer);
        masks_.below = undo_step_back(masks_.stride);
        masks_.left = undo_step_back(1);
        masked_ = hn::AllTrue(ints, hn::Or(past_end, offset == whole(0))) && is_within(run, field);
    }

    [[nodiscard]] HWY_INLINE V sample(FieldSampler<true> sampler, const Departures& from,
                                      int i) const {
        if (uniform_) return sampler.uniform(from, i);
        if (!masked_) return sampler.gathered(from, i);
        const auto distance = [i](MaskedTrilinear::Mask before, const auto& fractions) HWY_ATTR {
            const V fraction = load(fractions.data() + i);
            return hn::IfThenElse(before, all(1) - fraction, fraction);
        };
        return masks_.sample(sampler.row0 + start_, distance(masks_.left, from.fx),
                             distance(masks_.below, from.fy), distance(masks_.behind, from.fz));
    }

    /// Visits the eight samples and returns true, unless they would have to be gathered.
    template <class Visit>
    HWY_INLINE bool for_samples(FieldSampler<true> sampler, const Visit& visit) const {
        const float* const first = sampler.row0 + start_;
        const auto visit_square = [&](const MaskedTrilinear::Square& s) HWY_ATTR {
            visit(s.own), visit(s.next_y), visit(s.next_z), visit(s.diagonal);
        };
        if (uniform_)
            for (const float* const side : {first, first + 1})
                visit_square({load(side), load(side + masks_.stride), load(side + masks_.layer),
                              load(side + masks_.stride + masks_.layer)});
        else if (masked_)
            visit_square(masks_.square<false>(first)), visit_square(masks_.square<true>(first));
        return uniform_ || masked_;
    }

private:
    /// A run on a finer grid may lie past the end of a coarser field.
    static HWY_INLINE bool is_within(const CellRun& run, const Field& field) {
        return run.row.y < field.rows() && run.row.z < field.grid().layers;
    }

    MaskedTrilinear masks_;
    std::ptrdiff_t start_;
    bool uniform_;
    bool masked_ = false;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
