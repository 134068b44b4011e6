#include "session/rollback.h"

#include "base/overloaded.h"
#include "base/stop.h"
#include "base/stopwatch.h"

#include <utility>

namespace whorl {
namespace {

/// Wall seconds of calls after which a new copy is made, unless copying would then take more than
/// `copying_share` of the time.
constexpr double seconds_between_copies = 0.08;
constexpr double copying_share = 0.02;
/// A step that takes this much longer than restoring a copy would cannot be waited for, so each
/// such step gets a copy, whatever that costs.
constexpr double long_step_seconds = 0.2;

/// A pressure solve that is restored starts again, so a copy from inside one is not exact.
bool is_solving(const Session& session) {
    return session.next_stage() == Stage::solve || session.next_stage() == Stage::correct;
}

} // namespace

std::shared_ptr<Session::Rollback> Session::Rollback::fork() const {
    return std::make_shared<Rollback>(stop_);
}

void Session::Rollback::run(Session& session, std::optional<int> iterations) {
    if (stop_()) throw Interrupted();
    if (needs_copy(session)) make_copy(session);
    const Stopwatch watch;
    // A step is given as long as the way back would take, since it may well end by then.
    const auto wanted = [&] { return stop_() && watch.seconds() >= calls_seconds_; };
    const Stop stop(wanted);
    try {
        session.run_solver(iterations, start_ ? &stop : nullptr);
    } catch (const Interrupted&) {
        recover(session);
        throw;
    }
    last_run_seconds_ = watch.seconds();
    if (!start_) return;
    calls_.emplace_back(Run{iterations});
    calls_seconds_ += last_run_seconds_;
}

void Session::Rollback::follow(const Command& command, double seconds) {
    if (!start_ || std::holds_alternative<Checkpoint>(command)) return;
    const bool restarts =
        std::holds_alternative<Reset>(command) || std::holds_alternative<LoadScene>(command);
    // Going back has already dropped the copy, so an undo or a redo that gets here did nothing.
    if (std::holds_alternative<Undo>(command) || std::holds_alternative<Redo>(command)) return;
    // One that took longer than a copy has most likely allocated, which might fail a second time.
    if (restarts || seconds > copy_seconds_) return forget();
    calls_.emplace_back(command);
    calls_seconds_ += seconds;
    edited_ = edited_ || !std::holds_alternative<Stir>(command);
}

std::shared_ptr<const Session::Moment> Session::Rollback::share_copy(const Session& session) {
    if (is_solving(session)) return session.copy_into(nullptr);
    forget();
    own_.reset();
    const Stopwatch watch;
    start_ = session.copy_into(nullptr);
    copy_seconds_ = watch.seconds();
    return start_;
}

void Session::Rollback::forget() {
    start_.reset();
    calls_.clear();
    calls_seconds_ = 0;
    edited_ = false;
}

bool Session::Rollback::needs_copy(const Session& session) const {
    if (!start_) return true;
    if (calls_seconds_ < seconds_between_copies || is_solving(session)) return false;
    return edited_ || last_run_seconds_ > long_step_seconds + copy_seconds_ ||
           calls_seconds_ * copying_share >= copy_seconds_;
}

void Session::Rollback::make_copy(const Session& session) {
    forget();
    const Stopwatch watch;
    try {
        start_ = own_ = session.copy_into(std::exchange(own_, nullptr));
    } catch (const InputError&) {
        return; // There is no room for it, so this step will run to its end.
    }
    copy_seconds_ = watch.seconds();
}

void Session::Rollback::recover(Session& session) {
    const Clock clock = session.clock_;
    session.restore(*start_);
    const Overloaded repeat{[&](const Run& call) { session.run_solver(call.iterations, nullptr); },
                            [&](const Command& command) { session.carry_out(command); }};
    for (const auto& call : calls_) std::visit(repeat, call);
    session.clock_ = clock;
    edited_ = true; // The same step is likely to be tried again.
}

} // namespace whorl
