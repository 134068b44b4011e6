#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace whorl::ui {

/// Hands files that have just been written to the user, which in a browser downloads them. Returns
/// the notice that says so, with `what` before their names.
[[nodiscard]] std::string deliver(std::span<const std::filesystem::path> files,
                                  std::string_view what = "");

} // namespace whorl::ui
