#pragma once

#include "core/image.h"

#include <memory>
#include <string_view>

namespace whorl::io {

/// UTF-8 text set in type, white on nothing. Throws `InputError` if it cannot be.
[[nodiscard]] std::shared_ptr<const Image> letter(std::string_view text);

} // namespace whorl::io
