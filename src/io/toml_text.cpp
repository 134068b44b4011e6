#include "io/toml_text.h"

#include "base/overloaded.h"
#include "io/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::io {
namespace {

template <class Real>
std::string spell_real(Real number) {
    std::string text = fmt::to_string(number);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string spell_string(std::string_view text) {
    const bool reads_as_endless_key = std::ranges::count(text, '.') > 500;
    std::string quoted = "\"";
    for (const char c : mended_utf8(text)) {
        if (c == '"' || c == '\\' || c == '\n')
            quoted += {'\\', c == '\n' ? 'n' : c};
        else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f ||
                 (c == '.' && reads_as_endless_key))
            quoted += fmt::format("\\u{:04X}", int{c});
        else
            quoted += c;
    }
    return quoted + '"';
}

template <class Item>
std::string spell_list(const std::vector<Item>& items) {
    std::string text = "[";
    for (const Item& item : items) {
        if (&item != items.data()) text += ", ";
        if constexpr (std::is_floating_point_v<Item>)
            text += spell_real(item);
        else
            text += spell_list(item);
    }
    return text + ']';
}

} // namespace

std::string spell_toml(const Value& value) {
    return std::visit(
        Overloaded{[](const std::string& text) { return spell_string(text); },
                   [](double real) { return spell_real(real); },
                   []<class Item>(const std::vector<Item>& items) { return spell_list(items); },
                   [](auto plain) { return fmt::to_string(plain); }},
        value);
}

std::string spell_slot(Slot slot, std::string_view key, Namer name_of) {
    if (Artwork* const* artwork = std::get_if<Artwork*>(&slot); artwork && (*artwork)->image)
        return spell_string(name_of(key, **artwork));
    const std::optional<Value> value = read_slot(slot);
    if (!value) return {};
    // A colour's channels are floats, which take fewer digits.
    if (const auto* channels = std::get_if<std::vector<double>>(&*value);
        channels && key == "color")
        return spell_list(std::vector<float>(channels->begin(), channels->end()));
    return spell_toml(*value);
}

} // namespace whorl::io
