#include "session/timeline.h"

#include "base/overloaded.h"
#include "scene/edit.h"
#include "session/moment.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace whorl {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr int whole_solve = std::numeric_limits<int>::max();

double seconds_since(WallClock::time_point start) {
    return std::chrono::duration<double>(WallClock::now() - start).count();
}

} // namespace

Timeline::Timeline(Session session, Keyframes::Budget budget)
    : session_(std::move(session)), keyframes_(budget) {
    start_anew();
}

Timeline::Timeline(const Timeline& other, Session session)
    : session_(std::move(session)), place_(other.place_), history_(other.history_),
      past_(other.past_), future_(other.future_), keyframes_(other.keyframes_),
      stretch_(other.stretch_) {}

Timeline Timeline::fork() const {
    return {*this, session_.fork()};
}

void Timeline::resume(const Document& document) {
    session_.return_to(*document.present);
    const Recording& recording = document.recording;
    const bool behind = document.played < recording.log.size() || document.now != recording.end;
    go_to({recording, behind, document.played, document.now.stages, document.now.iterations});
    keep(document.present);
}

void Timeline::replay(const Recording& recording) {
    session_.apply(LoadScene{*recording.opening});
    go_to({recording, true});
    play(false);
}

void Timeline::apply(const Command& command) {
    const Stamp at = now();
    session_.apply(command);
    const Overloaded follow{[&](Reset) { start_anew(); },
                            [&](const LoadScene&) { start_anew(); },
                            [&](Checkpoint) {
                                past_.push_back(place_);
                                future_.clear();
                                while (past_.size() > session_.undo_depth()) past_.pop_front();
                            },
                            [&](Undo) { travel(past_, future_); },
                            [&](Redo) { travel(future_, past_); },
                            [&](const auto& edit) {
                                branch();
                                place_.recording.log.push({at, edit});
                                history_.push_back(place_.recording.log);
                                place_.played = history_.size();
                                place_.stages = place_.iterations = 0;
                            }};
    std::visit(follow, command);
}

void Timeline::branch() {
    place_.recording.log = log_so_far();
    history_.resize(place_.played);
    place_.behind = false;
}

void Timeline::step() {
    if (is_behind()) {
        play(true);
        if (!is_behind()) return; // The recording ended within this step.
    }
    run([&] { session_.step(); });
}

void Timeline::advance(int iterations) {
    if (is_behind() && (due() || session_.steps() >= end().step)) return step();
    const bool solving = session_.next_stage() == Stage::solve;
    const std::int64_t steps = session_.steps();
    run([&] { session_.advance(iterations); });
    if (session_.steps() != steps) return;
    if (solving)
        place_.iterations += std::min(std::max(iterations, 1), whole_solve - place_.iterations);
    else
        ++place_.stages, place_.iterations = 0;
}

bool Timeline::seek(double time, Deadline deadline) {
    jump_toward(time);
    const auto is_there = [&] {
        return !is_behind() || (session_.time() + session_.scene().time.step / 2 >= time &&
                                session_.steps() < end().step);
    };
    try {
        while (!is_there()) {
            step();
            if (WallClock::now() >= deadline) return is_there();
        }
    } catch (const BlowUp&) {
        return true; // Only another instruction set leads here. The next step reports it.
    }
    return true;
}

Stamp Timeline::end() const {
    return is_behind() ? place_.recording.end : now();
}

Document Timeline::document() const {
    Document document{place_.recording, now(), place_.played, session_.present(), {}};
    document.recording.end = end();
    return document;
}

Document Timeline::document(double time, std::span<const Command> commands) const {
    Document result = document();
    const Stamp at = stamp_at(time);
    const auto comes_first = [&](const Stamp& other) {
        return other.step < at.step || (other.step == at.step && (other.is_plain() || at == end()));
    };
    std::size_t kept = played();
    while (kept < entries() && comes_first(entry(kept).at)) ++kept;
    Log log = kept > 0 ? history_[kept - 1] : Log{};
    for (const Command& command : commands)
        std::visit(
            [&]<class Kind>(const Kind& edit) {
                if constexpr (std::is_constructible_v<Edit, Kind>) log.push({at, edit});
            },
            command);
    if (log.size() > kept) result.recording = {place_.recording.opening, std::move(log), at};
    return result;
}

// The time step changes only at an entry, so between two the steps are evenly spaced.
Stamp Timeline::stamp_at(double time) const {
    Stamp from = now();
    std::size_t next = played();
    for (; next < entries() && entry(next).at.time <= time; ++next) from = entry(next).at;
    const Stamp to = next < entries() ? entry(next).at : end();
    if (to.step <= from.step) return next < entries() ? Stamp{from.step, from.time} : to;
    const auto steps = static_cast<double>(to.step - from.step);
    const double length = (to.time - from.time) / steps;
    const double count = std::clamp(std::round((time - from.time) / length), 0.0, steps);
    const Stamp at{from.step + static_cast<std::int64_t>(count), from.time + count * length};
    return at.step == end().step ? end() : at;
}

Stamp Timeline::now() const {
    return {session_.steps(), session_.time(), place_.stages, place_.iterations,
            session_.blown_up()};
}

/// The next entry, if it comes before the end of the next step.
const Entry* Timeline::due() const {
    const bool is_due = played() < entries() && entry(played()).at.step <= session_.steps();
    return is_due ? &entry(played()) : nullptr;
}

Log Timeline::log_so_far() const {
    return played() > 0 ? history_[played() - 1] : Log{};
}

bool Timeline::holds(const Keyframe& keyframe) const {
    const std::size_t count = keyframe.log.size();
    return keyframe.opening == place_.recording.opening && keyframe.at.step <= end().step &&
           count <= entries() && (count == 0 || history_[count - 1] == keyframe.log) &&
           (count == entries() || entry(count).at.step >= keyframe.at.step);
}

