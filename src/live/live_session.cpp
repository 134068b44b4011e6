#include "live/live_session.h"

#include "core/edit.h"
#include "core/overloaded.h"
#include "core/validate.h"

#include <algorithm>

namespace whorl::live {
namespace {

/// A job that is done this soon is shown in the frame that started it.
constexpr double patience = 0.008;

Snapshots readouts_of(Sides& sides) {
    Snapshots snapshots;
    snapshots.capture(sides, {});
    return snapshots;
}

/// A slider dragged while the solver is busy need leave only its last value.
bool overrides(const Order& later, const Order& earlier) {
    const auto* first = std::get_if<Addressed>(&earlier);
    const auto* second = std::get_if<Addressed>(&later);
    if (!first || !second || first->side != second->side) return false;
    const auto* before = std::get_if<Set>(&first->command);
    const auto* after = std::get_if<Set>(&second->command);
    return before && after && before->key == after->key;
}

} // namespace

LiveSession::LiveSession(Session session) : LiveSession(Sides(std::move(session))) {}

LiveSession::LiveSession(Sides sides)
    : scenes_{sides.session(Side::a).scene()}, snapshots_(readouts_of(sides)),
      worker_(std::move(sides)) {}

void LiveSession::submit(Command command) {
    const auto side = std::holds_alternative<Set>(command) ? std::optional(edited()) : std::nullopt;
    enqueue(Addressed{std::move(command), side});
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
    edited_ = Side::b;
}

void LiveSession::join() {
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
    if (busy_) {
        if (auto job = worker_.collect(0)) finish_job(std::move(*job));
    }
    if (busy_) return;
    start_job(elapsed, framing);
    if (busy_) {
        auto job = worker_.collect(patience);
        if (job) finish_job(std::move(*job));
    }
    if (!paused) lead_ = busy_ ? 0 : pacer_.owed();
}

const Snapshot& LiveSession::snapshot() const {
    return edited() == Side::a ? snapshots_.sides.front() : snapshots_.sides.back();
}

bool LiveSession::at_rest() const {
    return paused && !busy_ && queue_.empty() && strides_.empty() && trials_.empty();
}

void LiveSession::enqueue(Order order) {
    show_effect(order);
    if (!queue_.empty() && overrides(order, queue_.back())) queue_.pop_back();
    queue_.push_back(std::move(order));
}

void LiveSession::start_job(double elapsed, const Framing& framing) {
    Job job;
    if (!paused) {
        strides_.clear();
        job.strides = pacer_.take(shortest_step());
    } else if (!strides_.empty()) {
        job.stride = strides_.front();
        job.strides = 1;
        strides_.pop_front();
    }
    // One finding is handed over at a time.
    if (!trials_.empty() && !finding_) job.trial = trials_.front();
    if (job.strides == 0 && queue_.empty() && !job.trial && framing == framing_) return;
    job.framing = framing_ = framing;
    job.orders = std::exchange(queue_, {});
    job.budget = std::clamp(elapsed, Pacer::longest_wait, 0.1);
    job.snapshots = std::exchange(spare_, {});
    worker_.start(std::move(job));
    busy_ = true;
}

void LiveSession::finish_job(Job job) {
    busy_ = false;
    spare_ = std::exchange(snapshots_, std::move(job.snapshots));
    ++serial_;
    tally_.done += job.strides_done * shortest_step();
    if (!job.fault.empty()) fault_ = std::move(job.fault);
    if (job.trial) {
        trials_.pop_front();
        finding_ = std::move(job.finding);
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
    if (paused) lead_ = 0; // What is changed in a pause is shown just as it is.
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

void LiveSession::show_effect(const Order& order) {
    const Overloaded show{[&](const Addressed& addressed) {
                              if (addressed.side != Side::b)
                                  show_effect(addressed.command, Side::a);
                              if (addressed.side != Side::a && comparing())
                                  show_effect(addressed.command, Side::b);
                          },
                          [&](Split) {
                              if (!comparing()) scenes_.push_back(scenes_.front());
                          },
                          [&](Join join) {
                              if (!comparing()) return;
                              scenes_.erase(scenes_.begin() + (join.kept == Side::a ? 1 : 0));
                              if (failure_ && failure_->side != join.kept) failure_.reset();
                              if (failure_) failure_->side = Side::a;
                          }};
    std::visit(show, order);
}

void LiveSession::show_effect(const Command& command, Side side) {
    Scene& scene = scenes_[index_of(side)];
    try {
        if (const auto* set = std::get_if<Set>(&command)) {
            scene = with_setting(scene, *set);
        } else if (const auto* load = std::get_if<LoadScene>(&command)) {
            validate(load->scene);
            scene = load->scene;
        } else if (!std::holds_alternative<Reset>(command)) {
            return;
        }
        if (failure_ && failure_->side == side) failure_.reset();
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
        // The session refuses it too, and that is reported.
    }
}

double LiveSession::shortest_step() const {
    return std::min(scenes_.front().time.step, scenes_.back().time.step);
}

} // namespace whorl::live
