#pragma once

#include "core/picture.h"

#include <filesystem>

namespace whorl::io {

/// Throws `RunError` if the file cannot be written.
void write_png(const std::filesystem::path& path, const Picture& picture);

} // namespace whorl::io
