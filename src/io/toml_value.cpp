#include "io/toml_value.h"

#include <charconv>
#include <string>

namespace whorl::io {
namespace {

std::optional<std::vector<double>> to_numbers(const toml::node& node) {
    if (!node.is_array()) return std::nullopt;
    std::vector<double> numbers;
    for (const toml::node& item : *node.as_array()) {
        if (!item.is_number()) return std::nullopt;
        numbers.push_back(item.is_integer() ? static_cast<double>(item.as_integer()->get())
                                            : item.as_floating_point()->get());
    }
    return numbers;
}

} // namespace

std::optional<Value> to_value(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    if (const auto* text = node.as_string()) return text->get();
    if (auto numbers = to_numbers(node)) return std::move(*numbers);
    if (!node.is_array()) return std::nullopt;
    std::vector<std::vector<double>> rows;
    for (const toml::node& item : *node.as_array()) {
        auto row = to_numbers(item);
        if (!row) return std::nullopt;
        rows.push_back(std::move(*row));
    }
    return rows;
}

toml::table parse_bare_value(std::string_view text) {
    try {
        toml::table table = toml::parse("value = " + std::string(text));
        if (table.size() == 1) return table;
    } catch (const toml::parse_error&) {
        double number = 0;
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        if (error == std::errc() && stop == end) return toml::table{{"value", number}};
    }
    return toml::table{{"value", std::string(text)}};
}

} // namespace whorl::io
