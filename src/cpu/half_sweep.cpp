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
template <bool Deep>
class Sweeper {
public:
    /// For the layer `z`.
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation, float share, int z)
        : near_(all(relaxation.near)), share_(all(share)), x_(system.x.half({0, z}, 0)),
          b_(system.b.half({0, z}, 0)), poisson_(relaxation.poisson), half_(system.x.half_stride()),
          layer_(system.x.layer_stride()), count_(system.x.count(0)), rows_(system.x.rows()),
          z_(z) {}

    /// Updates one colour of the rows [begin, end): `parity` is the half that it takes in `begin`.
    template <Update How>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if constexpr (How == Update::exact_diagonal) { // The end rows have diagonals of their own.
            if (y == 0) update_row<How>(y++, parity);
            if (end == rows_ && y < end) --end, update_row<How>(end, (parity + end - begin) % 2);
        }
        if ((parity + y - begin) % 2 == 1 && y < end) update_rows<1, 1, How>(y++);
        for (; y + 4 <= end; y += 4) update_rows<4, 0, How>(y);
        if (y + 2 <= end) update_rows<2, 0, How>(y), y += 2;
        if (y < end) update_rows<1, 0, How>(y);
    }

private:
    template <Update How>
    HWY_INLINE void update_row(int y, int parity) const {
        parity == 0 ? update_rows<1, 0, How>(y) : update_rows<1, 1, How>(y);
    }

    /// Several rows at once: a vector of the other colour is then loaded once for three of them.
    template <int Rows, int Parity, Update How>
    HWY_INLINE void update_rows(int y) const {
        constexpr bool exact = How == Update::exact_diagonal;
        float* x = x_ + 2 * half_ * y;
        const float* b = b_ + 2 * half_ * y;
        const float* inverse = exact ? poisson_->inverse_diagonal({y, z_}, 0) : b;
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
                V around = (beside + shifted) + (below + above);
                if constexpr (Deep)
                    around = around + (load(x + own(row) - layer_) + load(x + own(row) + layer_));
                V value = hn::MulAdd(near_, around, load(b + own(row)));
                if constexpr (How == Update::part)
                    value = hn::MulAdd(share_, value, (all(1) - share_) * load(x + own(row)));
                if constexpr (exact && Deep) // Six open faces weigh 1.5.
                    value = hn::MulAdd(even ? even_share : odd_share,
                                       hn::NegMulAdd(all(6) * near_, load(x + own(row)), value),
                                       load(x + own(row)));
                else if constexpr (exact)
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
    std::ptrdiff_t layer_;
    int count_;
    int rows_;
    int z_;
};

template <bool Deep>
HWY_INLINE void update_weighted(LinearSystem& system, const Poisson& poisson, float share, Row row,
                                int parity) {
    const Cells cells(system.x, row, parity);
    const WeightedFaces<Deep> faces(poisson, row, parity);
    const float* const inverse = poisson.inverse_diagonal(row, parity);
    const float* const b = system.b.half(row, parity);
    float* const x = system.x.half(row, parity);
    for (int i = 0, count = system.x.count(parity); i < count; i += lanes) {
        const V residual = load(b + i) + faces.inflow(cells, i);
        store(hn::MulAdd(all(share) * load(inverse + i), residual, load(x + i)), x + i);
    }
}

/// The ghosts that lie in an updated half of the rows `ys` of a layer: it is the other colour that
/// reads them.
HWY_INLINE void renew_ghosts(CheckerField& x, const Boundary& boundary, Span ys, int z,
                             int parity) {
    const std::ptrdiff_t pitch = 2 * x.half_stride();
    float* const cells = x.half({0, z}, 0);
    const Ghosts ghosts = Ghosts::but_last_seam(boundary, x.grid());
    const auto side = [&](Ghost ghost) {
        const std::ptrdiff_t at = x.place(ghost.at);
        const std::ptrdiff_t from = x.place(ghost.from);
        for (int y = ys.begin + ((ghost.at & 1) == parity ? 0 : 1); y < ys.end; y += 2)
            cells[pitch * y + at] = ghost.sign * cells[pitch * y + from];
    };
    side(ghosts.left);
    side(ghosts.right);
    const auto mirror = [&](Ghost ghost, int y, std::ptrdiff_t step) HWY_ATTR {
        float* const from = x.half({y, z}, (parity + y - ys.begin) % 2);
        float* const to = from + step * (ghost.at - ghost.from);
        for (int i = 0, count = x.count(0); i < count; i += lanes)
            store(all(ghost.sign) * load(from + i), to + i);
    };
    if (ghosts.bottom.from >= ys.begin && ghosts.bottom.from < ys.end)
        mirror(ghosts.bottom, ghosts.bottom.from, pitch);
    if (ghosts.top.from >= ys.begin && ghosts.top.from < ys.end)
        mirror(ghosts.top, ghosts.top.from, pitch);
    for (int y = ys.begin; y < ys.end && z == ghosts.back.from; ++y)
        mirror(ghosts.back, y, x.layer_stride());
    for (int y = ys.begin; y < ys.end && z == ghosts.front.from; ++y)
        mirror(ghosts.front, y, x.layer_stride());
}

/// Rows whose weights are those of open fluid take the faster way.
template <bool Deep>
HWY_NOINLINE void update_exactly(LinearSystem& system, const Relaxation& relaxation, int color,
                                 float share, Span ys, int z) {
    const Sweeper<Deep> sweeper(system, relaxation, share, z);
    const Poisson& poisson = *relaxation.poisson;
    for (int y = ys.begin, stop = poisson.is_open() ? ys.end : y; y < ys.end; y = stop) {
        while (stop < ys.end && poisson.is_open({stop, z})) ++stop;
        if (stop > y)
            sweeper.template update<Update::exact_diagonal>(y, stop, (y + z + color) % 2);
        else
            update_weighted<Deep>(system, poisson, share, {stop++, z}, (y + z + color) % 2);
    }
}

template <bool Deep>
HWY_INLINE void sweep_layer(LinearSystem& system, const Relaxation& relaxation, int color,
                            float share, Span ys, int z) {
    const int parity = (ys.begin + z + color) % 2;
    const Sweeper<Deep> sweeper(system, relaxation, share, z);
    if (relaxation.poisson)
        update_exactly<Deep>(system, relaxation, color, share, ys, z);
    else if (share == 1)
        sweeper.template update<Update::whole>(ys.begin, ys.end, parity);
    else
        sweeper.template update<Update::part>(ys.begin, ys.end, parity);
    renew_ghosts(system.x, relaxation.boundary, ys, z, parity);
}

} // namespace

void sweep_rows(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                Rows rows) {
    if (!system.x.grid().is_3d())
        return sweep_layer<false>(system, relaxation, color, share, rows.ys, 0);
    for (int z = rows.zs.begin; z < rows.zs.end; ++z)
        sweep_layer<true>(system, relaxation, color, share, rows.ys, z);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_rows);

void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                Rows rows) {
    HWY_DYNAMIC_DISPATCH(sweep_rows)(system, relaxation, color, share, rows);
}

} // namespace whorl::cpu
#endif
