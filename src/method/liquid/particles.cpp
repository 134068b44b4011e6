#include "method/liquid/particles.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace whorl::liquid {

void Particles::resize(std::size_t count) {
    for (std::vector<float>& array : arrays_) array.resize(count);
}

std::size_t Particles::add(glm::vec2 at, float own_volume) {
    for (std::vector<float>& array : arrays_) array.push_back(0);
    place(size() - 1, at);
    arrays_[volume].back() = own_volume;
    return size() - 1;
}

void Particles::remove_empty() {
    const std::vector<float>& volumes = arrays_[volume];
    auto kept = static_cast<std::size_t>(std::ranges::find(volumes, 0.0F) - volumes.begin());
    for (std::size_t k = kept; k < volumes.size(); ++k) {
        if (volumes[k] == 0) continue;
        for (std::vector<float>& array : arrays_) array[kept] = array[k];
        ++kept;
    }
    resize(kept);
}

// It is a counting sort.
void Particles::sort(const Grid& grid) {
    std::vector<std::uint32_t> starts(static_cast<std::size_t>(grid.cells()) + 1);
    std::vector<std::uint32_t> places(size());
    for (std::size_t k = 0; k < size(); ++k) {
        const glm::ivec2 cell = position(k);
        places[k] = static_cast<std::uint32_t>(cell.y * grid.columns + cell.x);
        ++starts[places[k] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t& place : places) place = starts[place]++;
    std::vector<float> sorted(size());
    for (std::vector<float>& array : arrays_) {
        for (std::size_t k = 0; k < places.size(); ++k) sorted[places[k]] = array[k];
        array.swap(sorted);
    }
}

} // namespace whorl::liquid
