#pragma once

#include "geometry/image.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace whorl::io {

inline constexpr std::size_t max_picture_bytes = std::size_t{128} << 20;

/// A PNG or JPEG, told by its bytes and turned as its EXIF says. Each fault is an `InputError` that
/// starts with the file's name. A size past the limits is refused before it is allocated.
[[nodiscard]] std::shared_ptr<const Image> read_picture(const std::filesystem::path& path);
[[nodiscard]] std::shared_ptr<const Image> decode_picture(std::string bytes,
                                                          const std::string& name);

/// Whether a file that starts with these bytes is of a kind that can be read.
[[nodiscard]] bool is_png_or_jpeg(std::string_view bytes);

/// Whether a file is a picture of any kind, by its name or else by its first bytes.
[[nodiscard]] bool is_picture_file(const std::filesystem::path& path);

} // namespace whorl::io
