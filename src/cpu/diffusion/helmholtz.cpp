#include "cpu/diffusion/helmholtz.h"

#include "cpu/diffusion/helmholtz_rows.h"
#include "cpu/fields/combine.h"
#include "cpu/poisson/red_black_rows.h"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace whorl::cpu {
namespace {

bool has_edge_samples(const AxisBoundary& axis) {
    return axis.on_faces && !axis.periodic;
}

bool has_closed_faces(const Boundary& boundary, bool solids) {
    return solids || has_edge_samples(boundary.x) || has_edge_samples(boundary.y) ||
           has_edge_samples(boundary.z);
}

/// The operator takes each sample for a cell, and a correction is zero wherever the field is held.
/// Where samples lie on the edges, the links to those count as walls instead.
Poisson operator_for(const Grid& grid, const Boundary& boundary, bool solids) {
    constexpr float leak = 1; // Each solve sets its own.
    Boundary of_cells;
    for (int axis = 0; axis < 3; ++axis) {
        of_cells[axis].periodic = boundary[axis].periodic;
        for (int end = 0; end < 2 && !has_edge_samples(boundary[axis]); ++end)
            of_cells[axis].ends.at(end).dirichlet = boundary[axis].ends.at(end).dirichlet;
    }
    if (!has_closed_faces(boundary, solids)) return {grid, of_cells, {}, leak};
    return {grid, of_cells, [](int, glm::ivec3) { return Poisson::open_weight; }, leak};
}

/// As in `integrate`, which makes a sample heavier if it holds very little fluid.
float mass_of(const CutSample& sample, int sides) {
    const float links = std::accumulate(sample.links.begin(), sample.links.begin() + sides, 0.0F);
    return std::max(sample.open, (sample.wall + 2 * links) * 0.5F / static_cast<float>(sides));
}

/// As `pull_row`, for a sample that a solid is near.
float cut_pull(const Field& field, const CutSample& sample, Row row) {
    const glm::ivec3 cell = row.cell(sample.x);
    float pull = sample.wall * (sample.speed - field[cell]);
    for (int side = 0; side < 2 * field.grid().axes(); ++side)
        pull += sample.links[side] * (field[cell + toward_side(side)] - field[cell]);
    return Poisson::open_weight * pull;
}

std::span<const CutSample> samples_in(const CutSamples* cuts, Row row) {
    return cuts ? cuts->samples.row(row) : std::span<const CutSample>();
}

} // namespace

Helmholtz::Helmholtz(const Grid& grid, const Boundary& boundary, bool solids)
    : boundary_(boundary), unknowns_(grid, boundary),
      equation_(operator_for(grid, boundary, solids)), multigrid_(equation_.poisson),
      row_sums_(row_count(grid)) {
    if (equation_.poisson.is_open()) return;
    gradients_.emplace(equation_.poisson);
    reweigh(nullptr, Patch::all_of(grid));
}

void Helmholtz::follow(const CutSamples& cuts, Patch patch) {
    unknowns_.find(cuts);
    reweigh(&cuts, patch);
}

void Helmholtz::follow(const CutSamples& cuts, Patch patch, const FluidRegions& regions,
                       const Grid& flow) {
    const glm::ivec3 scale = equation_.x.grid().counts() / flow.counts();
    unknowns_.find(regions, flow.rows, cuts);
    reweigh(&cuts, Patch::between(patch.first() * scale, (patch.last() + 1) * scale));
}

void Helmholtz::reweigh(const CutSamples* cuts, Patch patch) {
    const Grid& grid = equation_.x.grid();
    const auto diagonal_terms = [&](glm::ivec3 cell) -> Poisson::Sink {
        if (!unknowns_.includes(cell)) return {0, 0};
        const CutSample sample = sample_at(cuts, cell);
        float wall = sample.wall;
        for (int side = 0; side < 2 * grid.axes(); ++side) {
            const AxisBoundary& axis = boundary_[side / 2];
            const int beside = side % 2 == 0 ? 1 : grid.counts()[side / 2] - 1;
            if (has_edge_samples(axis) && axis.ends.at(side % 2).dirichlet &&
                cell[side / 2] == beside)
                wall += sample.links[side];
        }
        return {mass_of(sample, 2 * grid.axes()), Poisson::open_weight * wall};
    };
    const auto weight = [&](int axis, glm::ivec3 face) {
        const glm::ivec3 cell = glm::min(face, grid.counts() - 1);
        if (!unknowns_.includes(cell) || (has_edge_samples(boundary_[axis]) && face[axis] == 1))
            return 0.0F;
        return Poisson::open_weight *
               sample_at(cuts, cell).links[2 * axis + (face == cell ? 0 : 1)];
    };
    equation_.poisson.set_sinks(diagonal_terms, patch);
    equation_.poisson.reweigh(weight, patch);
    multigrid_.reweigh(equation_.poisson, patch);
}