void Timeline::start_anew() {
    go_to({{std::make_shared<const Scene>(without_stale_lesson(session_.scene())), {}, {}}});
}

/// The session is there already.
void Timeline::go_to(Place place) {
    if (place.recording.log != place_.recording.log) history_ = place.recording.log.history();
    place_ = std::move(place);
    stretch_ = {};
    const Keyframe* const last =
        keyframes_.before(session_.time(), [&](const Keyframe& frame) { return holds(frame); });
    // How long the steps from there took is not known, so the next keyframe comes at once.
    stretch_.from = last ? last->at.time : 0;
    if (stretch_.from < session_.time()) stretch_.work = std::numeric_limits<double>::max();
    if (place_.iterations > 0) redo_solve();
}

/// A solve that is restored starts again. So does one that is edited, which a replay can repeat.
void Timeline::redo_solve() {
    const int iterations = std::exchange(place_.iterations, 0);
    if (session_.blown_up() || session_.next_stage() != Stage::solve) return;
    if (!is_behind()) {
        place_.iterations = iterations;
        apply(Set{"title", session_.scene().title});
    }
    try {
        reach({.iterations = iterations});
    } catch (const BlowUp&) {
        return; // The next step reports it.
    } catch (const Interrupted&) {
        return; // The solve stays at its start, which leads to the same result.
    }
}

void Timeline::travel(std::deque<Place>& from, std::deque<Place>& to) {
    if (from.empty()) return;
    to.push_back(place_);
    go_to(from.back());
    from.pop_back();
}

/// Works on the present step as far as `stamp` says.
void Timeline::reach(const Stamp& stamp) {
    const std::int64_t steps = session_.steps();
    try {
        for (; place_.stages < stamp.stages && session_.steps() == steps; ++place_.stages) {
            session_.advance(whole_solve);
            if (session_.next_stage() == Stage::correct) {
                place_.iterations = whole_solve; // It stays here if the correction is interrupted.
                session_.advance();
            }
            place_.iterations = 0;
        }
        if (stamp.iterations > place_.iterations)
            session_.advance(stamp.iterations - place_.iterations);
        place_.iterations = stamp.iterations;
        if (stamp.wrecked) session_.step();
    } catch (const BlowUp&) {
        if (!stamp.wrecked) throw;
    }
}

/// Makes the edits that are due before the next step and, if `within_step`, those during it.
void Timeline::play(bool within_step) {
    for (const Entry* next = due(); next && (within_step || next->at.is_plain()); next = due()) {
        reach(next->at);
        session_.apply(command_of(next->edit));
        ++place_.played;
        place_.stages = place_.iterations = 0;
    }
    const Stamp last = end();
    if (played() < entries() || session_.steps() < last.step) return;
    if (within_step) reach(last);
    place_.behind = !within_step && !last.is_plain();
}

/// `work` is some of a step, or all of it.
void Timeline::run(FunctionRef<void()> work) {
    const std::int64_t steps = session_.steps();
    const WallClock::time_point started = WallClock::now();
    try {
        work();
    } catch (const BlowUp&) {
        const bool stepped = session_.steps() != steps;
        if (stepped) place_.stages = place_.iterations = 0;
        const Stamp next = played() < entries() ? entry(played()).at : end();
        if (stepped && is_behind() && next.wrecked && next.step == session_.steps())
            return play(true);
        throw;
    }
    stretch_.work += seconds_since(started);
    if (session_.steps() == steps) return;
    place_.stages = place_.iterations = 0;
    keep_if_due();
    if (is_behind()) play(false);
}

void Timeline::keep_if_due() {
    if (!keyframes_.is_due(stretch_.work)) return;
    const double time = session_.time();
    const Keyframe* const passed =
        keyframes_.before(time, [&](const Keyframe& frame) { return holds(frame); });
    if (!passed || passed->at.time <= stretch_.from) return keep();
    stretch_ = {passed->at.time,
                stretch_.work * ((time - passed->at.time) / (time - stretch_.from))};
}

/// `moment` is the present, if that has been copied already.
void Timeline::keep(std::shared_ptr<const Session::Moment> moment) {
    if (!keyframes_.are_wanted() || !now().is_plain() || session_.next_stage() != Stage::forces)
        return;
    const WallClock::time_point started = WallClock::now();
    stretch_ = {session_.time(), 0};
    try {
        if (!moment) keyframes_.release_spare(), moment = session_.present();
    } catch (const InputError&) {
        return keyframes_.give_way();
    }
    keyframes_.add({place_.recording.opening, log_so_far(), now(), std::move(moment)},
                   seconds_since(started), [&](const Keyframe& frame) { return holds(frame); });
}

/// To the last keyframe before `time`, unless the present is a better place to start from.
void Timeline::jump_toward(double time) {
    const double reach = std::max(time, 0.0) * (1 + 1e-12);
    // After an edit, the step that led here may have had another length.
    const bool edited = played() > 0 && entry(played() - 1).at.step == session_.steps();
    const bool goes_back = session_.time() > reach + (edited ? 0 : session_.scene().time.step / 2);
    if (goes_back && !is_behind() && stretch_.from < session_.time()) keep();
    const Keyframe* const frame =
        keyframes_.before(reach, [&](const Keyframe& one) { return holds(one); });
    if (!goes_back && (!frame || frame->at.step <= session_.steps())) return;
    Recording recording = place_.recording;
    recording.end = end();
    if (!frame) return replay(recording);
    session_.return_to(*frame->moment);
    go_to({std::move(recording), true, frame->log.size()});
    play(false);
}

} // namespace whorl
