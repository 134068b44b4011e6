#include "ui/panels/cards.h"
#include "ui/state/lesson_task.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

void task_buttons(const LessonTask& task, live::LiveSession& live, Documents& documents) {
    const bool done = task.done(live);
    if (button(done ? "Revert###task" : "Try it###task", points(96), !done))
        done ? task.undo(live) : task.perform(live);
    tooltip(done ? "Go back to the lesson's own setting." : describe(task.setting()),
            task.setting().key);
    ImGui::SameLine();
    const bool comparing = live.comparing();
    if (button("Side by side", 0, comparing))
        comparing ? live.toggle_comparison() : task.compare(live, documents);
    tooltip("Run the flow both ways at once: A as the lesson has it, and B with the change.");
    ImGui::SameLine();
}

} // namespace

Rect lesson_card(live::LiveSession& live, Documents& documents, const PanelState& panels,
                 ActionRunner actions, const Rect& room) {
    if (!panels.panel_shown || !documents.in_lesson()) return {};
    return draw_banner("Lesson", room, 0, [&] {
        const SceneEntry& entry = documents.chosen();
        const std::vector<std::size_t> all = documents.lessons();
        const auto number =
            std::find(all.begin(), all.end(), documents.chosen_scene) - all.begin() + 1;
        write(entry.name, colors::text, Font::strong);
        const std::string counter = fmt::format("Lesson {} of {}", number, all.size());
        same_line_from_right(size_of(counter).x);
        write(counter, colors::muted);
        write_wrapped(entry.scene.about);
        write_wrapped("Try this: " + entry.scene.lesson.task, colors::bright);
        ImGui::Spacing();
        if (const auto task = LessonTask::of(documents)) task_buttons(*task, live, documents);
        if (button("Start again", 0)) documents.choose_scene(documents.chosen_scene);
        tooltip("Restart the lesson, with its own settings.");
        same_line_from_right(points(104));
        action_button("Next lesson", actions, points(104), false,
                      number == std::ssize(all) ? "First lesson" : nullptr);
    });
}

} // namespace whorl::ui
