#pragma once

#include <string>
#include <string_view>

namespace whorl::io {

/// Converts a text file that starts with a UTF-16 byte order mark to UTF-8, and returns any other
/// unchanged. Throws an `InputError` that names `file` if the UTF-16 is invalid.
[[nodiscard]] std::string to_utf8(std::string_view bytes, const std::string& file);

/// Replaces each invalid UTF-8 sequence, as a file name may have, with U+FFFD.
[[nodiscard]] std::string sanitized_utf8(std::string_view text);

} // namespace whorl::io
