#include "cpu/scratch.h"

#include "scene/methods.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Grid thread_rows(const Layout& layout, int threads) {
    return {layout.ink.columns, Scratch::rows_per_thread * threads};
}

bool needs_sweep_space(const Layout& layout) {
    return layout.solver == PressureSolver::jacobi ||
           layout.solver == PressureSolver::gauss_seidel_rows;
}

bool needs_gradients(const Layout& layout) {
    return layout.solver == PressureSolver::cg ||
           (layout.solver == PressureSolver::multigrid && layout.solids);
}

bool needs_second_velocity(const Layout& layout) {
    return layout.velocity_scheme == Advection::maccormack ||
           is_flux_form(layout.velocity_scheme) || layout.staged_viscosity;
}

bool needs_passage(const Layout& layout) {
    return layout.solids || (!layout.staggered && (layout.has_open_side() ||
                                                   layout.ink_scheme == Advection::conservative));
}

void keep_larger(RowTotals& most, const RowTotals& others) {
    for (std::size_t k = 0; k < most.size(); ++k) most[k] = std::max(most[k], others[k]);
}

Poisson poisson_for(const Layout& layout) {
    if (!layout.solids) return {layout.flow, layout.boundary};
    return {layout.flow, layout.boundary, [](int, glm::ivec3) { return Poisson::open_weight; }};
}

} // namespace

Scratch::Scratch(const Layout& layout, int threads)
    : team(threads, layout.ink), velocity(layout.make_velocity()), ink(layout.make_ink()),
      shown(layout.flow, layout.boundary), equation(poisson_for(layout)),
      regions(layout.flow, layout.boundary), diffusion(layout),
      staged_viscosity(layout.staged_viscosity), rows(thread_rows(layout, team.size())),
      totals(row_count(layout.ink)) {
    const bool remaps = layout.ink_scheme == Advection::conservative;
    if (needs_sweep_space(layout)) sweep_space.emplace(layout.flow);
    if (needs_gradients(layout)) conjugate_gradients.emplace(equation.poisson);
    if (layout.solver == PressureSolver::multigrid) multigrid.emplace(equation.poisson);
    if (needs_second_velocity(layout)) predicted_velocity = layout.make_velocity();
    if (layout.ink_scheme == Advection::maccormack) predicted_ink = layout.make_ink();
    if (remaps) remap.emplace(layout, layout.ink, team.size());
    if (layout.ink_by_sweeps) ink_system.emplace(layout.ink);
    if (layout.extras.heat) heat = {{layout.make_heat(), layout.make_heat()}, {}};
    if (heat && remaps && layout.ink != layout.flow)
        heat->remap.emplace(layout, layout.flow, team.size());
    if (needs_passage(layout)) passage = layout.make_face_velocity(layout.flow);
    if (is_flux_form(layout.velocity_scheme)) push = layout.make_velocity();
    if (push) outflow_excess.emplace(velocity);
    if (layout.velocity_scheme == Advection::upwind5) upwind.emplace(layout, velocity, team.size());
    if (layout.buoyant) load.emplace(layout.flow, layout.mirrored());
    if (layout.hydrostatic_outflow) outside_pressure.emplace(layout);
    if (layout.solids) solids.emplace(layout);
}

std::size_t Scratch::bytes(const Layout& layout, int threads) {
    const int size = Team(threads, layout.ink).size();
    const bool remaps = layout.ink_scheme == Advection::conservative;
    const std::size_t flow = Field::bytes(layout.flow);
    const std::size_t fine = Field::bytes(layout.ink);
    const std::size_t vector = layout.flow.axes() * flow;
    std::size_t total = vector + flow + 3 * fine + Equation::bytes(layout.flow, !layout.solids) +
                        Field::bytes(thread_rows(layout, size)) +
                        row_count(layout.ink) * sizeof(RowTotals);
    if (needs_sweep_space(layout)) total += CheckerField::bytes(layout.flow);
    if (needs_gradients(layout)) total += ConjugateGradients::bytes(layout.flow);
    if (layout.solver == PressureSolver::multigrid)
        total += Multigrid::bytes(layout.flow, !layout.solids);
    if (needs_second_velocity(layout)) total += vector;
    if (layout.ink_scheme == Advection::maccormack) total += 3 * fine;
    if (remaps) total += RemapSpace::bytes(layout, layout.ink, size);
    if (layout.ink_by_sweeps) total += 2 * CheckerField::bytes(layout.ink);
    if (layout.extras.heat)
        total += 2 * flow + (remaps && layout.ink != layout.flow
                                 ? RemapSpace::bytes(layout, layout.flow, size)
                                 : 0);
    if (needs_passage(layout)) total += vector;
    if (is_flux_form(layout.velocity_scheme)) total += vector;
    if (layout.velocity_scheme == Advection::upwind5) total += UpwindSpace::bytes(layout, size);
    if (layout.buoyant) total += flow;
    if (layout.hydrostatic_outflow) total += OutsidePressure::bytes(layout);
    if (layout.solids) total += Solids::bytes(layout);
    return total + DiffusionSystems::bytes(layout);
}

void Scratch::place(std::span<const Body> bodies) {
    solids->place(bodies, regions);
    if (upwind) upwind->stencils.fit_to(solids->velocity);
    diffusion.follow(*solids, regions);
    const Patch patch = solids->outline.touched();
    equation.poisson.reweigh(
        [&](int axis, glm::ivec3 face) {
            return Poisson::open_weight * solids->outline.aperture(axis, face);
        },
        patch);
    if (multigrid)
        multigrid->reweigh(equation.poisson, patch);
    else if (conjugate_gradients)
        conjugate_gradients->reweigh(equation.poisson);
}

RowTotals Scratch::add_up(int begin, int end) const {
    RowTotals sums{};
    for (int y = begin; y < end; ++y)
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += totals[y][k];
    return sums;
}

RowTotals Scratch::largest(int begin, int end) const {
    RowTotals most{};
    for (int y = begin; y < end; ++y) keep_larger(most, totals[y]);
    return most;
}

RowTotals Scratch::largest_in_blocks(const Grid& grid, int cells,
                                     FunctionRef<RowTotals(Rows, Strip)> work) {
    team.for_strips(cells, tier_count(grid), [&](Strip strip) {
        RowTotals most{};
        for_blocks(grid, strip.begin, strip.end,
                   [&](Rows block) { keep_larger(most, work(block, strip)); });
        totals[strip.index] = most;
    });
    return largest(0, team.strips_for(cells, tier_count(grid)));
}

} // namespace whorl::cpu
