#include "cpu/relax.h"

#include <algorithm>

#ifndef WHORL_CPU_RELAX_WAVEFRONT
#define WHORL_CPU_RELAX_WAVEFRONT
namespace whorl::cpu {

/// Several half-sweeps made in one pass over some rows. Half-sweep k covers the rows
/// [begin + k × begin_slope, end + k × end_slope) and runs one row behind half-sweep k − 1, so it
/// finds its rows in the cache. Each cell sees just the values that whole sweeps would give it.
struct Wavefront {
    int half_sweeps = 0; ///< Even: it starts on red and ends on black.
    bool halve_last = false;
    int begin = 0;
    int end = 0;
    int begin_slope = 0;
    int end_slope = 0;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/relax.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The layout and the coefficients, held by value so that they stay in registers.
class Sweeper {
public:
    HWY_INLINE Sweeper(LinearSystem& system, const Relaxation& relaxation)
        : own_(all(relaxation.own)), near_(all(relaxation.near)), x_(system.x.half(0, 0)),
          b_(system.b.half(0, 0)), half_(system.x.half_stride()), columns_(system.x.columns()),
          rows_(system.x.rows()), reflection_(relaxation.reflection) {}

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
        float* x = x_ + 2 * y * half_;
        const float* b = b_ + 2 * y * half_;
        const auto own = [&](int row) { return (2 * row + ((row + Parity) & 1)) * half_; };
        const auto other = [&](int row) { return (2 * row + 1 - ((row + Parity) & 1)) * half_; };
        for (const float* const end = x + (columns_ + 1) / 2; x < end; x += lanes, b += lanes) {
            V below = load(x + other(-1));
            V beside = load(x + other(0));
            HWY_UNROLL(4)
            for (int row = 0; row < Rows; ++row) {
                const V above = load(x + other(row + 1));
                const V shifted = load(x + other(row) + ((row + Parity) % 2 == 0 ? -1 : 1));
                const V value = hn::MulAdd(near_, (beside + shifted) + (below + above),
                                           own_ * load(b + own(row)));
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

    V own_;
    V near_;
    float* x_;
    const float* b_;
    std::ptrdiff_t half_;
    int columns_;
    int rows_;
    Reflection reflection_;
};

} // namespace

void run_wavefront(LinearSystem& system, const Relaxation& relaxation, const Wavefront& wave) {
    const Sweeper sweeper(system, relaxation);
    const int last = wave.half_sweeps - 1;
    // A block of rows should still be in the first-level cache for the next half-sweep.
    const int block = std::clamp(2048 / system.x.columns() * 4, 4, 16);
    for (int front = wave.begin; front < wave.end + last * (1 + wave.end_slope); front += block) {
        for (int k = 0; k <= last; ++k) {
            const int begin = HWY_MAX(front - k, wave.begin + k * wave.begin_slope);
            const int end = HWY_MIN(front - k + block, wave.end + k * wave.end_slope);
            if (wave.halve_last && k == last)
                sweeper.update<true>(begin, end, (begin + k) & 1);
            else
                sweeper.update<false>(begin, end, (begin + k) & 1);
        }
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(run_wavefront);

// Each thread first sweeps a trapezoid, which narrows away from its neighbours by a row for each
// half-sweep. The triangles left between the trapezoids come second. Nothing is computed twice.
void relax(LinearSystem& system, const Relaxation& relaxation, const Team& team) {
    const int rows = system.x.rows();
    const int strips =
        std::min(team.strips_for(std::int64_t{system.x.columns()} * rows), std::max(rows / 8, 1));
    constexpr int cache_sweeps = 20; // Their rows fit a second-level cache at 1024 columns.
    const int most_sweeps = strips > 1 ? std::min(cache_sweeps, rows / strips / 4) : cache_sweeps;
    for (int left = relaxation.sweeps; left > 0;) {
        const int passes = (left + most_sweeps - 1) / most_sweeps;
        const int sweeps = (left + passes - 1) / passes;
        left -= sweeps;
        const bool halve_last = relaxation.even_out && left == 0;
        team.run(strips, [&](int index) {
            const Strip strip = Team::strip(index, strips, rows);
            HWY_DYNAMIC_DISPATCH(run_wavefront)
            (system, relaxation,
             {2 * sweeps, halve_last, strip.begin, strip.end, index > 0 ? 1 : 0,
              index < strips - 1 ? -1 : 0});
        });
        if (strips == 1) continue;
        team.run(strips - 1, [&](int index) {
            const int seam = Team::strip(index, strips, rows).end;
            HWY_DYNAMIC_DISPATCH(run_wavefront)
            (system, relaxation, {2 * sweeps, halve_last, seam, seam, -1, 1});
        });
    }
    for (int y = 0; y < rows; ++y) reflect(system.x, y, relaxation.reflection);
}

void reflect(CheckerField& field, int y, Reflection reflection) {
    const int last = field.columns() - 1;
    field.half(y, 1)[-1] = reflection.x * field.half(y, 0)[0];
    field.half(y, 1 - last % 2)[(last + 1) / 2] = reflection.x * field.half(y, last % 2)[last / 2];
    const auto mirror_to = [&](int ghost) {
        for (const int parity : {0, 1})
            std::transform(field.half(y, parity), field.half(y, parity) + field.count(parity),
                           field.half(ghost, parity), [&](float x) { return reflection.y * x; });
    };
    if (y == 0) mirror_to(-1);
    if (y == field.rows() - 1) mirror_to(y + 1);
}

} // namespace whorl::cpu
#endif
