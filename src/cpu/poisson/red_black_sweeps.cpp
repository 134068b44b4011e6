#include "cpu/poisson/red_black_sweeps.h"

#include "cpu/parallel/wavefront.h"

#include <algorithm>

#define HWY_TARGET_INCLUDE "cpu/poisson/red_black_sweeps.cpp"
#include <hwy/foreach_target.h>

#include "cpu/poisson/poisson-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

enum class Update { plain, relaxed, exact_diagonal };

/// The half-sweep of one layer with uniform weights. It copies the layout and the coefficients, so
/// that they stay in registers.
template <bool Is3d>
class Sweeper {
public:
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation, float omega, int z,
                       PrefetchRange upcoming)
        : weight_(all(relaxation.neighbour_weight)), omega_(all(omega)),
          diagonal_(all((Is3d ? 6 * relaxation.neighbour_weight : 1) +
                        (relaxation.poisson ? relaxation.poisson->diagonal_shift() : 0))),
          x_(system.x.half({0, z}, 0)), b_(system.b.half({0, z}, 0)), poisson_(relaxation.poisson),
          half_(system.x.half_stride()), stride_(system.x.stride()),
          layer_(system.x.layer_stride()), count_(system.x.count(0)), rows_(system.x.rows()), z_(z),
          upcoming_(upcoming) {}

    /// Updates one colour of the rows [begin, end). `parity` is that colour's half of row `begin`.
    template <Update How>
    HWY_INLINE void update(int begin, int end, int parity) const {
        int y = begin;
        if constexpr (How == Update::exact_diagonal) { // The end rows have diagonals of their own.
            if (y == 0) update_rows<How>(y++, 1, parity, 0);
            if (end == rows_ && y < end)
                --end, update_rows<How>(end, 1, (parity + end - begin) % 2, 0);
        }
        // A constant count unrolls the loop over rows, so a wide grid's blocks stream along x.
        if (!Is3d && end - y == rows_in_shortest_block)
            return update_rows<How>(y, rows_in_shortest_block, (parity + y - begin) % 2,
                                    upcoming_.rows);
        for (; y < end; y += max_rows)
            update_rows<How>(y, std::min(end - y, max_rows), (parity + y - begin) % 2,
                             upcoming_.rows);
    }

private:
    static constexpr int max_rows = Is3d ? 8 : 32;

    /// Works up one column of vectors after another. A vector of the other colour is then loaded
    /// once for three rows, and one index serves all addresses.
    template <Update How>
    HWY_INLINE void update_rows(int y, int count, int parity, int prefetch_rows) const {
        constexpr bool exact = How == Update::exact_diagonal;
        const std::ptrdiff_t pitch = stride_;
        const std::ptrdiff_t other = parity == 0 ? half_ : -half_;
        const std::ptrdiff_t side = parity == 0 ? -1 : 1;
        const std::ptrdiff_t next = pitch + other;
        float* const x = x_ + y * pitch + parity * half_;
        const float* const b = b_ + (x - x_);
        const float* const inverse = exact ? poisson_->inverse_diagonal({y, z_}, parity) : b_;
        for (std::ptrdiff_t i = 0; i < count_; i += lanes) {
            for (int line = 0; line < prefetch_rows; ++line)
                prefetch(upcoming_.start, 2 * (i * prefetch_rows + line * std::ptrdiff_t{lanes}));
            const V omega = exact ? omega_ * load(inverse + i) : omega_;
            const V next_omega = exact ? omega_ * load(inverse + other + i) : omega_;
            V below = load(x - pitch + i);
            V beside = load(x + other + i);
            std::ptrdiff_t at = i;
            const auto update_two = [&]() WHORL_INLINED {
                const V above = load(x + pitch + at);
                const V top = load(x + (next + pitch) + at);
                const V low = (beside + load(x + (other + side) + at)) + (below + above);
                const V high = (above + load(x + (pitch - side) + at)) + (beside + top);
                update_vector<How>(x + at, b + at, low, omega);
                update_vector<How>(x + next + at, b + next + at, high, next_omega);
                below = above, beside = top, at += 2 * pitch;
            };
            for (int fours = count / 4; fours > 0; --fours) update_two(), update_two();
            if (count % 4 == 0) continue;
            if (count % 4 >= 2) update_two();
            if (count % 2 == 0) continue;
            const V along_x = beside + load(x + (other + side) + at);
            update_vector<How>(x + at, b + at, along_x + (below + load(x + pitch + at)), omega);
        }
    }

    /// `around` is the sum of the four neighbours in the layer.
    template <Update How>
    HWY_INLINE void update_vector(float* x, const float* b, V around, V omega) const {
        constexpr bool exact = How == Update::exact_diagonal;
        if constexpr (Is3d) around = around + (load(x - layer_) + load(x + layer_));
        V value = hn::MulAdd(weight_, around, load(b));
        if constexpr (How == Update::relaxed)
            value = hn::MulAdd(omega, value, (all(1) - omega) * load(x));
        if constexpr (exact)
            value = hn::MulAdd(omega, hn::NegMulAdd(diagonal_, load(x), value), load(x));
        store(value, x);
    }

    V weight_;
    V omega_;
    V diagonal_; ///< The diagonal of a uniform `Poisson` operator.
    float* x_;
    const float* b_;
    const Poisson* poisson_;
    std::ptrdiff_t half_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t layer_;
    int count_;
    int rows_;
    int z_;
    PrefetchRange upcoming_;
};

