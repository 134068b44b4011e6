#include "live/live_session.h"

#include "base/overloaded.h"
#include "base/strings.h"
#include "base/threads.h"
#include "scene/edit.h"
#include "scene/object_lists.h"

#include <algorithm>
#include <iterator>

namespace whorl::live {
namespace {

/// A job that finishes within this many seconds is shown in the frame that started it.
constexpr double max_frame_wait = 0.008;

constexpr auto is_jump = is_any<UndoOrRedo, Seek, OpenDocument>;
constexpr auto is_opening = is_any<OpenScene, OpenDocument>;

/// Names the edit that begins with an operation, for the undo button and its notice.
std::string edit_label(const Operation& operation) {
    using std::string;
    const auto kind = [](ObjectKind one) { return string(name_of_kind(one)); };
    const Overloaded name{
        [](const Stir&) { return string("the stroke"); },
        [](const Set& set) { return "the change of " + in_quotes(set.key); },
        [](ClearInk) { return string("Clear"); },
        [](Reset) { return string("Reset"); },
        [](const LoadScene&) { return string("the change of scene"); },
        [&](const Put& put) {
            return (put.index ? "the change to the " : "the new ") + kind(kind_of(put.object));
        },
        [&](const Remove& gone) { return "the deletion of the " + kind(gone.kind); },
        [](const Move&) { return string("the move of the obstacle"); },
        [](const Place&) { return string("the move of the obstacle"); },
        [](const Grab&) { return string("the throw of the body"); },
        [](const Pour&) { return string("the new ink"); },
        [](const Backdrop&) { return string("the change of background"); },
        [](const auto&) { return string("the edit"); }};
    const auto* const sent = std::get_if<SideCommand>(&operation);
    return sent ? std::visit(name, sent->command) : name(LoadScene{});
}

/// Whether an operation can wait for a long step. A stroke or a dragged body acts on a running
/// flow, and if it interrupted the steps, a slow flow would stand still for as long as it lasted.
bool can_wait(const Operation& operation) {
    const auto* const sent = std::get_if<SideCommand>(&operation);
    if (!sent) return is_any<BeginEdit>(operation);
    return std::holds_alternative<Stir>(sent->command) ||
           std::holds_alternative<Move>(sent->command) ||
           std::holds_alternative<Grab>(sent->command);
}

/// Moves the readings of snapshots that no frame has shown into those that replace them.
void pass_readings_on(Snapshots& unseen, Snapshots& later) {
    if (unseen.sides.size() != later.sides.size()) return;
    for (std::size_t i = 0; i < later.sides.size(); ++i) {
        Snapshot& side = unseen.sides[i];
        std::vector<StepReading> all = std::move(side.earlier_steps);
        if (side.next_stage == Stage::forces) all.push_back({side.readouts, side.branch});
        std::ranges::move(later.sides[i].earlier_steps, std::back_inserter(all));
        later.sides[i].earlier_steps = std::move(all);
    }
}

/// Merges two queued commands of one gesture, on a slider or an object, since only the latest
/// position matters. Returns true if `later` now stands for both.
bool merge_into(Operation& later, const Operation& earlier) {
    const auto* const first = std::get_if<SideCommand>(&earlier);
    auto* const second = std::get_if<SideCommand>(&later);
    if (!first || !second || first->side != second->side) return false;
    if (const auto* const before = std::get_if<Move>(&first->command)) {
        auto* const after = std::get_if<Move>(&second->command);
        if (!after || before->index != after->index) return false;
        after->by += before->by, after->by_z += before->by_z, after->turn += before->turn;
        return true;
    }
    if (const auto* const before = std::get_if<Grab>(&first->command)) {
        const auto* const after = std::get_if<Grab>(&second->command);
        return after && before->index == after->index && before->to && after->to;
    }
    if (const auto* const before = std::get_if<Put>(&first->command)) {
        const auto* const after = std::get_if<Put>(&second->command);
        return after && before->index && before->index == after->index &&
               before->object.index() == after->object.index();
    }
    const auto* const before = std::get_if<Set>(&first->command);
    const auto* const after = std::get_if<Set>(&second->command);
    return before && after && before->key == after->key;
}

Snapshots snapshots_without_fields(Sides& sides) {
    Snapshots snapshots;
    snapshots.capture(sides, {});
    return snapshots;
}

} // namespace

LiveSession::LiveSession(Sides sides)
    : scenes_{sides.session(Side::a).scene()}, snapshots_(snapshots_without_fields(sides)),
      worker_(std::move(sides)) {}

void LiveSession::submit(Command command) {
    if (std::holds_alternative<Set>(command)) return submit(std::move(command), edited());
    const bool undoes = std::holds_alternative<Undo>(command);
    if (!undoes && !std::holds_alternative<Redo>(command))
        return enqueue(SideCommand{std::move(command), std::nullopt});
    editing_ = false;
    jump_pending_ = true;
    ++revision_;
    enqueue(UndoOrRedo{undoes ? Direction::undo : Direction::redo});
}

void LiveSession::name_edit(std::string label) {
    if (!std::exchange(editing_, true)) queue_.emplace_back(BeginEdit{std::move(label)});
}

void LiveSession::extend_edit(Command command, Side side) {
    const bool was_editing = std::exchange(editing_, true);
    submit(std::move(command), side);
    editing_ = was_editing;
}

void LiveSession::resume(Document document, std::size_t document_id) {
    paused = true;
    enqueue(OpenDocument{std::move(document), document_id});
}

void LiveSession::seek(double time) {
    paused = jump_pending_ = true;
    editing_ = false;
    single_steps_.clear();
    seek_ = time;
    if (!queue_.empty() && is_any<Seek>(queue_.back())) queue_.pop_back();
    enqueue(Seek{time});
}

void LiveSession::single_step(StepUnit unit) {
    paused = true;
    // A held key must not queue more steps than can be made in a moment.
    double step_ms = 0;
    for (const Snapshot& side : snapshots_.sides) step_ms += side.last_step_ms;
    const double queued =
        static_cast<double>(single_steps_.size() + (busy_ ? 1 : 0)) * step_ms / 1000;
    if (single_steps_.empty() || queued < Pacer::max_frame) single_steps_.push_back(unit);
}

void LiveSession::request(Experiment experiment) {
    if (std::ranges::count(experiments_, experiment) == 0) experiments_.push_back(experiment);
}

void LiveSession::cure() {
    if (!blow_up_) return;
    submit(blow_up_->cure, blow_up_->side);
    paused = false;
}

void LiveSession::split() {
    enqueue(Split{});
    split_revision_ = revision_;
    edited_ = Side::b;
}

void LiveSession::join() {
    if (revision_ != split_revision_) ++revision_; // What was saved may have been the other side.
    editing_ = false;
    kept_ = edited();
    enqueue(Join{kept_});
}

std::span<const Side> LiveSession::sides() const {
    static constexpr std::array both{Side::a, Side::b};
    return std::span(both).first(scenes_.size());
}

void LiveSession::update(double elapsed, const CaptureRequest& request) {
    if (!paused) pacer_.run(elapsed, speed, shortest_step());
    track_pace(elapsed);
    for (Snapshot& side : snapshots_.sides) side.earlier_steps.clear();
    playing_ = playing_ || !paused;
    const bool was_busy = busy_;
    if (auto job = busy_ ? worker_.collect(0) : std::nullopt) finish_job(std::move(*job));
    if (busy_) {
        const bool pause_waits = paused && playing_ && single_steps_.empty();
        if (pause_waits || !std::ranges::all_of(queue_, can_wait)) worker_.interrupt();
        return;
    }
    start_job(elapsed, request);
    if (auto job = busy_ ? worker_.collect(max_frame_wait) : std::nullopt) {
        if (was_busy) pass_readings_on(snapshots_, job->snapshots);
        finish_job(std::move(*job));
    }
    // Where a frame spans several steps, a part of one more cannot be seen, and costs time to draw.
    if (!paused) lead_ = busy_ || elapsed * speed > 2 * shortest_step() ? 0 : pacer_.backlog();
}

const RecordingSummary& LiveSession::recording() const {
    return snapshots_.recordings.at(std::min(index_of(edited()), snapshots_.sides.size() - 1));
}

bool LiveSession::awaits(Experiment::Kind kind) const {
    return std::ranges::count(experiments_, kind, &Experiment::kind) > 0;
}

bool LiveSession::at_rest() const {
    return paused && !busy_ && queue_.empty() && single_steps_.empty() && experiments_.empty();
}

void LiveSession::enqueue(Operation operation) {
    opening_ = opening_ || is_opening(operation);
    const bool edits = predict(operation);
    // Behind an undo, the scenes cannot tell whether a command will be refused.
    if (edits || (jump_pending_ && is_any<SideCommand>(operation))) {
        ++revision_;
        if (!editing_) name_edit(edit_label(operation));
    }
    if (edits && !queue_.empty() && merge_into(operation, queue_.back())) queue_.pop_back();
    queue_.push_back(std::move(operation));
}

void LiveSession::start_job(double elapsed, const CaptureRequest& request) {
    Job job;
    // An undo is first shown just where it lands, so a job that jumps makes no step. On one thread,
    // a scene that opens is also shown before its first step, which may be too slow to finish.
    const bool jumps = std::ranges::any_of(queue_, is_jump) || (!has_threads && opening_);
    if (!paused) {
        single_steps_.clear();
        if (!jumps) job.units = pacer_.take(shortest_step());
    } else if (!single_steps_.empty() && !jumps) {
        job.unit = single_steps_.front();
        job.units = 1;
        single_steps_.pop_front();
    }
    // One result is handed over at a time.
    if (!experiments_.empty() && !result_) job.experiment = experiments_.front();
    redraws_ = job.units > 0 || !std::ranges::all_of(queue_, is_any<FetchDocument>) ||
               job.experiment || request != request_;
    if (!redraws_ && queue_.empty()) return;
    job.request = request_ = request;
    job.operations = std::exchange(queue_, {});
    // On one thread the steps delay the frame, so they get only a part of its time.
    job.budget = has_threads ? std::clamp(elapsed, Pacer::max_wait, 0.1)
                             : std::clamp(elapsed / 2, max_frame_wait, 0.1);
    job.snapshots = std::exchange(spare_, {});
    const bool urgent = std::ranges::any_of(job.operations, is_urgent);
    worker_.start(std::move(job));
    if (urgent) worker_.interrupt(); // A job's answers come only when it ends.
    busy_ = true;
    playing_ = !paused;
}

void LiveSession::finish_job(Job job) {
    busy_ = false;
    spare_ = std::exchange(snapshots_, std::move(job.snapshots));
    ++serial_;
    tally_.done += job.units_done * shortest_step();
    if (!job.error.empty()) error_ = std::move(job.error);
    queue_.insert(queue_.begin(), job.operations.begin(), job.operations.end());
    if (std::ranges::none_of(queue_, is_any<Seek>)) seek_.reset();
    opening_ = std::ranges::any_of(queue_, is_opening);
    jump_pending_ = jump_pending_ && !queue_.empty();
    std::ranges::move(job.documents, std::back_inserter(documents_));
    const auto drops_step = [](const Operation& one) { return is_jump(one) || discards_flow(one); };
    if (job.interrupted && !playing_ && std::ranges::none_of(queue_, drops_step))
        single_steps_.push_front(job.unit);
    if (job.jumped || job.undone) blow_up_.reset();
    if (job.stuck) paused = true;
    if (job.experiment && job.operations.empty()) {
        experiments_.pop_front();
        result_ = std::move(job.result);
    }
    if (job.undone) {
        undone_ = std::move(job.undone);
        undone_->counts_changed =
            object_counts(job.scenes.front()) != object_counts(scenes_.front());
    }
    if (job.blow_up) {
        blow_up_ = job.blow_up;
        single_steps_.clear();
    }
    if (!job.scenes.empty()) {
        scenes_ = std::move(job.scenes);
        for (const Operation& operation : queue_) predict(operation);
    }
    if (job.blow_up && blow_up_) paused = true; // A queued command may already have cured it.
    if (paused && redraws_) lead_ = 0; // What is changed in a pause is shown just as it is.
}

void LiveSession::track_pace(double elapsed) {
    if (paused || !experiments_.empty()) {
        tally_ = {};
        return;
    }
    tally_.wall += elapsed;
    tally_.wanted += elapsed * speed;
    // It takes twenty steps or more, so that one more or less does not read as falling behind.
    if (tally_.wall < 1 || tally_.wanted < 20 * shortest_step()) return;
    pace_ = std::min(tally_.done / tally_.wanted, 1.0);
    tally_ = {};
}

/// Changes the scenes as the operation will change the sessions'. Returns whether it is an edit
/// that they allow.
bool LiveSession::predict(const Operation& operation) {
    const auto on_sides = [&](const Command& command, std::optional<Side> only) {
        bool allowed = false;
        for (const Side side : sides())
            if (only.value_or(side) == side) allowed = predict(command, side) || allowed;
        return allowed;
    };
    if (const auto* const sent = std::get_if<SideCommand>(&operation))
        return on_sides(sent->command, sent->side);
    if (const auto* const open = std::get_if<OpenScene>(&operation))
        return on_sides(LoadScene{open->scene}, std::nullopt);
    if (const auto* const open = std::get_if<OpenDocument>(&operation)) {
        scenes_ = {open->document.scene()};
        return true;
    }
    if (is_any<Split>(operation) && !comparing()) scenes_.push_back(scenes_.front());
    if (const auto* const join = std::get_if<Join>(&operation); join && comparing()) {
        scenes_.erase(scenes_.begin() + (join->kept == Side::a ? 1 : 0));
        if (blow_up_ && blow_up_->side != join->kept) blow_up_.reset();
        if (blow_up_) blow_up_->side = Side::a;
    }
    return false;
}

bool LiveSession::predict(const Command& command, Side side) {
    Scene& scene = scenes_[index_of(side)];
    try {
        scene = with_command(scene, command);
    } catch (const InputError&) {
        return false; // The session will refuse it too, and report that.
    }
    const bool ends_blow_up =
        std::holds_alternative<Set>(command) || std::holds_alternative<LoadScene>(command) ||
        std::holds_alternative<Reset>(command) ||
        (blow_up_ && blow_up_->in_formula &&
         (std::holds_alternative<Put>(command) || std::holds_alternative<Remove>(command)));
    if (ends_blow_up && blow_up_ && blow_up_->side == side) blow_up_.reset();
    return true;
}

double LiveSession::shortest_step() const {
    return std::min(scenes_.front().time.step, scenes_.back().time.step);
}

} // namespace whorl::live
