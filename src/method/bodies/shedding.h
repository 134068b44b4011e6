#pragma once

#include <array>

namespace whorl {

/// Estimates the vortex shedding frequency from the last peaks of a body's lift.
class Shedding {
public:
    /// Adds a sample. `force` is the total force's magnitude; a far smaller oscillation is noise.
    void add(double time, double lift, double force);

    /// Zero until three peaks are about evenly spaced, and again once the next is long overdue or
    /// the oscillation is dying away.
    [[nodiscard]] double frequency() const;

    /// Calls `visit(name, number)` for each number of its state, to save or restore it.
    template <class Visit>
    void visit_state(const Visit& visit) {
        auto& [before, top, after] = extreme_;
        visit("lift_last_time", last_.time), visit("lift_last", last_.lift);
        visit("lift_before_time", before.time), visit("lift_before", before.lift);
        visit("lift_top_time", top.time), visit("lift_top", top.lift);
        visit("lift_after_time", after.time), visit("lift_after", after.lift);
        visit("lift_turned_at", previous_extreme_), visit("lift_rising", rising_);
        visit("lift_peaks", peaks_), visit("lift_peak_time", peak_time_);
        visit("lift_period", period_), visit("lift_earlier_period", earlier_period_);
        visit("lift_last_rise", last_rise_), visit("lift_dwindling_peaks", dwindling_peaks_);
    }

private:
    struct Point {
        double time = 0;
        double lift = 0;
    };

    [[nodiscard]] double time_of_peak() const;

    Point last_;
    std::array<Point, 3> extreme_{}; ///< The current peak or trough, and the samples beside it.
    double previous_extreme_ = 0;    ///< The lift at the peak or trough before it.
    bool rising_ = true;
    int peaks_ = 0;
    double peak_time_ = 0;
    double period_ = 0;
    double earlier_period_ = 0;
    double last_rise_ = 0;    ///< From the last peak's trough to that peak.
    int dwindling_peaks_ = 0; ///< How many in a row rose much less than the one before.
};

} // namespace whorl
