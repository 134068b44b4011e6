#pragma once

#include "geometry/image.h"

#include <memory>
#include <string_view>

namespace whorl::io {

inline constexpr std::size_t max_text_characters = 200;

/// UTF-8 text set in type, white on nothing, with each line centred. Throws `InputError` if it
/// cannot be.
[[nodiscard]] std::shared_ptr<const Image> letter(std::string_view text);

} // namespace whorl::io
