#pragma once

#include "gl/window.h"
#include "ui/sandbox.h"
#include "ui/screen.h"

#include <chrono>
#include <vector>

namespace whorl::ui {

/// Shows a sandbox in a window, one turn at a time. A desktop calls it in a loop, and the browser
/// for each animation frame. It draws nothing while nothing changes.
class WindowLoop {
public:
    /// Shows the window, and draws its first frame.
    WindowLoop(gl::Window& window, Sandbox& sandbox);

    /// Takes the window's events, serves the file requests and any export, and draws a frame if one
    /// is needed. Returns whether it drew. At rest, it waits up to `max_wait` seconds for an event.
    bool turn(double max_wait);
    /// The screen holds back a request to quit while an export is under way.
    [[nodiscard]] bool should_close();
    /// Finishes the saves, with no use of the display. Returns false if some could not be written.
    bool finish(io::AutosaveEntry::Cause cause);

    [[nodiscard]] Screen& screen() { return screen_; }

private:
    using Clock = std::chrono::steady_clock;

    void show_frame(double elapsed);
    /// Returns whether there is something new to show.
    bool poll();
    bool update_files();

    gl::Window& window_;
    Workspace& workspace_;
    FileController& files_;
    Screen screen_;
    std::vector<gl::Event>
        events_; ///< Kept until a frame is drawn, which it is not while minimised.
    int frames_before_second_context_ = 10;
    Clock::time_point last_frame_;
    Clock::time_point last_change_;
};

} // namespace whorl::ui
