#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

namespace whorl::live {

/// The wall time after which running steps are to be interrupted. The window's thread sets it, and
/// the solver's threads poll it.
class StopDeadline {
public:
    using Clock = std::chrono::steady_clock;

    /// Sets the deadline, unless an earlier one is already set.
    void set(Clock::time_point time) { time_ = std::min(time_.load(), time); }
    void clear() { time_ = never; }
    /// Lets the solver's thread finish work that must not be interrupted.
    void suspend(bool suspended) { suspended_ = suspended; }

    [[nodiscard]] bool has_passed() const {
        const Clock::time_point time = time_;
        return time != never && !suspended_ && Clock::now() >= time;
    }

private:
    static constexpr Clock::time_point never = Clock::time_point::max();

    std::atomic<Clock::time_point> time_{never};
    std::atomic<bool> suspended_ = false;
};

} // namespace whorl::live
