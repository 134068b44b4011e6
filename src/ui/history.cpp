#include "ui/history.h"

#include <algorithm>

namespace whorl::ui {

void History::record(const live::Snapshot& snapshot) {
    if (snapshot.next_stage != Stage::forces) return;
    const Readouts& now = snapshot.readouts;
    if (!logbook_.record(snapshot)) samples_.clear(), ahead_.clear();
    while (!ahead_.empty() && ahead_.front().step <= now.step) ahead_.pop_front();
    while (!samples_.empty() && samples_.back().step >= now.step) samples_.pop_back();
    samples_.push_back({now.step, now.time, now.residual, now.ink, now.energy,
                        snapshot.last_step_ms, now.unconverged, now.converged});
    if (samples_.size() > 2 * Logbook::kept_entries)
        samples_.erase(samples_.begin(), samples_.end() - Logbook::kept_entries);
}

void History::wind_to(std::int64_t step) {
    logbook_.wind_to(step);
    wind(samples_, ahead_, step);
}

void History::branch() {
    logbook_.branch();
    ahead_.clear();
}

void History::start_anew() {
    logbook_.start_anew();
}

std::span<const Reading> History::samples() const {
    if (samples_.size() <= 2) return samples_;
    const auto inside =
        std::partition_point(samples_.begin() + 1, samples_.end(), [&](const Reading& one) {
            return one.step <= samples_.back().step - kept_steps;
        });
    return {inside - 1, samples_.end()};
}

bool History::gave_up() const {
    if (samples_.empty()) return false;
    const Reading& now = samples_.back();
    const auto recent =
        std::partition_point(samples_.begin(), samples_.end(),
                             [&](const Reading& one) { return one.step < now.step - 60; });
    return !now.converged || recent->unconverged < now.unconverged;
}

} // namespace whorl::ui
