#include "render/export/frames.h"

#include "base/color.h"
#include "geometry/image.h"

#include <glm/common.hpp>

#include <cmath>
#include <limits>

namespace whorl::render {
namespace {

glm::vec3 decoded(glm::vec3 srgb) {
    const auto [red, green, blue] = linear_rgb({srgb.r, srgb.g, srgb.b});
    return {red, green, blue};
}

/// Converts between a picture's colours and linear RGB, by tables where they are precise enough.
class Transfer {
public:
    explicit Transfer(Pixel pixel)
        : depth_(pixel.depth), is_linear_(pixel.is_data || pixel.depth == Pixel::Depth::real) {}

    [[nodiscard]] float to_light(float value) const {
        return is_linear_ ? value : lights_[entry_of(value)];
    }
    [[nodiscard]] float from_light(float light) const {
        static const std::vector<float> codes = [] {
            std::vector<float> table(0x10000);
            for (int i = 0; i <= 0xffff; ++i) table[i] = from_linear(i / 65535.0).red;
            return table;
        }();
        if (is_linear_) return light;
        return depth_ == Pixel::Depth::byte ? codes[entry_of(light)] : from_linear(light).red;
    }

private:
    static std::size_t entry_of(float value) {
        return (static_cast<std::size_t>(std::min(value, 1.0F) * 0x1fffe) + 1) / 2;
    }

    Pixel::Depth depth_;
    bool is_linear_;
    std::span<const float> lights_ = srgb_to_linear_table();
};

double change_between(const Picture& a, const Picture& b) {
    const auto seen = [](glm::vec4 pixel) {
        return glm::vec4(glm::vec3(pixel) * pixel.a, pixel.a);
    };
    double sum = 0;
    for (std::size_t i = 0; i < a.count(); ++i) {
        const glm::vec4 change = glm::abs(seen(a.at(i)) - seen(b.at(i)));
        sum += change.r + change.g + change.b + change.a;
    }
    return sum;
}

} // namespace

glm::vec4 from_screen_color(glm::vec4 screen, Pixel format, bool over_white) {
    glm::vec3 color = glm::max(glm::vec3(screen), 0.0F);
    float alpha = format.has_alpha ? glm::clamp(screen.a, 0.0F, 1.0F) : 1;
    if (format.depth == Pixel::Depth::real) {
        const float darkest = std::min({color.r, color.g, color.b});
        const glm::vec3 ends = decoded({darkest, darkest + 1 - alpha, 0});
        const float clear = std::min(ends.g - ends.r, 1.0F);
        color = over_white ? glm::max(decoded(color + (1 - alpha)) - clear, 0.0F) : decoded(color);
        alpha = 1 - clear;
    }
    return {alpha > 0 ? color / alpha : glm::vec3(0), alpha};
}

void cross_fade(Picture& picture, const Picture& other, float weight) {
    const Transfer transfer(picture.pixel);
    for (std::size_t i = 0; i < picture.count(); ++i) {
        const glm::vec4 own = picture.at(i);
        const glm::vec4 source = other.at(i);
        glm::vec4 mixed(0, 0, 0, std::lerp(own.a, source.a, weight));
        const float fraction =
            mixed.a > 0 && !picture.pixel.is_data ? weight * source.a / mixed.a : weight;
        for (int k = 0; k < 3; ++k)
            mixed[k] = transfer.from_light((1 - fraction) * transfer.to_light(own[k]) +
                                           fraction * transfer.to_light(source[k]));
        picture.set(i, mixed);
    }
}

std::size_t best_loop_start(std::span<const Picture> loop) {
    std::size_t best = 0;
    double min_change = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const double change = change_between(i > 0 ? loop[i - 1] : loop.back(), loop[i]);
        if (change < min_change) min_change = change, best = i;
    }
    return best;
}

Picture atlas_of(std::span<const Picture> frames, int columns) {
    const Picture& first = frames.front();
    const int rows = static_cast<int>(frames.size()) / columns;
    const std::ptrdiff_t line = std::ptrdiff_t{first.width} * bytes_in(first.pixel);
    Picture atlas{first.width * columns, first.height * rows, {}, first.pixel};
    atlas.rgb.reserve(first.rgb.size() * frames.size());
    for (std::size_t left = 0; left < frames.size(); left += columns)
        for (int y = 0; y < first.height; ++y)
            for (const Picture& frame : frames.subspan(left, columns))
                atlas.rgb.insert(atlas.rgb.end(), frame.rgb.begin() + y * line,
                                 frame.rgb.begin() + (y + 1) * line);
    return atlas;
}

void fade_border(Picture& picture, double width) {
    if (width <= 0 || (picture.pixel.is_data && !picture.pixel.has_alpha)) return;
    const auto weight = [&](int at, int count) {
        return static_cast<float>(
            glm::smoothstep(0.0, width * count, 1.0 * std::min(at, count - 1 - at)));
    };
    for (int y = 0; y < picture.height; ++y) {
        const float of_row = weight(y, picture.height);
        for (int x = 0; x < picture.width; ++x) {
            const float kept = of_row * weight(x, picture.width);
            if (kept == 1) continue;
            const std::size_t i = picture.index(x, y);
            picture.set(i, picture.at(i) * (picture.pixel.has_alpha ? glm::vec4(1, 1, 1, kept)
                                                                    : glm::vec4(kept)));
        }
    }
}

void premultiply(Picture& picture) {
    for (std::size_t i = 0; picture.pixel.has_alpha && i < picture.count(); ++i) {
        const glm::vec4 straight = picture.at(i);
        picture.set(i, {glm::vec3(straight) * straight.a, straight.a});
    }
}

} // namespace whorl::render
