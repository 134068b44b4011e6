#include "session/rollback.h"

#include "base/stop.h"
#include "base/stopwatch.h"

#include <utility>

namespace whorl {
namespace {

/// A new copy is made after this much work, unless copying would then take more than
/// `max_copying_fraction` of the time.
constexpr double seconds_between_copies = 0.08;
constexpr double max_copying_fraction = 0.02;
/// A step that takes this much longer than a copy is too slow to repeat, so each gets its own copy.
constexpr double long_step_seconds = 0.2;

} // namespace

void Rollback::run(SolverDriver& driver, std::optional<int> iterations) {
    if (stop_()) throw Interrupted();
    if (needs_copy(driver)) make_copy(driver);
    const Stopwatch watch;
    // A step may run for as long as the rollback would take, since it may well finish by then.
    const auto wanted = [&] { return stop_() && watch.seconds() >= calls_seconds_; };
    const Stop stop(wanted);
    try {
        driver.run(iterations, start_ ? &stop : nullptr);
    } catch (const Interrupted&) {
        const SimulationClock clock = driver.clock;
        driver.restore(*start_);
        for (const Call& call : calls_) call(driver);
        driver.clock = clock;
        step_may_be_long_ = true; // The same step is likely to be tried again.
        throw;
    }
    last_run_seconds_ = watch.seconds();
    if (!start_) return;
    calls_.emplace_back([iterations](SolverDriver& again) { again.run(iterations); });
    calls_seconds_ += last_run_seconds_;
}

void Rollback::apply(SolverDriver& driver, Call edit, bool is_stroke) {
    const Stopwatch watch;
    edit(driver);
    const double seconds = watch.seconds();
    if (!start_) return;
    // An edit that took longer than a copy has probably allocated, which might fail when repeated.
    // But no new copy could hold the iterations of a solve that the edit has left running.
    if (seconds > copy_seconds_ && driver.solve_iterations() == 0) return forget();
    calls_.push_back(std::move(edit));
    calls_seconds_ += seconds;
    step_may_be_long_ = step_may_be_long_ || !is_stroke;
}

std::shared_ptr<const SessionState> Rollback::share_copy(const SolverDriver& driver) {
    if (driver.is_solving()) return driver.save();
    forget();
    spare_.reset();
    const Stopwatch watch;
    start_ = driver.save();
    copy_seconds_ = watch.seconds();
    return start_;
}

void Rollback::forget() {
    start_.reset();
    calls_.clear();
    calls_seconds_ = 0;
    step_may_be_long_ = false;
}

// A restored solve starts again, so a copy from inside one would not be exact.
bool Rollback::needs_copy(const SolverDriver& driver) const {
    if (!start_) return true;
    if (calls_seconds_ < seconds_between_copies || driver.is_solving()) return false;
    return step_may_be_long_ || last_run_seconds_ > long_step_seconds + copy_seconds_ ||
           calls_seconds_ * max_copying_fraction >= copy_seconds_;
}

void Rollback::make_copy(const SolverDriver& driver) {
    forget();
    const Stopwatch watch;
    try {
        start_ = spare_ = driver.save(std::exchange(spare_, nullptr));
    } catch (const InputError&) {
        return; // There is no memory for a copy, so this step will run to its end.
    }
    copy_seconds_ = watch.seconds();
}

} // namespace whorl
