#include "app/cli/listings.h"

#include "io/scenes/scene_reader.h"
#include "render/display_keys.h"
#include "scene/keys/parameter_tables.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace whorl::app {
namespace {

std::vector<std::string> choices_of(const Slot& slot) {
    if (std::holds_alternative<bool*>(slot)) return {"true", "false"};
    std::vector<std::string> words;
    if (const auto* const choice = std::get_if<Choice>(&slot))
        for (const Option& option : choice->options) words.emplace_back(option.word);
    return words;
}

template <class Owner>
std::vector<KeyTerm> keys_in(std::span<const Parameter<Owner>> table) {
    Owner defaults;
    std::vector<KeyTerm> keys;
    for (const Parameter<Owner>& key : table) {
        const std::string unit = key.unit.empty() ? "" : fmt::format(" ({})", key.unit);
        keys.push_back({{std::string(key.key), std::string(key.help)},
                        to_text(key.get(defaults).value_or(std::string(key.unset))),
                        describe_slot(key.slot(defaults), key) + unit,
                        choices_of(key.slot(defaults))});
    }
    return keys;
}

} // namespace

std::vector<Term> scene_terms() {
    std::vector<Term> terms;
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene scene = io::read_scene(io::fetch_scene(name)).scene;
        terms.push_back({name, scene.lesson.task.empty() ? scene.about : "Lesson: " + scene.title});
    }
    return terms;
}

std::vector<KeyTerm> scene_keys() {
    return keys_in(parameters<Scene>());
}

std::vector<KeyTerm> look_keys() {
    return keys_in(render::display_parameters());
}

std::vector<std::string> option_names(const CLI::Option& option) {
    std::vector<std::string> names;
    for (const std::string& name : option.get_snames()) names.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
    return names;
}

std::string value_name(const CLI::Option& option) {
    if (option.get_positional()) return option.get_name();
    return option.get_items_expected_max() > 0 ? option.get_type_name() : "";
}

std::string scene_listing() {
    std::string text;
    for (const Term& scene : scene_terms())
        text += fmt::format("{:<19} {}\n", scene.word, scene.description);
    return text;
}

std::string key_listing() {
    std::string text;
    for (const KeyTerm& key : scene_keys())
        text += fmt::format("{:<24} {:<17} {}. {}\n", key.word, key.default_value, key.accepts,
                            key.description);
    return text;
}

} // namespace whorl::app
