#include "ui/sections.h"
#include "ui/widgets.h"

namespace whorl::ui {
namespace {

void entry(std::size_t index, const std::string& prefix, Workbench& bench) {
    const SceneChoice& choice = bench.scenes[index];
    if (list_item(static_cast<int>(index), prefix + choice.name, index == bench.chosen_scene))
        bench.choose_scene(index);
    if (!choice.scene.about.empty()) tooltip(choice.scene.about);
}

} // namespace

void scene_list(Workbench& bench) {
    if (!begin_list("##scene", bench.scenes[bench.chosen_scene].name, "", share_of_line(1))) {
        tooltip("Choose a scene or a lesson. It starts afresh, with its own settings.",
                bench.live.scene().about);
        return;
    }
    const std::vector<std::size_t> lessons = bench.lessons();
    for (std::size_t i = 0; i < bench.scenes.size(); ++i)
        if (!bench.scenes[i].is_lesson()) entry(i, "", bench);
    if (!lessons.empty()) {
        ImGui::Separator();
        write("Lessons", colors::muted, Font::small);
    }
    for (std::size_t i = 0; i < lessons.size(); ++i)
        entry(lessons[i], std::to_string(i + 1) + ".  ", bench);
    ImGui::EndCombo();
}

} // namespace whorl::ui
