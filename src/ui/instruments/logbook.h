#pragma once

#include "live/snapshot.h"

#include <cstdint>
#include <deque>
#include <vector>

namespace whorl::ui {

/// What the bodies and the point probes of one side have read, on the way to its present state.
class Logbook {
public:
    static constexpr std::size_t kept_entries = 7200;
    /// Of each kind. Later ones have no history.
    static constexpr std::size_t kept_objects = 32;

    struct Entry {
        std::int64_t step = 0;
        double time = 0;
        std::vector<BodyReadout> bodies;
        std::vector<Sample> probes; ///< Of a line, its first point.
    };

    /// Only whole steps count. Undo drops what came later, redo brings it back, and a reset starts
    /// anew. An object that is removed, or a probe that is moved, takes its past along. Returns
    /// false if the earlier entries are no longer those that it had.
    bool record(const live::Snapshot& snapshot);

    /// An entry lacks the objects that were added after it.
    [[nodiscard]] const std::deque<Entry>& entries() const { return run_.entries; }
    /// The latest run of entries in which a probe stood where it is now, as time and sample.
    [[nodiscard]] std::vector<std::pair<double, Sample>> readings_of(std::size_t probe) const;

private:
    /// From one reset, change of scene or removal on. Depths are those of undo.
    struct Run {
        std::deque<Entry> entries;
        std::size_t first_depth = 0;
        std::size_t last_depth = 0;
    };

    /// Returns false if it has changed to another run.
    bool follow(const live::Snapshot& snapshot);
    void leave_for(Run next);

    Run run_;
    std::vector<Run> left_; ///< The last few, each as it was when time leapt away from it.
    std::size_t redo_depth_ = 0;
};

} // namespace whorl::ui
