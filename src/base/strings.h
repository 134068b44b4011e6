#pragma once

#include "base/function_ref.h"

#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// Converts ASCII letters to lower case, and keeps all other bytes.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Strips spaces, tabs and carriage returns from both ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Escapes control characters, so that a message stays on one line.
[[nodiscard]] std::string one_line(std::string_view text);

/// Quotes a user's text for a message: on one line, and truncated if it is very long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The known word that `word` most likely misspells, or empty if none is close.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> known);

/// Wraps text into lines for which `fits` is true, by replacing spaces with line breaks.
[[nodiscard]] std::string word_wrap(std::string_view text,
                                    FunctionRef<bool(std::string_view)> fits);

} // namespace whorl
