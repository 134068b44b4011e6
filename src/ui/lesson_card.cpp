#include "ui/action_buttons.h"
#include "ui/card.h"
#include "ui/cards.h"
#include "ui/settings.h"
#include "ui/task.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

void task_buttons(const Task& task, Workbench& bench) {
    const bool done = task.done(bench);
    if (button(done ? "Put it back###task" : "Try it###task", points(96), !done))
        done ? task.undo(bench) : task.perform(bench);
    tooltip(done ? "Go back to the lesson's own setting." : describe(task.setting()),
            task.setting().key);
    ImGui::SameLine();
    const bool comparing = bench.live.comparing();
    if (button("Side by side", 0, comparing))
        comparing ? bench.toggle_comparison() : task.compare(bench);
    tooltip("Run the flow both ways at once: A as the lesson has it, and B with the change.");
    ImGui::SameLine();
}

void lesson_contents(Workbench& bench) {
    const SceneChoice& choice = bench.scenes[bench.chosen_scene];
    const std::vector<std::size_t> all = bench.lessons();
    const auto number = std::find(all.begin(), all.end(), bench.chosen_scene) - all.begin() + 1;
    write(choice.name, colors::text, Font::strong);
    const std::string place = fmt::format("Lesson {} of {}", number, all.size());
    same_line_from_right(size_of(place).x);
    write(place, colors::muted);
    write_wrapped(choice.scene.about);
    write_wrapped("Try this: " + choice.scene.lesson.task, colors::bright);
    ImGui::Spacing();
    if (const auto task = Task::of(bench)) task_buttons(*task, bench);
    if (button("Start again", 0)) bench.choose_scene(bench.chosen_scene);
    tooltip("Start the lesson afresh, with its own settings.");
    same_line_from_right(points(104));
    action_button("Next lesson", bench, points(104), false,
                  number == std::ssize(all) ? "First lesson" : nullptr);
}

} // namespace

Rect lesson_card(Workbench& bench, const Rect& room) {
    if (!bench.panel_shown || !bench.in_lesson()) return {};
    return draw_banner("Lesson", room, 0, [&] { lesson_contents(bench); });
}

} // namespace whorl::ui
