#pragma once

#include "base/strings.h"

#include <string>
#include <utility>
#include <vector>

namespace whorl::ui {

/// A line of text that is shown over the canvas for a while.
struct Notice {
    std::string text;
    bool is_error = false;
    double seconds_left = 0;
    bool is_minor = false; ///< If so, a warning about the flow replaces it.
};

/// The window's messages to the user. Each new one replaces the current notice.
struct Notifications {
    void hint(std::string text) { notice = {std::move(text), false, 4, true}; }
    void show(std::string text, double seconds = 5) { notice = {std::move(text), false, seconds}; }
    /// Shows a warning, which goes away at the next edit.
    void warn(std::string text) { notice = {std::move(text), true, 12}; }
    /// Shows a warning, and has it printed to standard error too.
    void report(const std::string& text) { warn(one_line(text)), log.push_back(text); }
    /// Adds a line to the current notice, unless `text` is empty.
    void append(const std::string& text) {
        if (!text.empty())
            show((notice.seconds_left > 0 ? notice.text + '\n' : "") + one_line(text), 10);
    }

    Notice notice;
    std::vector<std::string> log; ///< The program prints these lines, and clears them.
};

} // namespace whorl::ui
