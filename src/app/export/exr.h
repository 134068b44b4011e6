#pragma once

#include "base/picture.h"
#include "io/images/png.h"

#include <filesystem>
#include <vector>

namespace whorl::app {

/// Writes a picture of floats as an OpenEXR file of half floats with ZIP compression, atomically.
/// The notes become attributes. Throws `RunError`.
void write_exr(const std::filesystem::path& path, const Picture& picture,
               std::vector<io::PngText> notes = {});

} // namespace whorl::app
