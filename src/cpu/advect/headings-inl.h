// Sampling within a cell of given samples. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_HEADINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_HEADINGS_INL_H
#undef WHORL_CPU_ADVECT_HEADINGS_INL_H
#else
#define WHORL_CPU_ADVECT_HEADINGS_INL_H
#endif

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// Which way each lane of a vector goes along each axis, where none goes as far as the next sample.
struct Headings {
    using Mask = hn::Mask<Floats>;

    /// The lanes' own samples, and the next ones on their way along y, z and both.
    struct Square {
        V own;
        V over;
        V deeper;
        V aslant;
    };

    /// In the lanes' own columns, or in those `Beside` them.
    template <bool Beside>
    [[nodiscard]] HWY_INLINE Square square(const float* own) const {
        const auto at = [&](const float* cells) HWY_ATTR {
            return Beside ? hn::IfThenElse(left, load(cells - 1), load(cells + 1)) : load(cells);
        };
        const auto over = [&](const float* cells) HWY_ATTR {
            return hn::IfThenElse(below, at(cells - stride), at(cells + stride));
        };
        return {at(own), over(own), hn::IfThenElse(behind, at(own - layer), at(own + layer)),
                hn::IfThenElse(behind, over(own - layer), over(own + layer))};
    }

    /// At these distances from the samples at `own`.
    [[nodiscard]] HWY_INLINE V sample(const float* own, V across, V up, V deep) const {
        const auto blend = [&](const Square& s) HWY_ATTR {
            return lerp(lerp(s.own, s.over, up), lerp(s.deeper, s.aslant, up), deep);
        };
        return lerp(blend(square<false>(own)), blend(square<true>(own)), across);
    }

    /// The same in 2D: nine loads, where fetching each lane's four samples would take 32.
    [[nodiscard]] HWY_INLINE V sample(const float* own, V across, V up) const {
        const auto beside = [&](const float* cells) HWY_ATTR {
            return hn::IfThenElse(left, load(cells - 1), load(cells + 1));
        };
        const V over = hn::IfThenElse(below, load(own - stride), load(own + stride));
        const V aslant = hn::IfThenElse(below, beside(own - stride), beside(own + stride));
        return lerp(lerp(load(own), over, up), lerp(beside(own), aslant, up), across);
    }

    Mask left;
    Mask below;
    Mask behind;
    std::ptrdiff_t stride;
    std::ptrdiff_t layer;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
