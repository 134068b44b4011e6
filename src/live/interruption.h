#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

namespace whorl::live {

/// The time from which the steps under way are to be given up. The window's thread sets it, and the
/// solver's threads read it.
class Interruption {
public:
    using Clock = std::chrono::steady_clock;

    /// An earlier time that has been set stays.
    void set(Clock::time_point time) { time_ = std::min(time_.load(), time); }
    void clear() { time_ = never; }
    /// For the solver's thread: while it is held off, it is never due.
    void hold_off(bool held) { held_ = held; }

    [[nodiscard]] bool is_due() const {
        const Clock::time_point time = time_;
        return time != never && !held_ && Clock::now() >= time;
    }

private:
    static constexpr Clock::time_point never = Clock::time_point::max();

    std::atomic<Clock::time_point> time_{never};
    std::atomic<bool> held_ = false;
};

} // namespace whorl::live
