#include "app/cli/listings.h"

#include "app/commands.h"
#include "app/console.h"
#include "io/scenes/scene_reader.h"
#include "render/display_keys.h"
#include "scene/keys/parameter_tables.h"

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

void list_scenes() {
    for (const Term& scene : scene_terms())
        print(fmt::format("{:<19} {}\n", scene.word, scene.description));
}

void list_parameters() {
    for (const KeyTerm& key : scene_keys())
        print(fmt::format("{:<24} {:<17} {}. {}\n", key.word, key.default_value, key.accepts,
                          key.description));
}

} // namespace whorl::app
