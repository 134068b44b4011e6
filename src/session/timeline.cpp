#include "session/timeline.h"

#include "base/stopwatch.h"
#include "scene/edit.h"
#include "session/scene_diff.h"
#include "session/session_core.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl {
namespace {

constexpr int whole_solve = std::numeric_limits<int>::max();

template <class... Kinds>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

} // namespace

Timeline::Timeline(Session session, Keyframes::Budget budget)
    : session_(std::move(session)), history_(&core().history), keyframes_(budget) {
    if (!history_->cursor.recording.opening) *history_ = {}, start_recording();
}

Timeline Timeline::fork() const {
    Timeline copy(session_.fork());
    copy.keyframes_ = keyframes_;
    copy.keyframe_time_ = keyframe_time_;
    copy.work_since_keyframe_ = work_since_keyframe_;
    return copy;
}

void Timeline::resume(const Document& document) {
    core().restore(*document.present);
    const Recording& recording = document.recording;
    const bool behind = document.played < recording.log.size() || document.now != recording.end;
    move_to({recording, document.played, behind, document.now.stages, document.now.iterations});
    history_->widen(EditScope::flow);
    start_branch(false);
    resume_solve(document.present->solve_iterations);
    add_keyframe(document.present);
}

void Timeline::replay(const Recording& recording) {
    session_.apply(LoadScene{*recording.opening});
    move_to({recording, 0, true});
    play(false);
}

void Timeline::apply(const Command& command) {
    if (is_one_of<Undo, Redo>(command)) {
        const Direction direction = is_one_of<Undo>(command) ? Direction::undo : Direction::redo;
        return undo(direction, scope_to_restore(direction));
    }
    if (std::optional<Edit> edit = edit_of(command)) {
        record(std::move(*edit));
    } else {
        session_.apply(command);
        if (is_one_of<Reset, LoadScene>(command)) start_recording();
    }
    // A `Move` pushes the fluid as a stroke does, whereas a `Put` only places an object.
    history_->widen(is_one_of<Set, Put, Remove, Backdrop>(command) ? EditScope::scene
                                                                   : EditScope::flow);
}

void Timeline::truncate() {
    if (is_behind()) start_branch(true);
    history_->truncate();
}

// An edit after a rewind drops the recording ahead, which only the saved state can bring back.
void Timeline::begin_edit(std::string label) {
    history_->push(
        core().undo_point(std::move(label), is_behind() ? EditScope::flow : EditScope::nothing));
}

// After a blow-up, undo always restores the saved flow.
EditScope Timeline::scope_to_restore(Direction direction) const {
    const UndoPoint* const point = history_->next(direction);
    if (!point || point->scope == EditScope::flow || session_.blown_up()) return EditScope::flow;
    try {
        if (!is_on_the_way_to(*point)) static_cast<void>(edits_toward(*point));
    } catch (const InputError&) {
        return EditScope::flow; // No edit can bring back a start that was removed.
    }
    const SimulationClock& then = point->state->clock;
    const SimulationClock& now = core().driver.clock;
    return now.steps == then.steps && now.runs == then.runs ? EditScope::nothing : EditScope::scene;
}

void Timeline::undo(Direction direction, EditScope scope) {
    const UndoPoint* const point = history_->next(direction);
    if (!point) return;
    if (scope != EditScope::scene) {
        const int iterations = point->state->solve_iterations;
        core().restore_next(direction);
        move_to(history_->cursor);
        start_branch(true);
        return resume_solve(iterations);
    }
    UndoPoint left = core().undo_point();
    if (is_on_the_way_to(*point)) {
        // After a rewind to before the edit, only the recording ahead has to change.
        Cursor cursor = history_->cursor;
        cursor.recording = point->cursor.recording;
        move_to(std::move(cursor));
        start_branch(true);
    } else {
        for (Edit& edit : edits_toward(*point)) record(std::move(edit));
        truncate(); // In case there was no edit to do it.
    }
    history_->pop(direction, std::move(left));
}

