#include "cpu/half_sweep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/half_sweep.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The layout and the coefficients, held by value so that they stay in registers.
class Sweeper {
public:
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation)
        : near_(all(relaxation.near)), x_(system.x.half(0, 0)), b_(system.b.half(0, 0)),
          half_(system.x.half_stride()), columns_(system.x.columns()), rows_(system.x.rows()),
          reflection_(relaxation.reflection) {}

    /// Updates one colour of the rows [begin, end): `parity` is the half that it takes in `begin`.
    template <bool Halve>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if (parity == 1 && y < end) update_rows<1, 1, Halve>(y++);
        for (; y + 4 <= end; y += 4) update_rows<4, 0, Halve>(y);
        if (y + 2 <= end) update_rows<2, 0, Halve>(y), y += 2;
        if (y < end) update_rows<1, 0, Halve>(y);
    }

private:
    /// Several rows at once: a vector of the other colour is then loaded once for three of them.
    template <int Rows, int Parity, bool Halve>
    HWY_INLINE void update_rows(int y) const {
        float* x = x_ + 2 * half_ * y;
        const float* b = b_ + 2 * half_ * y;
        const auto own = [&](int row) { return (2 * row + ((row + Parity) & 1)) * half_; };
        const auto other = [&](int row) { return (2 * row + 1 - ((row + Parity) & 1)) * half_; };
        for (const float* const end = x + (columns_ + 1) / 2; x < end; x += lanes, b += lanes) {
            V below = load(x + other(-1));
            V beside = load(x + other(0));
            HWY_UNROLL(4)
            for (int row = 0; row < Rows; ++row) {
                const V above = load(x + other(row + 1));
                const V shifted = load(x + other(row) + ((row + Parity) % 2 == 0 ? -1 : 1));
                const V value =
                    hn::MulAdd(near_, (beside + shifted) + (below + above), load(b + own(row)));
                store(Halve ? all(0.5F) * (value + load(x + own(row))) : value, x + own(row));
                below = beside;
                beside = above;
            }
        }
        HWY_UNROLL(4)
        for (int row = 0; row < Rows; ++row) renew_ghosts(y + row, (row + Parity) % 2);
    }

    HWY_INLINE void renew_ghosts(int y, int parity) const {
        float* const cells = x_ + (2 * y + parity) * half_;
        const float* const other = parity == 0 ? cells + half_ : cells - half_;
        // The side ghosts in this half mirror cells of the other half, which read them next.
        if (parity == 1) cells[-1] = reflection_.x * other[0];
        if (parity == columns_ % 2) cells[columns_ / 2] = reflection_.x * other[(columns_ - 1) / 2];
        if (HWY_UNLIKELY(y == 0)) reflect_half(cells, cells - 2 * half_);
        if (HWY_UNLIKELY(y == rows_ - 1)) reflect_half(cells, cells + 2 * half_);
    }

    HWY_INLINE void reflect_half(const float* cells, float* ghosts) const {
        for (int i = 0; i < (columns_ + 1) / 2; i += lanes)
            store(all(reflection_.y) * load(cells + i), ghosts + i);
    }

    V near_;
    float* x_;
    const float* b_;
    std::ptrdiff_t half_;
    int columns_;
    int rows_;
    Reflection reflection_;
};

} // namespace

void sweep_rows(LinearSystem& system, const Relaxation& relaxation, int color, bool halve,
                int begin, int end) {
    const Sweeper sweeper(system, relaxation);
    if (halve)
        sweeper.update<true>(begin, end, (begin + color) % 2);
    else
        sweeper.update<false>(begin, end, (begin + color) % 2);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_rows);

void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, bool halve,
                int begin, int end) {
    HWY_DYNAMIC_DISPATCH(sweep_rows)(system, relaxation, color, halve, begin, end);
}

} // namespace whorl::cpu
#endif
