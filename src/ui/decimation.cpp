#include "ui/decimation.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {

std::vector<glm::vec2> decimated(std::span<const glm::vec2> curve, float width) {
    if (curve.size() <= 2) return {curve.begin(), curve.end()};
    std::vector<glm::vec2> kept{curve.front()};
    const auto end = curve.end() - 1;
    for (auto first = curve.begin() + 1; first != end;) {
        const auto past = std::find_if(
            first + 1, end, [&](glm::vec2 point) { return std::abs(point.x - first->x) >= width; });
        const auto [least, most] =
            std::minmax_element(first, past, [](glm::vec2 a, glm::vec2 b) { return a.y < b.y; });
        kept.push_back(*std::min(least, most));
        if (least != most) kept.push_back(*std::max(least, most));
        first = past;
    }
    kept.push_back(curve.back());
    return kept;
}

} // namespace whorl::ui
