#include "cpu/diffusion/unknowns.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::cpu {

DirichletValues::DirichletValues(const Boundary& boundary) {
    for (int side = 0; side < max_sides; ++side) {
        const EdgeCondition& end = boundary[side / 2].ends.at(side % 2);
        if (!end.dirichlet) continue;
        if (!first) first = end.value;
        differ = differ || end.variable || end.tabulated || end.value != *first ||
                 (end.parabolic != 0 && end.value != 0);
    }
}

float redistribution_factor(const RunTotals& added, ValueBounds range) {
    if (!(added.headroom > 0)) return 0;
    const double limit = (range.max - range.min) / 2;
    return static_cast<float>(std::clamp(added.sum / added.headroom, -limit, limit));
}

CutSample sample_at(const CutSamples* cuts, glm::ivec3 cell) {
    if (!cuts) return {};
    const std::span<const CutSample> samples = cuts->samples.row(row_of(cell));
    const auto found = std::ranges::lower_bound(samples, cell.x, {}, &CutSample::x);
    return found != samples.end() && found->x == cell.x ? *found : CutSample{};
}

Unknowns::Unknowns(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), dirichlet_(boundary) {
    find_excluding([](Row) { return std::span<const SolidSample>(); });
}

void Unknowns::find(RegionRuns runs, int region_rows, const CutSamples& cuts) {
    const int scale = grid_.rows / region_rows;
    int count = 0;
    runs_.clear(rows_of(grid_));
    for (const Row row : rows_of(grid_)) {
        for (const auto& [begin, end, region] : runs({row.y / scale, row.z / scale})) {
            if (region != FluidRegions::solid) runs_.add({begin * scale, end * scale, region});
            count = std::max(count, region + 1);
        }
        runs_.end_row();
    }
    count_samples(count);
    for (int side = 0; side < max_sides; ++side) {
        if (!boundary_.is_dirichlet(side)) continue;
        for_faces_on(side, grid_, [&](glm::ivec3 face) {
            const glm::ivec3 cell = glm::min(face, grid_.counts() - 1);
            if (const Run* run = run_at(cell);
                run && sample_at(&cuts, cell).face_weights.at(side) > 0)
                regions_[run->region].neumann = false;
        });
    }
}

void Unknowns::find(const CutSamples& cuts) {
    find_excluding([&](Row row) { return cuts.solid_samples.row(row); });
    dirichlet_ = DirichletValues(boundary_);
    for (const Row row : rows_of(grid_)) {
        for (const CutSample& sample : cuts.samples.row(row)) {
            if (sample.surface_weight == 0) continue;
            if (!dirichlet_.first) dirichlet_.first = sample.speed;
            dirichlet_.differ = dirichlet_.differ || sample.speed != *dirichlet_.first;
        }
    }
    regions_[0].neumann = !dirichlet_.first;
}

void Unknowns::find_excluding(FunctionRef<std::span<const SolidSample>(Row)> excluded) {
    runs_.clear(rows_of(grid_));
    for (const Row row : rows_of(grid_)) {
        if ((row.y > 0 || !boundary_.y.has_edge_samples()) &&
            (row.z > 0 || !boundary_.z.has_edge_samples())) {
            int begin = boundary_.x.has_edge_samples() ? 1 : 0;
            const auto end_run = [&](int end) {
                if (begin < end) runs_.add({begin, end, 0});
                begin = end + 1;
            };
            for (const SolidSample& sample : excluded(row)) end_run(sample.x);
            end_run(grid_.columns);
        }
        runs_.end_row();
    }
    count_samples(1);
    regions_[0].neumann = !dirichlet_.first;
}

void Unknowns::count_samples(int count) {
    regions_.assign(count, Region{});
    for (const Run& run : runs_.all()) regions_[run.region].samples += run.end - run.begin;
}

std::optional<Unknowns::SingleRegion> Unknowns::single_region() const {
    SingleRegion single;
    for (const Region& region : regions_) {
        if (region.samples == 0) continue;
        if (single.samples > 0) return std::nullopt;
        single = {region.neumann ? std::nullopt : dirichlet_.first,
                  !region.neumann && dirichlet_.differ, region.samples};
    }
    return single;
}

const Unknowns::Run* Unknowns::run_at(glm::ivec3 cell) const {
    const std::span<const Run> runs = runs_.row(row_of(cell));
    const auto found = std::ranges::upper_bound(runs, cell.x, {}, &Run::end);
    return found != runs.end() && found->begin <= cell.x ? &*found : nullptr;
}

