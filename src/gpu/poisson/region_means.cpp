#include "gpu/poisson/region_means.h"

#include <algorithm>
#include <cmath>

namespace whorl::gpu {

RegionMeans::RegionMeans(PassFactory& passes, Readback& readback, const FluidRegions& regions,
                         const Grid& grid)
    : passes_(passes), readback_(readback), regions_(regions),
      cell_regions_(passes.table({grid.columns, grid.rows}, GL_R32F)) {
    update();
}

void RegionMeans::update() {
    constexpr int max_run = 64;
    const glm::ivec2 size = cell_regions_.size();
    std::vector<float> map;
    map.reserve(static_cast<std::size_t>(size.x) * size.y);
    std::vector<glm::vec4> runs;
    run_regions_.clear();
    region_count_ = 1;
    for (int y = 0; y < size.y; ++y) {
        for (const auto& [begin, end, region] : regions_.runs(y)) {
            map.insert(map.end(), end - begin, static_cast<float>(region));
            region_count_ = std::max(region_count_, region + 1);
            if (region == FluidRegions::solid || !regions_.region(region).sealed) continue;
            for (int x = begin; x < end; x += max_run) {
                runs.emplace_back(x, y, std::min(end - x, max_run), 0);
                run_regions_.push_back(region);
            }
        }
    }
    cell_regions_.upload({map.data(), size.x, size.y, size.x});
    runs_.assign(std::move(runs));
}

double RegionMeans::remove(DeviceField& field, gl::RenderTarget& spare) {
    std::vector<double> sums(region_count_);
    if (!run_regions_.empty()) {
        const std::vector<glm::vec4> parts = readback_.sum_runs(field, runs_);
        for (std::size_t i = 0; i < parts.size(); ++i) sums[run_regions_[i]] += parts[i].x;
    }
    std::vector<glm::vec4> means(region_count_, glm::vec4(0));
    double largest = 0;
    for (int k = 0; k < region_count_; ++k) {
        if (sums[k] != 0) means[k].x = static_cast<float>(sums[k] / regions_.region(k).cells);
        largest = std::max(largest, std::abs(sums[k]));
    }
    means_.assign(std::move(means));
    passes_.pass("remove_region_means", field.spec)
        .read("field", field)
        .read("regions", cell_regions_)
        .read("means", means_.texture())
        .update(field, spare);
    return largest;
}

} // namespace whorl::gpu
