#pragma once

#include "base/function_ref.h"
#include "base/picture.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::io {

/// A PNG text chunk. Both strings are ASCII.
struct PngText {
    std::string keyword;
    std::string text;
};

/// Passes the bytes of a PNG file to `write`, piece by piece. `name` is for error messages.
void encode_png(const Picture& picture, std::vector<PngText> notes, const std::string& name,
                FunctionRef<void(std::string_view)> write);

/// Writes a PNG file atomically. Throws `RunError`.
void write_png(const std::filesystem::path& path, const Picture& picture,
               std::vector<PngText> notes = {});

} // namespace whorl::io
