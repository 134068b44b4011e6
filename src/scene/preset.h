#pragma once

#include "scene/parameter.h"

#include <optional>

namespace whorl {

/// The preset whose methods `scene` uses, if there is one.
[[nodiscard]] std::optional<Preset> preset_of(const Scene& scene);

/// The key "preset". It has no member of its own, so it cannot disagree with the methods. It
/// reads "auto" while no method key is named.
[[nodiscard]] Choice preset_choice(Scene& scene);

} // namespace whorl
