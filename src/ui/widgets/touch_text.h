#pragma once

#include <string>
#include <string_view>

namespace whorl::ui {

/// Rewords a hint, a notice or a tooltip for a user who has no mouse and no keys. It changes only
/// the program's own phrases, so a file's name or a scene's title stays as it is.
[[nodiscard]] std::string in_touch_words(std::string_view text);

} // namespace whorl::ui
