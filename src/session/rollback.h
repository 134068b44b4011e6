#pragma once

#include "session/solver_driver.h"

#include <functional>
#include <memory>
#include <vector>

namespace whorl {

/// Makes steps interruptible. The solver works in place, so an interrupted step leaves its fields
/// half written, and a copy before every step would slow short steps down. This class keeps a copy
/// from a little earlier and a list of the calls made since. After an interruption it restores the
/// copy and repeats those calls, which gives the same bits.
class Rollback {
public:
    using Call = std::function<void(SolverDriver&)>;

    explicit Rollback(std::function<bool()> stop) : stop_(std::move(stop)) {}
    /// A fork gets the same condition, and makes its own copy of the state.
    Rollback(const Rollback& other) : stop_(other.stop_) {}

    /// Calls `SolverDriver::run`. If it throws `Interrupted`, the simulation is as it was before.
    void run(SolverDriver& driver, std::optional<int> iterations);
    /// Makes an edit, and lists it for repeating. All but strokes may change the cost of a step.
    void apply(SolverDriver& driver, Call edit, bool is_stroke);
    /// Copies the state for the caller, and uses that copy as its own too if it can.
    [[nodiscard]] std::shared_ptr<const SessionState> share_copy(const SolverDriver& driver);
    /// Drops the copy. Call it when the listed calls no longer lead to the simulation's state.
    void forget();

private:
    [[nodiscard]] bool needs_copy(const SolverDriver& driver) const;
    void make_copy(const SolverDriver& driver);

    std::function<bool()> stop_;
    std::shared_ptr<const SessionState> start_; ///< Null if there is no copy to go back to.
    std::shared_ptr<SessionState> spare_;       ///< The latest unshared copy, to be written over.
    std::vector<Call> calls_;                   ///< Those made since `start_`.
    bool step_may_be_long_ = false;             ///< `last_run_seconds_` is no guide to the next.
    // These are wall times.
    double calls_seconds_ = 0;
    double last_run_seconds_ = 0;
    double copy_seconds_ = 0;
};

} // namespace whorl
