#include "app/headless.h"

#include "app/console.h"
#include "os/file_identity.h"
#include "scene/checks/warnings.h"
#include "scene/edges.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace whorl::app {
namespace {

/// Refuses obstacles that fill the box or block an inflow. The window only shows a notice for them,
/// since the next edit may move them.
void refuse_blocked_fluid(Session& session, const SourceOptions& source) {
    const Notices notices = session.readouts().notices;
    const std::string location = source.source.value_or("--set");
    if (notices.filled)
        throw InputError(location + R"(: the "obstacle" list fills the box, and leaves no fluid)");
    if (!notices.inflow_blocked) return;
    std::vector<std::string> keys;
    for (std::size_t k = 0; k < side_names.size(); ++k)
        if (all_edges(session.scene())[k]->kind == EdgeKind::inflow)
            keys.push_back(fmt::format("\"edges.{}.kind\"", side_names[k]));
    throw InputError(fmt::format(
        R"({}: {} is "inflow", but an "obstacle" leaves the fluid no way out; a gap must be at least a cell wide)",
        location, fmt::join(keys, " or ")));
}

} // namespace

bool replays(const SourceOptions& source, const SpanOptions& span) {
    return (span.replay || (!span.steps && !span.until)) &&
           io::source_is_document({source.source, {}});
}

OpenedSource open_headless(const SourceOptions& source, const SpanOptions& span) {
    const bool replay = replays(source, span);
    OpenedSource opened = open_source(source, headless_engines(), replay, {.bytes = 0});
    if (!replay && !span.steps && !span.until)
        throw InputError("a scene has no end, so it needs --steps N or --until SECONDS");
    const Session& session = opened.timeline.session();
    if (span.until && *span.until <= session.time() - session.scene().time.step)
        warn(fmt::format("the document is at {:g} s, which is past --until {:g}; "
                         "--replay starts it from time zero",
                         session.time(), *span.until));
    if (!opened.is_document) refuse_blocked_fluid(opened.timeline.session(), source);
    return opened;
}

io::FilePlan start_file_plan(const io::InputList& inputs) {
    io::FilePlan files;
    for (const std::filesystem::path& input : inputs.paths) files.reads(input);
    files.writes("standard output", "/dev/stdout");
    if (os::identity_of("/dev/stderr") != os::identity_of("/dev/stdout"))
        files.writes("standard error", "/dev/stderr");
    return files;
}

void warn_before_run(const Scene& scene) {
    for (const std::string& warning : setting_warning_texts(scene))
        print_diagnostic("warning: " + warning);
}

void warn_after_run(const Scene& scene, const Readouts& readouts) {
    for (const std::string& one : run_warnings(scene, readouts))
        print_diagnostic("warning: " + one);
}

Readouts final_readouts(Session& session) {
    Readouts readouts = session.readouts();
    for (const std::string& warning : command_warnings()) readouts.warnings.push_back(warning);
    return readouts;
}

} // namespace whorl::app
