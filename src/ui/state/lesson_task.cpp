#include "ui/state/lesson_task.h"

#include "scene/edit.h"
#include "ui/widgets/setting_text.h"

namespace whorl::ui {

std::optional<LessonTask> LessonTask::of(const Documents& documents) {
    const Scene& lesson = documents.chosen().scene;
    if (lesson.lesson.key.empty()) return std::nullopt;
    LessonTask task;
    task.setting_ = {lesson.lesson.key, lesson.lesson.value};
    try {
        const Scene tried = with_setting(lesson, task.setting_);
        task.undoing_ = changes_between(tried, lesson);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return task.undoing_.empty() ? std::nullopt : std::optional(task);
}

bool LessonTask::done(const live::LiveSession& live) const {
    const Scene& scene = live.scene();
    try {
        return changes_between(scene, with_setting(scene, setting_)).empty();
    } catch (const InputError&) {
        return false; // The object that the setting refers to has been deleted.
    }
}

void LessonTask::undo(live::LiveSession& live) const {
    const bool had_blown_up = live.blow_up().has_value();
    for (const Set& set : undoing_) live.submit(set);
    if (had_blown_up) live.paused = false;
}

void LessonTask::compare(live::LiveSession& live, Documents& documents) const {
    const bool had_blown_up = live.blow_up().has_value();
    undo(live);
    if (had_blown_up) documents.reset();
    live.split();
    perform(live);
}

} // namespace whorl::ui
