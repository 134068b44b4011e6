#pragma once

#include "base/picture.h"
#include "geometry/image.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace whorl::io {

inline constexpr std::size_t max_picture_bytes = std::size_t{128} << 20;

/// Reads a PNG or JPEG, which it recognises by content, and applies its EXIF orientation. An
/// oversized picture is refused before it is allocated. Every failure is an `InputError` that
/// starts with the file's name.
[[nodiscard]] std::shared_ptr<const Image> read_picture(const std::filesystem::path& path);
/// Does the same for the bytes of a file, which messages call `name`.
[[nodiscard]] std::shared_ptr<Image> decode_picture(std::string bytes, const std::string& name,
                                                    int max_side = max_picture_side);

/// Whether `bytes` start with the signature of a PNG or a JPEG.
[[nodiscard]] bool is_png_or_jpeg(std::string_view bytes);
[[nodiscard]] bool is_png(std::string_view bytes);

/// Whether a name has the ending of any common image format.
[[nodiscard]] bool has_picture_ending(const std::filesystem::path& path);
/// Whether a file has such an ending, or the content of a PNG or JPEG.
[[nodiscard]] bool is_picture_file(const std::filesystem::path& path);

} // namespace whorl::io
