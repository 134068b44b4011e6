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
    /// anew. An object that is removed, or a probe that is moved, takes its past along.
    void record(const live::Snapshot& snapshot);

    /// An entry lacks the objects that were added after it.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    /// The latest run of entries in which a probe stood where it is now, as time and sample.
    [[nodiscard]] std::vector<std::pair<double, Sample>> readings_of(std::size_t probe) const;

private:
    void travel(std::int64_t step, bool by_undo_or_redo);

    std::deque<Entry> entries_;
    std::vector<std::deque<Entry>> left_; ///< The last few runs that time has gone back on.
    std::size_t undo_depth_ = 0;
    std::size_t redo_depth_ = 0;
};

} // namespace whorl::ui
