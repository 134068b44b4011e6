#pragma once

#include <algorithm>

namespace whorl::cpu {

/// Decides whether threads are worth using now. On a busy machine, one that has lost its core holds
/// all the others up for milliseconds, and a step can take many times as long as on one thread.
/// Times are in seconds.
class Backoff {
public:
    [[nodiscard]] bool allows_threads(double now) const { return now >= alone_until_; }

    /// Notes that shared work ended at `now`, having taken `saved` less than it would have alone.
    void note(double now, double saved) {
        balance_ = std::min(balance_ + saved, most_credit);
        if (balance_ > -most_debt) return;
        alone_until_ = now + std::min(-balance_ * patience, longest_rest);
        balance_ = 0;
    }

private:
    static constexpr double most_credit = 0.02; ///< One hiccup does not stop threads that pay.
    static constexpr double most_debt = 0.002;
    static constexpr double patience = 20; ///< Trying again costs at most one part in this many.
    static constexpr double longest_rest = 1;

    double balance_ = 0;
    double alone_until_ = 0;
};

} // namespace whorl::cpu
