#pragma once

#include "session/moment.h"

#include <functional>
#include <memory>
#include <variant>
#include <vector>

namespace whorl {

/// Lets a session interrupt its solver, which works in place and so leaves its fields half written.
///
/// A copy before every step would slow the short steps down. So this holds a copy from a little
/// earlier, and the calls that have been made since. After an interruption it restores the copy and
/// repeats those calls, which gives the same bits.
class Session::Rollback {
public:
    explicit Rollback(std::function<bool()> stop) : stop_(std::move(stop)) {}

    /// One for a fork, with the same condition and no copy.
    [[nodiscard]] std::shared_ptr<Rollback> fork() const;

    /// As `Session::run`. If it throws `Interrupted`, the session is as it was.
    void run(Session& session, std::optional<int> iterations);
    /// Follows a command that the session has taken, in that many wall seconds.
    void follow(const Command& command, double seconds);
    /// Copies the present state for the caller, and uses that copy too if it can.
    [[nodiscard]] std::shared_ptr<const Moment> share_copy(const Session& session);
    /// For when the session has reached a state that no repeated calls lead to.
    void forget();

private:
    /// A call of `step` or of `advance`.
    struct Run {
        std::optional<int> iterations;
    };

    [[nodiscard]] bool needs_copy(const Session& session) const;
    void make_copy(const Session& session);
    void recover(Session& session);

    std::function<bool()> stop_;
    std::shared_ptr<const Moment> start_; ///< Null if there is no copy to go back to.
    std::shared_ptr<Moment> own_;         ///< The latest that nobody shares. It is written over.
    std::vector<std::variant<Run, Command>> calls_; ///< Since `start_`.
    bool edited_ = false; ///< One of them has changed the scene, and so perhaps the cost of a step.
    // In wall seconds.
    double calls_seconds_ = 0;
    double last_run_seconds_ = 0;
    double copy_seconds_ = 0;
};

} // namespace whorl
