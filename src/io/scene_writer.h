#pragma once

#include "io/toml_text.h"

#include <filesystem>
#include <string>

namespace whorl::io {

/// TOML with only the keys that differ from their defaults, or that name the method.
[[nodiscard]] std::string to_toml(const Scene& scene);
[[nodiscard]] std::string to_toml(const Scene& scene, Namer name_of);

/// Whole or not at all. Pictures are named relative to `path`; one that has no file any more is
/// written beside it. Throws `RunError`.
void write_scene(const std::filesystem::path& path, const Scene& scene);

} // namespace whorl::io
