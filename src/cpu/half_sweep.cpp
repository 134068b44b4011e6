#include "cpu/half_sweep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/half_sweep.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

enum class Update { whole, part, exact_diagonal };

/// The layout and the coefficients, held by value so that they stay in registers.
class Sweeper {
public:
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation, float share)
        : near_(all(relaxation.near)), share_(all(share)), x_(system.x.half(0, 0)),
          b_(system.b.half(0, 0)), poisson_(relaxation.poisson), half_(system.x.half_stride()),
          count_(system.x.count(0)), rows_(system.x.rows()) {}

    /// Updates one colour of the rows [begin, end): `parity` is the half that it takes in `begin`.
    template <Update Kind>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if constexpr (Kind == Update::exact_diagonal) { // The end rows have diagonals of their own.
            if (y == 0) update_row<Kind>(y++, parity);
            if (end == rows_ && y < end) --end, update_row<Kind>(end, (parity + end - begin) % 2);
        }
        if ((parity + y - begin) % 2 == 1 && y < end) update_rows<1, 1, Kind>(y++);
        for (; y + 4 <= end; y += 4) update_rows<4, 0, Kind>(y);
        if (y + 2 <= end) update_rows<2, 0, Kind>(y), y += 2;
        if (y < end) update_rows<1, 0, Kind>(y);
    }

private:
    template <Update Kind>
    HWY_INLINE void update_row(int y, int parity) const {
        parity == 0 ? update_rows<1, 0, Kind>(y) : update_rows<1, 1, Kind>(y);
    }

    /// Several rows at once: a vector of the other colour is then loaded once for three of them.
    template <int Rows, int Parity, Update Kind>
    HWY_INLINE void update_rows(int y) const {
        constexpr bool exact = Kind == Update::exact_diagonal;
        float* x = x_ + 2 * half_ * y;
        const float* b = b_ + 2 * half_ * y;
        const float* inverse = exact ? poisson_->inverse_diagonal(y, 0) : b;
        const auto own = [&](int row) { return (2 * row + ((row + Parity) & 1)) * half_; };
        const auto other = [&](int row) { return (2 * row + 1 - ((row + Parity) & 1)) * half_; };
        for (const float* const end = x + count_; x < end;
             x += lanes, b += lanes, inverse += lanes) {
            const V even_share = exact ? share_ * load(inverse) : share_;
            const V odd_share = exact ? share_ * load(inverse + half_) : share_;
            V below = load(x + other(-1));
            V beside = load(x + other(0));
            HWY_UNROLL(4)
            for (int row = 0; row < Rows; ++row) {
                const bool even = (row + Parity) % 2 == 0;
                const V above = load(x + other(row + 1));
                const V shifted = load(x + other(row) + (even ? -1 : 1));
                V value =
                    hn::MulAdd(near_, (beside + shifted) + (below + above), load(b + own(row)));
                if constexpr (Kind == Update::part)
                    value = hn::MulAdd(share_, value, (all(1) - share_) * load(x + own(row)));
                if constexpr (exact)
                    value = lerp(load(x + own(row)), value, even ? even_share : odd_share);
                store(value, x + own(row));
                below = beside;
                beside = above;
            }
        }
    }

    V near_;
    V share_;
    float* x_;
    const float* b_;
    const Poisson* poisson_;
    std::ptrdiff_t half_;
    int count_;
    int rows_;
};

HWY_INLINE void update_weighted(LinearSystem& system, const Poisson& poisson, float share, int y,
                                int parity) {
    const Cells cells(system.x, y, parity);
    const WeightedFaces faces(poisson, y, parity);
    const float* const inverse = poisson.inverse_diagonal(y, parity);
    const float* const b = system.b.half(y, parity);
    float* const x = system.x.half(y, parity);
    for (int i = 0, count = system.x.count(parity); i < count; i += lanes) {
        const V residual = load(b + i) + faces.inflow(cells, i);
        store(hn::MulAdd(all(share) * load(inverse + i), residual, load(x + i)), x + i);
    }
}

/// The ghosts that lie in an updated half: it is the other colour that reads them.
HWY_INLINE void renew_ghosts(CheckerField& x, const Boundary& boundary, int begin, int end,
                             int parity) {
    const std::ptrdiff_t pitch = 2 * x.half_stride();
    float* const cells = x.half(0, 0);
    const auto side = [&](Ghost ghost) {
        const std::ptrdiff_t at = x.place(ghost.at);
        const std::ptrdiff_t from = x.place(ghost.from);
        for (int y = begin + ((ghost.at & 1) == parity ? 0 : 1); y < end; y += 2)
            cells[pitch * y + at] = ghost.sign * cells[pitch * y + from];
    };
    side(boundary.x.low(x.columns()));
    side(boundary.x.high(x.columns()));
    const auto end_row = [&](Ghost ghost) HWY_ATTR {
        float* const from = x.half(ghost.from, (parity + ghost.from - begin) % 2);
        float* const to = from + pitch * (ghost.at - ghost.from);
        for (int i = 0, count = x.count(0); i < count; i += lanes)
            store(all(ghost.sign) * load(from + i), to + i);
    };
    if (begin == 0 && !boundary.y.wraps) end_row(boundary.y.low(x.rows()));
    if (end == x.rows() && !boundary.y.wraps) end_row(boundary.y.high(x.rows()));
}

/// Rows whose weights are those of open fluid take the faster way.
HWY_NOINLINE void update_exactly(LinearSystem& system, const Relaxation& relaxation, int color,
                                 float share, int begin, int end) {
    const Sweeper sweeper(system, relaxation, share);
    const Poisson& poisson = *relaxation.poisson;
    for (int y = begin, stop = poisson.is_open() ? end : begin; y < end; y = stop) {
        while (stop < end && poisson.is_open(stop)) ++stop;
        if (stop > y)
            sweeper.update<Update::exact_diagonal>(y, stop, (y + color) % 2);
        else
            update_weighted(system, poisson, share, stop++, (y + color) % 2);
    }
}

} // namespace

void sweep_rows(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                int begin, int end) {
    const int parity = (begin + color) % 2;
    if (relaxation.poisson)
        update_exactly(system, relaxation, color, share, begin, end);
    else if (share == 1)
        Sweeper(system, relaxation, share).update<Update::whole>(begin, end, parity);
    else
        Sweeper(system, relaxation, share).update<Update::part>(begin, end, parity);
    renew_ghosts(system.x, relaxation.boundary, begin, end, parity);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_rows);

void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                int begin, int end) {
    HWY_DYNAMIC_DISPATCH(sweep_rows)(system, relaxation, color, share, begin, end);
}

} // namespace whorl::cpu
#endif
