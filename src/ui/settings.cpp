#include "ui/settings.h"

#include "core/options.h"
#include "core/parameter_tables.h"
#include "core/preset.h"
#include "ui/widgets.h"

#include <fmt/format.h>

namespace whorl::ui {

std::vector<const Parameter<Scene>*> differences(const Scene& a, const Scene& b) {
    std::vector<const Parameter<Scene>*> found;
    for (const Parameter<Scene>& parameter : parameters<Scene>()) {
        const std::string_view key = parameter.key;
        if (key == "preset" || key == "edges.right.kind" || key == "edges.top.kind") continue;
        if (parameter.get(a) != parameter.get(b)) found.push_back(&parameter);
    }
    return found;
}

std::vector<Set> changes_between(const Scene& from, const Scene& to) {
    std::vector<Set> changes;
    for (const Parameter<Scene>* parameter : differences(from, to))
        if (const auto value = parameter->get(to))
            changes.push_back({std::string(parameter->key), *value});
    return changes;
}

std::span<const Option> options_of(const Parameter<Scene>& parameter) {
    Scene any;
    const Slot slot = parameter.slot(any);
    const auto* choice = std::get_if<Choice>(&slot);
    return choice ? choice->options : std::span<const Option>{};
}

std::string spell(const Parameter<Scene>& parameter, const Value& value) {
    if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
    if (const auto* number = std::get_if<double>(&value)) return short_number(*number);
    if (const auto* word = std::get_if<std::string>(&value))
        for (const Option& option : options_of(parameter))
            if (option.word == *word) return std::string(option.label);
    return to_text(value);
}

std::string describe(const Set& set) {
    const Parameter<Scene>& parameter = find_parameter<Scene>(set.key);
    return fmt::format("{}: {}", parameter.label, spell(parameter, set.value));
}

std::string describe(const Parameter<Scene>& parameter, const Scene& scene) {
    return describe({std::string(parameter.key), parameter.get(scene).value_or("none")});
}

std::string_view methods_name(const Scene& scene) {
    const auto preset = preset_of(scene);
    return preset ? presets.at(static_cast<std::size_t>(*preset)).label : "Mixed methods";
}

} // namespace whorl::ui
