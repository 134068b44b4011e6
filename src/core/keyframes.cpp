#include "core/keyframes.h"

#include "core/moment.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {

const Keyframe* Keyframes::before(double time, Filter holds) const {
    const auto found = std::find_if(frames_.rbegin(), frames_.rend(), [&](const Keyframe& frame) {
        return frame.at.time <= time && holds(frame);
    });
    return found == frames_.rend() ? nullptr : &*found;
}

// Fresh memory can be ten times as slow in a virtual machine. A solver that mostly waits for the
// next frame then has time to spare, and its seeks need not get longer.
bool Keyframes::is_due(double work, double waited) const {
    const bool is_cheap = work * budget_.share >= cost_;
    const bool is_idle = work >= 2 * budget_.gap && waited * budget_.share / 4 >= cost_;
    return are_wanted() && work >= budget_.gap && (is_cheap || is_idle);
}

void Keyframes::add(Keyframe keyframe, double cost, Filter holds) {
    // A copy that the system held up must not open a wide gap.
    cost_ = cost_ > 0 ? std::min(cost, 1.25 * cost_) : std::min(cost, budget_.gap * budget_.share);
    keyframe.bytes = keyframe.moment->bytes();
    if (keyframe.bytes > budget_.bytes) return;
    const double time = keyframe.at.time;
    const auto later =
        std::ranges::find_if(frames_, [&](const Keyframe& frame) { return frame.at.time > time; });
    frames_.insert(later, std::move(keyframe));
    while (bytes() > budget_.bytes)
        frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(least_missed(time, holds)));
}

std::size_t Keyframes::bytes() const {
    std::size_t sum = 0;
    for (const Keyframe& frame : frames_) sum += frame.bytes;
    return sum;
}

/// One of another recording, or else the one that leaves the smallest gap for its distance.
std::size_t Keyframes::least_missed(double time, Filter holds) const {
    for (std::size_t i = 0; i < frames_.size(); ++i)
        if (!holds(frames_[i])) return i;
    std::size_t choice = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i + 1 < frames_.size(); ++i) {
        const double next = frames_[i + 1].at.time;
        const double gap = next - (i > 0 ? frames_[i - 1].at.time : 0);
        const double distance = std::max(time - next, frames_[i].at.time - time);
        const double loss = distance > recent ? 4 * gap / distance : gap;
        if (loss < least) least = loss, choice = i;
    }
    return choice;
}

} // namespace whorl
