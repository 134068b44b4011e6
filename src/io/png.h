#pragma once

#include "base/picture.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::io {

/// A text chunk, in ASCII.
struct PngNote {
    std::string keyword;
    std::string text;
};

/// Whole or not at all. Throws `RunError` if the file cannot be written.
void write_png(const std::filesystem::path& path, const Picture& picture,
               std::vector<PngNote> notes = {});

} // namespace whorl::io
