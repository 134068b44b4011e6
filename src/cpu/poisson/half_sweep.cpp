#include "cpu/poisson/half_sweep.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/poisson/half_sweep.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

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
                       PrefetchRange errand)
        : near_(all(relaxation.near)), share_(all(share)),
          own_(all((Deep ? 6 * relaxation.near : 1) +
                   (relaxation.poisson ? relaxation.poisson->leak() : 0))),
          x_(system.x.half({0, z}, 0)), b_(system.b.half({0, z}, 0)), poisson_(relaxation.poisson),
          half_(system.x.half_stride()), layer_(system.x.layer_stride()), count_(system.x.count(0)),
          rows_(system.x.rows()), z_(z), errand_(errand) {}

    /// Updates one colour of the rows [begin, end): `parity` is the half that it takes in `begin`.
    template <Update How>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if constexpr (How == Update::exact_diagonal) { // The end rows have diagonals of their own.
            if (y == 0) update_rows<How>(y++, 1, parity, 0);
            if (end == rows_ && y < end)
                --end, update_rows<How>(end, 1, (parity + end - begin) % 2, 0);
        }
        // With no loop up the columns, the short blocks of a wide grid stream along their rows.
        if (!Deep && end - y == rows_in_shortest_block)
            return update_rows<How>(y, rows_in_shortest_block, (parity + y - begin) % 2,
                                    errand_.rows);
        for (; y < end; y += most_rows)
            update_rows<How>(y, std::min(end - y, most_rows), (parity + y - begin) % 2,
                             errand_.rows);
    }

private:
    static constexpr int most_rows = Deep ? 8 : 32;

    /// Goes up one column of vectors after another. A vector of the other colour is then loaded
    /// once for three rows, and one index serves all addresses.
    template <Update How>
    HWY_INLINE void update_rows(int y, int count, int parity, int errand_rows) const {
        constexpr bool exact = How == Update::exact_diagonal;
        const std::ptrdiff_t pitch = 2 * half_;
        const std::ptrdiff_t other = parity == 0 ? half_ : -half_;
        const std::ptrdiff_t side = parity == 0 ? -1 : 1;
        const std::ptrdiff_t next = pitch + other;
        float* const x = x_ + y * pitch + parity * half_;
        const float* const b = b_ + (x - x_);
        const float* const inverse = exact ? poisson_->inverse_diagonal({y, z_}, parity) : b_;
        for (std::ptrdiff_t i = 0; i < count_; i += lanes) {
            for (int line = 0; line < errand_rows; ++line)
                prefetch(errand_.start, 2 * (i * errand_rows + line * std::ptrdiff_t{lanes}));
            const V share = exact ? share_ * load(inverse + i) : share_;
            const V next_share = exact ? share_ * load(inverse + other + i) : share_;
            V below = load(x - pitch + i);
            V beside = load(x + other + i);
            std::ptrdiff_t at = i;
            const auto update_two = [&]() WHORL_INLINED {
                const V above = load(x + pitch + at);
                const V top = load(x + (next + pitch) + at);
                const V low = (beside + load(x + (other + side) + at)) + (below + above);
                const V high = (above + load(x + (pitch - side) + at)) + (beside + top);
                update_vector<How>(x + at, b + at, low, share);
                update_vector<How>(x + next + at, b + next + at, high, next_share);
                below = above, beside = top, at += 2 * pitch;
            };
            for (int fours = count / 4; fours > 0; --fours) update_two(), update_two();
            if (count % 4 == 0) continue;
            if (count % 4 >= 2) update_two();
            if (count % 2 == 0) continue;
            const V flat = beside + load(x + (other + side) + at);
            update_vector<How>(x + at, b + at, flat + (below + load(x + pitch + at)), share);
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
        if constexpr (exact)
            value = hn::MulAdd(share, hn::NegMulAdd(own_, load(x), value), load(x));
        store(value, x);
    }

    V near_;
    V share_;
    V own_; ///< The diagonal of an open cell of a Poisson operator.
    float* x_;
    const float* b_;
    const Poisson* poisson_;
    std::ptrdiff_t half_;
    std::ptrdiff_t layer_;
    int count_;
    int rows_;
    int z_;
    PrefetchRange errand_;
};

template <class Faces>
HWY_INLINE void update_weighted(LinearSystem& system, const Poisson& poisson, float share, Row row,
                                int parity) {
    const Cells cells(system.x, row, parity);
    const Faces faces(poisson, row, parity);
    const float* const inverse = poisson.inverse_diagonal(row, parity);
    const float* const b = system.b.half(row, parity);
    float* const x = system.x.half(row, parity);
    for (int i = 0, count = system.x.count(parity); i < count; i += lanes) {
        const V residual = load(b + i) + faces.inflow(cells, i);
        store(hn::MulAdd(all(share) * load(inverse + i), residual, load(x + i)), x + i);
    }
}

