#include "session/keyframes.h"

#include "session/moment.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

/// Below these a copy is quick anyway. Above them a few copies fill the budget, and memory is
/// reused.
constexpr std::size_t least_spare = std::size_t{256} << 10;
constexpr std::size_t most_spare = std::size_t{24} << 20;

/// Most of a copy's cost is the system's search for fresh pages, which takes ten times as long
/// again in some virtual machines. So another thread touches a block, for the allocator to hand out
/// next.
std::shared_future<std::unique_ptr<char[]>> touched_block(std::size_t bytes) {
    constexpr std::size_t page = 4096;
    return std::async(
        [bytes, block = std::unique_ptr<char[]>(new (std::nothrow) char[bytes])]() mutable {
            volatile char* const start = block.get();
            for (std::size_t at = 0; start && at < bytes; at += page) start[at] = 0;
            return std::move(block);
        });
}

} // namespace

const Keyframe* Keyframes::before(double time, Filter holds) const {
    const auto found = std::find_if(frames_.rbegin(), frames_.rend(), [&](const Keyframe& frame) {
        return frame.at.time <= time && holds(frame);
    });
    return found == frames_.rend() ? nullptr : &*found;
}

bool Keyframes::is_due(double work) const {
    return are_wanted() && work >= budget_.gap && work * budget_.share >= cost_;
}

void Keyframes::add(Keyframe keyframe, double cost, Filter holds) {
    // A copy that the system held up must not open a wide gap.
    cost_ = cost_ > 0 ? std::min(cost, 1.25 * cost_) : std::min(cost, budget_.gap * budget_.share);
    keyframe.bytes = keyframe.moment->bytes();
    if (keyframe.bytes > budget_.bytes) return;
    const double time = keyframe.at.time;
    const auto later =
        std::ranges::find_if(frames_, [&](const Keyframe& frame) { return frame.at.time > time; });
    const std::size_t each = keyframe.bytes;
    const bool spares = each >= least_spare && each <= std::min(most_spare, budget_.bytes / 16);
    frames_.insert(later, std::move(keyframe));
    while (bytes() + (spares ? each : 0) > budget_.bytes)
        frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(least_missed(time, holds)));
    if (spares && !spare_.valid()) spare_ = touched_block(each);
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
