#pragma once

#include "whorl.h"

#include <atomic>
#include <chrono>
#include <thread>

namespace whorl::c_api {

/// Turns a C program's `whorl_stop` into a session's stop condition. The solver asks that condition
/// very often and on all of its threads, whereas a call into C# or Python is slow, and belongs on
/// the thread that made the call.
class StopPoll {
public:
    /// Begins a call that may be stopped, on the present thread.
    void begin() {
        thread_ = std::this_thread::get_id();
        next_ = Clock::now() + period;
        due_ = false;
    }

    [[nodiscard]] bool is_due() {
        if (!due_ && std::this_thread::get_id() == thread_ && Clock::now() >= next_) {
            due_ = stop(user) != 0;
            next_ = Clock::now() + period;
        }
        return due_;
    }

    whorl_stop stop = nullptr;
    void* user = nullptr;

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds period{20};

    std::thread::id thread_;
    Clock::time_point next_;
    std::atomic<bool> due_ = false;
};

} // namespace whorl::c_api
