// Converts between the value of a key and its member and formulas.
#include "base/strings.h"
#include "scene/formulas/expression.h"
#include "scene/keys/parameter_tables.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace whorl {
namespace {

bool holds_one_number(const Slot& slot) {
    return std::holds_alternative<int*>(slot) || std::holds_alternative<double*>(slot) ||
           std::holds_alternative<std::optional<double>*>(slot) ||
           std::holds_alternative<AutomaticCount>(slot);
}

/// The texts in `value` that stand for the numbers of the slot. It is empty if there are none.
std::vector<std::string> formula_texts(const Slot& slot, const ParameterInfo& info,
                                       const Value& value) {
    if (const auto* const list = std::get_if<std::vector<std::string>>(&value))
        return is_vector(slot) && (list->size() == 2 || list->size() == 3)
                   ? *list
                   : std::vector<std::string>{};
    const auto* const text = std::get_if<std::string>(&value);
    if (!text || !holds_one_number(slot) || lower_case(*text) == info.unset) return {};
    return {*text};
}

template <class Owner>
std::string keys_with_formulas() {
    std::vector<std::string> keys;
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        std::string key(parameter.key);
        if (key.starts_with("edges.")) key = "edges.SIDE" + key.substr(key.rfind('.'));
        if (!parameter.variables.empty() && std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
    return fmt::to_string(fmt::join(keys, ", "));
}

void check_variables(const Expression& expression, const ParameterInfo& info) {
    for (const char variable : expression.variables()) {
        if (info.variables.find(variable) != std::string_view::npos) continue;
        if (!info.variables.empty())
            throw InputError(fmt::format(
                "it uses {}, which only an edge's speed and a start's keys may", variable));
        throw InputError(fmt::format("it uses {}, and the keys that can vary are {}; an obstacle's "
                                     "{}; an emitter's {}; and a start's {}",
                                     variable, keys_with_formulas<Scene>(),
                                     keys_with_formulas<Obstacle>(), keys_with_formulas<Emitter>(),
                                     keys_with_formulas<Start>()));
    }
}

double initial_value(const Expression& expression, const ParameterInfo& info) {
    const auto [min, max] = info.limits;
    if (expression.depends_on_position()) return std::clamp(0.0, min, max);
    const double number = expression(0);
    if (!(number >= min && number <= max))
        throw InputError(fmt::format("it is {}{}", formula_result_text(number),
                                     expression.uses('t') ? " at t = 0" : ""));
    return number;
}

} // namespace

std::optional<Value> read_key(Slot slot, const ParameterInfo& info,
                              const std::vector<Formula>* formulas) {
    std::optional<Value> value = read_slot(slot);
    if (!formulas || info.variables.empty()) return value;
    for (const Formula& formula : *formulas) {
        if (formula.key != info.key) continue;
        if (!is_vector(slot)) return formula.text;
        if (!value) break;
        if (const auto* const numbers = std::get_if<std::vector<double>>(&*value)) {
            std::vector<std::string> texts;
            texts.reserve(numbers->size());
            for (const double number : *numbers) texts.push_back(fmt::to_string(number));
            value = std::move(texts);
        }
        auto& texts = std::get<std::vector<std::string>>(*value);
        if (formula.component >= 0 && formula.component < std::ssize(texts))
            texts[formula.component] = formula.text;
    }
    return value;
}

void write_key(Slot slot, const ParameterInfo& info, const Value& value,
               std::vector<Formula>* formulas) {
    std::vector<double> numbers;
    std::vector<Formula> found;
    for (const std::string& text : formula_texts(slot, info, value)) {
        try {
            auto parsed = std::make_shared<const Expression>(text);
            check_variables(*parsed, info);
            const auto component = static_cast<int>(numbers.size());
            numbers.push_back(initial_value(*parsed, info));
            if (!parsed->variables().empty())
                found.push_back({std::string(info.key), component, text, std::move(parsed)});
        } catch (const InputError& error) {
            throw InputError(fmt::format("\"{}\" must be {}, not {}: {}", info.key,
                                         describe_slot(slot, info), in_quotes(text), error.what()),
                             {std::string(info.key)});
        }
    }
    if (numbers.empty())
        write_slot(slot, info, value);
    else
        write_slot(slot, info, is_vector(slot) ? Value(numbers) : Value(numbers.front()));
    if (!formulas) return;
    std::erase_if(*formulas, [&](const Formula& formula) { return formula.key == info.key; });
    std::ranges::move(found, std::back_inserter(*formulas));
}

} // namespace whorl