/// For the half of the rows `ys` that has been updated: it is the other colour that reads them.
HWY_NOINLINE void mirror_rows(RedBlackField& x, const Ghosts& ghosts, Span ys, int z, int parity) {
    const auto mirror = [&](Ghost ghost, int y, std::ptrdiff_t step) HWY_ATTR {
        float* const from = x.half({y, z}, (parity + y - ys.begin) % 2);
        float* const to = from + step * (ghost.at - ghost.from);
        for (int i = 0, count = x.count(0); i < count; i += lanes)
            store(all(ghost.sign) * load(from + i), to + i);
    };
    for (const Ghost* ghost : {&ghosts.bottom, &ghosts.top})
        if (ys.holds(ghost->from)) mirror(*ghost, ghost->from, 2 * x.half_stride());
    for (const Ghost* ghost : {&ghosts.back, &ghosts.front})
        for (int y = ys.begin; y < ys.end && z == ghost->from; ++y)
            mirror(*ghost, y, x.layer_stride());
}

/// The ghosts that lie in an updated half of the rows `ys` of a layer.
HWY_INLINE void fill_ghosts(RedBlackField& x, const Ghosts& ghosts, Span ys, int z, int parity) {
    const std::ptrdiff_t pitch = 2 * x.half_stride();
    float* const cells = x.half({ys.begin, z}, 0);
    const std::ptrdiff_t end = pitch * (ys.end - ys.begin);
    const auto side = [&](const Ghost& ghost) {
        float* const to = cells + x.place(ghost.at);
        const float* const from = cells + x.place(ghost.from);
        const float sign = ghost.sign;
        for (std::ptrdiff_t at = pitch * ((ghost.at ^ parity) & 1); at < end; at += 2 * pitch)
            to[at] = sign * from[at];
    };
    side(ghosts.left), side(ghosts.right);
    if (x.grid().is_3d() || ys.begin == 0 || ys.end == x.rows())
        mirror_rows(x, ghosts, ys, z, parity);
}

/// Rows whose weights are those of open fluid take the faster way.
template <bool Deep>
HWY_NOINLINE HWY_FLATTEN void update_exactly(LinearSystem& system, const Relaxation& relaxation,
                                             int color, float share, Span ys, int z,
                                             PrefetchRange errand) {
    const Sweeper<Deep> sweeper(system, relaxation, share, z, Deep ? PrefetchRange() : errand);
    const Poisson& poisson = *relaxation.poisson;
    for (int y = ys.begin; y < ys.end;) {
        const int stop = poisson.rows_like({y, z}, ys.end).end;
        if (poisson.is_open({y, z}))
            sweeper.template update<Update::exact_diagonal>(y, stop, (y + z + color) % 2), y = stop;
        for (; y < stop; ++y) {
            const int parity = (y + z + color) % 2;
            if (poisson.leak() == 0)
                update_weighted<WeightedFaces<Deep>>(system, poisson, share, {y, z}, parity);
            else
                update_weighted<LeakyWeightedFaces<Deep>>(system, poisson, share, {y, z}, parity);
        }
    }
}

template <bool Deep, Update How, bool Fetches = false>
HWY_NOINLINE HWY_FLATTEN void sweep_layer(const HalfSweeps& sweeps, int color, float share,
                                          int begin, int end, int z, PrefetchRange errand) {
    const Span ys{begin, end};
    const int parity = (ys.begin + z + color) & 1;
    if constexpr (How == Update::exact_diagonal)
        update_exactly<Deep>(sweeps.system, sweeps.relaxation, color, share, ys, z, errand);
    else
        Sweeper<Deep>(sweeps.system, sweeps.relaxation, share, Deep ? z : 0,
                      Fetches ? errand : PrefetchRange())
            .template update<How>(ys.begin, ys.end, parity);
    fill_ghosts(sweeps.system.x, sweeps.ghosts, ys, Deep ? z : 0, parity);
}

template <bool Deep>
HWY_INLINE void pick_for(HalfSweeps& sweeps) {
    if (sweeps.relaxation.poisson)
        sweeps.kernels.fill(sweep_layer<Deep, Update::exact_diagonal>);
    else
        sweeps.kernels = {sweep_layer<Deep, Update::whole>, sweep_layer<Deep, Update::whole, !Deep>,
                          sweep_layer<Deep, Update::part>};
}

} // namespace

void pick_kernels(HalfSweeps& sweeps) {
    sweeps.system.x.grid().is_3d() ? pick_for<true>(sweeps) : pick_for<false>(sweeps);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(pick_kernels);

HalfSweeps::HalfSweeps(LinearSystem& of, const Relaxation& by)
    : system(of), relaxation(by), ghosts(Ghosts::but_last_seam(by.boundary, of.x.grid())),
      kernels() {
    HWY_DYNAMIC_DISPATCH(pick_kernels)(*this);
}

} // namespace whorl::cpu
#endif
