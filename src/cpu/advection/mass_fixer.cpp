#include "cpu/advection/mass_fixer.h"

#include "base/compiler_hints.h"
#include "cpu/diffusion/unknowns.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

using FluidRun = FluidVolumes::Run;

/// The band gives or takes at most this much of the room within its bounds.
constexpr double max_band_factor = 0.5;
/// Each round takes up to half of the room that a region has left within its range.
constexpr int max_rounds = 16;
/// A field whose range is a smaller part of its values counts as uniform.
constexpr float least_contrast = 1e-3F;
/// A smaller defect, relative to the integral, is only the rounding of the sums.
constexpr double negligible_defect = 1e-7;

void accumulate(RunTotals& totals, const RunTotals& more) {
    totals = {totals.sum + more.sum, std::min(totals.min, more.min),
              std::max(totals.max, more.max)};
}

bool touches_open_side(const FluidVolumes::Region& region, const MassFixer::Balance& balance) {
    for (int side = 0; side < max_sides; ++side)
        if (balance.incoming[side] && (region.sides >> side & 1) != 0) return true;
    return false;
}

/// t (1 − t), where t is 0 at one bound and 1 at the other.
float headroom_of(float value, float min, float inverse_width) {
    const float t = (value - min) * inverse_width;
    return std::max(t - t * t, 0.0F);
}

} // namespace

template <class Work>
void MassFixer::for_runs(const FluidVolumes& volumes, const Team& team, const Work& work) {
    const Grid& grid = volumes.grid();
    const FluidRun* const first = volumes.runs(0).data();
    run_totals_.resize(&volumes.runs({grid.rows - 1, grid.depth() - 1}).back() - first + 1);
    team.for_rows(grid, [&](Row row) {
        for (const FluidRun& run : volumes.runs(row)) run_totals_[&run - first] = work(run, row);
    });
}

void MassFixer::begin(std::span<const Field> fields, const FluidVolumes& volumes,
                      const Team& team) {
    for (std::size_t k = 0; k < fields.size(); ++k) {
        const Field& field = fields[k];
        for_runs(volumes, team, [&](const FluidRun& run, Row row) {
            return totals_of_run(field.row(row) + run.begin, run.end - run.begin);
        });
        Measured& old = old_.at(k);
        old.regions.assign(volumes.regions().size(), {});
        old.all_cells = 0;
        auto totals = run_totals_.begin();
        for (const Row row : rows_of(volumes.grid())) {
            for (const FluidRun& run : volumes.runs(row)) {
                if (run.region != FluidRegions::solid) accumulate(old.regions[run.region], *totals);
                old.all_cells += totals++->sum;
            }
            for (const auto& [x, capacity, region] : volumes.partial_cells(row))
                old.regions[region].sum += (capacity - 1.0) * field.row(row)[x];
        }
    }
}

double MassFixer::finish(std::span<Field> fields, const FluidVolumes& before,
                         const FluidVolumes& after, std::span<const BandCell> band,
                         const Balance& balance, const Team& team) {
    group_regions(before, after, band, balance);
    double lost = 0;
    for (std::size_t k = 0; k < fields.size(); ++k) {
        Field& field = fields[k];
        double kernel_loss = balance.retained * old_.at(k).all_cells;
        for (const BandCell& cell : band) {
            const float value = cell.trusts_kernel
                                    ? std::min(std::max(field[cell.at], cell.min[k]), cell.max[k])
                                    : cell.value[k];
            kernel_loss += double{value} - std::exchange(field[cell.at], value);
        }
        find_bounds(k, balance);
        kernel_loss -= clamp_and_sum(field, after, team);
        const Group& open = groups_[roots_.back()];
        lost += open.old.sum - open.sum;
        find_defects(balance.open_loss ? balance.retained * *balance.open_loss : kernel_loss,
                     balance);
        if (balance.local) redistribute_in_band(field, k, band);
        redistribute_in_regions(field, after, team);
        if (!balance.intensive) {
            redistribute_among_regions(field, after, team);
            scale_by_remainder(field, after, team);
        }
        field.fill_ghosts();
    }
    return balance.retained > 0 ? lost / balance.retained : 0;
}

// With no band, nothing has moved from one region to another.
void MassFixer::group_regions(const FluidVolumes& before, const FluidVolumes& after,
                              std::span<const BandCell> band, const Balance& balance) {
    old_count_ = static_cast<int>(before.regions().size());
    const int outside = old_count_ + static_cast<int>(after.regions().size());
    const auto region = [&](int k) -> const FluidVolumes::Region& {
        return k < old_count_ ? before.regions()[k] : after.regions()[k - old_count_];
    };
    linked_.reset(outside + 1);
    for (const BandCell& cell : band) linked_.join(cell.source_region, old_count_ + cell.region);
    for (int k = 0; k < old_count_ && band.empty() && outside == 2 * old_count_; ++k)
        linked_.join(k, old_count_ + k);
    for (int k = 0; k < outside; ++k)
        if (touches_open_side(region(k), balance)) linked_.join(k, outside);
    roots_.resize(outside + 1);
    groups_.assign(outside + 1, {});
    for (int k = 0; k <= outside; ++k) {
        Group& group = groups_[roots_[k] = linked_.root(k)];
        if (k == outside)
            group.is_open = roots_[k] != outside;
        else
            (k < old_count_ ? group.old_volume : group.volume) += region(k).volume;
    }
}

