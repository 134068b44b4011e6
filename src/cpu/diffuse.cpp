#include "cpu/diffuse.h"

#include "cpu/checker_rows.h"
#include "cpu/combine.h"
#include "cpu/integrate.h"
#include "cpu/relax.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {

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
    const auto pose = [&](Rows rows) {
        split_rows(field, 0, 1, system.x, rows);
        split_rows(field, 0, weights.own, system.b, rows);
    };
    const auto collect = [&](Rows rows) { merge_rows(system.x, 1, false, field, rows); };
    relax(system, {weights.near, field.boundary()}, sweeps_to_make(sweeps, spread, field.grid()),
          false, pose, collect, team, {{&field, 1}});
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
        recipe = Recipe::implicit(number, staged_sweeps_to_make(method.sweeps, spread, grid),
                                  grid.axes());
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
        scratch.team.for_blocks(grid, [&, share = recipe.share()](Rows rows) {
            const Row row = rows.first();
            combine_rows(field,
                         std::array{Term{field.row(row), 1 - share}, Term{last.row(row), share}}, 0,
                         rows);
            field.renew_ghosts(rows);
        });
    }
}

void diffuse_component(Velocity& velocity, std::size_t axis, double spread,
                       const Scene::Diffusion& method, Scratch& scratch) {
    const Cuts* const cuts = scratch.solids ? &scratch.solids->velocity.at(axis) : nullptr;
    if (!scratch.diffusion.velocity.empty())
        scratch.diffusion.velocity[axis].solve(velocity[axis], spread, cuts, scratch.velocity[0],
                                               scratch.velocity[1], scratch.team);
    else if (scratch.staged_viscosity)
        diffuse_in_stages(velocity[axis], spread, method, cuts, scratch.velocity[axis],
                          (*scratch.predicted_velocity)[axis], scratch);
    else
        diffuse(velocity[axis], spread, method.sweeps, scratch.equation, scratch.team);
}

} // namespace whorl::cpu