// The runs are added in order, whichever thread computed their totals.
template <class Work>
void Unknowns::reduce(const Team& team, const Work& work) {
    team.for_rows(grid_, [&](Row row) {
        for (Run& run : runs_.row(row)) run.totals = work(run, row);
    });
    for (Region& region : regions_) region.latest = {};
    for (const Run& run : runs_.all()) {
        RunTotals& totals = regions_[run.region].latest;
        totals = {totals.sum + run.totals.sum, std::min(totals.min, run.totals.min),
                  std::max(totals.max, run.totals.max), totals.headroom + run.totals.headroom};
    }
}

DiffusionConvergence::InitialSums Unknowns::find_equilibria(const Field& field, const Team& team) {
    reduce(team, [&](const Run& run, Row row) {
        if (!regions_[run.region].neumann) return RunTotals{};
        return totals_of_run(field.row(row) + run.begin, run.end - run.begin);
    });
    DiffusionConvergence::InitialSums initial;
    bool all_neumann = true;
    for (Region& region : regions_) {
        if (region.samples == 0) continue;
        region.old = region.latest;
        region.equilibrium = region.neumann ? static_cast<float>(region.old.sum / region.samples)
                                            : dirichlet_.first.value_or(0);
        initial.equilibrium_squares += region.samples * region.equilibrium * region.equilibrium;
        initial.neumann_samples += region.samples;
        all_neumann = all_neumann && region.neumann;
    }
    if (!all_neumann) initial.neumann_samples = 0;
    initial.dirichlet_values_differ = !all_neumann && dirichlet_.differ;
    return initial;
}

void Unknowns::deviation_row(const Field& field, Field& deviation, Field& laplacian,
                             Row row) const {
    const float* const from = field.row(row);
    float* const to = deviation.row(row);
    int done = 0;
    const auto clear_until = [&](int end) {
        std::fill(to + done, to + end, 0.0F);
        std::fill(laplacian.row(row) + done, laplacian.row(row) + end, 0.0F);
    };
    for (const Run& run : runs_.row(row)) {
        clear_until(run.begin);
        const float equilibrium = regions_[run.region].equilibrium;
        done = run.end;
        WHORL_VECTORISE
        for (int x = run.begin; x < done; ++x) to[x] = from[x] - equilibrium;
    }
    clear_until(grid_.columns);
}

void Unknowns::guess_row(Field& field, const Field& deviation, float theta, Row row) const {
    const float* const from = deviation.row(row);
    float* const to = field.row(row);
    for (const Run& run : runs_.row(row)) {
        const float equilibrium = regions_[run.region].equilibrium;
        const int end = run.end;
        WHORL_VECTORISE
        for (int x = run.begin; x < end; ++x) to[x] = equilibrium + theta * from[x];
    }
}

void Unknowns::correct(Field& field, const Field& correction, float weight, bool zero_mean,
                       const Team& team) {
    reduce(team, [&](const Run& run, Row row) {
        if (!zero_mean || !regions_[run.region].neumann) return RunTotals{};
        return totals_of_run(correction.row(row) + run.begin, run.end - run.begin);
    });
    reduce(team, [&](const Run& run, Row row) {
        const Region& region = regions_[run.region];
        return add_clamped(
            field.row(row) + run.begin, correction.row(row) + run.begin, run.end - run.begin,
            weight, static_cast<float>(region.latest.sum / region.samples),
            region.neumann ? ValueBounds{region.old.min, region.old.max} : unbounded);
    });
    team.for_rows(grid_, [&](Row row) {
        for (const Run& run : runs_.row(row))
            if (regions_[run.region].neumann) restore_sum(field.row(row), run);
        field.fill_ghosts(row);
    });
}

void Unknowns::restore_sum(float* cells, const Run& run) const {
    const Region& region = regions_[run.region];
    const ValueBounds range{region.old.min, region.old.max};
    const float factor = redistribution_factor(region.latest, range);
    const float inverse = range.inverse_width();
    const int end = run.end;
    WHORL_VECTORISE
    for (int x = run.begin; x < end; ++x) {
        const float t = (cells[x] - range.min) * inverse;
        cells[x] -= factor * (t - t * t);
    }
}

} // namespace whorl::cpu