/// Copies the updated halves of the rows `ys` to the ghost rows, where the other colour reads them.
HWY_NOINLINE void fill_half_rows(RedBlackField& x, const Ghosts& ghosts, Span ys, int z,
                                 int parity) {
    const auto copy = [&](Ghost ghost, int y, std::ptrdiff_t step) HWY_ATTR {
        float* const from = x.half({y, z}, (parity + y - ys.begin) % 2);
        float* const to = from + step * (ghost.at - ghost.from);
        for (int i = 0, count = x.count(0); i < count; i += lanes)
            store(all(ghost.sign) * load(from + i), to + i);
    };
    for (const Ghost* ghost : {&ghosts.bottom, &ghosts.top})
        if (ys.contains(ghost->from)) copy(*ghost, ghost->from, x.stride());
    for (const Ghost* ghost : {&ghosts.back, &ghosts.front})
        for (int y = ys.begin; y < ys.end && z == ghost->from; ++y)
            copy(*ghost, y, x.layer_stride());
}

/// Fills the ghost cells of the updated colour, for the rows `ys` of a layer.
HWY_INLINE void fill_color_ghosts(RedBlackField& x, const Ghosts& ghosts, Span ys, int z,
                                  int parity) {
    const std::ptrdiff_t pitch = x.stride();
    float* const cells = x.half({ys.begin, z}, 0);
    const std::ptrdiff_t end = pitch * (ys.end - ys.begin);
    const auto side = [&](const Ghost& ghost) {
        float* const to = cells + x.offset_of(ghost.at);
        const float* const from = cells + x.offset_of(ghost.from);
        const float sign = ghost.sign;
        for (std::ptrdiff_t at = pitch * ((ghost.at ^ parity) & 1); at < end; at += 2 * pitch)
            to[at] = sign * from[at];
    };
    side(ghosts.left), side(ghosts.right);
    if (x.grid().is_3d() || ys.begin == 0 || ys.end == x.rows())
        fill_half_rows(x, ghosts, ys, z, parity);
}

