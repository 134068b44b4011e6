// First-order upwind advection with a forward Euler step. Its CFL limit is 1.
//
//     to = from − dt × velocity · ∇from,  with each difference taken on the upwind side
#include "cpu/advection/advect.h"

#define HWY_TARGET_INCLUDE "cpu/advection/forward.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/advect_strip-inl.h"
#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Computes the cells beside a solid again, with no inflow through a closed face.
void redo_cut_cells(float* cells, Stencil old, AdvectedRow row, float cells_per_speed,
                    const Transport& transport) {
    for (const CutSample& sample : transport.cuts->samples.row(row.at)) {
        const float* const own = old.row + sample.x;
        const auto change = [&](float speed, int low_side, std::ptrdiff_t pitch) {
            if (sample.face_weights[low_side + (speed > 0 ? 0 : 1)] == 0) return 0.0F;
            return std::abs(cells_per_speed * speed) * (own[speed > 0 ? -pitch : pitch] - *own);
        };
        cells[sample.x] =
            transport.retained *
            (*own + change(row.u[sample.x], 0, 1) + change(row.v[sample.x], 2, old.stride) +
             (row.w ? change(row.w[sample.x], 4, old.layer) : 0));
    }
}

} // namespace

void forward_euler_strip(std::span<Field> to, std::span<const Field> from,
                         const Transport& transport, Workers& workers, Strip strip) {
    const int columns = to[0].columns();
    const auto cells_per_speed = static_cast<float>(transport.dt / to[0].grid().h);
    advect_strip(to, transport, workers, strip, [&](AdvectedRow row) HWY_ATTR {
        FadingStore out(transport.retained);
        for (size_t k = row.first; k < row.first + row.count; ++k) {
            const Stencil old(from[k], row.at);
            float* const cells = to[k].row(row.at);
            for (int x = 0; x < columns; x += lanes) {
                const V dx = all(cells_per_speed) * load(row.u + x);
                const V dy = all(cells_per_speed) * load(row.v + x);
                const V upwind_x = hn::IfThenElse(dx > all(0), old.left(x), old.right(x));
                const V upwind_y = hn::IfThenElse(dy > all(0), old.below(x), old.above(x));
                V value = hn::MulAdd(hn::Abs(dy), upwind_y - old.here(x),
                                     lerp(old.here(x), upwind_x, hn::Abs(dx)));
                if (row.w) {
                    const V dz = all(cells_per_speed) * load(row.w + x);
                    const V upwind_z = hn::IfThenElse(dz > all(0), old.behind(x), old.ahead(x));
                    value = hn::MulAdd(hn::Abs(dz), upwind_z - old.here(x), value);
                }
                out.write(value, cells + x, columns - x);
            }
            if (transport.cuts) redo_cut_cells(cells, old, row, cells_per_speed, transport);
        }
        return out.sum();
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

template <>
void advect_by<Advection::forward>(std::span<Field> to, std::span<const Field> from,
                                   std::span<Field> /*predicted*/, const Transport& transport,
                                   Workers& workers) {
    workers.team.for_strips(to[0].grid(), [&](Strip strip) {
        WHORL_DISPATCH(forward_euler_strip)(to, from, transport, workers, strip);
    });
}

} // namespace whorl::cpu
#endif
