#pragma once

#include "whorl/scene.h"

#include <filesystem>
#include <string>

namespace whorl::io {

/// TOML with only the keys that differ from their defaults.
[[nodiscard]] std::string to_toml(const Scene& scene);

/// Whole or not at all. Pictures are named relative to `path`; one that has no file any more is
/// written beside it. Throws `RunError`.
void write_scene(const std::filesystem::path& path, const Scene& scene);

} // namespace whorl::io