// The solids, and fluid that has appeared from nowhere, are held within the range of all the fluid.
void MassFixer::find_bounds(std::size_t channel, const Balance& balance) {
    for (Group& group : groups_) group.old = {};
    for (int k = 0; k < old_count_; ++k)
        accumulate(groups_[roots_[k]].old, old_.at(channel).regions[k]);
    for (const std::optional<float>& value : balance.incoming)
        if (value) accumulate(groups_[roots_.back()].old, {0, *value, *value});
    const auto bounds_of = [&](const RunTotals& totals) {
        if (!(totals.min <= totals.max) || (balance.swells && !balance.intensive)) return unbounded;
        return ValueBounds{balance.retained * totals.min, balance.retained * totals.max};
    };
    RunTotals all;
    for (const Group& group : groups_) accumulate(all, group.old);
    solid_bounds_ = bounds_of(all);
    for (Group& group : groups_) {
        group.bounds = group.old_volume > 0 ? bounds_of(group.old) : solid_bounds_;
        group.old.sum *= balance.retained;
        group.sum = 0;
    }
}

double MassFixer::clamp_and_sum(Field& field, const FluidVolumes& volumes, const Team& team) {
    // Here `headroom` holds what the clamp has taken from a run.
    for_runs(volumes, team, [&](const FluidRun& run, Row row) {
        const ValueBounds bounds =
            run.region == FluidRegions::solid ? solid_bounds_ : group_of(run.region).bounds;
        float* const cells = field.row(row) + run.begin;
        const int count = run.end - run.begin;
        const RunTotals raw = totals_of_run(cells, count);
        const float min = bounds.min;
        const float max = bounds.max;
        if (raw.min >= min && raw.max <= max) return RunTotals{raw.sum};
        WHORL_VECTORISE
        for (int x = 0; x < count; ++x) cells[x] = std::min(std::max(cells[x], min), max);
        const double sum = totals_of_run(cells, count).sum;
        return RunTotals{.sum = sum, .headroom = raw.sum - sum};
    });
    double all_cells = 0;
    auto totals = run_totals_.begin();
    for (const Row row : rows_of(volumes.grid())) {
        for (const FluidRun& run : volumes.runs(row)) {
            if (run.region != FluidRegions::solid) group_of(run.region).sum += totals->sum;
            all_cells += totals->sum + totals->headroom;
            ++totals;
        }
        for (const auto& [x, capacity, region] : volumes.partial_cells(row))
            group_of(region).sum += (capacity - 1.0) * field.row(row)[x];
    }
    return all_cells;
}

void MassFixer::find_defects(double open_loss, const Balance& balance) {
    for (Group& group : groups_) {
        if ((balance.intensive && (balance.swells || group.old_volume == 0)) ||
            (group.is_open && balance.leaves_open_regions))
            group.wanted = group.sum;
        else
            group.wanted = (group.old.sum - (group.is_open ? open_loss : 0)) *
                           (balance.intensive ? group.volume / group.old_volume : 1);
        group.defect = group.wanted - group.sum;
    }
}

void MassFixer::redistribute_in_band(Field& field, std::size_t channel,
                                     std::span<const BandCell> band) {
    const auto room = [&](const BandCell& cell, const Group& group) {
        return group.defect > 0
                   ? std::max(std::min(cell.max[channel], group.bounds.max) - field[cell.at], 0.0F)
                   : std::min(std::max(cell.min[channel], group.bounds.min) - field[cell.at], 0.0F);
    };
    for (Group& group : groups_) group.headroom = 0;
    for (const BandCell& cell : band) {
        Group& group = group_of(cell.region);
        group.headroom += cell.capacity * room(cell, group);
    }
    for (Group& group : groups_)
        group.factor = static_cast<float>(
            group.headroom != 0 ? std::min(group.defect / group.headroom, max_band_factor) : 0);
    for (const BandCell& cell : band) {
        const Group& group = group_of(cell.region);
        field[cell.at] += group.factor * room(cell, group);
    }
    for (Group& group : groups_) group.defect -= group.factor * group.headroom;
}

