#include "cpu/diffusion/unknowns.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::cpu {
namespace {

/// 1 if the first sample along the axis lies on the edge of the box, and else 0.
int first_unknown(const AxisBoundary& axis) {
    return axis.on_faces && !axis.periodic ? 1 : 0;
}

} // namespace

HeldValues::HeldValues(const Boundary& boundary) {
    for (int side = 0; side < max_sides; ++side) {
        const EdgeCondition& end = boundary[side / 2].ends.at(side % 2);
        if (!end.dirichlet) continue;
        if (!first) first = end.value;
        differ = differ || end.value != *first || (end.parabolic != 0 && end.value != 0);
    }
}

float share_to_return(const RunTotals& added, Bounds range) {
    if (!(added.slack > 0)) return 0;
    const double most = (range.highest - range.lowest) / 2;
    return static_cast<float>(std::clamp(added.sum / added.slack, -most, most));
}

CutSample sample_at(const CutSamples* cuts, glm::ivec3 cell) {
    if (!cuts) return {};
    const std::span<const CutSample> samples = cuts->samples.row(row_of(cell));
    const auto found = std::ranges::lower_bound(samples, cell.x, {}, &CutSample::x);
    return found != samples.end() && found->x == cell.x ? *found : CutSample{};
}

Unknowns::Unknowns(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), held_(boundary) {
    find_between([](Row) { return std::span<const SolidSample>(); });
}

void Unknowns::find(const FluidRegions& regions, int region_rows, const CutSamples& cuts) {
    const int scale = grid_.rows / region_rows;
    int parts = 0;
    runs_.clear(rows_of(grid_));
    for (const Row row : rows_of(grid_)) {
        for (const auto& [begin, end, region] : regions.runs({row.y / scale, row.z / scale})) {
            if (region != FluidRegions::solid) runs_.add({begin * scale, end * scale, region});
            parts = std::max(parts, region + 1);
        }
        runs_.end_row();
    }
    count_parts(parts);
    for (int side = 0; side < max_sides; ++side) {
        if (!boundary_[side / 2].ends.at(side % 2).dirichlet) continue;
        for_faces_on(side, grid_, [&](glm::ivec3 face) {
            const glm::ivec3 cell = glm::min(face, grid_.counts() - 1);
            if (const Run* run = run_at(cell); run && sample_at(&cuts, cell).links.at(side) > 0)
                parts_[run->part].floats = false;
        });
    }
}

void Unknowns::find(const CutSamples& cuts) {
    find_between([&](Row row) { return cuts.pins.row(row); });
    held_ = HeldValues(boundary_);
    for (const Row row : rows_of(grid_)) {
        for (const CutSample& sample : cuts.samples.row(row)) {
            if (sample.wall == 0) continue;
            if (!held_.first) held_.first = sample.speed;
            held_.differ = held_.differ || sample.speed != *held_.first;
        }
    }
    parts_[0].floats = !held_.first;
}

void Unknowns::find_between(FunctionRef<std::span<const SolidSample>(Row)> pins) {
    runs_.clear(rows_of(grid_));
    for (const Row row : rows_of(grid_)) {
        if (row.y >= first_unknown(boundary_.y) && row.z >= first_unknown(boundary_.z)) {
            int begin = first_unknown(boundary_.x);
            const auto close = [&](int end) {
                if (begin < end) runs_.add({begin, end, 0});
                begin = end + 1;
            };
            for (const SolidSample& pin : pins(row)) close(pin.x);
            close(grid_.columns);
        }
        runs_.end_row();
    }
    count_parts(1);
    parts_[0].floats = !held_.first;
}

void Unknowns::count_parts(int parts) {
    parts_.resize(parts);
    std::ranges::fill(parts_, Part{});
    for (const Run& run : runs_.all()) parts_[run.part].samples += run.end - run.begin;
}

std::optional<Unknowns::Whole> Unknowns::whole() const {
    Whole whole;
    for (const Part& part : parts_) {
        if (part.samples == 0) continue;
        if (whole.samples > 0) return std::nullopt;
        whole = {part.floats ? std::nullopt : held_.first, !part.floats && held_.differ,
                 part.samples};
    }
    return whole;
}

