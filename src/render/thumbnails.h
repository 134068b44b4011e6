#pragma once

#include "base/picture.h"

#include <optional>
#include <string_view>

namespace whorl::render {

/// The small picture of a built-in scene, if it has one. scripts/pictures makes them.
[[nodiscard]] std::optional<Picture> thumbnail_of(std::string_view scene);

} // namespace whorl::render
