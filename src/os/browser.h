#pragma once

#include <filesystem>

namespace whorl::os {

/// Whether the program runs in a web page. Its files are then in memory, all in the current folder,
/// and last only as long as the page.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// Hands a finished file to the user as a download. On a desktop it is already where it belongs.
void download(const std::filesystem::path& file);

} // namespace whorl::os
