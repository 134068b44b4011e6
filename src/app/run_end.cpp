#include "app/run_end.h"

#include "os/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::app {

RunEnd::RunEnd(const SpanOptions& span, Timeline& timeline)
    : span_(span), first_step_(timeline.session().steps()) {
    const double end = span.until ? std::max(*span.until, time(timeline)) : time(timeline);
    if (span.from && *span.from > end * (1 + 1e-9))
        throw InputError(fmt::format("--from {:g} is past the end, at {:g} s", *span.from, end));
    timeline.session().interrupt_when(os::interrupted);
}

bool RunEnd::is_reached(const Timeline& timeline) const {
    return span_.steps || span_.until ? steps_left(timeline) == 0 : !timeline.is_behind();
}

std::int64_t RunEnd::steps_done(const Timeline& timeline) const {
    return timeline.session().steps() - first_step_;
}

std::int64_t RunEnd::steps_left(const Timeline& timeline) const {
    const Session& session = timeline.session();
    if (span_.steps) return std::max<std::int64_t>(*span_.steps - steps_done(timeline), 0);
    if (!span_.until) return timeline.end().step - session.steps();
    // Allow a millionth of a step for rounding, so that 0.3 s is 3 steps of 0.1 s.
    const double steps = (*span_.until - session.time()) / session.scene().time.step;
    return std::max<std::int64_t>(static_cast<std::int64_t>(std::ceil(steps - 1e-6)), 0);
}

double RunEnd::time(const Timeline& timeline) const {
    const Session& session = timeline.session();
    const std::int64_t left = steps_left(timeline);
    const RunPoint end = timeline.end();
    if (session.steps() + left == end.step) return end.time;
    return session.time() + static_cast<double>(left) * session.scene().time.step;
}

void RunEnd::step(Timeline& timeline, Progress& progress) const {
    try {
        timeline.step();
    } catch (const Interrupted&) {
        return; // The caller checks `os::interrupted`.
    }
    progress.update(steps_done(timeline), steps_left(timeline));
}

} // namespace whorl::app
