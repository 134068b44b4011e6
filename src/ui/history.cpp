#include "ui/history.h"

#include <algorithm>

namespace whorl::ui {

void History::record(const live::Snapshot& snapshot) {
    if (snapshot.next_stage != Stage::forces) return;
    const Readouts& now = snapshot.readouts;
    if (!logbook_.record(snapshot)) samples_.clear();
    while (!samples_.empty() && samples_.back().step >= now.step) samples_.pop_back();
    samples_.push_back({now.step, now.time, now.residual, now.ink, now.energy,
                        snapshot.last_step_ms, now.unconverged, now.converged});
    while (samples_.size() > 2 && samples_[1].step <= now.step - kept_steps) samples_.pop_front();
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
