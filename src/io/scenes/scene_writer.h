#pragma once

#include "io/scenes/toml_format.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::io {

/// Formats a scene as TOML, with only the keys that differ from their defaults or fix the method.
/// Keys are in the order of the parameter tables, which toml++'s tables would not keep.
[[nodiscard]] std::string to_toml(const Scene& scene);
[[nodiscard]] std::string to_toml(const Scene& scene, ImageNamer name_of);

/// Writes a scene file atomically, with picture paths relative to it. A picture whose file is gone
/// or has changed is written beside it. Returns the files of its pictures. Throws `RunError`.
std::vector<std::filesystem::path> write_scene(const std::filesystem::path& path,
                                               const Scene& scene);

} // namespace whorl::io
