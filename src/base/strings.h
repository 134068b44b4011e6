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

/// What follows the last dot of a key, or all of it if it has none.
[[nodiscard]] std::string_view last_part(std::string_view key);

/// Escapes control characters, so that a message stays on one line.
[[nodiscard]] std::string one_line(std::string_view text);

/// Quotes a user's text for a message: on one line, and truncated if it is very long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The end of a message about an unknown word. It asks whether the closest known word was meant,
/// and is `otherwise` if none is close.
[[nodiscard]] std::string did_you_mean(std::string_view word,
                                       std::span<const std::string_view> known,
                                       std::string_view otherwise = "");

/// Wraps text into lines for which `fits` is true, by replacing spaces with line breaks.
[[nodiscard]] std::string word_wrap(std::string_view text,
                                    FunctionRef<bool(std::string_view)> fits);

} // namespace whorl
