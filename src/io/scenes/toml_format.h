#pragma once

#include "base/function_ref.h"
#include "scene/keys/parameter_tables.h"

#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// Formats a value as TOML on one line. It reads back to the same bits.
[[nodiscard]] std::string format_toml(const Value& value);

/// Returns the name to write for a picture or a text. `key` is as for `ImageCache::add`.
using ImageNamer = FunctionRef<std::string(std::string_view key, const Artwork&)>;

/// Formats a key's value as TOML. Returns "" for an optional key that is not set.
[[nodiscard]] std::string format_slot(Slot slot, std::string_view key, ImageNamer name_of);

/// The same for a key that may have a formula.
template <class Owner>
[[nodiscard]] std::string format_key(const Parameter<Owner>& parameter, const Owner& owner,
                                     ImageNamer name_of) {
    if (parameter.variables.empty())
        return format_slot(parameter.peek(owner), parameter.key, name_of);
    const std::optional<Value> value = parameter.get(owner);
    return value ? format_toml(*value) : "";
}

struct Assignment {
    std::string_view key;
    std::string value;
};

/// Lists the keys in which `owner` differs from `base`, with their values as TOML.
template <class Owner>
[[nodiscard]] std::vector<Assignment> assignments(const Owner& owner, ImageNamer name_of,
                                                  const Owner& base = {}) {
    std::vector<Assignment> list;
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        std::string value = format_key(parameter, owner, name_of);
        if (!value.empty() && value != format_key(parameter, base, name_of))
            list.push_back({parameter.key, std::move(value)});
    }
    return list;
}

} // namespace whorl::io
