#include "geometry/cut_cells/fluid_regions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace whorl {
namespace {

/// The partial sums are independent, so the compiler can vectorise them.
double sum_of_values(std::span<const float> values) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= values.size(); i += sums.size())
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += values[i + k];
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < values.size(); ++i) sum += values[i];
    return sum;
}

} // namespace

FluidRegions::FluidRegions(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), regions_(1) {
    runs_.clear(rows_of(grid_));
    for (int i = 0; i < row_count(grid); ++i) runs_.add({0, grid.columns, 0}), runs_.end_row();
    regions_[0] = {0, !boundary.has_dirichlet_edge(), static_cast<double>(grid.cells())};
}

void FluidRegions::find(const CutCellGeometry& geometry) {
    find_runs(geometry);
    for (const Row row : rows_of(grid_)) {
        for (int axis = 1; axis < grid_.axes(); ++axis)
            if (row.cell(0)[axis] > 0 || boundary_[axis].periodic) join_rows(geometry, axis, row);
        if (boundary_.x.periodic && geometry.aperture(0, 0, row) > 0)
            join(runs_.row(row).front(), runs_.row(row).back());
    }
    for (Run& run : runs_.all())
        if (run.region != solid) run.region = root_of(run.region);
    for (const Run& run : runs_.all())
        if (run.region != solid) regions_[run.region].cells += run.end - run.begin;
    for (int side = 0; side < max_sides; ++side) {
        if (!boundary_.is_dirichlet(side)) continue;
        for_faces_on(side, grid_, [&](glm::ivec3 face) {
            if (geometry.aperture(side / 2, face) > 0)
                regions_[region_at(glm::min(face, grid_.counts() - 1))].sealed = false;
        });
    }
}

void FluidRegions::find_runs(const CutCellGeometry& geometry) {
    runs_.clear(rows_of(grid_));
    regions_.clear();
    for (const Row row : rows_of(grid_)) {
        geometry.with_view([&](auto view) {
            const std::ptrdiff_t first = view.index(0, row);
            int begin = 0;
            bool in_solid = view.is_solid(first);
            const auto end_run = [&](int end) {
                const auto index = static_cast<int>(regions_.size());
                runs_.add({std::exchange(begin, end), end, in_solid ? solid : index});
                if (!in_solid) regions_.push_back({index});
            };
            const Span band = geometry.narrow_band(row);
            for (int x = std::max(band.begin, 1); x < band.end; ++x) {
                if (view.apertures[0][first + x] != 0) continue;
                const bool next_is_solid = view.is_solid(first + x);
                if (!in_solid || !next_is_solid) end_run(x), in_solid = next_is_solid;
            }
            end_run(grid_.columns);
        });
        runs_.end_row();
    }
}

/// Joins the runs of `row` to those of the row before it along `axis`, through any open face.
void FluidRegions::join_rows(const CutCellGeometry& geometry, int axis, Row row) {
    const Run* a = runs_.row(boundary_.wrap_or_clamp(row.moved(axis, -1), grid_)).data();
    const Run* b = runs_.row(row).data();
    for (int begin = 0; begin < grid_.columns;) {
        const int end = std::min(a->end, b->end);
        while (begin < end && geometry.aperture(axis, begin, row) == 0) ++begin;
        if (begin < end) join(*a, *b);
        begin = end;
        a += a->end == end ? 1 : 0;
        b += b->end == end ? 1 : 0;
    }
}

void FluidRegions::join(const Run& a, const Run& b) {
    const int root = root_of(a.region);
    regions_[root_of(b.region)].parent = root;
}

int FluidRegions::root_of(int region) {
    while (regions_[region].parent != region)
        region = regions_[region].parent = regions_[regions_[region].parent].parent;
    return region;
}

int FluidRegions::region_at(glm::ivec3 cell) const {
    return std::ranges::partition_point(runs_.row(row_of(cell)),
                                        [&](const Run& run) { return run.end <= cell.x; })
        ->region;
}

bool FluidRegions::is_sealed(glm::ivec3 cell) const {
    const int region = region_at(cell);
    return region != solid && regions_[region].sealed;
}

template <class ForPieces>
void FluidRegions::remove_means(const ForPieces& for_pieces, bool sealed_too) {
    const auto has_mean = [&](const Run& run) {
        return sealed_too && run.region != solid && regions_[run.region].sealed;
    };
    for (Region& region : regions_) region.sum = 0;
    for (const Row row : rows_of(grid_)) {
        for (const Run& run : runs_.row(row)) {
            if (!has_mean(run)) continue;
            for_pieces(run, row, [&](std::span<float> values) {
                regions_[run.region].sum += sum_of_values(values);
            });
        }
    }
    for (const Row row : rows_of(grid_)) {
        for (const Run& run : runs_.row(row)) {
            if (run.region == solid)
                for_pieces(run, row,
                           [](std::span<float> values) { std::ranges::fill(values, 0.0F); });
            if (!has_mean(run)) continue;
            const auto mean =
                static_cast<float>(regions_[run.region].sum / regions_[run.region].cells);
            for_pieces(run, row, [mean](std::span<float> values) {
                for (float& value : values) value -= mean;
            });
        }
    }
}

double FluidRegions::enforce_compatibility(RedBlackField& rhs, bool sealed_too) {
    const auto for_halves = [&](const Run& run, Row row, const auto& work) {
        for (const int parity : {0, 1})
            work(std::span(rhs.half(row, parity) + (run.begin + 1 - parity) / 2,
                           rhs.half(row, parity) + (run.end + 1 - parity) / 2));
    };
    remove_means(for_halves, sealed_too);
    double largest = 0;
    for (const Region& region : regions_) largest = std::max(largest, std::abs(region.sum));
    return largest;
}

void FluidRegions::remove_pressure_means(Field& pressure) {
    const auto for_whole = [&](const Run& run, Row row, const auto& work) {
        work(std::span(pressure.row(row) + run.begin, pressure.row(row) + run.end));
    };
    remove_means(for_whole, true);
    pressure.fill_ghosts();
}

void FluidRegions::interpolate_across_solids(Field& pressure) const {
    for (const Row row : rows_of(grid_)) {
        float* const cells = pressure.row(row);
        for (const auto& [begin, end, region] : runs_.row(row)) {
            if (region != solid) continue;
            const float left = cells[begin > 0 ? begin - 1 : end];
            const float right = end < grid_.columns ? cells[end] : left;
            const float slope = (right - left) / static_cast<float>(end - begin + 1);
            for (int x = begin; x < end; ++x)
                cells[x] = left + slope * static_cast<float>(x - begin + 1);
        }
    }
    pressure.fill_ghosts();
}

} // namespace whorl
