#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace whorl::io {

inline constexpr std::size_t max_scene_bytes = std::size_t{8} << 20;

/// The text of a scene, in UTF-8, and the file name that messages give for it.
struct SceneText {
    std::string file;
    std::string text;
};

/// Lists the built-in scenes, with the default one first.
[[nodiscard]] std::vector<std::string> builtin_scene_names();

/// Converts a text file that starts with a UTF-16 byte order mark to UTF-8, and returns any other
/// unchanged. Throws an `InputError` that names `file` if the UTF-16 is invalid.
[[nodiscard]] std::string to_utf8(std::string_view bytes, const std::string& file);

/// Returns the text of a built-in scene, named in any letter case, or else of the file at `source`.
[[nodiscard]] SceneText fetch_scene(const std::string& source);

} // namespace whorl::io
