#include "gpu/region_means.h"

#include <algorithm>
#include <cmath>

namespace whorl::gpu {

RegionMeans::RegionMeans(PassFactory& passes, Reader& reader, const FluidRegions& regions,
                         const Grid& grid)
    : passes_(passes), reader_(reader), regions_(regions),
      map_(passes.table({grid.columns, grid.rows}, GL_R32F)) {
    update();
}

void RegionMeans::update() {
    constexpr int longest = 64;
    const glm::ivec2 size = map_.size();
    std::vector<float> map;
    map.reserve(static_cast<std::size_t>(size.x) * size.y);
    std::vector<glm::vec4> runs;
    owners_.clear();
    count_ = 1;
    for (int y = 0; y < size.y; ++y) {
        for (const auto& [begin, end, region] : regions_.runs(y)) {
            map.insert(map.end(), end - begin, static_cast<float>(region));
            count_ = std::max(count_, region + 1);
            if (region == FluidRegions::solid || !regions_.region(region).sealed) continue;
            for (int x = begin; x < end; x += longest) {
                runs.emplace_back(x, y, std::min(end - x, longest), 0);
                owners_.push_back(region);
            }
        }
    }
    map_.upload({map.data(), size.x, size.y, size.x});
    runs_.assign(std::move(runs));
}

double RegionMeans::remove(DeviceField& field, gl::RenderTarget& spare) {
    std::vector<double> sums(count_);
    if (!owners_.empty()) {
        const std::vector<glm::vec4> parts = reader_.sums(field, runs_);
        for (std::size_t i = 0; i < parts.size(); ++i) sums[owners_[i]] += parts[i].x;
    }
    std::vector<glm::vec4> means(count_, glm::vec4(0));
    double largest = 0;
    for (int k = 0; k < count_; ++k) {
        if (sums[k] != 0) means[k].x = static_cast<float>(sums[k] / regions_.region(k).cells);
        largest = std::max(largest, std::abs(sums[k]));
    }
    means_.assign(std::move(means));
    passes_.pass(Job::level, field.lattice)
        .read("field", field)
        .read("regions", map_)
        .read("means", means_.texture())
        .over(field, spare);
    return largest;
}

} // namespace whorl::gpu
