#pragma once

#include "whorl/scene.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace whorl {

/// The light that an sRGB colour stands for. Ink is stored and mixed in these units.
[[nodiscard]] std::array<float, 3> linear_rgb(Color color);

/// Reads "#rrggbb" or "#rgb", in either letter case, with or without the "#".
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

[[nodiscard]] std::string hex_code(Color color);

} // namespace whorl