void Timeline::step() {
    if (is_behind()) {
        play(true);
        if (!is_behind()) return; // The recording ended inside this step.
    }
    run([&] { session_.step(); });
}

void Timeline::advance(int iterations) {
    if (is_behind() && (due() || session_.steps() >= end().step)) return step();
    const bool solving = session_.next_stage() == Stage::solve;
    const std::int64_t steps = session_.steps();
    run([&] { session_.advance(iterations); });
    if (session_.steps() != steps) return;
    Cursor& cursor = history_->cursor;
    if (solving)
        cursor.iterations += std::min(std::max(iterations, 1), whole_solve - cursor.iterations);
    else
        ++cursor.stages, cursor.iterations = 0;
}

bool Timeline::seek(double time, Deadline deadline) {
    jump_toward(time);
    const auto has_arrived = [&] {
        return !is_behind() || (session_.time() + session_.scene().time.step / 2 >= time &&
                                session_.steps() < end().step);
    };
    try {
        while (!has_arrived()) {
            step();
            if (std::chrono::steady_clock::now() >= deadline) return has_arrived();
        }
    } catch (const BlowUp&) {
        // A recording that was made with other SIMD instructions can blow up where the original did
        // not. The next step reports it.
        return true;
    }
    return true;
}

RunPoint Timeline::end() const {
    return is_behind() ? history_->cursor.recording.end : core().now();
}

Document Timeline::document() const {
    UndoPoint point = core().undo_point();
    return {point.cursor.recording, core().now(), point.cursor.played, std::move(point.state), {}};
}

Document Timeline::document(double time, std::span<const Command> commands) const {
    Document result = document();
    const RunPoint at = point_at(time);
    const auto is_earlier = [&](const RunPoint& other) {
        return other.step < at.step ||
               (other.step == at.step && (other.is_immediate() || at == end()));
    };
    std::size_t kept = result.played;
    while (kept < history_->size() && is_earlier(history_->entry(kept).at)) ++kept;
    EditLog log = history_->prefix(kept);
    for (const Command& command : commands)
        if (std::optional<Edit> edit = edit_of(command)) log.push({at, std::move(*edit)});
    if (log.size() > kept) result.recording = {result.recording.opening, std::move(log), at};
    return result;
}

SessionCore& Timeline::core() const {
    return SessionCore::of(session_);
}

/// Finds the recorded step that is nearest to `time`, which must not be in the past. The time step
/// changes only at an edit, so between two edits the steps are evenly spaced.
RunPoint Timeline::point_at(double time) const {
    const History& log = *history_;
    RunPoint from = core().now();
    std::size_t next = log.cursor.played;
    for (; next < log.size() && log.entry(next).at.time <= time; ++next) from = log.entry(next).at;
    const RunPoint to = next < log.size() ? log.entry(next).at : end();
    if (to.step <= from.step) return next < log.size() ? RunPoint{from.step, from.time} : to;
    const auto steps = static_cast<double>(to.step - from.step);
    const double length = (to.time - from.time) / steps;
    const double count = std::clamp(std::round((time - from.time) / length), 0.0, steps);
    const RunPoint at{from.step + static_cast<std::int64_t>(count), from.time + count * length};
    return at.step == end().step ? end() : at;
}

/// Returns the first edit that has not been played, or null.
const LogEntry* Timeline::upcoming() const {
    const std::size_t played = history_->cursor.played;
    return played < history_->size() ? &history_->entry(played) : nullptr;
}

/// Returns the upcoming edit if it comes before the next step ends, or else null.
const LogEntry* Timeline::due() const {
    return upcoming() && upcoming()->at.step <= session_.steps() ? upcoming() : nullptr;
}

bool Timeline::is_on_recording(const Keyframe& keyframe) const {
    return keyframe.opening == history_->cursor.recording.opening &&
           keyframe.at.step <= end().step && history_->agrees_with(keyframe.log, keyframe.at.step);
}

