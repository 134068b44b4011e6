#include "cpu/diffusion/helmholtz.h"

#include "cpu/diffusion/helmholtz_rows.h"
#include "cpu/fields/combine.h"
#include "cpu/poisson/red_black_rows.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::cpu {
namespace {

bool needs_weights(const Boundary& boundary, bool solids) {
    return solids || boundary.x.has_edge_samples() || boundary.y.has_edge_samples() ||
           boundary.z.has_edge_samples();
}

/// The operator for the correction, which is zero on Dirichlet boundaries. It treats each sample as
/// a cell. Samples on the edges are not unknowns, so the weights toward them go on the diagonal.
Poisson correction_operator(const Grid& grid, const Boundary& boundary, bool solids) {
    constexpr float shift = 1; // Each solve sets its own.
    Boundary of_cells;
    for (int axis = 0; axis < 3; ++axis) {
        of_cells[axis].periodic = boundary[axis].periodic;
        for (int end = 0; end < 2 && !boundary[axis].has_edge_samples(); ++end)
            of_cells[axis].ends.at(end).dirichlet = boundary[axis].ends.at(end).dirichlet;
    }
    if (!needs_weights(boundary, solids)) return {grid, of_cells, {}, shift};
    return {grid, of_cells, [](int, glm::ivec3) { return Poisson::open_weight; }, shift};
}

/// The Laplacian at a sample beside a solid, scaled as in `laplacian_row`.
float cut_laplacian(const Field& field, const CutSample& sample, Row row) {
    const glm::ivec3 cell = row.cell(sample.x);
    float laplacian = sample.surface_weight * (sample.speed - field[cell]);
    for (int side = 0; side < 2 * field.grid().axes(); ++side)
        laplacian += sample.face_weights[side] * (field[cell + toward_side(side)] - field[cell]);
    return Poisson::open_weight * laplacian;
}

std::span<const CutSample> samples_in(const CutSamples* cuts, Row row) {
    return cuts ? cuts->samples.row(row) : std::span<const CutSample>();
}

} // namespace

Helmholtz::Helmholtz(const Grid& grid, const Boundary& boundary, bool solids)
    : boundary_(boundary), unknowns_(grid, boundary),
      equation_(correction_operator(grid, boundary, solids)), multigrid_(equation_.poisson) {
    if (equation_.poisson.is_uniform()) return;
    conjugate_gradients_.emplace(equation_.poisson);
    update_weights(nullptr, Patch::all_of(grid));
}

void Helmholtz::update_solids(const CutSamples& cuts, Patch patch) {
    unknowns_.find(cuts);
    update_weights(&cuts, patch);
}

void Helmholtz::update_solids(const CutSamples& cuts, Patch patch, const FluidRegions& regions,
                              const Grid& flow) {
    const glm::ivec3 scale = equation_.x.grid().counts() / flow.counts();
    unknowns_.find([&](Row row) { return regions.runs(row); }, flow.rows, cuts);
    update_weights(&cuts, Patch::between(patch.first() * scale, (patch.last() + 1) * scale));
}

void Helmholtz::update_solids(const CutSamples& cuts, Unknowns::RegionRuns runs) {
    unknowns_.find(runs, equation_.x.grid().rows, cuts);
    update_weights(&cuts, Patch::all_of(equation_.x.grid()));
}

void Helmholtz::update_weights(const CutSamples* cuts, Patch patch) {
    const Grid& grid = equation_.x.grid();
    const auto terms_at = [&](glm::ivec3 cell) -> Poisson::DiagonalTerms {
        if (!unknowns_.includes(cell)) return {0, 0};
        const CutSample sample = sample_at(cuts, cell);
        float dirichlet = sample.surface_weight;
        for (int side = 0; side < 2 * grid.axes(); ++side) {
            const AxisBoundary& axis = boundary_[side / 2];
            const int beside = side % 2 == 0 ? 1 : grid.counts()[side / 2] - 1;
            if (axis.has_edge_samples() && axis.ends.at(side % 2).dirichlet &&
                cell[side / 2] == beside)
                dirichlet += sample.face_weights[side];
        }
        return {sample.stable_mass(2 * grid.axes()), Poisson::open_weight * dirichlet};
    };
    const auto weight = [&](int axis, glm::ivec3 face) {
        const glm::ivec3 cell = glm::min(face, grid.counts() - 1);
        if (!unknowns_.includes(cell) || (boundary_[axis].has_edge_samples() && face[axis] == 1))
            return 0.0F;
        return Poisson::open_weight *
               sample_at(cuts, cell).face_weights[2 * axis + (face == cell ? 0 : 1)];
    };
    equation_.poisson.set_diagonal_terms(terms_at, patch);
    equation_.poisson.update_weights(weight, patch);
    multigrid_.update_weights(equation_.poisson, patch);
}

