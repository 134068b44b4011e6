#include "cpu/scratch.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Grid thread_rows(const Layout& layout, int threads) {
    return {layout.ink.columns, Scratch::rows_per_thread * threads};
}

Grid prepared_rows(const Layout& layout, int threads) {
    return {layout.ink.columns + 2 * RemapSpace::margin, RemapSpace::rows_per_thread * threads};
}

// A field that the layout does not need has one cell.
Grid face_grid(const Layout& layout) {
    return layout.staggered ? Grid{1, 1} : layout.flow;
}

Grid widened_grid(const Layout& layout) {
    return layout.ink == layout.flow ? Grid{1, 1} : Grid{layout.ink.columns, layout.flow.rows};
}

bool needs_sweep_space(const Layout& layout) {
    return layout.solver == PressureSolver::jacobi ||
           layout.solver == PressureSolver::gauss_seidel_rows;
}

} // namespace

RemapSpace::RemapSpace(const Layout& layout, int threads)
    : faces(layout.make_face_velocity(face_grid(layout))), widened(widened_grid(layout)),
      shifts(layout.make_face_velocity(layout.ink)), prepared(prepared_rows(layout, threads)) {}

std::size_t RemapSpace::bytes(const Layout& layout, int threads) {
    return 2 * Field::bytes(face_grid(layout)) + Field::bytes(widened_grid(layout)) +
           2 * Field::bytes(layout.ink) + Field::bytes(prepared_rows(layout, threads));
}

Scratch::Scratch(const Layout& layout, int threads)
    : team(threads, layout.ink), velocity(layout.make_velocity()), ink(layout.make_ink()),
      shown(layout.flow, layout.boundary), equation(Poisson(layout.flow, layout.boundary)),
      rows(thread_rows(layout, team.size())), totals(static_cast<std::size_t>(layout.ink.rows)) {
    if (needs_sweep_space(layout)) sweep_space.emplace(layout.flow);
    if (layout.solver == PressureSolver::cg) conjugate_gradients.emplace(equation.poisson);
    if (layout.solver == PressureSolver::multigrid) multigrid.emplace(equation.poisson);
    if (layout.velocity_scheme == Advection::maccormack)
        predicted_velocity = layout.make_velocity();
    if (layout.ink_scheme == Advection::maccormack) predicted_ink = layout.make_ink();
    if (layout.ink_scheme == Advection::conservative) remap.emplace(layout, team.size());
    if (layout.ink_diffuses) ink_system.emplace(layout.ink);
}

std::size_t Scratch::bytes(const Layout& layout, int threads) {
    const int size = Team(threads, layout.ink).size();
    const std::size_t flow = Field::bytes(layout.flow);
    const std::size_t fine = Field::bytes(layout.ink);
    std::size_t total = 3 * flow + 3 * fine + Equation::bytes(layout.flow, true) +
                        Field::bytes(thread_rows(layout, size)) +
                        static_cast<std::size_t>(layout.ink.rows) * sizeof(RowTotals);
    if (needs_sweep_space(layout)) total += CheckerField::bytes(layout.flow);
    if (layout.solver == PressureSolver::cg) total += ConjugateGradients::bytes(layout.flow);
    if (layout.solver == PressureSolver::multigrid) total += Multigrid::bytes(layout.flow);
    if (layout.velocity_scheme == Advection::maccormack) total += 2 * flow;
    if (layout.ink_scheme == Advection::maccormack) total += 3 * fine;
    if (layout.ink_scheme == Advection::conservative) total += RemapSpace::bytes(layout, size);
    if (layout.ink_diffuses) total += 2 * CheckerField::bytes(layout.ink);
    return total;
}

RowTotals Scratch::add_up(int begin, int end) const {
    RowTotals sums{};
    for (int y = begin; y < end; ++y)
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += totals[y][k];
    return sums;
}

RowTotals Scratch::largest(int begin, int end) const {
    RowTotals most{};
    for (int y = begin; y < end; ++y)
        for (std::size_t k = 0; k < most.size(); ++k) most[k] = std::max(most[k], totals[y][k]);
    return most;
}

} // namespace whorl::cpu
