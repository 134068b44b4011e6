#pragma once

#include <algorithm>
#include <cmath>

namespace whorl::live {

/// Turns wall time into whole steps, so that the flow's speed is the same at any refresh rate.
/// Time that the solver cannot keep up with is dropped, not saved up.
class Pacer {
public:
    /// A frame longer than this is a stall, and counts as this long.
    static constexpr double max_frame = 0.25;
    /// How much wall time may queue up for a busy solver, or one frame if that is longer.
    static constexpr double max_wait = 1.0 / 30;

    /// Lets `elapsed` wall seconds pass, at `speed` simulated seconds for each.
    void run(double elapsed, double speed, double step) {
        const double frame = std::min(elapsed, max_frame);
        backlog_ = std::min(backlog_ + frame * speed, step + std::max(frame, max_wait) * speed);
    }

    /// Returns how many steps of that length are due, and takes their time out of the backlog.
    [[nodiscard]] int take(double step) {
        const double due = std::floor(backlog_ / step);
        backlog_ = std::max(backlog_ - due * step, 0.0);
        return static_cast<int>(due);
    }

    /// Returns the simulated seconds that have passed but have not yet been stepped.
    [[nodiscard]] double backlog() const { return backlog_; }

private:
    double backlog_ = 0;
};

} // namespace whorl::live
