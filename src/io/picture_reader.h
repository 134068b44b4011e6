#pragma once

#include "core/image.h"

#include <filesystem>
#include <memory>
#include <string>

namespace whorl::io {

/// A PNG or JPEG, told by its bytes and turned as its EXIF says. Each fault is an `InputError` that
/// starts with the file's name. A size past the limits is refused before it is allocated.
[[nodiscard]] std::shared_ptr<const Image> read_picture(const std::filesystem::path& path);
[[nodiscard]] std::shared_ptr<const Image> decode_picture(std::string bytes,
                                                          const std::string& name);

} // namespace whorl::io
