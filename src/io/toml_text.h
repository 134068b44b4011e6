#pragma once

#include "base/function_ref.h"
#include "scene/parameter_tables.h"

#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// Formats a value as TOML on one line. It reads back to the same bits.
[[nodiscard]] std::string spell_toml(const Value& value);

/// Returns the name to write for a picture or a text. `key` is as for `Album::add`.
using Namer = FunctionRef<std::string(std::string_view key, const Artwork&)>;

/// Formats a key's value as TOML. Returns "" for an optional key that is not set.
[[nodiscard]] std::string spell_slot(Slot slot, std::string_view key, Namer name_of);

struct Assignment {
    std::string_view key;
    std::string value;
};

/// Lists the keys in which `owner` differs from `base`, with their values as TOML.
template <class Owner>
[[nodiscard]] std::vector<Assignment> assignments(const Owner& owner, Namer name_of,
                                                  const Owner& base = {}) {
    std::vector<Assignment> list;
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        std::string value = spell_slot(parameter.peek(owner), parameter.key, name_of);
        if (!value.empty() && value != spell_slot(parameter.peek(base), parameter.key, name_of))
            list.push_back({parameter.key, std::move(value)});
    }
    return list;
}

} // namespace whorl::io
