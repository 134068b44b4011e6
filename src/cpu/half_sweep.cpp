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
        renew_ghosts(begin, end, parity);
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
    }

    /// The side ghosts in an updated half mirror cells of the other half, which read them next.
    HWY_INLINE void renew_ghosts(int begin, int end, int parity) const {
        // In every second row from the first whose updated half is `half`.
        const auto mirror = [&](int half, std::ptrdiff_t ghost, std::ptrdiff_t inside) {
            const float sign = reflection_.x;
            for (int y = begin + (half == parity ? 0 : 1); y < end; y += 2)
                x_[2 * half_ * y + ghost] = sign * x_[2 * half_ * y + inside];
        };
        const int last = columns_ - 1;
        mirror(1, half_ - 1, 0);
        mirror(columns_ % 2, columns_ % 2 * half_ + columns_ / 2, last % 2 * half_ + last / 2);
        if (begin == 0) reflect_half(x_ + parity * half_, -2 * half_);
        if (end == rows_)
            reflect_half(x_ + (2 * (end - 1) + (parity + end - 1 - begin) % 2) * half_, 2 * half_);
    }

    HWY_INLINE void reflect_half(float* cells, std::ptrdiff_t to_ghosts) const {
        for (int i = 0; i < (columns_ + 1) / 2; i += lanes)
            store(all(reflection_.y) * load(cells + i), cells + to_ghosts + i);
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
