#include "cpu/solids/regions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {

Regions::Regions(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), regions_(1) {
    runs_.clear();
    for (int y = 0; y < grid.rows; ++y) runs_.add({0, grid.columns, 0}), runs_.end_row();
    regions_[0] = {0, !boundary.has_fixed_end(), static_cast<double>(grid.cells())};
}

void Regions::find(const Outline& outline) {
    find_runs(outline);
    for (int y = 0; y < grid_.rows; ++y) {
        if (y > 0 || boundary_.y.wraps)
            join_rows(outline, boundary_.y.inside(y - 1, grid_.rows), y);
        if (boundary_.x.wraps && outline.aperture(0, 0, y) > 0)
            join(runs_.row(y).front(), runs_.row(y).back());
    }
    for (Run& run : runs_.all())
        if (run.region != solid) run.region = root_of(run.region);
    has_fluid_ = !regions_.empty();
    const auto lets_out = [&](int axis, int end, int x, int y) {
        return boundary_[axis].ends[end].fixed && outline.aperture(axis, x, y) > 0;
    };
    for (int y = 0; y < grid_.rows; ++y) {
        for (const auto& [begin, end, index] : runs_.row(y)) {
            if (index == solid) continue;
            bool open = (begin == 0 && lets_out(0, 0, 0, y)) ||
                        (end == grid_.columns && lets_out(0, 1, end, y));
            for (int x = begin; x < end && (y == 0 || y == grid_.rows - 1); ++x)
                open = open || lets_out(1, y == 0 ? 0 : 1, x, y == 0 ? 0 : y + 1);
            regions_[index].sealed = regions_[index].sealed && !open;
            regions_[index].cells += end - begin;
        }
    }
}

void Regions::find_runs(const Outline& outline) {
    runs_.clear();
    regions_.clear();
    for (int y = 0; y < grid_.rows; ++y) {
        int begin = 0;
        const auto close = [&](int end) {
            const bool fluid = !outline.is_solid(begin, y);
            const auto index = static_cast<int>(regions_.size());
            runs_.add({std::exchange(begin, end), end, fluid ? index : solid});
            if (fluid) regions_.push_back({index});
        };
        for (int x = std::max(outline.near(y).begin, 1); x < outline.near(y).end; ++x)
            if (outline.aperture(0, x, y) == 0 &&
                !(outline.is_solid(x - 1, y) && outline.is_solid(x, y)))
                close(x);
        close(grid_.columns);
        runs_.end_row();
    }
}

void Regions::join_rows(const Outline& outline, int below, int above) {
    const Run* a = runs_.row(below).data();
    const Run* b = runs_.row(above).data();
    for (int begin = 0; begin < grid_.columns;) {
        const int end = std::min(a->end, b->end);
        while (begin < end && outline.aperture(1, begin, above) == 0) ++begin;
        if (begin < end) join(*a, *b);
        begin = end;
        a += a->end == end ? 1 : 0;
        b += b->end == end ? 1 : 0;
    }
}

void Regions::join(const Run& a, const Run& b) {
    const int root = root_of(a.region);
    regions_[root_of(b.region)].parent = root;
}

int Regions::root_of(int region) {
    while (regions_[region].parent != region)
        region = regions_[region].parent = regions_[regions_[region].parent].parent;
    return region;
}

bool Regions::is_sealed(int x, int y) const {
    const auto row = runs_.row(y);
    const int region = std::partition_point(row.begin(), row.end(), [&](const Run& run) {
                           return run.end <= x;
                       })->region;
    return region != solid && regions_[region].sealed;
}

template <class Cell>
void Regions::remove_means(const Cell& cell, bool sealed_too) {
    const auto counts = [&](const Run& run) {
        return sealed_too && run.region != solid && regions_[run.region].sealed;
    };
    for (Region& region : regions_) region.sum = 0;
    for (int y = 0; y < grid_.rows; ++y) {
        for (const Run& run : runs_.row(y)) {
            if (!counts(run)) continue;
            double even = 0;
            double odd = 0;
            for (int x = run.begin; x + 1 < run.end; x += 2)
                even += cell(x, y), odd += cell(x + 1, y);
            if ((run.end - run.begin) % 2 == 1) even += cell(run.end - 1, y);
            regions_[run.region].sum += even + odd;
        }
    }
    for (int y = 0; y < grid_.rows; ++y) {
        for (const Run& run : runs_.row(y)) {
            for (int x = run.begin; x < run.end && run.region == solid; ++x) cell(x, y) = 0;
            if (!counts(run)) continue;
            const auto mean =
                static_cast<float>(regions_[run.region].sum / regions_[run.region].cells);
            for (int x = run.begin; x < run.end; ++x) cell(x, y) -= mean;
        }
    }
}

double Regions::balance(CheckerField& right_side, bool sealed_too) {
    remove_means([&](int x, int y) -> float& { return right_side(x, y); }, sealed_too);
    double largest = 0;
    for (const Region& region : regions_) largest = std::max(largest, std::abs(region.sum));
    return largest;
}

void Regions::level(Field& pressure) {
    remove_means([&](int x, int y) -> float& { return pressure.row(y)[x]; }, true);
    pressure.renew_ghosts();
}

void Regions::bridge(Field& pressure) const {
    for (int y = 0; y < grid_.rows; ++y) {
        float* const cells = pressure.row(y);
        for (const auto& [begin, end, region] : runs_.row(y)) {
            if (region != solid) continue;
            const float left = cells[begin > 0 ? begin - 1 : end];
            const float right = end < grid_.columns ? cells[end] : left;
            const float slope = (right - left) / static_cast<float>(end - begin + 1);
            for (int x = begin; x < end; ++x)
                cells[x] = left + slope * static_cast<float>(x - begin + 1);
        }
    }
    pressure.renew_ghosts();
}

} // namespace whorl::cpu
