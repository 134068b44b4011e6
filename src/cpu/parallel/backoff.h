#pragma once

#include <algorithm>

namespace whorl::cpu {

/// Falls back on one thread for a while when threads lose time. On a busy machine, a thread that
/// has lost its core holds all the others up for milliseconds. Times are in seconds.
class Backoff {
public:
    [[nodiscard]] bool allows_threads(double now) const { return now >= serial_until_; }

    /// Parallel work ended at `now`, and took `saved` less than it would have on one thread.
    void record(double now, double saved) {
        balance_ = std::min(balance_ + saved, max_credit);
        if (balance_ == max_credit) last_pause_ = 0;
        if (balance_ > -max_debt) return;
        // While the retries keep failing, the pauses grow, so that lasting load costs next to
        // nothing.
        last_pause_ = std::min(std::max(-balance_ * pause_per_debt, 4 * last_pause_), max_pause);
        serial_until_ = now + last_pause_;
        balance_ = 0;
    }

private:
    static constexpr double max_credit = 0.02; ///< Earlier savings excuse this much delay.
    static constexpr double max_debt = 0.002;
    static constexpr double pause_per_debt = 20; ///< So retries cost at most 5% of the time.
    static constexpr double max_pause = 1;

    double balance_ = 0;
    double serial_until_ = 0;
    double last_pause_ = 0; ///< It is forgotten once threads have earned full credit again.
};

} // namespace whorl::cpu
