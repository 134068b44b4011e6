#pragma once

#include "render/look.h"
#include "scene/parameter.h"

#include <span>
#include <vector>

namespace whorl::render {

/// The keys of the display settings, for documents, `--look` and the panel.
[[nodiscard]] std::span<const Parameter<Look>> look_parameters();

/// Finds a key in any letter case. An unknown key throws `InputError`, which lists the keys.
[[nodiscard]] const Parameter<Look>& look_parameter(std::string_view key);

/// Finds the key of a numeric member, such as a colour map's range.
[[nodiscard]] const Parameter<Look>& look_parameter(double Look::*member);

/// Every key and its value, as a document stores them.
[[nodiscard]] std::vector<Set> settings_of(const Look& display);

/// Applies a document's settings, and skips unknown keys and invalid values.
[[nodiscard]] Look look_from(std::span<const Set> settings, Look display);

} // namespace whorl::render
