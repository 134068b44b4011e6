#include "ui/instruments/logbook.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::ui {
namespace {

constexpr std::size_t kept_runs = 8;
/// More steps than a frame makes after an undo or a redo, at any usual speed.
constexpr std::int64_t leap = 30;

/// Takes out of each entry the one object that `now` lacks, or all if it is not just one.
template <class Reading>
void drop_missing(std::deque<Logbook::Entry>& entries, std::vector<Reading> Logbook::Entry::*list,
                  const std::vector<Reading>& now) {
    const std::vector<Reading> before = entries.back().*list;
    if (now.size() >= before.size()) return;
    // The others have hardly moved, and the later of them have moved up by one.
    std::size_t gone = 0;
    while (gone < now.size() && glm::distance(now[gone].at, before[gone].at) <=
                                    glm::distance(now[gone].at, before[gone + 1].at))
        ++gone;
    for (Logbook::Entry& entry : entries) {
        std::vector<Reading>& readings = entry.*list;
        if (now.size() + 1 != before.size()) readings.clear();
        if (gone < readings.size()) readings.erase(readings.begin() + gone);
    }
}

} // namespace

void Logbook::record(const live::Snapshot& snapshot) {
    if (snapshot.next_stage != Stage::forces) return;
    const Readouts& now = snapshot.readouts;
    const bool travelled = snapshot.undo_depth < undo_depth_ || snapshot.redo_depth < redo_depth_;
    const bool undone = snapshot.redo_depth > redo_depth_;
    undo_depth_ = snapshot.undo_depth;
    redo_depth_ = snapshot.redo_depth;
    if (!entries_.empty()) travel(now.step, travelled || undone);

    Entry entry{now.step, now.time, {}, {}};
    entry.bodies.assign(now.bodies.begin(),
                        now.bodies.begin() + std::min(now.bodies.size(), kept_objects));
    for (std::size_t i = 0; i < std::min(now.probes.size(), kept_objects); ++i)
        entry.probes.push_back(now.probes[i].front());
    if (!entries_.empty()) {
        drop_missing(entries_, &Entry::bodies, entry.bodies);
        drop_missing(entries_, &Entry::probes, entry.probes);
        if (entries_.back().step == now.step) entries_.pop_back();
    }
    entries_.push_back(std::move(entry));
    if (entries_.size() > kept_entries) entries_.pop_front();
}

void Logbook::travel(std::int64_t step, bool by_undo_or_redo) {
    if (step < entries_.back().step) {
        if (left_.size() == kept_runs) left_.erase(left_.begin());
        left_.push_back(entries_);
        if (!by_undo_or_redo) entries_.clear();
    } else if (by_undo_or_redo && step > entries_.back().step + leap) {
        const auto run = std::find_if(left_.rbegin(), left_.rend(), [&](const auto& one) {
            return one.front().step <= step && step <= one.back().step + leap;
        });
        entries_ = run == left_.rend() ? std::deque<Entry>{} : *run;
    }
    while (!entries_.empty() && entries_.back().step > step) entries_.pop_back();
}

std::vector<std::pair<double, Sample>> Logbook::readings_of(std::size_t probe) const {
    std::vector<std::pair<double, Sample>> readings;
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
        if (probe >= entry->probes.size()) break;
        if (entry->probes[probe].at != entries_.back().probes[probe].at) break;
        readings.emplace_back(entry->time, entry->probes[probe]);
    }
    std::reverse(readings.begin(), readings.end());
    return readings;
}

} // namespace whorl::ui
