#pragma once

#include "render/look.h"
#include "scene/parameter.h"

#include <span>
#include <vector>

namespace whorl::render {

/// The keys of a look: for documents, `--look` and the panel.
[[nodiscard]] std::span<const Parameter<Look>> look_parameters();

/// Letter case does not matter. An unknown key throws `InputError`, which lists the keys.
[[nodiscard]] const Parameter<Look>& look_parameter(std::string_view key);

/// The key of one of the numbers, such as a colour map's range.
[[nodiscard]] const Parameter<Look>& look_parameter(double Look::*member);

/// Every key, as a document keeps them.
[[nodiscard]] std::vector<Set> settings_of(const Look& look);

/// `look` with a document's settings. Keys and values that this version does not know are left out.
[[nodiscard]] Look look_from(std::span<const Set> settings, Look look);

} // namespace whorl::render
