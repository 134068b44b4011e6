#include "method/transport/fluid_volumes.h"

#include "method/transport/volume_fraction.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl {
namespace {

/// A cell with less fluid than this counts as solid.
constexpr double least_capacity = 1e-3;
constexpr int no_region = FluidRegions::solid;

/// The cells whose centres lie from `low` to `high`.
Span centres_between(double low, double high, int count) {
    const auto index = [&](double x) { return static_cast<int>(std::clamp<double>(x, 0, count)); };
    return {index(std::ceil(low - 0.5)), index(std::floor(high + 0.5))};
}

/// It takes in the band, and the neighbours of every cut cell. A cut cell's centre is within half a
/// diagonal of the surface, and a neighbour's a cell further; the numbers are a little above that.
double reach_of(const BodyImage& image) {
    return std::max(image.band + image.sweep, image.is_3d ? 1.91 : 1.75);
}

} // namespace

void SurfaceCells::clear() {
    indices_.reset();
    cells_.clear();
    cut_.clear();
}

void SurfaceCells::add(const Cell& cell) {
    int& index = indices_.edit(cell.at);
    if (index == 0) {
        cells_.push_back(cell);
        index = static_cast<int>(cells_.size());
        if (cell.is_cut) cut_.push_back(index - 1);
        return;
    }
    Cell& known = cells_[index - 1];
    if (cell.distance < known.distance) known.distance = cell.distance, known.image = cell.image;
    if (cell.is_cut && !std::exchange(known.is_cut, true)) cut_.push_back(index - 1);
    known.in_band = known.in_band || cell.in_band;
}

FluidVolumes::FluidVolumes(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), capacities_(grid.counts(), 1),
      spans_({1, grid.rows, grid.depth()}) {}

void FluidVolumes::find(const BodyImages& images, SurfaceCells& surface) {
    capacities_.reset();
    spans_.fill({grid_.columns, 0});
    surface.clear();
    for (int index = 0; index < images.size(); ++index) mark(images[index], index, surface);
    measure_cut_cells(images, surface);
    merge_parts(images);
    list_solid_layer(surface);
    find_runs();
    join_runs();
    number_regions();
    has_stencils_ = false;
}

void FluidVolumes::mark(const BodyImage& image, int index, SurfaceCells& surface) {
    const auto along = [&](int axis) {
        return centres_between(image.low[axis] - reach_of(image),
                               image.high[axis] + reach_of(image), grid_.counts()[axis]);
    };
    for (const Row row : Rows{along(1), along(2)}) mark_row(image, index, row, along(0), surface);
}

// Far from the surface, the distance says how many cells can be skipped.
void FluidVolumes::mark_row(const BodyImage& image, int index, Row row, Span columns,
                            SurfaceCells& surface) {
    const double reach = reach_of(image);
    const double corner = half_diagonal(grid_);
    const double shift = glm::length(image.shift);
    Span touched{grid_.columns, 0};
    for (int x = columns.begin; x < columns.end;) {
        const Vec3 centre = Vec3(row.cell(x)) + 0.5;
        const double distance = image.distance(centre);
        const double beyond = std::max(distance - reach, -distance - corner - 1);
        const int count =
            beyond > 1 ? static_cast<int>(std::min<double>(beyond, columns.end - x)) : 1;
        if (distance <= image.clearance) std::fill_n(capacities_.edit_row(row) + x, count, 0.0F);
        if (distance < reach) touched = {std::min(touched.begin, x), x + count};
        if (beyond < 0) {
            const double swept =
                image.turn == 0
                    ? shift
                    : shift + std::abs(image.turn) * glm::length(Vec2(centre - image.centre));
            surface.add({row.cell(x), static_cast<float>(distance), index,
                         std::abs(distance) < corner + 0.03, distance < image.band + swept});
        }
        x += count;
    }
    widen(row, touched.begin, touched.end);
}

void FluidVolumes::widen(Row row, int begin, int end) {
    Span& span = spans_(0, row);
    span = {std::min(span.begin, begin), std::max(span.end, end)};
}

