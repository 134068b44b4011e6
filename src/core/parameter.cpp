#include "core/parameter.h"

#include "core/color.h"
#include "core/overloaded.h"
#include "core/spelling.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

using Numbers = std::vector<double>;
using Rows = std::vector<Numbers>;

/// False for NaN.
bool within(double number, Range limits) {
    return number >= limits.min && number <= limits.max;
}

std::optional<double> number_in(const Value& value, Range limits) {
    std::optional<double> number;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) number = static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) number = *real;
    return number && within(*number, limits) ? number : std::nullopt;
}

bool fits(const Numbers& numbers, std::size_t count, Range limits) {
    return numbers.size() == count &&
           std::all_of(numbers.begin(), numbers.end(), [&](double x) { return within(x, limits); });
}

// Each `store` writes `value` and returns true if it suits the slot, and else leaves the slot.

bool store(bool& slot, const Value& value, Range /*limits*/) {
    const auto* text = std::get_if<std::string>(&value);
    const std::string word = text ? lower_case(*text) : to_text(value);
    if (word != "true" && word != "false") return false;
    slot = word == "true";
    return true;
}

bool store(int& slot, const Value& value, Range limits) {
    const auto number = number_in(value, limits);
    if (!number || *number != std::floor(*number)) return false;
    slot = static_cast<int>(*number);
    return true;
}

bool store(double& slot, const Value& value, Range limits) {
    const auto number = number_in(value, limits);
    if (number) slot = *number;
    return number.has_value();
}

bool store(Vec2& slot, const Value& value, Range limits) {
    const auto* numbers = std::get_if<Numbers>(&value);
    if (!numbers || !fits(*numbers, 2, limits)) return false;
    slot = {numbers->front(), numbers->back()};
    return true;
}

bool store(std::optional<Vec2>& slot, const Value& value, Range limits) {
    Vec2 pair{0, 0};
    if (!store(pair, value, limits)) return false;
    slot = pair;
    return true;
}

bool store(Color& slot, const Value& value, Range /*limits*/) {
    const auto* text = std::get_if<std::string>(&value);
    const auto color = text ? parse_color(*text) : std::nullopt;
    if (color) slot = *color;
    return color.has_value();
}

bool store(std::string& slot, const Value& value, Range /*limits*/) {
    const auto* text = std::get_if<std::string>(&value);
    if (text) slot = *text;
    return text != nullptr;
}

bool store(Value& slot, const Value& value, Range /*limits*/) {
    slot = value;
    return true;
}

bool choose(const Choice& choice, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    const std::string word = text ? lower_case(*text) : "";
    const auto options = choice.options;
    const auto found = std::find_if(options.begin(), options.end(),
                                    [&](const Option& option) { return option.word == word; });
    if (found == options.end()) return false;
    choice.write(choice.target, static_cast<std::size_t>(found - options.begin()));
    return true;
}

/// An enum that a program has filled with no option's index reads as its number, to be refused.
std::optional<Value> chosen(const Choice& choice) {
    const auto index = choice.read(choice.target);
    if (!index) return std::nullopt;
    if (*index >= choice.options.size()) return static_cast<std::int64_t>(*index);
    return std::string(choice.options[*index].word);
}

std::string list_of(std::span<const Option> options) {
    std::string words;
    for (const Option& option : options) {
        if (!words.empty()) words += &option == &options.back() ? " or " : ", ";
        words += fmt::format("\"{}\"", option.word);
    }
    return words;
}

/// A list can be long, so a bad point is named by its place.
bool store(std::vector<StrokePoint>& slot, const Value& value, Range limits) {
    if (const auto* flat = std::get_if<Numbers>(&value); flat && flat->empty()) {
        slot.clear();
        return true;
    }
    const auto* rows = std::get_if<Rows>(&value);
    if (!rows) return false;
    std::vector<StrokePoint> points;
    for (const Numbers& row : *rows) {
        const auto refuse = [&](std::string_view why) {
            throw InputError(fmt::format("point {} of \"points\" is {}; {}", points.size() + 1,
                                         to_text(row), why),
                             {"points"});
        };
        if (!fits(row, 3, limits))
            refuse(fmt::format("it must be [time, x, y], each from {:g} to {:g}", limits.min,
                               limits.max));
        if (row[0] < 0) refuse("its time must not be negative");
        if (!points.empty() && row[0] < points.back().time)
            refuse("its time must not be before the previous point's");
        points.push_back({row[0], {row[1], row[2]}});
    }
    slot = std::move(points);
    return true;
}

} // namespace

std::optional<Value> read_slot(Slot slot) {
    using Result = std::optional<Value>;
    return std::visit(
        Overloaded{[](int* whole) -> Result { return std::int64_t{*whole}; },
                   [](Vec2* pair) -> Result {
                       return Numbers{pair->x, pair->y};
                   },
                   [](std::optional<Vec2>* pair) { return *pair ? read_slot(&**pair) : Result{}; },
                   [](Color* color) -> Result { return hex_code(*color); },
                   [](std::vector<StrokePoint>* points) -> Result {
                       Rows rows;
                       for (const auto& [time, at] : *points) rows.push_back({time, at.x, at.y});
                       return rows;
                   },
                   [](const Choice& choice) { return chosen(choice); },
                   [](auto* plain) -> Result { return *plain; }},
        slot);
}

void write_slot(Slot slot, const ParameterInfo& info, const Value& value) {
    if (std::visit(Overloaded{[&](const Choice& choice) { return choose(choice, value); },
                              [&](auto* target) { return store(*target, value, info.limits); }},
                   slot))
        return;
    throw InputError(fmt::format("\"{}\" must be {}, not {}", info.key, describe_slot(slot, info),
                                 to_text(value)),
                     {std::string(info.key)});
}

std::string describe_slot(Slot slot, const ParameterInfo& info) {
    const auto [min, max] = info.limits;
    const std::string span = std::isinf(max) ? fmt::format("from {:g} up", min)
                                             : fmt::format("from {:g} to {:g}", min, max);
    using Words = std::string;
    return std::visit(
        Overloaded{[](bool*) -> Words { return "true or false"; },
                   [&, fixed = min == max](int*) {
                       return fixed ? to_text(info.limits.min) : "a whole number " + span;
                   },
                   [&](double*) { return "a number " + span; },
                   [](Color*) -> Words { return "a colour such as \"#ff6a00\""; },
                   [](std::string*) -> Words { return "text in quotes"; },
                   [](std::vector<StrokePoint>*) -> Words { return "a list of [time, x, y]"; },
                   [](Value*) -> Words { return "a value of any key"; },
                   [](const Choice& choice) { return list_of(choice.options); },
                   [&](auto* /*pair*/) { return "two numbers [x, y], each " + span; }},
        slot);
}

std::string to_text(const Value& value) {
    const auto list = [](const auto& items) {
        constexpr std::size_t most = 6;
        std::string text;
        for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
            text += (i > 0 ? ", " : "") + to_text(items[i]);
        return "[" + text + (items.size() > most ? ", ...]" : "]");
    };
    return std::visit(Overloaded{[](const std::string& text) { return in_quotes(text); },
                                 [](double real) { return fmt::format("{:.10g}", real); },
                                 [&](const Numbers& numbers) { return list(numbers); },
                                 [&](const Rows& rows) { return list(rows); },
                                 [](auto plain) { return fmt::to_string(plain); }},
                      value);
}

} // namespace whorl
