#pragma once

#include "render/display_settings.h"
#include "scene/keys/parameter.h"

#include <span>
#include <vector>

namespace whorl::render {

/// The keys of the display settings, for documents, `--look` and the panel.
[[nodiscard]] std::span<const Parameter<DisplaySettings>> display_parameters();

/// Finds a key in any letter case. An unknown key throws `InputError`, which lists the keys.
[[nodiscard]] const Parameter<DisplaySettings>& display_parameter(std::string_view key);

/// Finds the key of a numeric member, such as a colour map's range.
[[nodiscard]] const Parameter<DisplaySettings>& display_parameter(double DisplaySettings::* member);

/// Every key and its value, as a document stores them.
[[nodiscard]] std::vector<Set> settings_of(const DisplaySettings& display);

/// Applies a document's settings, and skips unknown keys and invalid values.
[[nodiscard]] DisplaySettings display_from(std::span<const Set> settings, DisplaySettings display);

} // namespace whorl::render
