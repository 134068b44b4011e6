#include "method/bodies/shedding.h"

#include <algorithm>
#include <cmath>

namespace whorl {

// Peak detection with hysteresis: an extreme counts once the lift has come back from it by a third
// of the preceding swing. That swing decays over a few periods, or one spike would mask the rest.
void Shedding::add(double time, double lift, double force) {
    const Point now{time, lift};
    if (extreme_[1].time == last_.time) extreme_[2] = now;
    const double overshoot = (lift - extreme_[1].lift) * (rising_ ? 1 : -1);
    const double periods_waited =
        (time - extreme_[1].time) / std::max(period_, 20 * (time - last_.time));
    const double swing = std::abs(extreme_[1].lift - previous_extreme_) * std::exp(-periods_waited);
    if (overshoot > 0) {
        extreme_ = {last_, now, now};
    } else if (-overshoot > std::max(swing / 3, 0.005 * force)) {
        if (rising_) {
            const double peak = time_of_peak();
            earlier_period_ = period_;
            period_ = ++peaks_ > 1 ? peak - peak_time_ : 0;
            peak_time_ = peak;
            const double rise = extreme_[1].lift - previous_extreme_;
            dwindling_peaks_ = rise < 0.93 * last_rise_ ? dwindling_peaks_ + 1 : 0;
            last_rise_ = rise;
        }
        previous_extreme_ = extreme_[1].lift;
        rising_ = !rising_;
        extreme_ = {last_, now, now};
    }
    last_ = now;
}

double Shedding::frequency() const {
    const bool is_regular = std::abs(period_ - earlier_period_) < period_ / 4;
    return is_regular && dwindling_peaks_ < 5 && last_.time - peak_time_ < 3 * period_ ? 1 / period_
                                                                                       : 0;
}

/// The time of the vertex of the parabola through the extreme and its two neighbours.
double Shedding::time_of_peak() const {
    const auto& [before, top, after] = extreme_;
    const double back = top.time - before.time;
    const double ahead = after.time - top.time;
    if (!(back > 0 && ahead > 0)) return top.time;
    const double rise = (top.lift - before.lift) / back;
    const double fall = (top.lift - after.lift) / ahead;
    // The slope goes linearly from the middle of one interval to the middle of the other.
    const double fraction = rise + fall > 0 ? std::clamp(rise / (rise + fall), 0.0, 1.0) : 0.5;
    return top.time + (fraction * (back + ahead) - back) / 2;
}

} // namespace whorl