const Keyframe* Timeline::keyframe_before(double time) const {
    return keyframes_.before(time, [&](const Keyframe& one) { return is_on_recording(one); });
}

/// Whether the session has been rewound to a state that the point's recording passes through too.
bool Timeline::is_on_the_way_to(const UndoPoint& point) const {
    const Recording& other = point.cursor.recording;
    if (!is_behind() || other.opening != history_->cursor.recording.opening) return false;
    History theirs;
    theirs.move_to(point.cursor);
    return session_.steps() < other.end.step &&
           theirs.agrees_with(history_->prefix(history_->cursor.played), session_.steps() + 1);
}

/// Returns the edits that give the session the scene with which the point's recording ends.
std::vector<Edit> Timeline::edits_toward(const UndoPoint& point) const {
    Scene target = point.state->scene;
    if (point.cursor.behind)
        for (const EditLog& log : point.cursor.recording.log.prefixes())
            if (log.size() > point.cursor.played)
                target = scene_after(std::move(target), log.back().edit);
    SetAll keys;
    std::vector<Edit> edits;
    std::ptrdiff_t before_keys = 0;
    for (const Command& command : scene_diff(session_.scene(), target)) {
        if (keys.settings.empty()) before_keys = std::ssize(edits);
        is_one_of<Set>(command) ? keys.settings.push_back(std::get<Set>(command))
                                : edits.push_back(edit_of(command).value());
    }
    if (!keys.settings.empty())
        edits.insert(edits.begin() + before_keys,
                     keys.settings.size() > 1 ? Edit(keys) : keys.settings.front());
    return edits;
}

void Timeline::execute(const Edit& edit) {
    std::visit([&](const auto& one) { core().edit(one); }, edit);
}

void Timeline::record(Edit edit) {
    const RunPoint at = core().now();
    execute(edit);
    truncate();
    history_->record({at, std::move(edit)});
}

void Timeline::start_recording() {
    move_to({{std::make_shared<const Scene>(without_stale_lesson(session_.scene())), {}, {}}});
    start_branch(false);
}

void Timeline::start_branch(bool has_past) {
    std::shared_ptr<const Branch>& branch = history_->branch;
    branch = std::make_shared<const Branch>(
        Branch{has_past ? branch : nullptr, session_.steps(), branch ? branch->document_id : 0});
}

/// Moves the cursor to where the session already is.
void Timeline::move_to(Cursor cursor) {
    history_->move_to(std::move(cursor));
    const Keyframe* const last = keyframe_before(session_.time());
    keyframe_time_ = last ? last->at.time : 0;
    // How long the steps from there took is not known, so the next keyframe is due at once.
    work_since_keyframe_ =
        keyframe_time_ < session_.time() ? std::numeric_limits<double>::max() : 0;
}

/// Brings a restored pressure solve, which has started again, back to where it was saved. That can
/// change its rounding, so the restart is recorded for replays to repeat.
void Timeline::resume_solve(int iterations) {
    if (iterations == 0 || session_.blown_up() || session_.next_stage() != Stage::solve) return;
    if (!is_behind()) history_->record({core().now(), RestartSolve{}});
    try {
        is_behind() ? session_.advance(iterations) : advance(iterations);
    } catch (const RunError&) {
        return; // An interrupted solve stays at its start, and the next step reports a blow-up.
    }
}

/// Runs the present step as far as the stages and iterations of `target`.
void Timeline::run_to(const RunPoint& target) {
    const std::int64_t steps = session_.steps();
    Cursor& cursor = history_->cursor;
    try {
        for (; cursor.stages < target.stages && session_.steps() == steps; ++cursor.stages) {
            session_.advance(whole_solve);
            if (session_.next_stage() == Stage::correct) {
                cursor.iterations = whole_solve; // It stays here if the correction is interrupted.
                session_.advance();
            }
            cursor.iterations = 0;
        }
        if (target.iterations > cursor.iterations && session_.next_stage() == Stage::solve)
            session_.advance(target.iterations - cursor.iterations);
        cursor.iterations = target.iterations;
        if (target.blown_up) session_.step();
    } catch (const BlowUp&) {
        if (!target.blown_up) throw;
    }
}

