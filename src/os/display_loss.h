#pragma once

#include <functional>

namespace whorl::os {

/// When the X server goes, Xlib ends the process from inside whichever call finds that out. While
/// one of these lives, `before_exit` is called first, and the exit status is 1. Other displays ask
/// the window to close instead. There is one at a time.
class DisplayLoss {
public:
    /// Make it once the display is open. `before_exit` must not use the display. It is called only
    /// on this thread: if another finds out first, the process just ends.
    explicit DisplayLoss(std::function<void()> before_exit);
    DisplayLoss(const DisplayLoss&) = delete;
    DisplayLoss& operator=(const DisplayLoss&) = delete;
    ~DisplayLoss();
};

} // namespace whorl::os
