#include "io/scenes/toml_format.h"

#include "base/from_chars.h"
#include "base/overloaded.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>
#include <utf8.h>

#include <algorithm>
#include <concepts>
#include <sstream>

namespace whorl::io {
namespace {

std::string format_string(std::string_view text) {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(utf8::replace_invalid(text)),
                                   toml::format_flags::allow_unicode_strings);
    if (std::ranges::count(text, '.') <= 500) return quoted.str();
    // `parse_toml` would mistake so many dots for a deeply nested key.
    std::string escaped;
    for (const char c : quoted.str()) escaped += c == '.' ? "\\u002E" : std::string{c};
    return escaped;
}

/// Formats a number or a nested list of numbers, with the fewest digits that read back exactly.
/// toml++ would print 0.1 as 0.10000000000000001, and would break a long list into lines.
template <class Numbers>
std::string format_numbers(const Numbers& numbers) {
    if constexpr (std::is_floating_point_v<Numbers>) {
        const std::string text = fmt::to_string(numbers);
        return text + (text.find_first_of(".en") == std::string::npos ? ".0" : "");
    } else {
        std::string text;
        for (const auto& item : numbers) text += (text.empty() ? "" : ", ") + format_numbers(item);
        return '[' + text + ']';
    }
}

/// Formats a list of texts. Those that only spell a number are written as that number.
std::string format_texts(const std::vector<std::string>& texts) {
    std::vector<std::string> items;
    items.reserve(texts.size());
    for (const std::string& text : texts) {
        double number = 0;
        const bool is_number =
            read_chars(text.data(), text.data() + text.size(), number).ec == std::errc() &&
            fmt::to_string(number) == text;
        items.push_back(is_number ? format_numbers(number) : format_string(text));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

} // namespace

std::string format_toml(const Value& value) {
    return std::visit(
        Overloaded{[](const std::string& text) { return format_string(text); },
                   [](const std::vector<std::string>& texts) { return format_texts(texts); },
                   [](const std::integral auto& whole) { return fmt::to_string(whole); },
                   [](const auto& numbers) { return format_numbers(numbers); }},
        value);
}

std::string format_slot(Slot slot, std::string_view key, ImageNamer name_of) {
    if (Artwork* const* artwork = std::get_if<Artwork*>(&slot); artwork && (*artwork)->image)
        return format_string(name_of(key, **artwork));
    if (std::vector<int>* const* indices = std::get_if<std::vector<int>*>(&slot))
        return fmt::format("[{}]", fmt::join(**indices, ", "));
    const std::optional<Value> value = read_slot(slot);
    if (!value) return {};
    // A colour's channels are floats, so they need fewer digits than doubles.
    if (const auto* channels = std::get_if<std::vector<double>>(&*value);
        channels && key == "color")
        return format_numbers(std::vector<float>(channels->begin(), channels->end()));
    return format_toml(*value);
}

} // namespace whorl::io
