#pragma once

#include "session/recording.h"

#include <span>
#include <string>

namespace whorl {

/// Adapts a recording to be replayed with other settings. `opening` is its opening scene with new
/// values for `keys`. Those keys are pinned: recorded changes to them are left out. Throws
/// `InputError` if an edit is no longer possible.
[[nodiscard]] Recording with_overrides(const Recording& recording, Scene opening,
                                       std::span<const std::string> keys);

} // namespace whorl
