#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// The lowest byte of each float, then the next of each, and so on: like bytes compress better.
[[nodiscard]] std::string to_planes(std::span<const float> values);
[[nodiscard]] std::vector<float> from_planes(std::string_view bytes);

} // namespace whorl::io
