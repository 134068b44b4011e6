#pragma once

#include "whorl/objects.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// Decodes an sRGB colour to linear RGB, in which ink is stored and mixed.
[[nodiscard]] std::array<float, 3> linear_rgb(Color color);

/// Encodes a linear intensity as an sRGB grey.
[[nodiscard]] Color from_linear(double light);

/// Interpolates evenly spaced colour stops at `t`, from 0 to 1.
[[nodiscard]] Color sample_gradient(std::span<const Color> stops, double t);

/// Rotates the hue by `turns` full circles, from red through green to blue, at constant saturation.
[[nodiscard]] Color rotate_hue(Color color, double turns);

/// Reads "#rrggbb" or "#rgb", in either letter case, with or without the "#".
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

/// The colour that the name of a background spells, as in "#f4ecd8". Any other name is a file's.
[[nodiscard]] inline std::optional<Color> color_named(std::string_view name) {
    return name.starts_with('#') ? parse_color(name) : std::nullopt;
}

/// Formats a colour as "#rrggbb". Its channels must be from 0 to 1.
[[nodiscard]] std::string hex_code(Color color);

} // namespace whorl