void Helmholtz::set_diagonal_shift(float shift) {
    if (shift == equation_.poisson.diagonal_shift()) return;
    equation_.poisson.set_diagonal_shift(shift);
    multigrid_.update_diagonal_shift(equation_.poisson);
}

DiffusionConvergence::InitialSums Helmholtz::measure(Field& field, const CutSamples* cuts,
                                                     Field& deviation, Field& laplacian,
                                                     Workers& workers) {
    if (cuts)
        for (const Row row : rows_of(field.grid())) cuts->impose_body_velocity(field, row);
    field.fill_ghosts();
    auto initial = unknowns_.find_equilibria(field, workers.team);
    const auto sums = workers.sum_over_rows(field.grid(), [&](Row row) {
        laplacian_row(field, laplacian, row);
        for (const CutSample& sample : samples_in(cuts, row))
            laplacian.row(row)[sample.x] = cut_laplacian(field, sample, row);
        unknowns_.deviation_row(field, deviation, laplacian, row);
        return products_of_row(deviation, laplacian, row);
    });
    initial.deviation_squares = sums[0];
    initial.deviation_dot_laplacian = sums[1];
    initial.laplacian_squares = sums[2];
    return initial;
}

int Helmholtz::solve(Field& field, double spread, const CutSamples* cuts, Field& one, Field& other,
                     Workers& workers) {
    const Grid& grid = field.grid();
    const Team& team = workers.team;
    set_diagonal_shift(diagonal_shift_for(spread, grid));
    Field& deviation = one;
    Field& work = other; // The Laplacian, then the right-hand side, then the correction.
    auto initial = measure(field, cuts, deviation, work, workers);
    if (initial.laplacian_squares == 0) return 0;
    const bool zero_mean = diffuses_across_box(equation_.poisson.diagonal_shift(), grid);
    if (!zero_mean) initial.neumann_samples = 0;
    DiffusionConvergence convergence(initial, equation_.poisson.diagonal_shift());

    const auto assemble = [&](Rows rows) {
        const auto theta = static_cast<float>(convergence.theta());
        const float weight = convergence.deviation_weight();
        const std::array terms{Term{work.row(rows.first()), convergence.laplacian_weight()},
                               Term{deviation.row(rows.first()), weight}};
        combine_rows(work, terms, 0, rows);
        for (const Row row : rows) {
            for (const CutSample& sample : samples_in(cuts, row))
                work.row(row)[sample.x] += (sample.stable_mass(2 * grid.axes()) - 1) * weight *
                                           deviation.row(row)[sample.x];
            if (theta < 1) unknowns_.guess_row(field, deviation, theta, row);
            if (initial.dirichlet_values_differ)
                std::copy_n(work.row(row), grid.columns, deviation.row(row));
        }
        split_rows(work, 0, 1, equation_.b, rows);
        for (const Row row : rows) std::fill_n(work.row(row), grid.columns, 0.0F);
    };
    if (conjugate_gradients_) {
        team.for_blocks(grid, assemble);
        equation_.x.clear();
        conjugate_gradients_->begin(equation_, team);
    } else {
        multigrid_.begin(equation_, true, assemble, team);
    }
    const auto sums = [&](Row row) { return copy_correction_row(equation_, deviation, work, row); };
    do {
        if (conjugate_gradients_)
            conjugate_gradients_->iterate(equation_, team, &multigrid_);
        else
            multigrid_.cycle(equation_, team);
    } while (convergence.needs_iteration(workers.sum_over_rows(grid, sums)));
    unknowns_.correct(field, work, static_cast<float>(1 / convergence.scale()), zero_mean, team);
    return convergence.iterations();
}

} // namespace whorl::cpu
