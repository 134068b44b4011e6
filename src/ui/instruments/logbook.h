#pragma once

#include "live/snapshot.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace whorl::ui {

/// Moves items between `past` and `ahead`, so that the past holds those up to `step`.
template <class Past, class Item>
void wind(Past& past, std::deque<Item>& ahead, std::int64_t step) {
    for (; !past.empty() && past.back().step > step; past.pop_back())
        ahead.push_front(std::move(past.back()));
    for (; !ahead.empty() && ahead.front().step <= step; ahead.pop_front())
        past.push_back(std::move(ahead.front()));
}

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

    /// Takes the snapshot's earlier steps and then its own. Only whole steps count. Undo drops what
    /// came later, redo brings it back, and a reset starts anew. An object that is removed, or a
    /// probe that is moved, takes its past along. Returns false if the earlier entries are no
    /// longer those that it had.
    bool record(const live::Snapshot& snapshot);
    /// The next snapshot is another step of the same recording. Later entries are put by, for a
    /// seek that goes on again.
    void wind_to(std::int64_t step);
    /// Drops those that were put by.
    void branch() { ahead_.clear(); }
    /// The next snapshot is of another flow, whatever its step.
    void start_anew() { anew_ = true; }

    /// An entry lacks the objects that were added after it.
    [[nodiscard]] const std::deque<Entry>& entries() const { return run_.entries; }
    /// The latest run of entries in which a probe stood where it is now, as time and sample.
    [[nodiscard]] std::vector<std::pair<double, Sample>> readings_of(std::size_t probe) const;
    /// Over the body's last period of shedding. None until the entries cover one.
    [[nodiscard]] std::optional<double> mean_cd(std::size_t body) const;

private:
    /// From one reset, change of scene or removal on. Depths are those of undo.
    struct Run {
        std::deque<Entry> entries;
        std::size_t first_depth = 0;
        std::size_t last_depth = 0;
        std::optional<std::int64_t> removal{}; ///< The step of the latest.
    };

    /// Each of these two returns false if it has changed to another run.
    bool add(const Readouts& now, std::size_t undo_depth, std::size_t redo_depth);
    bool follow(std::int64_t step, std::size_t depth, std::size_t redo_depth);
    void leave_for(Run next);

    Run run_;
    std::vector<Run> left_; ///< The last few, each as it was when time leapt away from it.
    std::size_t redo_depth_ = 0;
    std::deque<Entry> ahead_;
    bool anew_ = false;
};

} // namespace whorl::ui