void FluidVolumes::measure_cut_cells(const BodyImages& images, const SurfaceCells& surface) {
    parts_.clear();
    for (const int index : surface.cut()) {
        const SurfaceCells::Cell& cell = surface.all()[index];
        float& capacity = capacities_.edit(cell.at);
        double own = 0;
        for_fluid_parts(images, images.nearby(cell.image), Vec3(cell.at) + 0.5, grid_,
                        [&](Vec3 point, double volume) {
                            if (capacity > 0)
                                own += volume;
                            else
                                parts_.push_back({cell.at, cell.at, point, cell.image,
                                                  static_cast<float>(volume)});
                        });
        capacity = own < least_capacity ? 0 : static_cast<float>(own);
    }
}

// Fluid in a gap that has no cell with a capacity near it counts as solid.
void FluidVolumes::merge_parts(const BodyImages& images) {
    std::size_t kept = 0;
    float so_far = 0;
    for (MergedPart part : parts_) {
        if (!(part.volume > 0) || !find_owner(part, images)) continue;
        so_far = part.volume + (kept > 0 && parts_[kept - 1].cell == part.cell ? so_far : 0);
        part.weight = part.volume / so_far;
        capacities_.edit(part.owner) += part.volume;
        widen(row_of(part.owner), part.owner.x, part.owner.x + 1);
        parts_[kept++] = part;
    }
    parts_.resize(kept);
}

// From a point that has the clearance, the cells with a capacity around it are on its own side.
bool FluidVolumes::find_owner(MergedPart& part, const BodyImages& images) const {
    Vec3 point = part.point;
    for (const double margin : {0.02, half_diagonal(grid_) + 0.05}) {
        for (const int index : images.nearby(part.image))
            if (const BodyImage& image = images[index]; image.is_near(point, 2))
                image.push_out(point, std::max(image.clearance, 0.0) + margin);
        const glm::ivec3 low = glm::floor(point - 0.5);
        double nearest = std::numeric_limits<double>::infinity();
        for_cells(low, low + cell_diagonal(grid_), [&](glm::ivec3 around) {
            const glm::ivec3 cell = boundary_.wrap_or_clamp(around, grid_);
            const Vec3 offset = Vec3(around) + 0.5 - part.point;
            if (capacities_[cell] > 0 && glm::dot(offset, offset) < nearest)
                nearest = glm::dot(offset, offset), part.owner = cell;
        });
        if (part.owner != part.cell) return true;
    }
    return false;
}

// In a thin wall, the neighbour that is farthest from the surface is on the cell's own side.
void FluidVolumes::list_solid_layer(const SurfaceCells& surface) {
    const std::size_t merged = parts_.size();
    for (const SurfaceCells::Cell& cell : surface.all()) {
        if (capacities_[cell.at] > 0) continue;
        glm::ivec3 source = cell.at;
        float farthest = -std::numeric_limits<float>::infinity();
        for (int side = 0; side < 2 * grid_.axes(); ++side) {
            const glm::ivec3 next = boundary_.wrap_or_clamp(cell.at + toward_side(side), grid_);
            if (capacities_[next] == 0) continue;
            const SurfaceCells::Cell* const known = surface.find(next);
            if (const float distance = known ? known->distance : 2; distance > farthest)
                farthest = distance, source = next;
        }
        if (source != cell.at) parts_.push_back({cell.at, source, Vec3(0), 0, 0});
    }
    // The merged cells are among these, and get their own values afterwards.
    std::rotate(parts_.begin(), parts_.begin() + static_cast<std::ptrdiff_t>(merged), parts_.end());
}

// Until the regions are numbered, each run of fluid is a region of its own.
void FluidVolumes::find_runs() {
    runs_.clear(rows_of(grid_));
    partial_.clear(rows_of(grid_));
    int count = 0;
    for (const Row row : rows_of(grid_)) {
        const float* const capacities = capacities_.row(row);
        const Span span = spans_(0, row);
        int begin = 0;
        bool is_fluid = true;
        const auto end_run = [&](int end) {
            if (begin < end) runs_.add({begin, end, is_fluid ? count++ : no_region});
            begin = end, is_fluid = !is_fluid;
        };
        for (int x = span.begin; x < std::min(span.end + 1, grid_.columns); ++x) {
            if ((capacities[x] > 0) != is_fluid) end_run(x);
            if (is_fluid && capacities[x] != 1) partial_.add({x, capacities[x], count});
        }
        end_run(grid_.columns);
        runs_.end_row();
        partial_.end_row();
    }
    connected_.reset(count);
    numbers_.resize(count);
}

