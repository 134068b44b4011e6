#pragma once

#include <chrono>
#include <cstdint>

namespace whorl::app {

/// A progress bar on standard error, if that is a terminal and the run lasts. It wipes itself.
class Progress {
public:
    explicit Progress(std::int64_t total_steps);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void update(std::int64_t steps_done);

private:
    using Clock = std::chrono::steady_clock;

    std::int64_t total_;
    bool on_terminal_;
    bool shown_ = false;
    Clock::time_point started_ = Clock::now();
    Clock::time_point due_ = started_ + std::chrono::milliseconds(400);
};

} // namespace whorl::app
