#include "base/color.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace whorl {

std::array<float, 3> linear_rgb(Color color) {
    const auto decode = [](double c) {
        return static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
    };
    return {decode(color.red), decode(color.green), decode(color.blue)};
}

Color from_linear(double light) {
    const auto grey = static_cast<float>(
        light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
    return {grey, grey, grey};
}

Color sample_gradient(std::span<const Color> stops, double t) {
    const double position = std::clamp(t, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const Color a = stops[static_cast<std::size_t>(std::floor(position))];
    const Color b = stops[static_cast<std::size_t>(std::ceil(position))];
    const auto f = static_cast<float>(position - std::floor(position));
    return {std::lerp(a.red, b.red, f), std::lerp(a.green, b.green, f),
            std::lerp(a.blue, b.blue, f)};
}

Color rotate_hue(Color color, double turns) {
    const auto [red, green, blue] = color;
    const auto [min, max] = std::minmax({red, green, blue});
    if (turns == 0 || min == max) return color;
    const double chroma = max - min;
    const double sixths = max == red     ? (green - blue) / chroma
                          : max == green ? 2 + (blue - red) / chroma
                                         : 4 + (red - green) / chroma;
    const auto channel = [&, low = min](int peak) {
        const double hue_distance = std::abs(std::remainder(sixths + 6 * turns - peak, 6));
        return static_cast<float>(low + chroma * std::clamp(2 - hue_distance, 0.0, 1.0));
    };
    return {channel(0), channel(2), channel(4)};
}

std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 6) return std::nullopt;
    unsigned code = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, code, 16).ptr != end) return std::nullopt;
    const unsigned bits = text.size() == 3 ? 4 : 8;
    const unsigned full = (1U << bits) - 1;
    const auto channel = [&](unsigned position) {
        return static_cast<float>((code >> (position * bits)) & full) / static_cast<float>(full);
    };
    return Color{channel(2), channel(1), channel(0)};
}

std::string hex_code(Color color) {
    const auto byte = [](float c) { return std::lround(c * 255); };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(color.red), byte(color.green), byte(color.blue));
}

} // namespace whorl
