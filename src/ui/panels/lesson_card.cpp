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

/// Returns the width of the next button, which is `wanted` unless they all share a narrow row.
using ButtonWidth = FunctionRef<float(float wanted)>;

void task_buttons(const LessonTask& task, live::LiveSession& live, Documents& documents,
                  ButtonWidth width) {
    const bool done = task.done(live);
    if (button(done ? "Revert###task" : "Try it###task", width(points(96)), !done))
        done ? task.undo(live) : task.perform(live);
    tooltip(done ? "Go back to the lesson's own setting." : describe(task.setting()),
            task.setting().key);
    ImGui::SameLine();
    const bool comparing = live.comparing();
    if (button("Side by side", width(0), comparing))
        comparing ? live.toggle_comparison() : task.compare(live, documents);
    tooltip("Run the flow both ways at once: A as the lesson has it, and B with the change.");
    ImGui::SameLine();
}

void lesson_buttons(live::LiveSession& live, Documents& documents, ActionRunner actions,
                    bool is_last) {
    const auto task = LessonTask::of(documents);
    const bool is_narrow = item_width(1) < points(410);
    RowLayout row =
        task ? RowLayout({"Revert", "Side by side", "Start again", "Next"}) : RowLayout(2);
    const auto width = [&](float wanted) { return is_narrow ? row.next() : wanted; };
    if (task) task_buttons(*task, live, documents, width);
    if (button("Start again", width(0))) documents.choose_scene(documents.chosen_scene);
    tooltip("Restart the lesson, with its own settings.");
    if (!is_narrow) same_line_from_right(points(104));
    action_button("Next lesson", actions, width(points(104)), false,
                  is_narrow ? (is_last ? "First" : "Next") : (is_last ? "First lesson" : nullptr));
}

} // namespace

Rect lesson_card(live::LiveSession& live, Documents& documents, const PanelState& panels,
                 ActionRunner actions, const Rect& room) {
    if (!panels.shows_panel() || !documents.in_lesson()) return {};
    return draw_banner("Lesson", room, 0, [&] {
        const SceneEntry& entry = documents.chosen();
        const std::string task = "Try this: " + for_device(entry.scene.lesson.task);
        // Beside an open drawer, a phone has room only for the task.
        if (panels.shows_drawer() && room.size.y < points(480))
            return write_wrapped(task, colors::bright, Font::small);
        const std::vector<std::size_t> all = documents.lessons();
        const auto number =
            std::find(all.begin(), all.end(), documents.chosen_scene) - all.begin() + 1;
        const std::string counter =
            fmt::format("{}{} of {}", panels.compact ? "" : "Lesson ", number, all.size());
        write(shortened(entry.name, item_width(1) - size_of(counter).x - points(8), Font::strong),
              colors::text, Font::strong);
        same_line_from_right(size_of(counter).x);
        write(counter, colors::muted);
        // A small card scrolls, and its buttons must be in view.
        if (panels.compact) lesson_buttons(live, documents, actions, number == std::ssize(all));
        const Font face = panels.compact ? Font::small : Font::body;
        write_wrapped(for_device(entry.scene.about), colors::text, face);
        write_wrapped(task, colors::bright, face);
        if (panels.compact) return;
        ImGui::Spacing();
        lesson_buttons(live, documents, actions, number == std::ssize(all));
    });
}

} // namespace whorl::ui
