#pragma once

#include "ui/state/documents.h"

#include <optional>

namespace whorl::ui {

/// The change of setting that the chosen lesson asks for.
class LessonTask {
public:
    /// Returns nothing if the lesson names no setting, or if that is invalid or changes nothing.
    [[nodiscard]] static std::optional<LessonTask> of(const Documents& documents);

    [[nodiscard]] const Set& setting() const { return setting_; }
    /// Whether the edited side has the setting, from the lesson's button or from the panel.
    [[nodiscard]] bool done(const live::LiveSession& live) const;
    void perform(live::LiveSession& live) const { live.submit(setting_); }
    /// Reverts only the settings that the task changes.
    void undo(live::LiveSession& live) const;
    /// Starts a comparison: side A without the task, and B with it.
    void compare(live::LiveSession& live, Documents& documents) const;

private:
    Set setting_;
    std::vector<Set> undoing_; ///< The settings that revert the task. A preset needs several.
};

} // namespace whorl::ui
