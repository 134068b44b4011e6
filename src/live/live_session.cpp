#include "live/live_session.h"

#include "core/validate.h"

#include <algorithm>

namespace whorl::live {
namespace {

/// A job that is done this soon is shown in the frame that started it.
constexpr double patience = 0.008;

Snapshot snapshot_of(Session& session) {
    Snapshot snapshot;
    snapshot.capture(session, {64, 64});
    return snapshot;
}

} // namespace

LiveSession::LiveSession(Session session)
    : scene_(session.scene()), snapshot_(snapshot_of(session)), worker_(std::move(session)) {}

void LiveSession::submit(Command command) {
    show_effect(command);
    // A slider dragged while the solver is busy leaves only its last value.
    const auto* set = std::get_if<Set>(&command);
    const auto* last = queue_.empty() ? nullptr : std::get_if<Set>(&queue_.back());
    if (set && last && set->key == last->key) queue_.pop_back();
    queue_.push_back(std::move(command));
}

void LiveSession::single_step() {
    paused = true;
    // A held key must not queue more steps than can be made in a moment.
    const double queued = (single_steps_ + (busy_ ? 1 : 0)) * snapshot_.last_step_ms / 1000;
    if (single_steps_ == 0 || queued < Pacer::longest_frame) ++single_steps_;
}

void LiveSession::update(double elapsed, glm::ivec2 finest) {
    if (!paused) pacer_.run(elapsed, speed, scene_.time.step);
    track_pace(elapsed);
    if (busy_) {
        if (auto job = worker_.collect(0)) finish_job(std::move(*job));
    }
    if (busy_) return;
    start_job(elapsed, finest);
    if (busy_) {
        auto job = worker_.collect(patience);
        if (job) finish_job(std::move(*job));
    }
    if (!paused) lead_ = busy_ ? 0 : pacer_.owed();
}

bool LiveSession::at_rest() const {
    return paused && !busy_ && queue_.empty() && single_steps_ == 0;
}

void LiveSession::start_job(double elapsed, glm::ivec2 finest) {
    if (!paused) single_steps_ = 0;
    const int steps = paused ? std::min(single_steps_, 1) : pacer_.take(scene_.time.step);
    if (paused) single_steps_ -= steps;
    if (steps == 0 && queue_.empty() && finest == finest_) return;
    finest_ = finest;
    Job job;
    job.commands = std::exchange(queue_, {});
    job.steps = steps;
    job.budget = std::clamp(elapsed, Pacer::longest_wait, 0.1);
    job.finest = finest;
    job.snapshot = std::exchange(spare_, {});
    job.snapshot.last_step_ms = snapshot_.last_step_ms;
    worker_.start(std::move(job));
    busy_ = true;
}

void LiveSession::finish_job(Job job) {
    busy_ = false;
    spare_ = std::exchange(snapshot_, std::move(job.snapshot));
    ++serial_;
    tally_.done += job.steps_done * scene_.time.step;
    if (!job.fault.empty()) fault_ = std::move(job.fault);
    if (job.blown_up) {
        fault_ += ", then press Reset";
        paused = true;
        single_steps_ = 0;
    }
    if (paused) lead_ = 0; // What is changed in a pause is shown just as it is.
    if (!job.scene) return;
    scene_ = std::move(*job.scene);
    for (const Command& command : queue_) show_effect(command);
}

void LiveSession::track_pace(double elapsed) {
    if (paused) {
        tally_ = {};
        return;
    }
    tally_.wall += elapsed;
    tally_.wanted += elapsed * speed;
    // Twenty steps or more, so that one more or less does not read as falling behind.
    if (tally_.wall < 1 || tally_.wanted < 20 * scene_.time.step) return;
    pace_ = std::min(tally_.done / tally_.wanted, 1.0);
    tally_ = {};
}

void LiveSession::show_effect(const Command& command) {
    try {
        if (const auto* set = std::get_if<Set>(&command)) scene_ = with_setting(scene_, *set);
        if (const auto* load = std::get_if<LoadScene>(&command)) {
            validate(load->scene);
            scene_ = load->scene;
        }
    } catch (const InputError&) {
        // The session refuses it too, and that is reported.
    }
}

} // namespace whorl::live
