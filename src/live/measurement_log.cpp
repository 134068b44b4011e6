#include "live/measurement_log.h"

#include <glm/geometric.hpp>

#include <limits>
#include <utility>

namespace whorl::live {
namespace {

template <class Reading>
using TaggedList = std::vector<MeasurementLog::Tagged<Reading>>;

/// Gives each object of `now` the id that it had in `before`. If some have come or gone, the others
/// have kept their order and hardly moved, so the shorter list is matched by position.
template <class Reading>
void inherit_ids(TaggedList<Reading>& now, TaggedList<Reading> before) {
    const bool has_grown = now.size() > before.size();
    TaggedList<Reading>& shorter = has_grown ? before : now;
    TaggedList<Reading>& longer = has_grown ? now : before;
    auto next = longer.begin();
    for (auto one = shorter.begin(); one != shorter.end(); ++one, ++next) {
        next = std::ranges::min_element(
            next, longer.end() - (shorter.end() - one - 1), {},
            [&](const auto& other) { return glm::distance(other.reading.at, one->reading.at); });
        has_grown ? next->id = one->id : one->id = next->id;
    }
}

template <class Reading>
const Reading* find_reading(const TaggedList<Reading>& then, const TaggedList<Reading>& now,
                            std::size_t index) {
    if (index >= now.size()) return nullptr;
    const auto found = std::ranges::find(then, now[index].id, &MeasurementLog::Tagged<Reading>::id);
    return found == then.end() ? nullptr : &found->reading;
}

} // namespace

void MeasurementLog::record(const Snapshot& snapshot) {
    for (const auto& [readouts, branch] : snapshot.earlier_steps) add(readouts, branch, {});
    const Readouts& now = snapshot.readouts;
    if (snapshot.next_stage == Stage::forces)
        add(now, snapshot.branch,
            Totals{now.residual, now.ink + now.dark_ink, now.energy, snapshot.last_step_ms,
                   now.unconverged, now.converged, now.liquid});
}

void MeasurementLog::add(const Readouts& now, const std::shared_ptr<const Branch>& branch,
                         std::optional<Totals> totals) {
    const bool has_switched = branch != branch_;
    if (has_switched) switch_to(branch);
    Entry entry{.step = now.step, .time = now.time, .totals = totals};
    for (const BodyReadout& body : now.bodies)
        if (entry.bodies.size() < max_objects) entry.bodies.push_back({next_id_++, body});
    for (const std::vector<Sample>& probe : now.probes)
        if (entry.probes.size() < max_objects) entry.probes.push_back({next_id_++, probe.front()});

    auto at = std::ranges::lower_bound(entries_, now.step, {}, &Entry::step);
    const bool is_known = at != entries_.end() && at->step == now.step;
    // An undo may bring back an object that was removed in this very step, but not the one before.
    const bool has_previous = at != entries_.begin();
    if (is_known || has_previous) {
        const Entry& last = is_known && !(has_switched && has_previous) ? *at : at[-1];
        inherit_ids(entry.bodies, last.bodies), inherit_ids(entry.probes, last.probes);
    }
    present_ = at - entries_.begin() + 1;
    is_known ? * at = std::move(entry) : *entries_.emplace(at) = std::move(entry);
    if (entries_.size() < max_entries + max_entries / 4) return;
    // The oldest entries go, in batches. After a long rewind, those furthest ahead go too.
    const std::size_t oldest =
        std::min(entries_.size() - max_entries, present_ - std::min(present_, max_entries / 2));
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(oldest));
    entries_.resize(max_entries);
    present_ -= oldest;
}

// A new branch starts with the steps that it shares with its nearest ancestor that was logged.
void MeasurementLog::switch_to(const std::shared_ptr<const Branch>& branch) {
    constexpr std::size_t max_earlier = 8;
    if (earlier_.size() == max_earlier) earlier_.pop_front();
    earlier_.emplace_back(std::exchange(branch_, branch), std::exchange(entries_, {}));
    std::int64_t shared = std::numeric_limits<std::int64_t>::max();
    for (const Branch* child = branch.get(); child && child->parent; child = child->parent.get()) {
        shared = std::min(shared, child->step);
        for (const auto& [ancestor, logged] : earlier_)
            if (ancestor == child->parent)
                return entries_.assign(logged.begin(),
                                       std::ranges::upper_bound(logged, shared, {}, &Entry::step));
    }
}

const BodyReadout* MeasurementLog::body_in(const Entry& entry, std::size_t index) const {
    return find_reading(entry.bodies, entries().back().bodies, index);
}

const Sample* MeasurementLog::probe_in(const Entry& entry, std::size_t index) const {
    return find_reading(entry.probes, entries().back().probes, index);
}

std::vector<std::pair<double, Sample>> MeasurementLog::probe_series(std::size_t index) const {
    std::vector<std::pair<double, Sample>> series;
    for (auto i = present_; i-- > 0;) {
        const Sample* const sample = probe_in(entries_[i], index);
        if (!sample || (!series.empty() &&
                        (sample->at != series[0].second.at || sample->z != series[0].second.z)))
            break;
        series.emplace_back(entries_[i].time, *sample);
    }
    std::ranges::reverse(series);
    return series;
}

std::vector<std::pair<double, MeasurementLog::Totals>>
MeasurementLog::recent_totals(std::int64_t steps) const {
    std::vector<std::pair<double, Totals>> series;
    for (auto i = present_; i-- > 0;) {
        if (!entries_[i].totals) continue;
        series.emplace_back(entries_[i].time, *entries_[i].totals);
        if (entries_[i].step <= entries().back().step - steps) break;
    }
    std::ranges::reverse(series);
    return series;
}

std::optional<double> MeasurementLog::mean_cd(std::size_t index) const {
    const BodyReadout* const now = present_ > 0 ? body_in(entries().back(), index) : nullptr;
    if (!now || now->frequency <= 0) return std::nullopt;
    return mean_of(index, &BodyReadout::cd, 1 / now->frequency);
}

// It uses the trapezoid rule, since a seek leaves gaps and the time step may change.
std::optional<double> MeasurementLog::mean_of(std::size_t index, double BodyReadout::* member,
                                              double seconds, double ago) const {
    const BodyReadout* later = present_ > 0 ? body_in(entries().back(), index) : nullptr;
    if (!later) return std::nullopt;
    const double end = entries().back().time - ago;
    const double start = end - seconds;
    double sum = 0;
    for (auto i = present_ - 1; i > 0; --i) {
        const BodyReadout* const earlier = body_in(entries_[i - 1], index);
        if (!earlier) break;
        sum +=
            (earlier->*member + later->*member) / 2 *
            std::max(std::min(entries_[i].time, end) - std::max(entries_[i - 1].time, start), 0.0);
        if (entries_[i - 1].time <= start) return sum / seconds;
        later = earlier;
    }
    return std::nullopt;
}

bool MeasurementLog::recently_unconverged() const {
    const auto series = recent_totals(60);
    return !series.empty() &&
           (!series.back().second.converged ||
            series.front().second.unconverged < series.back().second.unconverged);
}

} // namespace whorl::live
