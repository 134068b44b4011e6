#include "geometry/image.h"

#include "base/color.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {

double pixel_side(const Image& image, Vec2 size) {
    return std::min(size.x / image.width, size.y / image.height);
}

std::span<const float> srgb_to_linear_table() {
    static const std::vector<float> table = [] {
        std::vector<float> light(0x10000);
        for (std::size_t code = 0; code < light.size(); ++code)
            light[code] = linear_rgb({static_cast<float>(code) / 0xffff, 0, 0})[0];
        return light;
    }();
    return table;
}

bool has_pixel_below(const Image& image, glm::vec3 tint, float level) {
    const std::span<const float> light = srgb_to_linear_table();
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        const std::uint16_t* const pixel = &image.rgba[i];
        if (pixel[3] > 0 && tint.r * light[pixel[0]] < level && tint.g * light[pixel[1]] < level &&
            tint.b * light[pixel[2]] < level)
            return true;
    }
    return false;
}

glm::dvec4 integrate_linear_rgba(const Image& image, Vec2 low, Vec2 high) {
    const std::span<const float> light = srgb_to_linear_table();
    const Vec2 size(image.width, image.height);
    low = glm::clamp(low + size / 2.0, Vec2(0), size);
    high = glm::clamp(high + size / 2.0, Vec2(0), size);
    const auto overlap = [&](int pixel, int axis) {
        return std::min<double>(high[axis], pixel + 1) - std::max<double>(low[axis], pixel);
    };
    glm::dvec4 sum(0);
    if (low.x >= high.x || low.y >= high.y) return sum;
    for (int y = static_cast<int>(low.y); y < high.y; ++y) {
        const std::uint16_t* row =
            &image.rgba[std::size_t{4} * image.width * (image.height - 1 - y)];
        for (int x = static_cast<int>(low.x); x < high.x; ++x) {
            const std::uint16_t* pixel = row + std::ptrdiff_t{4} * x;
            sum += overlap(x, 0) * overlap(y, 1) * pixel[3] *
                   glm::dvec4(light[pixel[0]], light[pixel[1]], light[pixel[2]], 1);
        }
    }
    return sum / double{0xffff};
}

} // namespace whorl
