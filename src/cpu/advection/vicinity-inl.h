// Sampling in 3D by whole vectors. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_VICINITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_VICINITY_INL_H
#undef WHORL_CPU_ADVECT_VICINITY_INL_H
#else
#define WHORL_CPU_ADVECT_VICINITY_INL_H
#endif

#include "cpu/advection/headings-inl.h"
#include "cpu/advection/trace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Where the eight samples around each departure point of one vector are. Fetching them lane by
/// lane takes 64 loads of 16 lanes. But most vectors move together, or else less than a cell either
/// way, and those need only 8 or 27.
class Vicinity {
public:
    /// `corner` has the first sample for each lane of the vector `i` of `run`, in fields like
    /// `shape`.
    HWY_INLINE Vicinity(const std::int32_t* corner, const Run& run, int i, const Field& shape)
        : way_{hn::FirstN(floats, 0), hn::FirstN(floats, 0), hn::FirstN(floats, 0), shape.stride(),
               shape.layer_stride()},
          start_(corner[0]) {
        const auto whole = [](std::ptrdiff_t count)
                               HWY_ATTR { return hn::Set(ints, static_cast<std::int32_t>(count)); };
        const auto past_end = hn::Iota(ints, 0) > whole(run.count - i - 1);
        auto away = hn::Load(ints, corner) - hn::Iota(ints, 0);
        in_line_ = hn::AllTrue(ints, hn::Or(past_end, away == whole(start_)));
        if (in_line_) return;
        start_ = run.row.z * way_.layer + run.row.y * way_.stride + run.x + i;
        away = away - whole(start_);
        const auto comes_from_before = [&](std::ptrdiff_t pitch) HWY_ATTR {
            const auto before = away < whole(1 - pitch);
            away = away + hn::IfThenElseZero(before, whole(pitch));
            return hn::RebindMask(floats, before);
        };
        way_.behind = comes_from_before(way_.layer);
        way_.below = comes_from_before(way_.stride);
        way_.left = comes_from_before(1);
        near_ = hn::AllTrue(ints, hn::Or(past_end, away == whole(0))) && is_within(run, shape);
    }

    [[nodiscard]] HWY_INLINE V sample(Source<true> source, const Departures& from, int i) const {
        if (in_line_) return source.in_line(from, i);
        if (!near_) return source.scattered(from, i);
        const auto share = [i](Headings::Mask before, const auto& fractions) HWY_ATTR {
            const V fraction = load(fractions.data() + i);
            return hn::IfThenElse(before, all(1) - fraction, fraction);
        };
        return way_.sample(source.below + start_, share(way_.left, from.across),
                           share(way_.below, from.up), share(way_.behind, from.deep));
    }

    /// Calls `take` with each of the eight, unless they are scattered. Returns whether it has.
    template <class Take>
    HWY_INLINE bool for_samples(Source<true> source, const Take& take) const {
        const float* const first = source.below + start_;
        const auto take_all = [&](const Headings::Square& s) HWY_ATTR {
            take(s.own), take(s.over), take(s.deeper), take(s.aslant);
        };
        if (in_line_)
            for (const float* const side : {first, first + 1})
                take_all({load(side), load(side + way_.stride), load(side + way_.layer),
                          load(side + way_.stride + way_.layer)});
        else if (near_)
            take_all(way_.square<false>(first)), take_all(way_.square<true>(first));
        return in_line_ || near_;
    }

private:
    /// A run on a finer grid may lie past the end of a coarser field.
    static HWY_INLINE bool is_within(const Run& run, const Field& shape) {
        return run.row.y < shape.rows() && run.row.z < shape.grid().layers;
    }

    Headings way_;
    std::ptrdiff_t start_;
    bool in_line_;
    bool near_ = false;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
