#pragma once

#include "session/recording.h"

#include <span>
#include <string>

namespace whorl {

/// The same doings from another `opening`, which is the first one with new values for `keys`. What
/// was done to those keys is left out. Throws `InputError` if an edit is no longer possible.
[[nodiscard]] Recording restaged(const Recording& recording, Scene opening,
                                 std::span<const std::string> keys);

} // namespace whorl
