#pragma once

#include "app/cli/options.h"
#include "app/progress.h"
#include "session/timeline.h"

namespace whorl::app {

/// Where a headless run ends: after `--steps`, at `--until`, or at the end of a recording. A replay
/// may change the time step, so the number of steps left can change during the run.
class RunEnd {
public:
    /// Throws `InputError` if `--from` is after the end. Also lets Ctrl+C interrupt a step.
    RunEnd(const SpanOptions& span, Timeline& timeline);

    [[nodiscard]] bool is_reached(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_done(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_left(const Timeline& timeline) const;
    [[nodiscard]] double time(const Timeline& timeline) const;

    /// Makes one step and updates `progress`, unless Ctrl+C interrupts the step.
    void step(Timeline& timeline, Progress& progress) const;

private:
    SpanOptions span_;
    std::int64_t first_step_;
};

} // namespace whorl::app
