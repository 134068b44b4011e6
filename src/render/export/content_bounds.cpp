#include "render/export/content_bounds.h"

#include <numeric>

namespace whorl::render {

void ContentBounds::add(const Picture& frame) {
    constexpr float haze = 0.02F;
    alphas_[0].resize(frame.width), alphas_[1].resize(frame.height);
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            const float alpha = std::max(frame.at(frame.index(x, y)).a - haze, 0.0F);
            alphas_[0][x] += alpha, alphas_[1][frame.height - 1 - y] += alpha;
        }
    }
}

std::optional<Bounds> ContentBounds::bounds() const {
    constexpr double stray_share = 0.003; // At each side.
    Bounds content{{0, 0}, {1, 1}};
    for (const int axis : {0, 1}) {
        const std::vector<double>& sums = alphas_.at(axis);
        const double stray = stray_share * std::reduce(sums.begin(), sums.end());
        if (!(stray > 0)) return std::nullopt;
        const auto margin = [&](auto line) {
            int lines = 0;
            double sum = *line;
            while (sum <= stray) sum += *++line, ++lines;
            return lines / static_cast<double>(sums.size());
        };
        content.low[axis] = margin(sums.begin());
        content.high[axis] = 1 - margin(sums.rbegin());
    }
    return content;
}

Bounds grown_to_fit(Bounds part, Vec2 shape, Vec2 size) {
    const Vec2 zoom = (part.high - part.low) * shape / size;
    const Vec2 half = size * std::max(zoom.x, zoom.y) / shape / 2.0;
    const Vec2 centre = (part.low + part.high) / 2.0;
    return {centre - half, centre + half};
}

} // namespace whorl::render
