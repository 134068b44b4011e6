#include "io/scenes/toml_parse.h"

#include "base/from_chars.h"
#include "base/strings.h"
#include "whorl/error.h"

#include <fmt/format.h>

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

/// Reads a list of texts, among which there may be numbers.
std::optional<std::vector<std::string>> to_texts(const toml::array& list) {
    std::vector<std::string> texts;
    for (const toml::node& item : list) {
        if (const auto* text = item.as_string())
            texts.push_back(text->get());
        else if (const auto* whole = item.as_integer())
            texts.push_back(fmt::to_string(whole->get()));
        else if (const auto* real = item.as_floating_point())
            texts.push_back(fmt::to_string(real->get()));
        else
            return std::nullopt;
    }
    return texts;
}

std::string_view line_of(std::string_view text, std::size_t line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line)
        text.remove_prefix(text.find('\n') + 1);
    return trimmed(text.substr(0, text.find('\n')));
}

/// toml++ recurses once for each part of a dotted key, so a huge one would overflow the stack.
void check_key_depth(std::string_view text, std::string_view file) {
    std::size_t line = 1;
    std::size_t dots = 0;
    for (const char c : text) {
        if (c == '\n') ++line;
        if (c == '\n' || c == ',' || c == '=') dots = 0;
        if (c == '.' && ++dots > 1000)
            throw InputError(fmt::format("{}:{}: a key has more than 1000 dots", file, line));
    }
}

} // namespace

toml::table parse_toml(std::string_view text, std::string_view file) {
    check_key_depth(text, file);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        throw InputError(fmt::format("{}:{}: broken TOML in {}: {}", file, line,
                                     in_quotes(line_of(text, line)), error.description()));
    }
}

void read_slot_from(const toml::node& node, Slot slot, const ParameterInfo& info,
                    std::vector<Formula>* formulas, ImageCache& images) {
    const auto value = to_value(node);
    if (!value)
        throw InputError(fmt::format("\"{}\" must be {}", info.key, describe_slot(slot, info)));
    write_key(slot, info, *value, formulas);
    if (Artwork* const* artwork = std::get_if<Artwork*>(&slot)) images.fill(info.key, **artwork);
}

std::optional<Value> to_value(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    if (const auto* text = node.as_string()) return text->get();
    if (auto numbers = to_numbers(node)) return std::move(*numbers);
    if (!node.is_array()) return std::nullopt;
    if (auto texts = to_texts(*node.as_array())) return std::move(*texts);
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
        const auto [stop, error] = read_chars(text.data(), end, number);
        if (error == std::errc() && stop == end) return toml::table{{"value", number}};
    }
    return toml::table{{"value", std::string(text)}};
}

} // namespace whorl::io
