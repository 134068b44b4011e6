// The CPU's operations on the Poisson equation of a liquid.
#include "cpu/backend/cpu_backend.h"
#include "cpu/poisson/red_black_rows.h"

#include <utility>

namespace whorl::cpu {

// Two drops that a coarse cell joins cost an iteration at most, since each has its own Dirichlet
// surface. So only the liquid on the two sides of a solid gets aggregates.
void CpuBackend::update_liquid_operator() {
    const liquid::LiquidData& data = *memory_.derived.liquid;
    const liquid::FreeSurface& surface = data.surface;
    if (std::exchange(memory_.surface_revision, surface.revision) == surface.revision) return;
    const Patch before = std::exchange(memory_.wet_patch, surface.wet_patch);
    const Patch changed{glm::min(before.low, surface.wet_patch.low),
                        glm::max(before.high, surface.wet_patch.high)};
    if (changed.low == changed.high) return;
    surface.assemble(equation_.poisson, data.container, changed);
    memory_.pressure.multigrid->update_weights(
        equation_.poisson, solids_ ? surface.wet_patch : Patch{}, changed,
        [&](glm::ivec3 corner, float cells) {
            return !solids_ || solids_->geometry.signed_distance(corner) > std::min(cells, 3.0F) ||
                   solids_->is_near_compact_moving_body(corner, cells);
        });
}

void CpuBackend::solve_roughly(Field& values) {
    update_liquid_operator();
    split_rows(values, 0, 1, equation_.b, rows_of(grid_));
    memory_.derived.liquid->surface.constrain(equation_.b, memory_.derived.regions);
    equation_.x.clear();
    ConjugateGradients& solver = *memory_.pressure.conjugate_gradients;
    solver.begin(equation_, team_);
    solver.iterate(equation_, team_, &*memory_.pressure.multigrid);
    merge_rows(equation_.x, 1, false, values, rows_of(grid_));
}

void CpuBackend::apply_solution_to_liquid(const PoissonProblem& problem) {
    liquid::LiquidData& data = *memory_.derived.liquid;
    Field& potential = data.spare[0];
    merge_rows(equation_.x, 1, false, potential, rows_of(grid_));
    data.surface.subtract_gradient(potential, state_.velocity[0], state_.velocity[1]);
    for (Field& component : state_.velocity) component.fill_ghosts_except_outflow(rows_of(grid_));
    float* const pressure = state_.pressure.row(0);
    const float* const x = potential.row(0);
    const float kept = problem.accumulates ? 1 : 0;
    const float scale = problem.pressure_per_x;
    liquid::for_indices(potential,
                        [=](liquid::Index i) { pressure[i] = kept * pressure[i] + scale * x[i]; });
    state_.pressure.fill_ghosts();
}

} // namespace whorl::cpu
