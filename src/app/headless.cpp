#include "app/headless.h"

#include "app/console.h"
#include "core/advice.h"
#include "core/edges.h"
#include "core/engine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