void Helmholtz::set_leak(float leak) {
    if (leak == equation_.poisson.leak()) return;
    equation_.poisson.set_leak(leak);
    multigrid_.follow_leak(equation_.poisson);
}

std::array<double, 4> Helmholtz::add_up(const Team& team,
                                        FunctionRef<std::array<double, 4>(Row)> work) {
    const Grid& grid = equation_.x.grid();
    team.for_rows(grid, [&](Row row) { row_sums_[index_of(row, grid)] = work(row); });
    std::array<double, 4> sums{};
    for (const std::array<double, 4>& row : row_sums_)
        std::ranges::transform(sums, row, sums.begin(), std::plus());
    return sums;
}

DiffusionConvergence::Opening Helmholtz::open(Field& field, const CutSamples* cuts,
                                              Field& deviation, Field& pull, const Team& team) {
    if (cuts)
        for (const Row row : rows_of(field.grid())) cuts->pin_row(field, row);
    field.fill_ghosts();
    DiffusionConvergence::Opening opening = unknowns_.survey(field, team);
    const auto sums = add_up(team, [&](Row row) {
        pull_row(field, pull, row);
        for (const CutSample& sample : samples_in(cuts, row))
            pull.row(row)[sample.x] = cut_pull(field, sample, row);
        unknowns_.deviation_row(field, deviation, pull, row);
        return products_of_row(deviation, pull, row);
    });
    opening.deviation_squares = sums[0];
    opening.deviation_times_pull = sums[1];
    opening.pull_squares = sums[2];
    return opening;
}

int Helmholtz::solve(Field& field, double spread, const CutSamples* cuts, Field& one, Field& other,
                     const Team& team) {
    const Grid& grid = field.grid();
    set_leak(leak_for(spread, grid));
    Field& deviation = one;
    Field& work = other; // The pull, then the right-hand side, and then the correction.
    DiffusionConvergence::Opening opening = open(field, cuts, deviation, work, team);
    if (opening.pull_squares == 0) return 0;
    const bool less_mean = crosses_the_box(equation_.poisson.leak(), grid);
    if (!less_mean) opening.floating_samples = 0;
    DiffusionConvergence convergence(opening, equation_.poisson.leak());

    const auto pose = [&](Rows rows) {
        const auto kept = static_cast<float>(convergence.kept_share());
        const float weight = convergence.deviation_weight();
        const std::array terms{Term{work.row(rows.first()), convergence.pull_weight()},
                               Term{deviation.row(rows.first()), weight}};
        combine_rows(work, terms, 0, rows);
        for (const Row row : rows) {
            for (const CutSample& sample : samples_in(cuts, row))
                work.row(row)[sample.x] +=
                    (mass_of(sample, 2 * grid.axes()) - 1) * weight * deviation.row(row)[sample.x];
            if (kept < 1) unknowns_.shrink_row(field, deviation, kept, row);
            if (opening.driven) std::copy_n(work.row(row), grid.columns, deviation.row(row));
        }
        split_rows(work, 0, 1, equation_.b, rows);
        for (const Row row : rows) std::fill_n(work.row(row), grid.columns, 0.0F);
    };
    if (gradients_) {
        team.for_blocks(grid, pose);
        equation_.x.clear();
        gradients_->begin(equation_, team);
    } else {
        multigrid_.begin(equation_, true, pose, team);
    }
    const auto take = [&](Row row) { return take_correction_row(equation_, deviation, work, row); };
    do {
        if (gradients_)
            gradients_->iterate(equation_, team, &multigrid_);
        else
            multigrid_.cycle(equation_, team);
    } while (convergence.goes_on(add_up(team, take)));
    unknowns_.correct(field, work, static_cast<float>(1 / convergence.scale()), less_mean, team);
    return convergence.iterations();
}

} // namespace whorl::cpu
