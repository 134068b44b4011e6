#include "cpu/confine.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/confine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The velocity changes by push × (gy, −gx).
struct Force {
    V push;
    V gx;
    V gy;
};

/// spin = 2hω in three neighbouring rows. Only its size is read past a wall, and that is mirrored.
struct Spins {
    const float* below;
    const float* own;
    const float* above;

    [[nodiscard]] HWY_INLINE Force force(int x, float amount) const {
        const V gx = hn::Abs(load(own + x + 1)) - hn::Abs(load(own + x - 1));
        const V gy = hn::Abs(load(above + x)) - hn::Abs(load(below + x));
        // Where |ω| is level to rounding, N has no direction and the force fades out.
        const V level = hn::MulAdd(all(1e-5F), hn::Abs(load(own + x)), all(1e-18F));
        const V length = hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, level * level)));
        return {all(0.5F * amount) * load(own + x) / length, gx, gy};
    }
};

/// The spin runs one row ahead of the push, in a ring of three rows, so the velocity is fetched
/// once. The rows at the end of a strip have places of their own.
HWY_INLINE float* spin_at(Scratch& scratch, Strip strip, int y) {
    return scratch.spare_row(strip, y >= strip.end - 1 ? 3 + y - (strip.end - 1) : (y + 3) % 3);
}

HWY_INLINE void find_spin(const Velocity& velocity, int y, float* spin) {
    const Boundary boundary = velocity[0].boundary();
    const int columns = velocity[0].columns();
    const Flow flow(velocity, boundary.y.inside(y, velocity[0].rows()));
    for (int x = 0; x < columns; x += lanes) store(flow.circulation(x), spin + x);
    spin[-1] = spin[boundary.x.inside(-1, columns)];
    spin[columns] = spin[boundary.x.inside(columns, columns)];
}

HWY_INLINE void push_centres(Velocity& velocity, int y, Spins spins, float amount) {
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        const auto [push, gx, gy] = spins.force(x, amount);
        store(hn::MulAdd(push, gy, load(u + x)), u + x);
        store(hn::NegMulAdd(push, gx, load(v + x)), v + x);
    }
}

/// A face gets half of the force on each of its two cells. `held` brings that of the row below, and
/// takes this row's on. Below the strip, that is all there is to do.
HWY_INLINE void push_faces(Velocity& velocity, int y, bool in_strip, Spins spins, float amount,
                           float* sideways, float* held) {
    const int columns = velocity[0].columns();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0; x < columns; x += lanes) {
        const auto [push, gx, gy] = spins.force(x, amount / 2);
        if (in_strip) store(load(v + x) - (load(held + x) + push * gx), v + x);
        store(push * gy, sideways + x);
        store(push * gx, held + x);
    }
    if (!in_strip) return;
    sideways[-1] = sideways[columns - 1];
    for (int x = 0; x < columns; x += lanes)
        store(load(u + x) + (load(sideways + x - 1) + load(sideways + x)), u + x);
}

} // namespace

void spin_seams(const Velocity& velocity, Scratch& scratch, Strip strip) {
    for (const int y : {strip.begin - 2, strip.begin - 1, strip.begin, strip.end - 1, strip.end})
        find_spin(velocity, y, spin_at(scratch, strip, y));
}

void push_strip(Velocity& velocity, float amount, Scratch& scratch, Strip strip) {
    const bool staggered = is_staggered(velocity);
    for (int y = strip.begin - (staggered ? 1 : 0); y < strip.end; ++y) {
        const bool in_strip = y >= strip.begin;
        float* const above = spin_at(scratch, strip, y + 1);
        if (in_strip && y + 1 < strip.end - 1) find_spin(velocity, y + 1, above);
        const Spins spins{spin_at(scratch, strip, y - 1), spin_at(scratch, strip, y), above};
        if (staggered)
            push_faces(velocity, y, in_strip, spins, amount, scratch.spare_row(strip, 5),
                       scratch.spare_row(strip, 6));
        else
            push_centres(velocity, y, spins, amount);
        if (in_strip)
            for (Field& component : velocity) component.renew_ghosts(y);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(spin_seams);
HWY_EXPORT(push_strip);

// The spin on each side of a seam between strips is found first, before any thread pushes.
void confine(Velocity& velocity, double amount, Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(spin_seams)(velocity, scratch, strip);
    });
    scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(push_strip)(velocity, static_cast<float>(amount), scratch, strip);
    });
}

} // namespace whorl::cpu
#endif
