#include "cpu/half_sweep.h"

#include <algorithm>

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
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation, float share, int z,
                       Errand errand)
        : near_(all(relaxation.near)), share_(all(share)), x_(system.x.half({0, z}, 0)),
          b_(system.b.half({0, z}, 0)), poisson_(relaxation.poisson), half_(system.x.half_stride()),
          layer_(system.x.layer_stride()), count_(system.x.count(0)), rows_(system.x.rows()), z_(z),
          errand_(errand) {}

    /// Updates one colour of the rows [begin, end): `parity` is the half that it takes in `begin`.
    template <Update How>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if constexpr (How == Update::exact_diagonal) { // The end rows have diagonals of their own.
            if (y == 0) update_rows<How>(y++, 1, parity);
            if (end == rows_ && y < end)
                --end, update_rows<How>(end, 1, (parity + end - begin) % 2);
        }
        for (; y < end; y += most_rows)
            update_rows<How>(y, std::min(end - y, most_rows), (parity + y - begin) % 2);
    }

private:
    static constexpr int most_rows = Deep ? 8 : 32;

    /// Goes up one column of vectors after another. A vector of the other colour is then loaded
    /// once for three rows, and all addresses fit in registers.
    template <Update How>
    HWY_INLINE void update_rows(int y, int count, int parity) const {
        constexpr bool exact = How == Update::exact_diagonal;
        const std::ptrdiff_t pitch = 2 * half_;
        const std::ptrdiff_t start = y * pitch + parity * half_;
        const std::ptrdiff_t other = parity == 0 ? half_ : -half_;
        const std::ptrdiff_t side = parity == 0 ? -1 : 1;
        const std::ptrdiff_t next = pitch + other;
        const float* const inverse = exact ? poisson_->inverse_diagonal({y, z_}, parity) : b_;
        for (int i = 0; i < count_; i += lanes) {
            for (int line = 0; line < errand_.rows; ++line)
                prefetch(errand_.start, std::ptrdiff_t{2} * (i * errand_.rows + line * lanes));
            float* x = x_ + start + i;
            const float* b = b_ + start + i;
            const V share = exact ? share_ * load(inverse + i) : share_;
            const V next_share = exact ? share_ * load(inverse + other + i) : share_;
            V below = load(x - pitch);
            V beside = load(x + other);
            HWY_UNROLL(2)
            for (int pairs = count / 2; pairs > 0; --pairs, x += 2 * pitch, b += 2 * pitch) {
                const V above = load(x + pitch);
                const V top = load(x + next + pitch);
                const V low = (beside + load(x + other + side)) + (below + above);
                const V high = (above + load(x + pitch - side)) + (beside + top);
                update_vector<How>(x, b, low, share);
                update_vector<How>(x + next, b + next, high, next_share);
                below = above;
                beside = top;
            }
            if (count % 2 == 1)
                update_vector<How>(
                    x, b, (beside + load(x + other + side)) + (below + load(x + pitch)), share);
        }
    }

    /// `around` is the sum of the four neighbours in the layer.
    template <Update How>
    HWY_INLINE void update_vector(float* x, const float* b, V around, V share) const {
        constexpr bool exact = How == Update::exact_diagonal;
        if constexpr (Deep) around = around + (load(x - layer_) + load(x + layer_));
        V value = hn::MulAdd(near_, around, load(b));
        if constexpr (How == Update::part)
            value = hn::MulAdd(share, value, (all(1) - share) * load(x));
        if constexpr (exact && Deep) // Six open faces weigh 1.5.
            value = hn::MulAdd(share, hn::NegMulAdd(all(6) * near_, load(x), value), load(x));
        else if constexpr (exact)
            value = lerp(load(x), value, share);
        store(value, x);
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
    Errand errand_;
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
                                 float share, Span ys, int z, Errand errand) {
    const Sweeper<Deep> sweeper(system, relaxation, share, z, errand);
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
                            float share, Span ys, int z, Errand errand) {
    const int parity = (ys.begin + z + color) % 2;
    const Sweeper<Deep> sweeper(system, relaxation, share, z, errand);
    if (relaxation.poisson)
        update_exactly<Deep>(system, relaxation, color, share, ys, z, errand);
    else if (share == 1)
        sweeper.template update<Update::whole>(ys.begin, ys.end, parity);
    else
        sweeper.template update<Update::part>(ys.begin, ys.end, parity);
    renew_ghosts(system.x, relaxation.boundary, ys, z, parity);
}

} // namespace

void sweep_rows(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                Rows rows, Errand errand) {
    if (!system.x.grid().is_3d())
        return sweep_layer<false>(system, relaxation, color, share, rows.ys, 0, errand);
    for (int z = rows.zs.begin; z < rows.zs.end; ++z)
        sweep_layer<true>(system, relaxation, color, share, rows.ys, z, {});
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_rows);

void half_sweep(LinearSystem& system, const Relaxation& relaxation, int color, float share,
                Rows rows, Errand errand) {
    HWY_DYNAMIC_DISPATCH(sweep_rows)(system, relaxation, color, share, rows, errand);
}

} // namespace whorl::cpu
#endif
