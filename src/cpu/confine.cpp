#include "cpu/confine.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/confine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// spin = 2hω. Only its size is read past a wall, and that is mirrored.
void spin_row(const Velocity& velocity, int y, float* spin) {
    const int columns = velocity[0].columns();
    const int inside = std::clamp(y, 0, velocity[0].rows() - 1);
    const Stencil u(velocity[0], inside);
    const Stencil v(velocity[1], inside);
    for (int x = 0; x < columns; x += lanes) store(circulation(u, v, x), spin + x);
    spin[-1] = spin[0];
    spin[columns] = spin[columns - 1];
}

void push_row(Velocity& velocity, int y, const float* below, const float* spin, const float* above,
              float amount) {
    const int columns = velocity[0].columns();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0; x < columns; x += lanes) {
        const V gx = hn::Abs(load(spin + x + 1)) - hn::Abs(load(spin + x - 1));
        const V gy = hn::Abs(load(above + x)) - hn::Abs(load(below + x));
        // Where |ω| is level to rounding, N has no direction and the force fades out.
        const V level = hn::MulAdd(all(1e-5F), hn::Abs(load(spin + x)), all(1e-18F));
        const V length = hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, level * level)));
        const V push = all(0.5F * amount) * load(spin + x) / length;
        store(hn::MulAdd(push, gy, load(u + x)), u + x);
        store(hn::NegMulAdd(push, gx, load(v + x)), v + x);
    }
    for (Field& component : velocity) component.reflect(y);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(spin_row);
HWY_EXPORT(push_row);

// The spin runs one row ahead of the push, in a ring of three rows, so the velocity is fetched
// once. The two rows on each side of a seam between strips are found first, before any thread
// pushes.
void confine(Velocity& velocity, double amount, Scratch& scratch) {
    const auto spin = [&](Strip strip, int y) {
        return scratch.spare_row(strip, y >= strip.end - 1 ? 3 + y - (strip.end - 1) : (y + 1) % 3);
    };
    const Grid& grid = velocity[0].grid();
    scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
        for (const int y : {strip.begin - 1, strip.begin, strip.end - 1, strip.end})
            HWY_DYNAMIC_DISPATCH(spin_row)(velocity, y, spin(strip, y));
    });
    scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
        for (int y = strip.begin; y < strip.end; ++y) {
            if (y + 1 < strip.end - 1)
                HWY_DYNAMIC_DISPATCH(spin_row)(velocity, y + 1, spin(strip, y + 1));
            HWY_DYNAMIC_DISPATCH(push_row)
            (velocity, y, spin(strip, y - 1), spin(strip, y), spin(strip, y + 1),
             static_cast<float>(amount));
        }
    });
}

} // namespace whorl::cpu
#endif
