#pragma once

#include "live/snapshot.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace whorl::live {

/// What one side has measured at each step on the way to its present state, for the charts. It
/// follows the branches of the session's history, so an undo or a rewind takes the charts along.
class MeasurementLog {
public:
    static constexpr std::size_t max_entries = 7200;
    /// Only so many bodies, and so many probes, are logged.
    static constexpr std::size_t max_objects = 32;

    /// A reading, with a number that stays with its object when others are added or removed.
    template <class Reading>
    struct Tagged {
        std::size_t id;
        Reading reading;
    };
    /// The readouts that need a pass over the fields, which only the steps that were drawn have.
    struct Totals {
        double residual = 0;
        double ink = 0;
        double energy = 0;
        double step_ms = 0;
        std::int64_t unconverged = 0;
        bool converged = true;
        double liquid = 0;
    };
    struct Entry {
        std::int64_t step = 0;
        double time = 0;
        std::vector<Tagged<BodyReadout>> bodies{};
        std::vector<Tagged<Sample>> probes{}; ///< A line probe is represented by its first point.
        std::optional<Totals> totals{};
    };

    /// Logs the snapshot's earlier steps, and then its own unless that is unfinished.
    void record(const Snapshot& snapshot);

    /// Returns the entries up to the present. After a rewind, later ones are kept but left out.
    [[nodiscard]] std::span<const Entry> entries() const {
        return std::span(entries_).first(present_).last(std::min(present_, max_entries));
    }
    /// These two return what an entry holds for the object that now has that index, or null.
    [[nodiscard]] const BodyReadout* body_in(const Entry& entry, std::size_t index) const;
    [[nodiscard]] const Sample* probe_in(const Entry& entry, std::size_t index) const;
    /// Returns the times and the samples of a probe since it was last moved.
    [[nodiscard]] std::vector<std::pair<double, Sample>> probe_series(std::size_t index) const;
    /// Returns the times and the totals of the last `steps` steps, and of the one before them.
    [[nodiscard]] std::vector<std::pair<double, Totals>> recent_totals(std::int64_t steps) const;
    /// Averages a body's drag coefficient over its last period of shedding, if the log covers one.
    [[nodiscard]] std::optional<double> mean_cd(std::size_t index) const;
    /// Averages one of a body's readouts over `seconds`, which end `ago` seconds before the
    /// present. It is empty unless the log covers them.
    [[nodiscard]] std::optional<double> mean_of(std::size_t index, double BodyReadout::* member,
                                                double seconds, double ago = 0) const;

    /// Whether a pressure solve has missed its tolerance in the last 60 steps. A warning that went
    /// by the last step alone could flicker.
    [[nodiscard]] bool recently_unconverged() const;

private:
    void add(const Readouts& now, const std::shared_ptr<const Branch>& branch,
             std::optional<Totals> totals);
    void switch_to(const std::shared_ptr<const Branch>& branch);

    std::vector<Entry> entries_; ///< Sorted by step.
    std::size_t present_ = 0;    ///< How many of them are not in the future.
    std::size_t next_id_ = 0;
    std::shared_ptr<const Branch> branch_;
    /// The last few branches that were left, which an undo or a redo may come back to.
    std::deque<std::pair<std::shared_ptr<const Branch>, std::vector<Entry>>> earlier_;
};

} // namespace whorl::live
