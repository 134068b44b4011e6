#include "app/commands.h"

#include "app/console.h"
#include "core/parameter_tables.h"
#include "io/scene_reader.h"

#include <fmt/format.h>

namespace whorl::app {

void list_scenes() {
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene scene = io::read_scene(io::fetch_scene(name)).scene;
        print(fmt::format("{:<19} {}\n", name,
                          scene.lesson.task.empty() ? scene.about : "Lesson: " + scene.title));
    }
}

void list_parameters() {
    Scene defaults;
    for (const auto& parameter : parameters<Scene>()) {
        const std::string unit = parameter.unit.empty() ? "" : fmt::format(" ({})", parameter.unit);
        print(fmt::format("{:<24} {:<17} {}{}. {}\n", parameter.key,
                          to_text(parameter.get(defaults).value_or(std::string(parameter.unset))),
                          describe_slot(parameter.slot(defaults), parameter), unit,
                          parameter.help));
    }
}

} // namespace whorl::app
