#include "app/headless.h"

#include "app/console.h"
#include "core/advice.h"
#include "core/edges.h"
#include "core/engine.h"
#include "io/output_file.h"
#include "os/system.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace whorl::app {
namespace {

/// The window goes on with a notice, as the next edit may mend these. A file is just wrong.
void refuse_dead_ends(Session& session, const SourceOptions& source) {
    const Notices notices = session.readouts().notices;
    const std::string place = source.source.value_or("--set");
    if (notices.filled)
        throw InputError(place + R"(: the "obstacle" list fills the box, and leaves no fluid)");
    if (!notices.inflow_blocked) return;
    std::vector<std::string> keys;
    for (std::size_t k = 0; k < side_names.size(); ++k)
        if (sides_of(session.scene())[k]->kind == EdgeKind::inflow)
            keys.push_back(fmt::format("\"edges.{}.kind\"", side_names[k]));
    throw InputError(fmt::format(
        R"({}: {} is "inflow", but an "obstacle" leaves the fluid no way out; a gap must be at least a cell wide)",
        place, fmt::join(keys, " or ")));
}

} // namespace

bool replays(const SourceOptions& source, const SpanOptions& span) {
    return (span.replay || (!span.steps && !span.until)) && names_document(source);
}

Opened open_headless(const SourceOptions& source, const SpanOptions& span) {
    const bool replay = replays(source, span);
    Opened opened = open_source(source, headless_engines(), replay, {.bytes = 0});
    if (!replay && !span.steps && !span.until)
        throw InputError("a scene has no end, so it needs --steps N or --until SECONDS");
    const Session& session = opened.timeline.session();
    if (span.until && *span.until <= session.time() - session.scene().time.step)
        complain(fmt::format("warning: the document is at {:g} s, which is past --until {:g}; "
                             "--replay starts it from time zero",
                             session.time(), *span.until));
    if (!opened.is_document) refuse_dead_ends(opened.timeline.session(), source);
    return opened;
}

Goal::Goal(const SpanOptions& span, const Timeline& timeline)
    : span_(span), first_step_(timeline.session().steps()) {
    const double end = span.until ? std::max(*span.until, time(timeline)) : time(timeline);
    if (span.from && *span.from > end * (1 + 1e-9))
        throw InputError(fmt::format("--from {:g} is past the end, at {:g} s", *span.from, end));
}

bool Goal::is_reached(const Timeline& timeline) const {
    return span_.steps || span_.until ? steps_left(timeline) == 0 : !timeline.is_behind();
}

std::int64_t Goal::steps_done(const Timeline& timeline) const {
    return timeline.session().steps() - first_step_;
}

std::int64_t Goal::steps_left(const Timeline& timeline) const {
    const Session& session = timeline.session();
    if (span_.steps) return std::max<std::int64_t>(*span_.steps - steps_done(timeline), 0);
    if (!span_.until) return timeline.end().step - session.steps();
    // A millionth of a step is forgiven, so that 0.3 s is 3 steps of 0.1 s in spite of rounding.
    const double steps = (*span_.until - session.time()) / session.scene().time.step;
    return std::max<std::int64_t>(static_cast<std::int64_t>(std::ceil(steps - 1e-6)), 0);
}

double Goal::time(const Timeline& timeline) const {
    const Session& session = timeline.session();
    const std::int64_t left = steps_left(timeline);
    const Stamp end = timeline.end();
    if (session.steps() + left == end.step) return end.time;
    return session.time() + static_cast<double>(left) * session.scene().time.step;
}

void Goal::step(Timeline& timeline, Progress& progress) const {
    timeline.step();
    progress.update(steps_done(timeline), steps_left(timeline));
}

void make_folder_for(const std::filesystem::path& file) {
    std::error_code error;
    if (file.has_parent_path()) create_directories(file.parent_path(), error);
    if (error)
        throw RunError(fmt::format("{}: cannot make the folder: {}", file.parent_path().string(),
                                   error.message()));
}

void check_writable(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!is_fifo(file, ignored)) const io::OutputFile trial(file); // A pipe's reader would give up.
}

void warn_before_run(const Scene& scene) {
    for (const Advice& advice : advice_for(scene))
        complain(fmt::format("warning: {} See \"{}\".", advice.text, advice.cure));
}

void warn_after_run(const Scene& scene, const Readouts& readouts) {
    if (const std::string news = engine_news(readouts); !news.empty()) complain("warning: " + news);
    if (readouts.unconverged > 0)
        complain(fmt::format("warning: the pressure solve stopped short of \"pressure.tolerance\" "
                             "({:g}) in {} of {} steps. See \"pressure.max_iterations\".",
                             scene.pressure.tolerance,
                             std::min(readouts.unconverged, readouts.step), readouts.step));
    if (readouts.notices.inflow_blocked)
        complain("warning: an obstacle has walled an inflow off, so that part of it is shut.");
    if (readouts.notices.squeezed)
        complain(
            "warning: an obstacle is squeezing sealed fluid, which gives way as no liquid would.");
    if (readouts.notices.lagging)
        complain(
            R"(warning: the flow is too fast for the substeps to keep up with the time. See "time.step".)");
}

} // namespace whorl::app
