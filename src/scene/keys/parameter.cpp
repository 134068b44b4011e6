#include "scene/keys/parameter.h"

#include "base/color.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl {
namespace {

using Numbers = std::vector<double>;
using Rows = std::vector<Numbers>;
using Texts = std::vector<std::string>;

/// A NaN is within no limits.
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

// Each `store` writes `value` and returns true if it is valid, and otherwise changes nothing.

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

bool store(Color& slot, const Value& value, Range /*limits*/) {
    if (const auto* rgb = std::get_if<Numbers>(&value); rgb && fits(*rgb, 3, {0, 1})) {
        const auto channel = [&](std::size_t k) { return static_cast<float>((*rgb)[k]); };
        slot = {channel(0), channel(1), channel(2)};
        return true;
    }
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

/// A new name drops the image, which must then be loaded.
bool put(Artwork& slot, const Value& value, const ParameterInfo& info) {
    if (Color color; info.key == "show.background" && std::holds_alternative<Numbers>(value))
        return store(color, value, {}) && put(slot, hex_code(color), info);
    const auto* name = std::get_if<std::string>(&value);
    if (name && *name != slot.name) slot = {*name};
    return name != nullptr;
}

bool store(Value& slot, const Value& value, Range /*limits*/) {
    slot = value;
    return true;
}

constexpr std::array<std::pair<std::string_view, bool Freedom::*>, 3> freedoms{
    {{"x", &Freedom::x}, {"y", &Freedom::y}, {"turn", &Freedom::turn}}};

bool store(Freedom& slot, const Value& value, Range /*limits*/) {
    Texts words;
    if (const auto* word = std::get_if<std::string>(&value))
        words = {*word};
    else if (const auto* list = std::get_if<Texts>(&value))
        words = *list;
    else if (value != Value(Numbers{}))
        return false;
    Freedom freedom{false, false, false};
    for (const std::string& word : words) {
        const auto found = std::ranges::find(freedoms, lower_case(word),
                                             [](const auto& one) { return one.first; });
        if (found == freedoms.end()) return false;
        freedom.*found->second = true;
    }
    slot = freedom;
    return true;
}

Value freedom_value(Freedom freedom) {
    Texts words;
    for (const auto& [word, member] : freedoms)
        if (freedom.*member) words.emplace_back(word);
    return words;
}

/// Stores a list of indices. A single number stands for a list of one.
bool put(std::vector<int>& slot, const Value& value, const ParameterInfo& info) {
    const auto* const numbers = std::get_if<Numbers>(&value);
    std::vector<int> indices(numbers ? numbers->size() : 1);
    for (std::size_t k = 0; k < indices.size(); ++k)
        if (!store(indices[k], numbers ? Value((*numbers)[k]) : value, info.limits)) return false;
    slot = std::move(indices);
    return true;
}

bool choose(const Choice& choice, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    std::string word = text ? lower_case(*text) : "";
    if (word == "curl") word = "vorticity"; // Stored files may use this synonym for the view.
    const auto options = choice.options;
    const auto found = std::ranges::find(options, word, &Option::word);
    if (found == options.end()) return false;
    choice.write(choice.target, static_cast<std::size_t>(found - options.begin()));
    return true;
}

/// The word of the chosen option. An enum that is out of range gives its number, which is invalid.
std::optional<Value> chosen(const Choice& choice) {
    const auto index = choice.read(choice.target);
    if (!index) return std::nullopt;
    if (*index >= choice.options.size()) return static_cast<std::int64_t>(*index);
    return std::string(choice.options[*index].word);
}

/// A colour's hex code, or its three channels if no code is exact.
Value color_value(Color color) {
    const auto is_byte = [](float c) { return c >= 0 && c <= 1 && std::round(c * 255) / 255 == c; };
    if (is_byte(color.red) && is_byte(color.green) && is_byte(color.blue)) return hex_code(color);
    return Numbers{color.red, color.green, color.blue};
}

std::string list_of(std::span<const Option> options) {
    std::string words;
    for (const Option& option : options) {
        if (!words.empty()) words += &option == &options.back() ? " or " : ", ";
        words += fmt::format("\"{}\"", option.word);
    }
    return words;
}

/// Converts one item of a list to and from a row of numbers. `fault` checks the newest item.
template <class Item>
struct Row;

template <>
struct Row<StrokePoint> {
    static constexpr std::string_view form = "[time, x, y] or, in 3D, [time, x, y, z]";
    static Numbers of(const StrokePoint& p) {
        return p.z ? Numbers{p.time, p.at.x, p.at.y, *p.z} : Numbers{p.time, p.at.x, p.at.y};
    }
    static StrokePoint read(const Numbers& row) {
        return {row[0], {row[1], row[2]}, row.size() > 3 ? Third(row[3]) : std::nullopt};
    }
    static std::string_view fault(std::span<const StrokePoint> list) {
        if (list.back().time < 0) return "its time must not be negative";
        const bool early = list.size() > 1 && list.back().time < list[list.size() - 2].time;
        return early ? "its time must not be before the previous point's" : "";
    }
};

template <>
struct Row<Vec2> {
    static constexpr std::string_view form = "[x, y]";
    static Numbers of(Vec2 point) { return {point.x, point.y}; }
    static Vec2 read(const Numbers& row) { return {row[0], row[1]}; }
    static std::string_view fault(std::span<const Vec2> /*list*/) { return {}; }
};

template <>
struct Row<Cut> {
    static constexpr std::string_view form = "[x, y, to x, to y, radius]";
    static Numbers of(const Cut& c) { return {c.from.x, c.from.y, c.to.x, c.to.y, c.radius}; }
    static Cut read(const Numbers& row) { return {{row[0], row[1]}, {row[2], row[3]}, row[4]}; }
    static std::string_view fault(std::span<const Cut> list) {
        return list.back().radius > 0 ? "" : "its radius must be positive";
    }
};

/// Stores a list. It can be long, so the error for a bad item gives its index.
template <class Item>
bool put(std::vector<Item>& slot, const Value& value, const ParameterInfo& info) {
    if (const auto* flat = std::get_if<Numbers>(&value); flat && flat->empty()) {
        slot.clear();
        return true;
    }
    const auto* rows = std::get_if<Rows>(&value);
    if (!rows) return false;
    const std::size_t width = Row<Item>::of({}).size();
    std::vector<Item> items;
    for (const Numbers& row : *rows) {
        const auto refuse = [&](std::string_view why) {
            throw InputError(fmt::format("{} {} of \"{}\" is {}; {}",
                                         info.key.substr(0, info.key.size() - 1),
                                         &row - rows->data() + 1, info.key, to_text(row), why),
                             {std::string(info.key)});
        };
        if (!fits(row, width, info.limits) &&
            !(std::is_same_v<Item, StrokePoint> && fits(row, width + 1, info.limits)))
            refuse(fmt::format("it must be {}, each from {:g} to {:g}", Row<Item>::form,
                               info.limits.min, info.limits.max));
        items.push_back(Row<Item>::read(row));
        if (const std::string_view why = Row<Item>::fault(items); !why.empty()) refuse(why);
    }
    slot = std::move(items);
    return true;
}

bool unsets(const Value& value, const ParameterInfo& info) {
    const auto* text = std::get_if<std::string>(&value);
    return text && lower_case(*text) == info.unset;
}

template <class Flat>
bool put_vector(Vector<Flat> slot, const Value& value, const ParameterInfo& info) {
    Third unused;
    Third& z = slot.z ? *slot.z : unused;
    if constexpr (!std::is_same_v<Flat, Vec2>)
        if (unsets(value, info)) return slot.xy->reset(), z.reset(), true;
    const auto* numbers = std::get_if<Numbers>(&value);
    if (!numbers || !(fits(*numbers, 2, info.limits) || (slot.z && fits(*numbers, 3, info.limits))))
        return false;
    *slot.xy = Vec2((*numbers)[0], (*numbers)[1]);
    z = numbers->size() == 3 ? Third(numbers->back()) : std::nullopt;
    return true;
}

template <class Flat>
std::optional<Value> read_vector(Vector<Flat> slot) {
    const std::optional<Vec2> xy = *slot.xy;
    if (!xy) return std::nullopt;
    return slot.z && *slot.z ? Numbers{xy->x, xy->y, **slot.z} : Numbers{xy->x, xy->y};
}

template <class Plain>
bool put(std::optional<Plain>& slot, const Value& value, const ParameterInfo& info) {
    if (unsets(value, info)) {
        slot.reset();
        return true;
    }
    Plain plain{};
    if (!store(plain, value, info.limits)) return false;
    slot = plain;
    return true;
}

bool put_count(int& count, const Value& value, const ParameterInfo& info) {
    if (!unsets(value, info)) return store(count, value, info.limits);
    count = automatic;
    return true;
}

template <class Plain>
bool put(Plain& slot, const Value& value, const ParameterInfo& info) {
    return store(slot, value, info.limits);
}

} // namespace

std::optional<Value> read_slot(Slot slot) {
    using Result = std::optional<Value>;
    return std::visit(
        Overloaded{[](int* whole) -> Result { return std::int64_t{*whole}; },
                   []<class Flat>(Vector<Flat> vector) { return read_vector(vector); },
                   []<class Plain>(std::optional<Plain>* maybe) {
                       return *maybe ? read_slot(&**maybe) : Result{};
                   },
                   [](AutomaticCount whole) {
                       return *whole.count == automatic ? Result{} : read_slot(whole.count);
                   },
                   [](Color* color) -> Result { return color_value(*color); },
                   [](Artwork* artwork) -> Result { return artwork->name; },
                   [](Freedom* freedom) -> Result { return freedom_value(*freedom); },
                   [](std::vector<int>* indices) -> Result {
                       return Numbers(indices->begin(), indices->end());
                   },
                   []<class Item>(std::vector<Item>* items) -> Result {
                       Rows rows;
                       for (const Item& item : *items) rows.push_back(Row<Item>::of(item));
                       return rows;
                   },
                   [](const Choice& choice) { return chosen(choice); },
                   [](auto* plain) -> Result { return *plain; }},
        slot);
}

void write_slot(Slot slot, const ParameterInfo& info, const Value& value) {
    if (std::visit(
            Overloaded{
                [&](const Choice& choice) { return choose(choice, value); },
                [&]<class Flat>(Vector<Flat> vector) { return put_vector(vector, value, info); },
                [&](AutomaticCount whole) { return put_count(*whole.count, value, info); },
                [&](auto* target) { return put(*target, value, info); }},
            slot))
        return;
    throw InputError(fmt::format("\"{}\" must be {}, not {}", info.key, describe_slot(slot, info),
                                 to_text(value)),
                     {std::string(info.key)});
}

std::string describe_slot(Slot slot, const ParameterInfo& info) {
    if (!info.variables.empty()) {
        ParameterInfo plain = info;
        plain.variables = {};
        return fmt::format("{}, or {} in {}", describe_slot(slot, plain),
                           is_vector(slot) ? "formulas" : "a formula",
                           info.variables == "t" ? "t" : "t, x, y and z");
    }
    const auto [min, max] = info.limits;
    const std::string span = std::isinf(max) ? fmt::format("from {:g} up", min)
                                             : fmt::format("from {:g} to {:g}", min, max);
    using Words = std::string;
    return std::visit(
        Overloaded{[](bool*) -> Words { return "true or false"; },
                   [&, fixed = min == max](int*) {
                       return fixed ? to_text(info.limits.min) : "a whole number " + span;
                   },
                   [&](AutomaticCount whole) {
                       return fmt::format("{}, or \"{}\"", describe_slot(whole.count, info),
                                          info.unset);
                   },
                   [&](double*) { return "a number " + span; },
                   [](Color*) -> Words { return "a colour such as \"#ff6a00\""; },
                   [](std::string*) -> Words { return "text in quotes"; },
                   [](Artwork*) -> Words { return "text in quotes"; },
                   [](Freedom*) -> Words { return R"(a list of any of "x", "y" and "turn")"; },
                   [&](std::vector<int>*) { return "a list of whole numbers " + span; },
                   []<class Item>(std::vector<Item>*) {
                       return fmt::format("a list of {}", Row<Item>::form);
                   },
                   [&]<class Plain>(std::optional<Plain>*) -> Words {
                       Plain plain{};
                       return fmt::format("{}, or \"{}\"", describe_slot(&plain, info), info.unset);
                   },
                   [](Value*) -> Words { return "a value of any key"; },
                   [](const Choice& choice) { return list_of(choice.options); },
                   [&]<class Flat>(Vector<Flat> vector) {
                       // GCC 14 cannot compile this generic lambda with nested calls of
                       // fmt::format.
                       const Words count = vector.z ? " or, in 3D, three" : "";
                       const Words words = "two numbers [x, y]" + count + ", each " + span;
                       return std::is_same_v<Flat, Vec2>
                                  ? words
                                  : words + ", or \"" + Words(info.unset) + '"';
                   }},
        slot);
}

std::string to_text(const Value& value) {
    const auto list = [](const auto& items) {
        constexpr std::size_t max_items = 6;
        std::string text;
        for (std::size_t i = 0; i < std::min(items.size(), max_items); ++i)
            text += (i > 0 ? ", " : "") + to_text(items[i]);
        return "[" + text + (items.size() > max_items ? ", ...]" : "]");
    };
    return std::visit(Overloaded{[](const std::string& text) { return in_quotes(text); },
                                 [](double real) { return fmt::format("{:.10g}", real); },
                                 [&](const Numbers& numbers) { return list(numbers); },
                                 [&](const Rows& rows) { return list(rows); },
                                 [&](const Texts& texts) { return list(texts); },
                                 [](auto plain) { return fmt::to_string(plain); }},
                      value);
}

} // namespace whorl
