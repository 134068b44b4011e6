// Sampling within a cell of given samples. Included once for each Highway target.
#if defined(WHORL_CPU_ADVECT_HEADINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_ADVECT_HEADINGS_INL_H
#undef WHORL_CPU_ADVECT_HEADINGS_INL_H
#else
#define WHORL_CPU_ADVECT_HEADINGS_INL_H
#endif

#include "cpu/simd/lanes-inl.h"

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

    Mask left;
    Mask below;
    Mask behind;
    std::ptrdiff_t stride;
    std::ptrdiff_t layer;
};

/// The same in 2D, at (dx, dy) from the samples: nine loads, where fetching each lane's four
/// samples would take 32.
struct Nearby {
    [[nodiscard]] HWY_INLINE V sample(const float* own) const {
        const auto beside = [&](const float* cells) HWY_ATTR {
            return hn::IfNegativeThenElse(dx, load(cells - 1), load(cells + 1));
        };
        return blend(load(own), hn::IfNegativeThenElse(dy, load(own - stride), load(own + stride)),
                     beside(own),
                     hn::IfNegativeThenElse(dy, beside(own - stride), beside(own + stride)));
    }
    [[nodiscard]] HWY_INLINE V blend(V own, V over, V beside, V aslant) const {
        return lerp(lerp(own, over, hn::Abs(dy)), lerp(beside, aslant, hn::Abs(dy)), hn::Abs(dx));
    }

    V dx;
    V dy;
    std::ptrdiff_t stride;
};

/// The same in four loads, if all the lanes `agree` on their way.
struct Abreast {
    HWY_INLINE explicit Abreast(const Nearby& each) : way(each) {
        const size_t left = hn::CountTrue(floats, way.dx < all(0));
        const size_t below = hn::CountTrue(floats, way.dy < all(0));
        agree = (left | below) % lanes == 0;
        side = left == 0 ? 1 : -1;
        up = below == 0 ? way.stride : -way.stride;
    }

    [[nodiscard]] HWY_INLINE V sample(const float* own) const {
        return way.blend(load(own), load(own + up), load(own + side), load(own + side + up));
    }

    Nearby way;
    bool agree;
    std::ptrdiff_t side;
    std::ptrdiff_t up;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