const Unknowns::Run* Unknowns::run_at(glm::ivec3 cell) const {
    const std::span<const Run> runs = runs_.row(row_of(cell));
    const auto found = std::ranges::upper_bound(runs, cell.x, {}, &Run::end);
    return found != runs.end() && found->begin <= cell.x ? &*found : nullptr;
}

// The runs are added up in order, whichever thread made their totals.
template <class Work>
void Unknowns::gather(const Team& team, const Work& work) {
    team.for_rows(grid_, [&](Row row) {
        for (Run& run : runs_.row(row)) run.totals = work(run, row);
    });
    for (Part& part : parts_) part.latest = {};
    for (const Run& run : runs_.all()) {
        Totals& totals = parts_[run.part].latest;
        totals = {totals.sum + run.totals.sum, std::min(totals.lowest, run.totals.lowest),
                  std::max(totals.highest, run.totals.highest), totals.slack + run.totals.slack};
    }
}

DiffusionConvergence::Opening Unknowns::survey(const Field& field, const Team& team) {
    gather(team, [&](const Run& run, Row row) {
        if (!parts_[run.part].floats) return Totals{};
        return totals_of_run(field.row(row) + run.begin, run.end - run.begin);
    });
    DiffusionConvergence::Opening opening;
    bool all_float = true;
    for (Part& part : parts_) {
        if (part.samples == 0) continue;
        part.old = part.latest;
        part.equilibrium =
            part.floats ? static_cast<float>(part.old.sum / part.samples) : held_.first.value_or(0);
        opening.equilibrium_squares += part.samples * part.equilibrium * part.equilibrium;
        opening.floating_samples += part.samples;
        all_float = all_float && part.floats;
    }
    if (!all_float) opening.floating_samples = 0;
    opening.driven = !all_float && held_.differ;
    return opening;
}

void Unknowns::deviation_row(const Field& field, Field& deviation, Field& pull, Row row) const {
    const float* const from = field.row(row);
    float* const to = deviation.row(row);
    int done = 0;
    const auto clear_until = [&](int end) {
        std::fill(to + done, to + end, 0.0F);
        std::fill(pull.row(row) + done, pull.row(row) + end, 0.0F);
    };
    for (const Run& run : runs_.row(row)) {
        clear_until(run.begin);
        const float equilibrium = parts_[run.part].equilibrium;
        done = run.end;
#pragma omp simd
        for (int x = run.begin; x < done; ++x) to[x] = from[x] - equilibrium;
    }
    clear_until(grid_.columns);
}

void Unknowns::shrink_row(Field& field, const Field& deviation, float share, Row row) const {
    const float* const from = deviation.row(row);
    float* const to = field.row(row);
    for (const Run& run : runs_.row(row)) {
        const float equilibrium = parts_[run.part].equilibrium;
        const int end = run.end;
#pragma omp simd
        for (int x = run.begin; x < end; ++x) to[x] = equilibrium + share * from[x];
    }
}

void Unknowns::correct(Field& field, const Field& correction, float weight, bool less_mean,
                       const Team& team) {
    gather(team, [&](const Run& run, Row row) {
        if (!less_mean || !parts_[run.part].floats) return Totals{};
        return totals_of_run(correction.row(row) + run.begin, run.end - run.begin);
    });
    gather(team, [&](const Run& run, Row row) {
        const Part& part = parts_[run.part];
        return add_within(field.row(row) + run.begin, correction.row(row) + run.begin,
                          run.end - run.begin, weight,
                          static_cast<float>(part.latest.sum / part.samples),
                          part.floats ? Bounds{part.old.lowest, part.old.highest} : unbounded);
    });
    team.for_rows(grid_, [&](Row row) {
        for (const Run& run : runs_.row(row))
            if (parts_[run.part].floats) return_excess(field.row(row), run);
        field.fill_ghosts(row);
    });
}

void Unknowns::return_excess(float* cells, const Run& run) const {
    const Part& part = parts_[run.part];
    const Bounds range{part.old.lowest, part.old.highest};
    const float share = share_to_return(part.latest, range);
    const float inverse = range.inverse();
    const int end = run.end;
#pragma omp simd
    for (int x = run.begin; x < end; ++x) {
        const float place = (cells[x] - range.lowest) * inverse;
        cells[x] -= share * (place - place * place);
    }
}

} // namespace whorl::cpu
