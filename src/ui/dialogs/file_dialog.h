#pragma once

#include "os/child_process.h"
#include "ui/dialogs/file_browser.h"

#include <optional>

namespace whorl::ui {

/// Asks for a path with the system's dialog, or else with the built-in one.
/// The window goes on meanwhile.
class FileDialog {
public:
    /// Its suggestion is absolute.
    void ask(PathRequest request);
    /// Between frames: hands over the answer, once there is one. Returns whether there is something
    /// new to show.
    bool update();
    /// Once a frame.
    void draw();
    void cancel();

    [[nodiscard]] bool is_open() const { return child_ || browser_; }
    /// The built-in one, while it is open.
    [[nodiscard]] FileBrowser* browser() { return browser_ ? &*browser_ : nullptr; }

private:
    void read_child_answer(int status);

    PathRequest request_;
    std::optional<os::ChildProcess> child_;
    std::optional<FileBrowser> browser_;
    bool checking_ = false; ///< The browser checks the system's answer, unseen.
};

} // namespace whorl::ui
