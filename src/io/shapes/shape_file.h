#pragma once

#include "geometry/image.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// The files that give an obstacle its shape: an airfoil's coordinates, or an STL. Every failure is
// an `InputError` that starts with the file's name.

namespace whorl::io {

inline constexpr std::size_t max_shape_bytes = std::size_t{128} << 20;

[[nodiscard]] std::shared_ptr<const Image> read_shape(const std::filesystem::path& path);

/// Does the same for the bytes of a file, which messages call `name`. It tells the two kinds apart
/// by their content.
[[nodiscard]] std::shared_ptr<Image> decode_shape(std::string bytes, const std::string& name);

/// Decodes a file that a document or a link embeds, which is a picture or a shape.
[[nodiscard]] std::shared_ptr<Image> decode_embedded(std::string bytes, const std::string& name,
                                                     int max_side);

/// Whether a file's name ends in .dat or .stl.
[[nodiscard]] bool is_shape_file(const std::filesystem::path& path);

} // namespace whorl::io
