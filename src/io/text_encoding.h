#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace whorl::io {

/// Text as editors save it, with a UTF-8 or UTF-16 byte order mark or with none, as plain UTF-8.
/// Broken text stays broken, for the parser to report with its line.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

/// With U+FFFD for each byte that is no part of a character.
[[nodiscard]] std::string mended_utf8(std::string_view text);

/// Takes the first character off `text`, which is not empty, or else one byte that is not UTF-8.
[[nodiscard]] std::optional<char32_t> take_character(std::string_view& text);

} // namespace whorl::io
