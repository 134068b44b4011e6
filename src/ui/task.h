#pragma once

#include "ui/workbench.h"

#include <optional>

namespace whorl::ui {

/// The change of setting that the chosen lesson asks for.
class Task {
public:
    /// None if the scene has no such setting, or it is refused or changes nothing.
    [[nodiscard]] static std::optional<Task> of(const Workbench& bench);

    [[nodiscard]] const Set& setting() const { return setting_; }
    /// On the edited side, whether by the button or by hand.
    [[nodiscard]] bool done(const Workbench& bench) const;
    void perform(Workbench& bench) const;
    /// Puts back only what the task changes.
    void undo(Workbench& bench) const;
    /// Starts a comparison: side A without the task, and B with it.
    void compare(Workbench& bench) const;

private:
    Set setting_;
    std::vector<Set> undoing_; ///< A preset needs several.
};

} // namespace whorl::ui
