#include "ui/task.h"

#include "core/edit.h"
#include "core/parameter_tables.h"
#include "core/validate.h"
#include "ui/settings.h"

#include <algorithm>

namespace whorl::ui {

std::optional<Task> Task::of(const Workbench& bench) {
    const Scene& lesson = bench.scenes.at(bench.chosen_scene).scene;
    if (lesson.lesson.key.empty()) return std::nullopt;
    Task task;
    task.setting_ = {lesson.lesson.key, lesson.lesson.value};
    try {
        const Scene tried = with_setting(lesson, task.setting_);
        task.changes_ = changes_between(lesson, tried);
        task.undoing_ = changes_between(tried, lesson);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task.changes_.empty() ? std::nullopt : std::optional(task);
}

bool Task::done(const Workbench& bench) const {
    return std::all_of(changes_.begin(), changes_.end(), [&](const Set& set) {
        return find_parameter<Scene>(set.key).get(bench.live.scene()) == set.value;
    });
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
    if (wrecked) bench.live.submit(Reset{});
    bench.live.split();
    perform(bench);
}

} // namespace whorl::ui
