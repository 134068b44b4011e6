#include "cpu/diffuse.h"

#include "cpu/combine.h"
#include "cpu/integrate.h"
#include "cpu/relax.h"

#include <algorithm>
#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/diffuse.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void split_rows(const Field& field, float own, LinearSystem& system, Rows rows) {
    const int count = system.x.count(0);
    const std::ptrdiff_t to_odd = system.x.half_stride();
    for (const Row row : rows) {
        const float* const cells = field.row(row);
        float* const x = system.x.half(row, 0);
        float* const b = system.b.half(row, 0);
        for (std::ptrdiff_t i = 0; i < count; i += lanes) {
            V even;
            V odd;
            hn::LoadInterleaved2(floats, cells + 2 * i, even, odd);
            store(even, x + i), store(odd, x + to_odd + i);
            store(all(own) * even, b + i), store(all(own) * odd, b + to_odd + i);
        }
    }
}

void merge_rows(const CheckerField& x, Field& field, Rows rows) {
    const int count = x.count(0);
    for (const Row row : rows) {
        const float* const even = x.half(row, 0);
        const float* const odd = x.half(row, 1);
        float* const cells = field.row(row);
        for (std::ptrdiff_t i = 0; i < count; i += lanes)
            hn::StoreInterleaved2(load(even + i), load(odd + i), floats, cells + 2 * i);
    }
    field.renew_ghosts(rows);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(split_rows);
HWY_EXPORT(merge_rows);

// Each is made from the other's rounded value, so that they add up to exactly 1.
DiffusionWeights diffusion_weights(double spread, const Grid& grid) {
    const double a = spread / (grid.h * grid.h);
    const int sides = 2 * grid.axes();
    // Six times a multiple of 2^-24 is exact.
    const double share = a / (1 + sides * a);
    const auto near = static_cast<float>(sides == 4 ? share : std::floor(share * 0x1p24) * 0x1p-24);
    const float own = 1 - static_cast<float>(sides) * near;
    return {own, (1 - own) / static_cast<float>(sides)};
}

void diffuse(Field& field, double spread, int sweeps, LinearSystem& system, const Team& team) {
    const DiffusionWeights weights = diffusion_weights(spread, field.grid());
    relax(
        system, {weights.near, field.boundary()}, sweeps, false,
        [&](Rows rows) {
            HWY_DYNAMIC_DISPATCH(split_rows)
            (field, weights.own, system, rows);
        },
        [&](Rows rows) {
            HWY_DYNAMIC_DISPATCH(merge_rows)
            (system.x, field, rows);
        },
        team, {{&field, 1}});
}

double bearable_spread(double spread, const Grid& grid) {
    const double side = grid.longest_side();
    return std::min(spread, 2 * side * side);
}

void diffuse_in_stages(Field& field, double spread, const Scene::Diffusion& method,
                       const Cuts* cuts, Field& one, Field& other, Scratch& scratch) {
    const Grid& grid = field.grid();
    double number = spread / (grid.h * grid.h);
    int steps = 1;
    Recipe recipe;
    if (method.scheme == DiffusionScheme::implicit_euler)
        recipe = Recipe::implicit(number, method.sweeps, grid.axes());
    if (method.scheme == DiffusionScheme::runge_kutta) {
        number = bearable_spread(spread, grid) / (grid.h * grid.h);
        steps = static_cast<int>(Recipe::chebyshev_steps(4 * grid.axes() * number));
        number /= steps;
        recipe = Recipe::chebyshev(4 * grid.axes() * number);
    }
    for (; steps > 0; --steps) {
        Field& last = integrate({&field, 1}, {&one, 1}, {&other, 1}, recipe,
                                {.spread = number, .cuts = cuts}, scratch)[0];
        if (recipe.share() == 1) {
            if (&last != &field) std::swap(field, last);
            continue;
        }
        scratch.team.for_rows(grid, [&, share = recipe.share()](Row row) {
            combine_row(field.row(row),
                        std::array{Term{field.row(row), 1 - share}, Term{last.row(row), share}}, 0,
                        grid.columns);
            field.renew_ghosts(row);
        });
    }
}

} // namespace whorl::cpu
#endif
