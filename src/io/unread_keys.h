#pragma once

#include "io/scene_reader.h"

#include <string>
#include <vector>

namespace whorl::io {

/// A warning, led by its place, for each key that has been given to an object which has no use for
/// it, such as the "size" of a circle.
[[nodiscard]] std::vector<std::string> unread_keys(const ReadScene& read);

} // namespace whorl::io
