#pragma once

#include "os/file_chooser.h"
#include "ui/dialogs/file_browser.h"

#include <optional>

namespace whorl::ui {

/// Asks for a path with the system's dialog, or else the built-in one, while the window keeps
/// running.
class FileDialog {
public:
    /// Opens the dialog. The request's suggestion must be absolute.
    void ask(PathRequest request);
    /// Delivers the answer once there is one. Call it between frames. Returns whether to redraw.
    bool update();
    void draw();
    void cancel();

    [[nodiscard]] bool is_open() const { return chooser_ || browser_; }
    /// Returns the built-in dialog, or null if it is not open.
    [[nodiscard]] FileBrowser* browser() { return browser_ ? &*browser_ : nullptr; }

private:
    void take_answer(const os::FileChooser::Answer& answer);

    PathRequest request_;
    std::unique_ptr<os::FileChooser> chooser_;
    std::optional<FileBrowser> browser_;
    bool checking_ = false; ///< A hidden browser is validating the system dialog's answer.
};

} // namespace whorl::ui
