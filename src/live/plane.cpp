#include "live/plane.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace whorl::live {
namespace {

/// In this order of arguments, a NaN comes out as a number too.
float bounded(float value) {
    return std::min(Plane::largest, std::max(-Plane::largest, value));
}

/// Where a cell's centre lies between two centres of an axis with another count of cells.
struct Between {
    int low;
    int high;
    float part;

    Between(int cell, int cells, int other_cells) {
        const double at =
            std::clamp((cell + 0.5) * other_cells / cells - 0.5, 0.0, other_cells - 1.0);
        low = static_cast<int>(at);
        high = std::min(low + 1, other_cells - 1);
        part = static_cast<float>(at - low);
    }

    [[nodiscard]] float of(std::span<const float> line) const {
        return line[low] + part * (line[high] - line[low]);
    }
};

} // namespace

void Plane::copy(FieldView from, glm::ivec2 finest) {
    const glm::ivec2 size(from.columns, from.rows);
    resize(downsampled_size(size, finest));
    if (size_ != size) return average(from);
    for (int y = 0; y < size_.y; ++y)
        std::transform(from.row(y).begin(), from.row(y).end(), row(y), bounded);
}

void Plane::subtract(FieldView a, FieldView b) {
    resize({std::max(a.columns, b.columns), std::max(a.rows, b.rows)});
    std::fill(values_.begin(), values_.end(), 0.0F);
    add(a, 1);
    add(b, -1);
}

void Plane::add(FieldView field, float weight) {
    std::vector<Between> columns;
    columns.reserve(size_.x);
    for (int x = 0; x < size_.x; ++x) columns.emplace_back(x, size_.x, field.columns);
    for (int y = 0; y < size_.y; ++y) {
        const Between rows(y, size_.y, field.rows);
        for (int x = 0; x < size_.x; ++x) {
            const float below = columns[x].of(field.row(rows.low));
            row(y)[x] +=
                weight * (below + rows.part * (columns[x].of(field.row(rows.high)) - below));
        }
    }
}

void Plane::drop_signs() {
    for (float& value : values_) value = std::abs(value);
}

void Plane::resize(glm::ivec2 size) {
    size_ = size;
    values_.resize(static_cast<std::size_t>(size.x) * size.y);
}

void Plane::average(FieldView from) {
    const glm::ivec2 fine(from.columns, from.rows);
    const auto edge = [&](int cell, int axis) {
        return static_cast<int>(std::int64_t{cell} * fine[axis] / size_[axis]);
    };
    std::vector<float> sums;
    std::vector<int> edges(size_.x + 1);
    for (int x = 0; x <= size_.x; ++x) edges[x] = edge(x, 0);
    for (int y = 0; y < size_.y; ++y) {
        sums.assign(fine.x, 0);
        for (int line = edge(y, 1); line < edge(y + 1, 1); ++line)
            std::transform(sums.begin(), sums.end(), from.row(line).begin(), sums.begin(),
                           std::plus{});
        const int height = edge(y + 1, 1) - edge(y, 1);
        for (int x = 0; x < size_.x; ++x) {
            const float sum =
                std::accumulate(sums.begin() + edges[x], sums.begin() + edges[x + 1], 0.0F);
            row(y)[x] = bounded(sum / static_cast<float>(height * (edges[x + 1] - edges[x])));
        }
    }
}

} // namespace whorl::live
