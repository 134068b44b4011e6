#pragma once

#include <array>

namespace whorl {

/// Finds the frequency of a body's lift from the times of its last peaks, in constant memory.
class Shedding {
public:
    /// `force` is the size of the whole force: a swing far smaller than that is noise.
    void add(double time, double lift, double force);

    /// Zero until three peaks have come about evenly, and once the next is long overdue.
    [[nodiscard]] double frequency() const;

    /// Hands all that it keeps to `visit`, to be stored or filled in.
    template <class Visit>
    void show_to(const Visit& visit) {
        visit(last_.time), visit(last_.lift);
        for (Point& point : extreme_) visit(point.time), visit(point.lift);
        visit(turned_at_), visit(rising_), visit(peaks_);
        visit(peak_time_), visit(period_), visit(earlier_period_);
    }

private:
    struct Point {
        double time = 0;
        double lift = 0;
    };

    [[nodiscard]] double time_of_peak() const;

    Point last_;
    std::array<Point, 3> extreme_{}; ///< The furthest since the last turn, between its neighbours.
    double turned_at_ = 0;           ///< The lift at the extreme before that.
    bool rising_ = true;
    int peaks_ = 0;
    double peak_time_ = 0;
    double period_ = 0;
    double earlier_period_ = 0;
};

} // namespace whorl
