#include "analysis/richardson.h"

#include <algorithm>
#include <cmath>

namespace whorl::analysis {

Extrapolation extrapolate(std::span<const Vec2> points, double formal_order) {
    constexpr double safety = 1.25;
    constexpr double min_order = 0.5;
    constexpr double max_order = 12;
    const Vec2 coarse = points[points.size() - 3];
    const Vec2 medium = points[points.size() - 2];
    const Vec2 fine = points.back();
    // The ratio of the two differences, if the error is in proportion to the size to the power
    // `order`.
    const auto ratio_at = [&](double order) {
        return (std::pow(coarse.x / medium.x, order) - 1) /
               (1 - std::pow(fine.x / medium.x, order));
    };
    const double change = fine.y - medium.y;
    const double ratio = (medium.y - coarse.y) / change;
    const double range =
        std::max({coarse.y, medium.y, fine.y}) - std::min({coarse.y, medium.y, fine.y});
    if (!(ratio > ratio_at(min_order) && ratio < ratio_at(max_order)))
        return {std::nullopt, fine.y, (std::abs(ratio) > ratio_at(min_order) ? safety : 3) * range};
    double low = min_order;
    double high = max_order;
    for (int halving = 0; halving < 50; ++halving)
        (ratio_at((low + high) / 2) < ratio ? low : high) = (low + high) / 2;
    const auto correction = [&](double order) {
        return change / (std::pow(medium.x / fine.x, order) - 1);
    };
    const double index = safety * std::abs(correction(std::min(low, formal_order)));
    // Far above the formal order, the last two results agree by chance, as they do near an
    // extremum.
    const bool is_asymptotic = low <= formal_order + 1;
    return {low, fine.y + correction(low), is_asymptotic ? index : std::max(index, safety * range)};
}

} // namespace whorl::analysis
