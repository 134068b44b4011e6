#pragma once

#include "io/album.h"
#include "scene/parameter.h"

#include <toml++/toml.h>

#include <optional>
#include <string_view>

namespace whorl::io {

/// Throws an `InputError` that names the file and the line.
[[nodiscard]] toml::table parse_toml(std::string_view text, std::string_view file);

/// Gives a key its value, and its picture if it has one. Throws `InputError`.
void read_slot_from(const toml::node& node, Slot slot, const ParameterInfo& info, Album& album);

/// Empty for what no key takes: a table, a date, or a list of anything but numbers or their lists.
[[nodiscard]] std::optional<Value> to_value(const toml::node& node);

/// What follows the "=" of `--set`, as the entry "value": TOML, a number such as .5, or else text.
[[nodiscard]] toml::table parse_bare_value(std::string_view text);

} // namespace whorl::io
