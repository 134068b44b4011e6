#include "ui/task.h"

#include "scene/edit.h"
#include "ui/settings.h"

namespace whorl::ui {

std::optional<Task> Task::of(const Workbench& bench) {
    const Scene& lesson = bench.scenes.at(bench.chosen_scene).scene;
    if (lesson.lesson.key.empty()) return std::nullopt;
    Task task;
    task.setting_ = {lesson.lesson.key, lesson.lesson.value};
    try {
        const Scene tried = with_setting(lesson, task.setting_);
        task.undoing_ = changes_between(tried, lesson);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task.undoing_.empty() ? std::nullopt : std::optional(task);
}

bool Task::done(const Workbench& bench) const {
    const Scene& scene = bench.live.scene();
    try {
        return changes_between(scene, with_setting(scene, setting_)).empty();
    } catch (const InputError&) {
        return false; // Its object has been deleted.
    }
}

void Task::perform(Workbench& bench) const {
    bench.live.submit(setting_);
}

void Task::undo(Workbench& bench) const {
    const bool stopped = bench.live.failure().has_value();
    for (const Set& set : undoing_) bench.live.submit(set);
    if (stopped) bench.live.paused = false;
}

void Task::compare(Workbench& bench) const {
    const bool wrecked = bench.live.failure().has_value();
    undo(bench);
    if (wrecked) bench.reset();
    bench.live.split();
    perform(bench);
}

} // namespace whorl::ui