void MassFixer::redistribute_in_regions(Field& field, const FluidVolumes& volumes,
                                        const Team& team) {
    for (Group& group : groups_)
        if (group.bounds.max == unbounded.max) group.bounds = {0, group.old.max};
    for (int round = 0; round < max_rounds; ++round) {
        for (Group& group : groups_)
            group.selected = std::abs(group.defect) > negligible_defect * std::abs(group.old.sum) &&
                             group.volume > 0 && group.bounds.inverse_width() > 0;
        if (std::ranges::none_of(groups_, &Group::selected)) return;
        measure_headroom(field, volumes, team);
        if (!fill_headroom(field, volumes, team)) return;
    }
}

void MassFixer::redistribute_among_regions(Field& field, const FluidVolumes& volumes,
                                           const Team& team) {
    for (int round = 0; round < max_rounds; ++round) {
        double defect = 0;
        double total = 0;
        for (Group& group : groups_) {
            defect += group.defect, total += std::abs(group.old.sum);
            group.selected = group.volume > 0 && group.bounds.inverse_width() > 0;
        }
        if (!(std::abs(defect) > negligible_defect * total) ||
            std::ranges::none_of(groups_, &Group::selected))
            return;
        measure_headroom(field, volumes, team);
        const auto room = [](const Group& group) {
            return group.selected ? group.headroom * (group.bounds.max - group.bounds.min) : 0;
        };
        double all_room = 0;
        for (const Group& group : groups_) all_room += room(group);
        if (!(all_room > 0)) return;
        for (Group& group : groups_) group.defect = defect * room(group) / all_room;
        if (!fill_headroom(field, volumes, team)) return;
    }
}

// Bodies that compress the fluid can leave no room within the range.
void MassFixer::scale_by_remainder(Field& field, const FluidVolumes& volumes, const Team& team) {
    double defect = 0;
    double wanted = 0;
    for (const Group& group : groups_) defect += group.defect, wanted += group.wanted;
    const bool is_uniform = solid_bounds_.min > (1 - least_contrast) * solid_bounds_.max;
    if (is_uniform || !(wanted > std::max(defect, 0.0)) ||
        std::abs(defect) < 10 * negligible_defect * wanted)
        return;
    const auto factor = static_cast<float>(wanted / (wanted - defect));
    team.for_rows(volumes.grid(), [&](Row row) {
        for (const FluidRun& run : volumes.runs(row))
            for (int x = run.begin; x < run.end && run.region != FluidRegions::solid; ++x)
                field.row(row)[x] *= factor;
    });
}

void MassFixer::measure_headroom(const Field& field, const FluidVolumes& volumes,
                                 const Team& team) {
    for_runs(volumes, team, [&](const FluidRun& run, Row row) {
        if (run.region == FluidRegions::solid || !group_of(run.region).selected) return RunTotals{};
        const float min = group_of(run.region).bounds.min;
        const float inverse = group_of(run.region).bounds.inverse_width();
        const float* const cells = field.row(row);
        const int end = run.end;
        float sum = 0;
        WHORL_VECTORISE_SUM(sum)
        for (int x = run.begin; x < end; ++x) sum += headroom_of(cells[x], min, inverse);
        return RunTotals{.headroom = sum};
    });
    for (Group& group : groups_) group.headroom = 0;
    auto totals = run_totals_.begin();
    for (const Row row : rows_of(volumes.grid())) {
        for (const FluidRun& run : volumes.runs(row))
            if (const double room = totals++->headroom; room != 0)
                group_of(run.region).headroom += room;
        for (const auto& [x, capacity, region] : volumes.partial_cells(row))
            if (Group& group = group_of(region); group.selected)
                group.headroom +=
                    (capacity - 1.0) *
                    headroom_of(field.row(row)[x], group.bounds.min, group.bounds.inverse_width());
    }
}

bool MassFixer::fill_headroom(Field& field, const FluidVolumes& volumes, const Team& team) {
    bool helps = false;
    for (Group& group : groups_) {
        if (!group.selected) continue;
        group.factor =
            redistribution_factor({.sum = group.defect, .headroom = group.headroom}, group.bounds);
        group.defect -= group.factor * group.headroom;
        helps = helps || std::abs(group.factor * group.headroom) > 0.02 * std::abs(group.defect);
    }
    team.for_rows(volumes.grid(), [&](Row row) {
        float* const cells = field.row(row);
        for (const FluidRun& run : volumes.runs(row)) {
            if (run.region == FluidRegions::solid || !group_of(run.region).selected) continue;
            const float factor = group_of(run.region).factor;
            const float min = group_of(run.region).bounds.min;
            const float inverse = group_of(run.region).bounds.inverse_width();
            const int end = run.end;
            WHORL_VECTORISE
            for (int x = run.begin; x < end; ++x)
                cells[x] += factor * headroom_of(cells[x], min, inverse);
        }
    });
    return helps;
}

} // namespace whorl::cpu
