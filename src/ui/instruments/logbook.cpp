#include "ui/instruments/logbook.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace whorl::ui {
namespace {

constexpr std::size_t kept_runs = 8;
/// More steps than a frame makes after a redo, at any usual speed.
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

bool Logbook::record(const live::Snapshot& snapshot) {
    bool same_run = true;
    for (const auto& [readouts, undo_depth, redo_depth] : snapshot.earlier_steps)
        same_run = add(readouts, undo_depth, redo_depth) && same_run;
    if (snapshot.next_stage != Stage::forces) return same_run;
    return add(snapshot.readouts, snapshot.undo_depth, snapshot.redo_depth) && same_run;
}

bool Logbook::add(const Readouts& now, std::size_t undo_depth, std::size_t redo_depth) {
    std::deque<Entry>& all = run_.entries;
    const bool anew = std::exchange(anew_, false) && !all.empty();
    if (anew) leave_for({{}, undo_depth});
    const bool same_run = !anew && (all.empty() || follow(now.step, undo_depth, redo_depth));
    while (!ahead_.empty() && (!same_run || ahead_.front().step <= now.step)) ahead_.pop_front();
    // A removal changes the past entries, so its undo needs the run as it was.
    if (!all.empty() && undo_depth > run_.last_depth &&
        (now.bodies.size() < all.back().bodies.size() ||
         now.probes.size() < all.back().probes.size()))
        leave_for({all, undo_depth});
    run_.last_depth = undo_depth;
    redo_depth_ = redo_depth;
    while (!all.empty() && all.back().step > now.step) all.pop_back();

    Entry entry{now.step, now.time, {}, {}};
    entry.bodies.assign(now.bodies.begin(),
                        now.bodies.begin() + std::min(now.bodies.size(), kept_objects));
    for (std::size_t i = 0; i < std::min(now.probes.size(), kept_objects); ++i)
        entry.probes.push_back(now.probes[i].front());
    if (!all.empty()) {
        if (entry.bodies.size() < all.back().bodies.size() ||
            entry.probes.size() < all.back().probes.size())
            run_.removal = now.step;
        drop_missing(all, &Entry::bodies, entry.bodies);
        drop_missing(all, &Entry::probes, entry.probes);
        if (all.back().step == now.step) all.pop_back();
    }
    all.push_back(std::move(entry));
    if (all.size() > kept_entries) all.pop_front();
    return same_run;
}

void Logbook::wind_to(std::int64_t step) {
    // From before a removal, the objects are numbered otherwise than in the entries.
    if (run_.removal && step <= *run_.removal) {
        run_.entries.clear();
        run_.removal.reset();
        ahead_.clear();
    }
    wind(run_.entries, ahead_, step);
}

bool Logbook::follow(std::int64_t step, std::size_t depth, std::size_t redo_depth) {
    const bool undone = redo_depth > redo_depth_;
    // A new edit ends what could be redone too, but it does not land where an undo left off.
    const bool redone = redo_depth < redo_depth_;
    const auto found = std::find_if(left_.rbegin(), left_.rend(), [&](const Run& run) {
        if (undone) return depth < run_.first_depth && run.first_depth <= depth;
        const std::int64_t since = step - run.entries.back().step;
        return redone && run.last_depth == depth && since >= 0 && since <= leap;
    });
    if (!undone && found == left_.rend() && step >= run_.entries.back().step) return true;

    const bool stays = undone && depth >= run_.first_depth;
    leave_for(stays ? run_ : found != left_.rend() ? *found : Run{{}, depth});
    return stays;
}

void Logbook::leave_for(Run next) {
    if (left_.size() == kept_runs) left_.erase(left_.begin());
    left_.push_back(std::exchange(run_, std::move(next)));
}

std::vector<std::pair<double, Sample>> Logbook::readings_of(std::size_t probe) const {
    std::vector<std::pair<double, Sample>> readings;
    for (auto entry = entries().rbegin(); entry != entries().rend(); ++entry) {
        if (probe >= entry->probes.size()) break;
        if (entry->probes[probe].at != entries().back().probes[probe].at ||
            entry->probes[probe].z != entries().back().probes[probe].z)
            break;
        readings.emplace_back(entry->time, entry->probes[probe]);
    }
    std::reverse(readings.begin(), readings.end());
    return readings;
}

// By the trapezoid rule, since a seek leaves gaps and the time step may change.
std::optional<double> Logbook::mean_cd(std::size_t body) const {
    const std::deque<Entry>& all = entries();
    if (all.empty() || body >= all.back().bodies.size()) return std::nullopt;
    const double frequency = all.back().bodies[body].frequency;
    if (frequency <= 0) return std::nullopt;
    const double start = all.back().time - 1 / frequency;
    double sum = 0;
    for (std::size_t i = all.size() - 1; i > 0 && body < all[i - 1].bodies.size(); --i) {
        const double mean = (all[i - 1].bodies[body].cd + all[i].bodies[body].cd) / 2;
        sum += mean * (all[i].time - std::max(all[i - 1].time, start));
        if (all[i - 1].time <= start) return sum * frequency;
    }
    return std::nullopt;
}

} // namespace whorl::ui
