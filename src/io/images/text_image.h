#pragma once

#include "geometry/image.h"

#include <memory>
#include <string_view>

namespace whorl::io {

inline constexpr std::size_t max_text_characters = 200;

/// Renders UTF-8 text in white on a transparent background, with each line centred. Throws
/// `InputError` if the text is empty or too long, or if the font lacks one of its characters.
[[nodiscard]] std::shared_ptr<const Image> render_text(std::string_view text);

} // namespace whorl::io
