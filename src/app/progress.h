#pragma once

#include <chrono>
#include <cstdint>

namespace whorl::app {

class Progress {
public:
    /// Shows nothing.
    Progress() = default;
    /// A bar on standard error, if that is a terminal and the run lasts; it wipes itself. Or, for
    /// another program, lines such as "progress 0.250" on standard output.
    explicit Progress(bool as_lines);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// It neither waits nor fails: a line that cannot be written at once is left out.
    void update(std::int64_t steps_done, std::int64_t steps_left);
    /// Whether the last line could not be written, as when its reader has gone.
    [[nodiscard]] bool is_unread() const { return is_unread_; }

private:
    using Clock = std::chrono::steady_clock;

    bool as_lines_ = false;
    bool on_terminal_ = false;
    bool shown_ = false;
    bool is_unread_ = false;
    Clock::time_point started_ = Clock::now();
    Clock::time_point due_ = started_ + std::chrono::milliseconds(as_lines_ ? 0 : 400);
};

} // namespace whorl::app
