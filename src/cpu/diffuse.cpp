#include "cpu/diffuse.h"

#include "cpu/relax.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/diffuse.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void split_row(const Field& field, float own, LinearSystem& system, int y) {
    const int count = system.x.count(0);
    const std::ptrdiff_t to_odd = system.x.half_stride();
    const float* const row = field.row(y);
    float* const x = system.x.half(y, 0);
    float* const b = system.b.half(y, 0);
    for (std::ptrdiff_t i = 0; i < count; i += lanes) {
        V even;
        V odd;
        hn::LoadInterleaved2(floats, row + 2 * i, even, odd);
        store(even, x + i), store(odd, x + to_odd + i);
        store(all(own) * even, b + i), store(all(own) * odd, b + to_odd + i);
    }
}

void merge_row(const CheckerField& x, Field& field, int y) {
    const int count = x.count(0);
    const float* const even = x.half(y, 0);
    const float* const odd = x.half(y, 1);
    float* const row = field.row(y);
    for (std::ptrdiff_t i = 0; i < count; i += lanes)
        hn::StoreInterleaved2(load(even + i), load(odd + i), floats, row + 2 * i);
    field.renew_ghosts(y);
}

void spread_row(Field& to, const Field& from, float number, int y) {
    const Stencil old(from, y);
    float* const cells = to.row(y);
    for (int x = 0, columns = to.columns(); x < columns; x += lanes) {
        const V own = old.here(x);
        const V around = ((old.left(x) - own) + (old.right(x) - own)) +
                         ((old.below(x) - own) + (old.above(x) - own));
        store(hn::MulAdd(all(number), around, own), cells + x);
    }
    to.renew_ghosts(y);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(split_row);
HWY_EXPORT(merge_row);
HWY_EXPORT(spread_row);

void diffuse(Field& field, double spread, int sweeps, LinearSystem& system, const Team& team) {
    const double h = field.grid().h;
    const double a = spread / (h * h);
    // Each weight is made from the other's rounded value, so that they add up to exactly 1.
    const float own = 1 - 4 * static_cast<float>(a / (1 + 4 * a));
    const float near = (1 - own) / 4;
    relax(
        system, {near, field.boundary()}, sweeps, false,
        [&](int y) {
            HWY_DYNAMIC_DISPATCH(split_row)
            (field, own, system, y);
        },
        [&](int y) {
            HWY_DYNAMIC_DISPATCH(merge_row)
            (system.x, field, y);
        },
        team);
}

void diffuse_explicitly(Field& to, const Field& from, double spread, const Team& team) {
    const auto number = static_cast<float>(spread / (to.grid().h * to.grid().h));
    team.for_rows(to.grid(), [&](int y) { HWY_DYNAMIC_DISPATCH(spread_row)(to, from, number, y); });
}

} // namespace whorl::cpu
#endif
