#include "session/keyframes.h"

#include "base/threads.h"
#include "session/solver_driver.h"

#include <algorithm>
#include <limits>

namespace whorl {
namespace {

/// A spare block is prepared only for states between these sizes. Smaller ones are quick to copy
/// anyway. Larger ones soon fill the budget, after which memory is reused.
constexpr std::size_t min_spare_bytes = std::size_t{256} << 10;
constexpr std::size_t max_spare_bytes = std::size_t{24} << 20;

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

const Keyframe* Keyframes::before(double time, Filter is_usable) const {
    const auto found = std::find_if(frames_.rbegin(), frames_.rend(), [&](const Keyframe& frame) {
        return frame.at.time <= time && is_usable(frame);
    });
    return found == frames_.rend() ? nullptr : &*found;
}

bool Keyframes::is_due(double work) const {
    return are_wanted() && work >= budget_.gap && work * budget_.overhead >= cost_;
}

void Keyframes::add(Keyframe keyframe, double cost, Filter is_usable) {
    // A copy that the system held up must not open a wide gap.
    cost_ =
        cost_ > 0 ? std::min(cost, 1.25 * cost_) : std::min(cost, budget_.gap * budget_.overhead);
    keyframe.bytes = keyframe.state->bytes();
    if (keyframe.bytes > budget_.bytes) return;
    const double time = keyframe.at.time;
    const auto later =
        std::ranges::find_if(frames_, [&](const Keyframe& frame) { return frame.at.time > time; });
    const std::size_t each = keyframe.bytes;
    const bool spares = has_threads && each >= min_spare_bytes &&
                        each <= std::min(max_spare_bytes, budget_.bytes / 16);
    frames_.insert(later, std::move(keyframe));
    while (bytes() + (spares ? each : 0) > budget_.bytes)
        frames_.erase(frames_.begin() +
                      static_cast<std::ptrdiff_t>(next_to_evict(time, is_usable)));
    if (spares && !spare_.valid()) spare_ = touched_block(each);
}

std::size_t Keyframes::bytes() const {
    std::size_t sum = 0;
    for (const Keyframe& frame : frames_) sum += frame.bytes;
    return sum;
}

/// Picks a keyframe of another recording if there is one. Otherwise it picks the one whose removal
/// leaves the smallest gap, where gaps far from `time` count for less.
std::size_t Keyframes::next_to_evict(double time, Filter is_usable) const {
    for (std::size_t i = 0; i < frames_.size(); ++i)
        if (!is_usable(frames_[i])) return i;
    std::size_t choice = 0;
    double min_loss = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i + 1 < frames_.size(); ++i) {
        const double next = frames_[i + 1].at.time;
        const double gap = next - (i > 0 ? frames_[i - 1].at.time : 0);
        const double distance = std::max(time - next, frames_[i].at.time - time);
        const double loss = distance > recent ? 4 * gap / distance : gap;
        if (loss < min_loss) min_loss = loss, choice = i;
    }
    return choice;
}

} // namespace whorl
