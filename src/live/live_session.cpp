#include "live/live_session.h"

#include "base/overloaded.h"
#include "scene/edit.h"
#include "scene/object_lists.h"

#include <algorithm>
#include <iterator>
#include <type_traits>

namespace whorl::live {
namespace {

/// A job that is done this soon is shown in the frame that started it.
constexpr double frame_patience = 0.008;

Snapshots readouts_of(Sides& sides) {
    Snapshots snapshots;
    snapshots.capture(sides, {});
    return snapshots;
}

template <class Kind>
bool is_a(const Order& order) {
    return std::holds_alternative<Kind>(order);
}

/// Whether it goes to another moment of the flow.
bool lands(const Order& order) {
    const auto* addressed = std::get_if<Addressed>(&order);
    return addressed ? travels(addressed->command) : is_a<Seek>(order) || is_a<Resume>(order);
}

/// A stroke or a dragged body acts on a flow that runs. If they interrupted its steps, a slow flow
/// would stand still for as long as they last.
bool can_wait(const Order& order) {
    const auto* addressed = std::get_if<Addressed>(&order);
    return addressed && (std::holds_alternative<Stir>(addressed->command) ||
                         std::holds_alternative<Move>(addressed->command) ||
                         std::holds_alternative<Checkpoint>(addressed->command));
}

/// For when `later` takes the place of snapshots that no frame has shown.
void pass_readings_on(Snapshots& unseen, Snapshots& later) {
    if (unseen.sides.size() != later.sides.size()) return;
    for (std::size_t i = 0; i < later.sides.size(); ++i) {
        Snapshot& side = unseen.sides[i];
        std::vector<StepReading> all = std::move(side.earlier_steps);
        if (side.next_stage == Stage::forces)
            all.push_back({side.readouts, side.undo_depth, side.redo_depth});
        std::ranges::move(later.sides[i].earlier_steps, std::back_inserter(all));
        later.sides[i].earlier_steps = std::move(all);
    }
}

/// A slider or an object that is dragged while the solver is busy need leave only where it got to.
/// Returns true if `later` now stands for both.
bool absorb(Order& later, const Order& earlier) {
    const auto* first = std::get_if<Addressed>(&earlier);
    auto* second = std::get_if<Addressed>(&later);
    if (!first || !second || first->side != second->side) return false;
    const Overloaded join{[](const Set& before, Set& after) { return before.key == after.key; },
                          [](const Put& before, Put& after) {
                              return before.index && before.index == after.index &&
                                     before.object.index() == after.object.index();
                          },
                          [](const Move& before, Move& after) {
                              if (before.index != after.index) return false;
                              after.by += before.by;
                              after.by_z += before.by_z;
                              after.turn += before.turn;
                              return true;
                          }};
    const auto both = [&]<class Kind>(std::type_identity<Kind>) {
        const auto* before = std::get_if<Kind>(&first->command);
        auto* after = std::get_if<Kind>(&second->command);
        return before && after && join(*before, *after);
    };
    return both(std::type_identity<Set>{}) || both(std::type_identity<Put>{}) ||
           both(std::type_identity<Move>{});
}

} // namespace

LiveSession::LiveSession(Timeline timeline) : LiveSession(Sides(std::move(timeline))) {}

LiveSession::LiveSession(Sides sides)
    : scenes_{sides.session(Side::a).scene()}, snapshots_(readouts_of(sides)),
      worker_(std::move(sides)) {}

void LiveSession::submit(Command command) {
    const auto side = std::holds_alternative<Set>(command) ? std::optional(edited()) : std::nullopt;
    if (travels(command)) editing_ = false, travelling_ = true, ++revision_;
    if (std::holds_alternative<Checkpoint>(command)) editing_ = true;
    enqueue(Addressed{std::move(command), side});
}

void LiveSession::submit(Command command, Side side) {
    enqueue(Addressed{std::move(command), side});
}

void LiveSession::open(Scene scene, std::size_t place) {
    enqueue(Open{std::move(scene), place});
}

void LiveSession::resume(Document document, std::size_t place) {
    paused = true;
    enqueue(Resume{std::move(document), place});
}

void LiveSession::seek(double time) {
    paused = travelling_ = true;
    editing_ = false;
    strides_.clear();
    seek_ = time;
    if (!queue_.empty() && std::holds_alternative<Seek>(queue_.back())) queue_.pop_back();
    enqueue(Seek{time});
}

const Reel& LiveSession::reel() const {
    return snapshots_.reels.at(std::min(index_of(edited()), snapshots_.sides.size() - 1));
}

void LiveSession::single_step(Stride stride) {
    paused = true;
    // A held key must not queue more steps than can be made in a moment.
    double step_ms = 0;
    for (const Snapshot& side : snapshots_.sides) step_ms += side.last_step_ms;
    const double queued = static_cast<double>(strides_.size() + (busy_ ? 1 : 0)) * step_ms / 1000;
    if (strides_.empty() || queued < Pacer::longest_frame) strides_.push_back(stride);
}

void LiveSession::split() {
    enqueue(Split{});
    split_revision_ = revision_;
    edited_ = Side::b;
}

void LiveSession::join() {
    if (revision_ != split_revision_) ++revision_; // What was saved may have been the other side.
    enqueue(Join{edited()});
}

void LiveSession::edit(Side side) {
    edited_ = side;
}

void LiveSession::request(Trial trial) {
    if (std::find(trials_.begin(), trials_.end(), trial) == trials_.end()) trials_.push_back(trial);
}

bool LiveSession::awaits(Trial::Kind kind) const {
    return std::any_of(trials_.begin(), trials_.end(),
                       [&](const Trial& trial) { return trial.kind == kind; });
}

void LiveSession::cure() {
    if (!failure_) return;
    enqueue(Addressed{failure_->cure, failure_->side});
    paused = false;
}

void LiveSession::update(double elapsed, const Framing& framing) {
    if (!paused) pacer_.run(elapsed, speed, shortest_step());
    track_pace(elapsed);
    for (Snapshot& side : snapshots_.sides) side.earlier_steps.clear();
    playing_ = playing_ || !paused;
    const bool was_busy = busy_;
    if (busy_) {
        if (auto job = worker_.collect(0)) finish_job(std::move(*job));
    }
    if (busy_) {
        if (is_held_up()) worker_.interrupt();
        return;
    }
    // The steps that have just come in must be charted before the flow goes to another moment.
    const bool waits = !was_busy || std::ranges::none_of(queue_, lands);
    start_job(elapsed, framing);
    if (busy_ && waits) {
        if (auto job = worker_.collect(frame_patience)) {
            if (was_busy) pass_readings_on(snapshots_, job->snapshots);
            finish_job(std::move(*job));
        }
    }
    // Where a frame spans several steps, a part of one more cannot be seen, and costs time to draw.
    if (!paused) lead_ = busy_ || elapsed * speed > 2 * shortest_step() ? 0 : pacer_.owed();
}

std::span<const Side> LiveSession::sides() const {
    static constexpr std::array both{Side::a, Side::b};
    return std::span(both).first(scenes_.size());
}

bool LiveSession::at_rest() const {
    return paused && !busy_ && queue_.empty() && strides_.empty() && trials_.empty();
}

void LiveSession::enqueue(Order order) {
    opening_ = opening_ || replaces(order);
    const bool edits = show_effect(order);
    // Behind an undo, the scenes cannot tell whether a command will be refused.
    const auto* addressed = std::get_if<Addressed>(&order);
    const bool may_edit = edits || (travelling_ && addressed && !travels(addressed->command));
    if (may_edit) ++revision_;
    if (may_edit && !std::exchange(editing_, true))
        queue_.emplace_back(Addressed{Checkpoint{}, std::nullopt});
    if (edits && !queue_.empty() && absorb(order, queue_.back())) queue_.pop_back();
    queue_.push_back(std::move(order));
}

/// Whether something that the user has done waits for the job.
bool LiveSession::is_held_up() const {
    return !std::ranges::all_of(queue_, can_wait) || (paused && playing_ && strides_.empty());
}

void LiveSession::start_job(double elapsed, const Framing& framing) {
    Job job;
    // An undo is shown just where it lands, so that histories know what to drop.
    const bool jumps = std::ranges::any_of(queue_, lands);
    if (!paused) {
        strides_.clear();
        if (!jumps) job.strides = pacer_.take(shortest_step());
    } else if (!strides_.empty() && !jumps) {
        job.stride = strides_.front();
        job.strides = 1;
        strides_.pop_front();
    }
    // One finding is handed over at a time.
    if (!trials_.empty() && !finding_) job.trial = trials_.front();
    redraws_ = job.strides > 0 || !std::ranges::all_of(queue_, is_a<Fetch>) || job.trial ||
               framing != framing_;
    if (!redraws_ && queue_.empty()) return;
    job.framing = framing_ = framing;
    job.orders = std::exchange(queue_, {});
    job.budget = std::clamp(elapsed, Pacer::longest_wait, 0.1);
    job.snapshots = std::exchange(spare_, {});
    const bool awaited = std::ranges::any_of(job.orders, is_awaited);
    worker_.start(std::move(job));
    if (awaited) worker_.interrupt(); // Its answers come only as it ends.
    busy_ = true;
    playing_ = !paused;
}

void LiveSession::finish_job(Job job) {
    busy_ = false;
    spare_ = std::exchange(snapshots_, std::move(job.snapshots));
    ++serial_;
    tally_.done += job.strides_done * shortest_step();
    if (!job.fault.empty()) fault_ = std::move(job.fault);
    const bool obeyed = job.orders.empty();
    queue_.insert(queue_.begin(), job.orders.begin(), job.orders.end());
    if (std::ranges::none_of(queue_, is_a<Seek>)) seek_.reset();
    opening_ = std::ranges::any_of(queue_, replaces);
    std::ranges::move(job.documents, std::back_inserter(documents_));
    const auto supersedes = [](const Order& order) { return lands(order) || abandons(order); };
    if (job.interrupted && !playing_ && std::ranges::none_of(queue_, supersedes))
        strides_.push_front(job.stride);
    if (job.jumped) failure_.reset();
    if (job.stuck) paused = true;
    if (job.trial && obeyed) {
        trials_.pop_front();
        finding_ = std::move(job.finding);
    }
    trail_ = std::move(job.trail);
    travelling_ = travelling_ && !queue_.empty();
    if (job.travel) {
        travel_ = std::move(job.travel);
        travel_->recounted = object_counts(job.scenes.front()) != object_counts(scenes_.front());
        failure_.reset();
    }
    if (job.failure) {
        failure_ = job.failure;
        strides_.clear();
    }
    if (!job.scenes.empty()) {
        scenes_ = std::move(job.scenes);
        for (const Order& order : queue_) show_effect(order);
    }
    if (job.failure && failure_) paused = true; // Unless a queued order has already answered it.
    if (paused && redraws_) lead_ = 0; // What is changed in a pause is shown just as it is.
}

void LiveSession::track_pace(double elapsed) {
    if (paused || !trials_.empty()) {
        tally_ = {};
        return;
    }
    tally_.wall += elapsed;
    tally_.wanted += elapsed * speed;
    // Twenty steps or more, so that one more or less does not read as falling behind.
    if (tally_.wall < 1 || tally_.wanted < 20 * shortest_step()) return;
    pace_ = std::min(tally_.done / tally_.wanted, 1.0);
    tally_ = {};
}

bool LiveSession::show_effect(const Order& order) {
    const Overloaded show{
        [&](const Addressed& addressed) { return show_effect(addressed.command, addressed.side); },
        [&](const Open& open) { return show_effect(LoadScene{open.scene}, std::nullopt); },
        [&](const Resume& resume) {
            scenes_ = {resume.document.scene()};
            return true;
        },
        [](Seek) { return false; },
        [](Fetch) { return false; },
        [&](Split) {
            if (!comparing()) scenes_.push_back(scenes_.front());
            return false;
        },
        [&](Join join) {
            if (!comparing()) return false;
            scenes_.erase(scenes_.begin() + (join.kept == Side::a ? 1 : 0));
            if (failure_ && failure_->side != join.kept) failure_.reset();
            if (failure_) failure_->side = Side::a;
            return false;
        }};
    return std::visit(show, order);
}

bool LiveSession::show_effect(const Command& command, std::optional<Side> side) {
    if (travels(command) || std::holds_alternative<Checkpoint>(command)) return false;
    const bool on_a = side != Side::b && show_effect_on(Side::a, command);
    const bool on_b = side != Side::a && comparing() && show_effect_on(Side::b, command);
    return on_a || on_b;
}

bool LiveSession::show_effect_on(Side side, const Command& command) {
    Scene& scene = scenes_[index_of(side)];
    try {
        scene = with_command(scene, command);
    } catch (const InputError&) {
        return false; // The session refuses it too, and that is reported.
    }
    const bool answers = std::holds_alternative<Set>(command) ||
                         std::holds_alternative<LoadScene>(command) ||
                         std::holds_alternative<Reset>(command);
    if (answers && failure_ && failure_->side == side) failure_.reset();
    return true;
}

double LiveSession::shortest_step() const {
    return std::min(scenes_.front().time.step, scenes_.back().time.step);
}

} // namespace whorl::live
