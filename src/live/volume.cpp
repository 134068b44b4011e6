#include "live/volume.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace whorl::live {

void Volume::copy(FieldView from, std::int64_t most) {
    constexpr int longest = 2048; // Any driver takes a 3D texture of this side.
    const glm::ivec3 fine(from.columns, from.rows, from.layers);
    glm::ivec3 size = fine;
    for (int factor = 2; std::int64_t{size.x} * size.y * size.z > most ||
                         std::max({size.x, size.y, size.z}) > longest;
         ++factor)
        size = glm::max(fine / factor, 1);
    resize(size);

    const auto edge = [&](int cell, int axis) { return cell * fine[axis] / size[axis]; };
    std::vector<float> sums;
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            float* const row = &values_[index({0, y, z})];
            if (size == fine) {
                std::ranges::copy(from.layer(z).row(y), row);
                continue;
            }
            sums.assign(fine.x, 0);
            int lines = 0;
            for (int layer = edge(z, 2); layer < edge(z + 1, 2); ++layer)
                for (int line = edge(y, 1); line < edge(y + 1, 1); ++line, ++lines)
                    std::ranges::transform(sums, from.layer(layer).row(line), sums.begin(),
                                           std::plus{});
            for (int x = 0; x < size.x; ++x)
                row[x] = std::accumulate(sums.begin() + edge(x, 0), sums.begin() + edge(x + 1, 0),
                                         0.0F) /
                         static_cast<float>(lines * (edge(x + 1, 0) - edge(x, 0)));
        }
    }
}

void Volume::subtract(const Volume& a, const Volume& b) {
    if (a.empty() || b.empty()) return clear();
    resize(glm::max(a.size_, b.size_));
    const auto value = [&](const Volume& one, glm::ivec3 cell) {
        if (one.size_ != size_) cell = (2 * cell + 1) * one.size_ / (2 * size_);
        return one.values_[one.index(cell)];
    };
    for (int z = 0; z < size_.z; ++z)
        for (int y = 0; y < size_.y; ++y)
            for (int x = 0; x < size_.x; ++x)
                values_[index({x, y, z})] = std::abs(value(a, {x, y, z}) - value(b, {x, y, z}));
}

void Volume::resize(glm::ivec3 size) {
    size_ = size;
    values_.resize(static_cast<std::size_t>(size.x) * size.y * size.z);
}

} // namespace whorl::live
