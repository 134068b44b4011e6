#include "cpu/confine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/confine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// spin = 2hω. Only its size is read past a wall, so the sign of its ghosts does not matter.
void spin_strip(const Velocity& velocity, Field& spin, Strip strip) {
    const int columns = spin.columns();
    for (int y = strip.begin; y < strip.end; ++y) {
        const Stencil u(velocity[0], y);
        const Stencil v(velocity[1], y);
        float* const row = spin.row(y);
        for (int x = 0; x < columns; x += lanes) store(circulation(u, v, x), row + x);
        spin.reflect(y);
    }
}

void push_strip(Velocity& velocity, const Field& spin_field, float amount, Strip strip) {
    const int columns = spin_field.columns();
    for (int y = strip.begin; y < strip.end; ++y) {
        const Stencil spin(spin_field, y);
        float* const u = velocity[0].row(y);
        float* const v = velocity[1].row(y);
        for (int x = 0; x < columns; x += lanes) {
            const V gx = hn::Abs(spin.right(x)) - hn::Abs(spin.left(x));
            const V gy = hn::Abs(spin.above(x)) - hn::Abs(spin.below(x));
            // Where |ω| is level to rounding, N has no direction and the force fades out.
            const V level = hn::MulAdd(all(1e-5F), hn::Abs(spin.here(x)), all(1e-18F));
            const V length = hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, level * level)));
            const V push = all(0.5F * amount) * spin.here(x) / length;
            store(hn::MulAdd(push, gy, load(u + x)), u + x);
            store(hn::NegMulAdd(push, gx, load(v + x)), v + x);
        }
        for (Field& component : velocity) component.reflect(y);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(spin_strip);
HWY_EXPORT(push_strip);

void confine(Velocity& velocity, double amount, Field& spare, const Team& team) {
    team.for_strips(spare.columns(), spare.rows(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(spin_strip)(velocity, spare, strip);
    });
    team.for_strips(spare.columns(), spare.rows(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(push_strip)(velocity, spare, static_cast<float>(amount), strip);
    });
}

} // namespace whorl::cpu
#endif
