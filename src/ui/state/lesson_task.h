#pragma once

#include "ui/state/documents.h"

#include <optional>

namespace whorl::ui {

/// The change of setting that the chosen lesson asks for.
class LessonTask {
public:
    /// Returns nothing if the scene has no such setting, or if it is refused or changes nothing.
    [[nodiscard]] static std::optional<LessonTask> of(const Documents& documents);

    [[nodiscard]] const Set& setting() const { return setting_; }
    /// Whether the edited side has the setting, be it from the button or by hand.
    [[nodiscard]] bool done(const live::LiveSession& live) const;
    void perform(live::LiveSession& live) const;
    /// Puts back only what the task changes.
    void undo(live::LiveSession& live) const;
    /// Starts a comparison: side A without the task, and B with it.
    void compare(live::LiveSession& live, Documents& documents) const;

private:
    Set setting_;
    std::vector<Set> undoing_; ///< The settings that put it back; a preset needs several.
};

} // namespace whorl::ui
