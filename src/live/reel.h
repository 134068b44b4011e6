#pragma once

#include "session/timeline.h"

#include <bitset>

namespace whorl::live {

/// What a window shows of a timeline.
struct Reel {
    static constexpr std::size_t slices = 256;

    void capture(const Timeline& timeline);

    double end = 0;            ///< Simulated seconds. It begins at zero.
    bool behind = false;       ///< Some of it is ahead of the present.
    std::size_t bytes = 0;     ///< That are kept to make seeks quick.
    std::bitset<slices> edits; ///< Which of its equal slices have an edit in them.
};

} // namespace whorl::live
