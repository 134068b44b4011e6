#pragma once

#include "io/images/image_cache.h"
#include "scene/keys/parameter.h"

#include <toml++/toml.h>

#include <optional>
#include <string_view>

namespace whorl::io {

/// Parses a TOML text. Throws an `InputError` that names the file and the line.
[[nodiscard]] toml::table parse_toml(std::string_view text, std::string_view file);

/// Stores `node` in a key's slot, and loads the image if the key names one. Throws `InputError`.
void read_slot_from(const toml::node& node, Slot slot, const ParameterInfo& info,
                    std::vector<Formula>* formulas, ImageCache& images);

/// Converts a node. Returns nothing for a type that no key takes, such as a table or a date.
[[nodiscard]] std::optional<Value> to_value(const toml::node& node);

/// Parses the VALUE of `--set KEY=VALUE` as TOML, as a number such as .5, or else as plain text.
/// The result is the table's entry "value".
[[nodiscard]] toml::table parse_bare_value(std::string_view text);

} // namespace whorl::io