/// The half-sweep of a `Poisson` operator. Its uniform rows take the faster kernel.
template <bool Is3d>
HWY_NOINLINE HWY_FLATTEN void update_by_operator(LinearSystem& system, const Relaxation& relaxation,
                                                 int color, float omega, Span ys, int z,
                                                 PrefetchRange upcoming) {
    const Sweeper<Is3d> sweeper(system, relaxation, omega, z, Is3d ? PrefetchRange() : upcoming);
    const Poisson& poisson = *relaxation.poisson;
    auto& [x, b] = system;
    for (int y = ys.begin; y < ys.end;) {
        const int stop = poisson.run_of_rows({y, z}, ys.end).end;
        const int parity = (y + z + color) % 2;
        if (poisson.is_uniform({y, z}))
            sweeper.template update<Update::exact_diagonal>(y, stop, parity);
        else if (poisson.diagonal_shift() == 0)
            relax_half<WeightedLaplacian<Is3d>>(poisson, b, x, x, omega, {y, z}, parity);
        else
            relax_half<WeightedHelmholtz<Is3d>>(poisson, b, x, x, omega, {y, z}, parity);
        y = stop;
    }
}

template <bool Is3d, Update How, bool Prefetches = false>
HWY_NOINLINE HWY_FLATTEN void sweep_layer(const HalfSweeps& sweeps, int color, float omega,
                                          int begin, int end, int z, PrefetchRange upcoming) {
    const Span ys{begin, end};
    const int parity = (ys.begin + z + color) & 1;
    if constexpr (How == Update::exact_diagonal)
        update_by_operator<Is3d>(sweeps.system, sweeps.relaxation, color, omega, ys, z, upcoming);
    else
        Sweeper<Is3d>(sweeps.system, sweeps.relaxation, omega, Is3d ? z : 0,
                      Prefetches ? upcoming : PrefetchRange())
            .template update<How>(ys.begin, ys.end, parity);
    fill_color_ghosts(sweeps.system.x, sweeps.ghosts, ys, Is3d ? z : 0, parity);
}

template <bool Is3d>
HWY_INLINE void choose_for(HalfSweeps& sweeps) {
    if (sweeps.relaxation.poisson)
        sweeps.kernels.fill(sweep_layer<Is3d, Update::exact_diagonal>);
    else
        sweeps.kernels = {sweep_layer<Is3d, Update::plain>, sweep_layer<Is3d, Update::plain, !Is3d>,
                          sweep_layer<Is3d, Update::relaxed>};
}

} // namespace

void choose_sweep_kernels(HalfSweeps& sweeps) {
    sweeps.system.x.grid().is_3d() ? choose_for<true>(sweeps) : choose_for<false>(sweeps);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HalfSweeps::HalfSweeps(LinearSystem& of, const Relaxation& by)
    : system(of), relaxation(by), ghosts(Ghosts::without_periodic_slabs(by.boundary, of.x.grid())),
      kernels() {
    WHORL_DISPATCH(choose_sweep_kernels)(*this);
}

void relax(LinearSystem& system, const Relaxation& relaxation, int sweeps, bool even_out,
           RowWork assemble, RowWork collect, const Team& team, PrefetchedFields prefetched) {
    const Grid& grid = system.x.grid();
    const Ghosts ghosts(relaxation.boundary, grid);
    const HalfSweeps half_sweeps(system, relaxation);
    const int last_half = 2 * sweeps;
    const SweepPrefetcher prefetcher(system, relaxation.boundary, last_half, prefetched);
    const auto work = [&](int stage, const Rows& rows) {
        if (stage == 0) {
            assemble(rows), system.x.fill_ghosts(rows, ghosts);
        } else if (stage <= last_half) {
            const float omega = even_out && stage == last_half ? 0.5F : 1;
            half_sweeps.run((stage - 1) % 2, omega, rows, prefetcher.at(stage, rows.ys));
        } else {
            half_sweeps.finish_ghosts(rows), collect(rows);
        }
    };
    run_as_wavefront(system.x, relaxation.boundary, last_half + 2, work, team);
}

} // namespace whorl::cpu
#endif
