#include "cpu/diffuse.h"

#include "cpu/combine.h"
#include "cpu/integrate.h"
#include "cpu/relax.h"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/diffuse.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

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

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(split_row);
HWY_EXPORT(merge_row);

// Each is made from the other's rounded value, so that they add up to exactly 1.
DiffusionWeights diffusion_weights(double spread, const Grid& grid) {
    const double a = spread / (grid.h * grid.h);
    const float own = 1 - 4 * static_cast<float>(a / (1 + 4 * a));
    return {own, (1 - own) / 4};
}

void diffuse(Field& field, double spread, int sweeps, LinearSystem& system, const Team& team) {
    const DiffusionWeights weights = diffusion_weights(spread, field.grid());
    relax(
        system, {weights.near, field.boundary()}, sweeps, false,
        [&](int y) {
            HWY_DYNAMIC_DISPATCH(split_row)
            (field, weights.own, system, y);
        },
        [&](int y) {
            HWY_DYNAMIC_DISPATCH(merge_row)
            (system.x, field, y);
        },
        team);
}

double bearable_spread(double spread, const Grid& grid) {
    const double side = std::max(grid.size().x, grid.size().y);
    return std::min(spread, 2 * side * side);
}

void diffuse_in_stages(Field& field, double spread, const Scene::Diffusion& method,
                       const Cuts* cuts, Field& one, Field& other, Scratch& scratch) {
    const Grid& grid = field.grid();
    double number = spread / (grid.h * grid.h);
    int steps = 1;
    Recipe recipe;
    if (method.scheme == DiffusionScheme::implicit_euler)
        recipe = Recipe::implicit(number, method.sweeps);
    if (method.scheme == DiffusionScheme::runge_kutta) {
        number = bearable_spread(spread, grid) / (grid.h * grid.h);
        steps = static_cast<int>(Recipe::chebyshev_steps(8 * number));
        number /= steps;
        recipe = Recipe::chebyshev(8 * number);
    }
    for (; steps > 0; --steps) {
        Field& last = integrate({&field, 1}, {&one, 1}, {&other, 1}, recipe,
                                {.spread = number, .cuts = cuts}, scratch)[0];
        if (recipe.share() == 1) {
            if (&last != &field) std::swap(field, last);
            continue;
        }
        scratch.team.for_rows(grid, [&, share = recipe.share()](int y) {
            combine_row(field.row(y),
                        std::array{Term{field.row(y), 1 - share}, Term{last.row(y), share}}, 0,
                        grid.columns);
            field.renew_ghosts(y);
        });
    }
}

} // namespace whorl::cpu
#endif
