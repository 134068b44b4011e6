#pragma once

#include <functional>

namespace whorl::os {

/// Lets the program save its work when the X server disconnects, at which Xlib ends the process
/// from inside the call that notices. While this exists, `before_exit` runs first and the exit
/// status is 1. Wayland asks the window to close instead. On Windows, the same happens at a
/// log-off or a shutdown. Only one may exist at a time.
class DisplayLossHandler {
public:
    /// Create it after the display is open. `before_exit` must not use the display. It runs only if
    /// this thread is the one that notices the loss.
    explicit DisplayLossHandler(std::function<void()> before_exit);
    DisplayLossHandler(const DisplayLossHandler&) = delete;
    DisplayLossHandler& operator=(const DisplayLossHandler&) = delete;
    ~DisplayLossHandler();
};

} // namespace whorl::os
