#pragma once

#include "scene/keys/parameter.h"

#include <optional>

namespace whorl {

/// The preset whose methods `scene` uses, if there is one.
[[nodiscard]] std::optional<Preset> preset_of(const Scene& scene);

/// The slot of the key "preset". It is derived from the method keys, so it cannot disagree with
/// them. It reads "auto" while none of them is specified.
[[nodiscard]] Choice preset_choice(Scene& scene);

} // namespace whorl
