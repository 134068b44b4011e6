#pragma once

#include "base/function_ref.h"

#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// ASCII letters only; other bytes are kept.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Without the spaces, tabs and carriage returns at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// `text` with its control characters escaped, so that a message stays on one line.
[[nodiscard]] std::string one_line(std::string_view text);

/// A user's word as a message shows it: on one line, cut if very long, in double quotes.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The known word that `word` is most likely a slip for, or empty if none is close.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> known);

/// With a line end for each space after which the next word no longer `fits` on its line.
[[nodiscard]] std::string broken_at_spaces(std::string_view text,
                                           FunctionRef<bool(std::string_view)> fits);

} // namespace whorl