/// Plays the edits that are due before the next step and, if `inside_step`, those during it.
void Timeline::play(bool inside_step) {
    Cursor& cursor = history_->cursor;
    for (const LogEntry* next = due(); next && (inside_step || next->at.is_immediate());
         next = due()) {
        run_to(next->at);
        execute(next->edit);
        ++cursor.played;
        cursor.stages = cursor.iterations = 0;
    }
    const RunPoint last = end();
    if (upcoming() || session_.steps() < last.step) return;
    if (inside_step) run_to(last);
    cursor.behind = !inside_step && !last.is_immediate();
}

/// Calls `work`, which runs a step or part of one, and then brings the cursor up to date.
void Timeline::run(FunctionRef<void()> work) {
    const std::int64_t steps = session_.steps();
    Cursor& cursor = history_->cursor;
    const Stopwatch watch;
    try {
        work();
    } catch (const BlowUp&) {
        if (session_.steps() == steps) throw;
        cursor.stages = cursor.iterations = 0;
        // If the recorded run blew up here too, the replay goes on to its cure.
        const RunPoint next = upcoming() ? upcoming()->at : end();
        if (is_behind() && next.blown_up && next.step == session_.steps()) return play(true);
        throw;
    }
    work_since_keyframe_ += watch.seconds();
    if (session_.steps() == steps) return;
    cursor.stages = cursor.iterations = 0;
    add_keyframe_if_due();
    if (is_behind()) play(false);
}

// A replay may have passed an existing keyframe, in which case the work counts from there.
void Timeline::add_keyframe_if_due() {
    if (!keyframes_.is_due(work_since_keyframe_)) return;
    const double time = session_.time();
    const Keyframe* const passed = keyframe_before(time);
    if (!passed || passed->at.time <= keyframe_time_) return add_keyframe();
    work_since_keyframe_ *= (time - passed->at.time) / (time - keyframe_time_);
    keyframe_time_ = passed->at.time;
}

/// Keeps the present as a keyframe. `state` is a copy of it, if there is one already.
void Timeline::add_keyframe(std::shared_ptr<const SessionState> state) {
    const RunPoint now = core().now();
    if (!keyframes_.are_wanted() || !now.is_immediate() || session_.next_stage() != Stage::forces)
        return;
    const Stopwatch watch;
    keyframe_time_ = now.time;
    work_since_keyframe_ = 0;
    try {
        if (!state) keyframes_.release_spare(), state = core().save();
    } catch (const InputError&) {
        return keyframes_.release_all();
    }
    const Cursor& cursor = history_->cursor;
    keyframes_.add(
        {cursor.recording.opening, history_->prefix(cursor.played), now, std::move(state)},
        watch.seconds(), [&](const Keyframe& one) { return is_on_recording(one); });
}

/// Restores the last keyframe before `time`, unless the present is a better point to replay from.
void Timeline::jump_toward(double time) {
    const double target = std::max(time, 0.0) * (1 + 1e-12);
    // After an edit, the step that led here may have had another length.
    const std::size_t played = history_->cursor.played;
    const bool edited = played > 0 && history_->entry(played - 1).at.step == session_.steps();
    const bool goes_back = session_.time() > target + (edited ? 0 : session_.scene().time.step / 2);
    if (goes_back && !is_behind() && keyframe_time_ < session_.time()) add_keyframe();
    const Keyframe* const keyframe = keyframe_before(target);
    if (!goes_back && (!keyframe || keyframe->at.step <= session_.steps())) return;
    Recording recording = history_->cursor.recording;
    recording.end = end();
    if (!keyframe) return replay(recording);
    core().restore(*keyframe->state);
    move_to({std::move(recording), keyframe->log.size(), true});
    play(false);
}

} // namespace whorl
