#include "live/field_copy.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>

namespace whorl::live {
namespace {

/// With the arguments in this order, a NaN comes out as a number too.
float clamped(float value) {
    return std::min(1e15F, std::max(-1e15F, value));
}

/// Interpolates linearly from an axis of `source_cells` to the centre of one of `cells`.
struct AxisInterpolation {
    AxisInterpolation(int cell, int cells, int source_cells) {
        const double at =
            std::clamp((cell + 0.5) * source_cells / cells - 0.5, 0.0, source_cells - 1.0);
        low = static_cast<int>(at);
        high = std::min(low + 1, source_cells - 1);
        weight = static_cast<float>(at - low);
    }
    [[nodiscard]] float of(std::span<const float> line) const {
        return line[low] + weight * (line[high] - line[low]);
    }

    int low;
    int high;
    float weight;
};

} // namespace

void FieldCopy::copy(FieldView from, glm::ivec3 size) {
    resize(size);
    const glm::ivec3 fine = cell_counts(from);
    const auto edge = [&](int cell, int axis) {
        return static_cast<int>(std::int64_t{cell} * fine[axis] / size[axis]);
    };
    std::vector<float> sums;
    std::vector<int> edges(size.x + 1);
    for (int x = 0; x <= size.x; ++x) edges[x] = edge(x, 0);
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            float* const to = row(y, z);
            if (size == fine) {
                std::ranges::transform(from.layer(z).row(y), to,
                                       [](float v) { return clamped(v); });
                continue;
            }
            sums.assign(fine.x, 0);
            int lines = 0;
            for (int layer = edge(z, 2); layer < edge(z + 1, 2); ++layer)
                for (int line = edge(y, 1); line < edge(y + 1, 1); ++line, ++lines)
                    std::ranges::transform(sums, from.layer(layer).row(line), sums.begin(),
                                           std::plus{});
            for (int x = 0; x < size.x; ++x)
                to[x] = clamped(
                    std::accumulate(sums.begin() + edges[x], sums.begin() + edges[x + 1], 0.0F) /
                    static_cast<float>(lines * (edges[x + 1] - edges[x])));
        }
    }
}

void FieldCopy::subtract(FieldView a, FieldView b, bool absolute) {
    if (a.columns == 0 || b.columns == 0) return clear();
    resize(glm::max(cell_counts(a), cell_counts(b)));
    std::ranges::fill(values_, 0.0F);
    add(a, 1);
    add(b, -1);
    if (absolute)
        for (float& value : values_) value = std::abs(value);
}

/// Adds a field that is no finer than this one, interpolated in x and y from its nearest layer.
void FieldCopy::add(FieldView field, float weight) {
    std::vector<AxisInterpolation> columns;
    columns.reserve(size_.x);
    for (int x = 0; x < size_.x; ++x) columns.emplace_back(x, size_.x, field.columns);
    for (int z = 0; z < size_.z; ++z) {
        const FieldView layer = field.layer((2 * z + 1) * field.layers / (2 * size_.z));
        for (int y = 0; y < size_.y; ++y) {
            const AxisInterpolation rows(y, size_.y, field.rows);
            float* const to = row(y, z);
            for (int x = 0; x < size_.x; ++x) {
                const float below = columns[x].of(layer.row(rows.low));
                to[x] +=
                    weight * (below + rows.weight * (columns[x].of(layer.row(rows.high)) - below));
            }
        }
    }
}

void FieldCopy::resize(glm::ivec3 size) {
    size_ = size;
    values_.resize(static_cast<std::size_t>(size.x) * size.y * size.z);
}

} // namespace whorl::live