void FluidVolumes::join_runs() {
    const auto join = [&](const Run& a, const Run& b) {
        if (a.region != no_region && b.region != no_region) connected_.join(a.region, b.region);
    };
    for (const Row row : rows_of(grid_)) {
        if (boundary_.x.periodic) join(runs(row).front(), runs(row).back());
        for (int axis = 1; axis < grid_.axes(); ++axis) {
            const Run* a = runs(boundary_.wrap_or_clamp(row.moved(axis, -1), grid_)).data();
            const Run* b = runs(row).data();
            for (int end = 0; end < grid_.columns;) {
                join(*a, *b);
                end = std::min(a->end, b->end);
                a += a->end == end ? 1 : 0;
                b += b->end == end ? 1 : 0;
            }
        }
    }
}

void FluidVolumes::number_regions() {
    int count = 0;
    for (int run = 0; run < std::ssize(numbers_); ++run)
        numbers_[run] = connected_.root(run) == run ? count++ : numbers_[connected_.root(run)];
    regions_.assign(count, {});
    for (const Row row : rows_of(grid_)) {
        for (Run& run : runs_.row(row)) {
            if (run.region == no_region) continue;
            Region& region = regions_[run.region = numbers_[run.region]];
            region.volume += run.end - run.begin;
            for (int axis = 0; axis < grid_.axes(); ++axis) {
                if (row.cell(run.begin)[axis] == 0) region.sides |= 1U << 2 * axis;
                if (row.cell(run.end - 1)[axis] == grid_.counts()[axis] - 1)
                    region.sides |= 2U << 2 * axis;
            }
        }
        for (PartialCell& cell : partial_.row(row))
            regions_[cell.region = numbers_[cell.region]].volume += double{cell.capacity} - 1;
    }
}

int FluidVolumes::search_region(glm::ivec3 cell) const {
    return std::ranges::upper_bound(runs(row_of(cell)), cell.x, {}, &Run::end)->region;
}

double FluidVolumes::volume() const {
    double sum = 0;
    for (const Region& region : regions_) sum += region.volume;
    return sum;
}

void FluidVolumes::extrapolate(std::span<Field> fields) const {
    for (Field& field : fields) {
        for (const MergedPart& part : parts_)
            field[part.cell] = part.weight == 1
                                   ? field[part.owner]
                                   : std::lerp(field[part.cell], field[part.owner], part.weight);
        field.fill_ghosts();
    }
}

// No face conducts more than the smaller of its cells holds, so small cells are no stiffer.
const CutSamples& FluidVolumes::diffusion_stencils() {
    if (std::exchange(has_stencils_, true)) return stencils_;
    stencils_.samples.clear(rows_of(grid_));
    stencils_.solid_samples.clear(rows_of(grid_));
    for (const Row row : rows_of(grid_)) {
        std::array<const float*, max_sides> beside{};
        for (int side = 0; side < 2 * grid_.axes(); ++side)
            beside[side] = capacities_.row(
                boundary_.wrap_or_clamp(row.moved(side / 2, side % 2 * 2 - 1), grid_));
        for (int x = spans_(0, row).begin; x < spans_(0, row).end; ++x) {
            const float capacity = beside[0][x];
            if (capacity == 0) continue;
            PerSide weights = all_open;
            for (int side = 0; side < 2 * grid_.axes(); ++side) {
                const int at =
                    side < 2 ? boundary_.x.wrap_or_clamp(x + 2 * side - 1, grid_.columns) : x;
                weights[side] = std::min({capacity, beside[side][at], 1.0F});
            }
            if (capacity != 1 || weights != all_open) stencils_.samples.add({x, weights, capacity});
        }
        stencils_.samples.end_row();
        stencils_.solid_samples.end_row();
    }
    return stencils_;
}

Field FluidVolumes::solid_fractions() const {
    Field solid(grid_);
    const auto for_all = [&](const auto& work) {
        for_cells(glm::ivec3(0), grid_.counts() - 1, work);
    };
    for_all([&](glm::ivec3 cell) { solid[cell] = 1 - capacities_[cell]; });
    for (const MergedPart& part : parts_)
        solid[part.owner] += part.volume, solid[part.cell] -= part.volume;
    for_all([&](glm::ivec3 cell) {
        solid[cell] = solid[cell] < 1e-5F ? 0 : std::min(solid[cell], 1.0F);
    });
    return solid;
}

} // namespace whorl
