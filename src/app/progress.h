#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace whorl::app {

/// Reports how far a headless run has come.
class Progress {
public:
    /// Shows nothing.
    Progress() = default;
    /// Shows a bar on standard error if that is a terminal, and erases it at the end. With
    /// `as_lines`, prints lines such as "progress 0.250" on standard output instead.
    explicit Progress(bool as_lines);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Never blocks or throws: an update that cannot be written at once is skipped.
    void update(std::int64_t steps_done, std::int64_t steps_left);
    /// Whether writing the last line failed, as it does when the pipe's reader has exited.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    using Clock = std::chrono::steady_clock;

    bool as_lines_ = false;
    bool on_terminal_ = false;
    std::size_t width_ = 0; ///< The length of the longest bar that has been shown.
    bool has_failed_ = false;
    Clock::time_point started_ = Clock::now();
    Clock::time_point next_update_ = started_ + std::chrono::milliseconds(as_lines_ ? 0 : 400);
};

} // namespace whorl::app
