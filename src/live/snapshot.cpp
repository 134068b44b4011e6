#include "live/snapshot.h"

#include <algorithm>
#include <numeric>

namespace whorl::live {

void Snapshot::capture(Session& session, glm::ivec2 finest) {
    using enum Quantity;
    for (const Quantity quantity : {u, v, red, green, blue, divergence})
        copy(session.view(quantity), finest, planes_[static_cast<std::size_t>(quantity)]);
    readouts = session.readouts();
    box = velocity_grid(session.scene()).size();
}

FieldView Snapshot::view(Quantity quantity) const {
    const Plane& plane = planes_[static_cast<std::size_t>(quantity)];
    return {plane.values.data(), plane.columns, plane.rows, plane.columns};
}

float Snapshot::value_at(Quantity quantity, Vec2 share) const {
    const FieldView field = view(quantity);
    const auto cell = [](double along, int count) {
        return static_cast<int>(std::clamp<double>(along * count, 0, count - 1));
    };
    return field(cell(share.x, field.columns), cell(share.y, field.rows));
}

void Snapshot::copy(FieldView from, glm::ivec2 finest, Plane& to) {
    const glm::ivec2 size(from.columns, from.rows);
    const glm::ivec2 kept = size / ((size + finest - 1) / finest);
    to.columns = kept.x;
    to.rows = kept.y;
    to.values.resize(static_cast<std::size_t>(kept.x) * kept.y);
    const auto edge = [&](int cell, int axis) {
        return static_cast<int>(std::int64_t{cell} * size[axis] / kept[axis]);
    };
    std::vector<float> sums;
    std::vector<int> edges(kept.x + 1);
    for (int x = 0; x <= kept.x; ++x) edges[x] = edge(x, 0);
    for (int y = 0; y < kept.y; ++y) {
        float* const row = to.values.data() + std::ptrdiff_t{y} * kept.x;
        if (kept == size) {
            std::copy_n(from.row(y).data(), kept.x, row);
            continue;
        }
        sums.assign(size.x, 0);
        for (int fine = edge(y, 1); fine < edge(y + 1, 1); ++fine)
            std::transform(sums.begin(), sums.end(), from.row(fine).begin(), sums.begin(),
                           std::plus{});
        const int height = edge(y + 1, 1) - edge(y, 1);
        for (int x = 0; x < kept.x; ++x)
            row[x] = std::accumulate(sums.begin() + edges[x], sums.begin() + edges[x + 1], 0.0F) /
                     static_cast<float>(height * (edges[x + 1] - edges[x]));
    }
}

} // namespace whorl::live
