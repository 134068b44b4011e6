#pragma once

#include "app/options.h"
#include "app/progress.h"
#include "session/timeline.h"

namespace whorl::app {

/// Where a run ends. A replay may change the time step, so how far that is can change too.
class Goal {
public:
    /// Throws `InputError` if `--from` is past it. From now on, Ctrl+C interrupts a step.
    Goal(const SpanOptions& span, Timeline& timeline);

    [[nodiscard]] bool is_reached(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_done(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_left(const Timeline& timeline) const;
    [[nodiscard]] double time(const Timeline& timeline) const;

    /// Makes one step toward it, or none after Ctrl+C.
    void step(Timeline& timeline, Progress& progress) const;

private:
    SpanOptions span_;
    std::int64_t first_step_;
};

} // namespace whorl::app
