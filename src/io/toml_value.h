#pragma once

#include "whorl/command.h"

#include <toml++/toml.h>

#include <optional>
#include <string_view>

namespace whorl::io {

/// Empty for what no key takes: a table, a date, or a list of anything but numbers or their lists.
[[nodiscard]] std::optional<Value> to_value(const toml::node& node);

/// What follows the "=" of `--set`, as the entry "value": TOML, a number such as .5, or else text.
[[nodiscard]] toml::table parse_bare_value(std::string_view text);

} // namespace whorl::io
