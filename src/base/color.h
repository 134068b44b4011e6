#pragma once

#include "whorl/objects.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// The light that an sRGB colour stands for. Ink is stored and mixed in these units.
[[nodiscard]] std::array<float, 3> linear_rgb(Color color);

/// The grey that gives this much light.
[[nodiscard]] Color from_linear(double light);

/// The colour at the share `t` of the way along evenly spaced stops.
[[nodiscard]] Color along_gradient(std::span<const Color> stops, double t);

/// `turns` times round the hues, from red to green to blue. Its saturation and value stay.
[[nodiscard]] Color with_hue_turned(Color color, double turns);

/// Reads "#rrggbb" or "#rgb", in either letter case, with or without the "#".
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

/// As "#rrggbb". Its channels must be in range.
[[nodiscard]] std::string hex_code(Color color);

} // namespace whorl
