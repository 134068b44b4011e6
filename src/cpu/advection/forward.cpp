#include "cpu/advection/advect.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/forward.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/carrier-inl.h"
#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

namespace {

/// Redoes the cells beside a solid: nothing comes through a closed face.
void keep_from_walls(float* cells, Stencil old, CarriedRow row, float cells_per_speed,
                     const Transport& transport) {
    for (const CutSample& sample : transport.cuts->samples.row(row.at)) {
        const float* const own = old.row + sample.x;
        const auto gain = [&](float speed, int low_side, std::ptrdiff_t pitch) {
            if (sample.links[low_side + (speed > 0 ? 0 : 1)] == 0) return 0.0F;
            return std::abs(cells_per_speed * speed) * (own[speed > 0 ? -pitch : pitch] - *own);
        };
        cells[sample.x] = transport.keep * (*own + gain(row.u[sample.x], 0, 1) +
                                            gain(row.v[sample.x], 2, old.stride) +
                                            (row.w ? gain(row.w[sample.x], 4, old.layer) : 0));
    }
}

} // namespace

void step_ahead(std::span<Field> to, std::span<const Field> from, const Transport& transport,
                Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    const auto cells_per_speed = static_cast<float>(transport.dt / to[0].grid().h);
    carry_strip(to, transport, workers, strip, [&](CarriedRow row) HWY_ATTR {
        Fade fade(transport.keep);
        for (size_t k = row.first; k < row.first + row.count; ++k) {
            const Stencil old(from[k], row.at);
            float* const cells = to[k].row(row.at);
            for (int x = 0; x < columns; x += lanes) {
                const V dx = all(cells_per_speed) * load(row.u + x);
                const V dy = all(cells_per_speed) * load(row.v + x);
                const V beside = hn::IfThenElse(dx > all(0), old.left(x), old.right(x));
                const V over = hn::IfThenElse(dy > all(0), old.below(x), old.above(x));
                V value = hn::MulAdd(hn::Abs(dy), over - old.here(x),
                                     lerp(old.here(x), beside, hn::Abs(dx)));
                if (row.w) {
                    const V dz = all(cells_per_speed) * load(row.w + x);
                    const V upwind = hn::IfThenElse(dz > all(0), old.behind(x), old.ahead(x));
                    value = hn::MulAdd(hn::Abs(dz), upwind - old.here(x), value);
                }
                fade.put(value, cells + x, columns - x);
            }
            if (transport.cuts) keep_from_walls(cells, old, row, cells_per_speed, transport);
        }
        return fade.sum();
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(step_ahead);

// to = from − dt × velocity · ∇from, with upwind differences. Its CFL limit is 1.
template <>
void advect_by<Advection::forward>(std::span<Field> to, std::span<const Field> from,
                                   std::span<Field> /*predicted*/, const Transport& transport,
                                   Workers& workers) {
    workers.team.for_strips(to[0].grid(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(step_ahead)(to, from, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
