#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// Stores the lowest byte of every float, then the next byte, and so on, which compresses better.
[[nodiscard]] std::string to_byte_planes(std::span<const float> values);
[[nodiscard]] std::vector<float> from_byte_planes(std::string_view bytes);

} // namespace whorl::io
