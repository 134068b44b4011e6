#include "live/reel.h"

#include <algorithm>

namespace whorl::live {

void Reel::capture(const Timeline& timeline) {
    end = timeline.end().time;
    behind = timeline.is_behind();
    bytes = timeline.keyframe_bytes();
    edits.reset();
    const auto slice_of = [&](std::size_t entry) {
        const double share = end > 0 ? std::min(timeline.time_of_entry(entry) / end, 1.0) : 0;
        return std::min(static_cast<std::size_t>(share * slices), slices - 1);
    };
    // A long log is not read through in each frame: each slice is left by bisection.
    for (std::size_t first = 0; first < timeline.entries();) {
        const std::size_t slice = slice_of(first);
        edits.set(slice);
        for (std::size_t past = timeline.entries(); first < past;) {
            const std::size_t middle = (first + past) / 2;
            slice_of(middle) <= slice ? first = middle + 1 : past = middle;
        }
    }
}

} // namespace whorl::live
