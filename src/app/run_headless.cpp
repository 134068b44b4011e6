#include "app/commands.h"
#include "app/console.h"
#include "app/csv_log.h"
#include "app/frame_log.h"
#include "app/goal.h"
#include "app/headless.h"
#include "app/vdb_frames.h"
#include "app/vtk_frames.h"
#include "core/spelling.h"
#include "io/array_folder.h"
#include "io/document_file.h"
#include "io/readout_text.h"
#include "io/scene_writer.h"
#include "os/system.h"

#include <fmt/format.h>

namespace whorl::app {
namespace {

void save_run(const Opened& opened, const std::string& path) {
    if (lower_case(path).ends_with(".toml"))
        return io::write_scene(path, opened.timeline.session().scene());
    Document document = opened.timeline.document();
    document.look = opened.look;
    io::write_document(path, document);
}

void dump_run(Session& session, const std::string& folder) {
    io::dump_arrays(session, folder);
    if (const auto stale = io::stale_array(session, folder))
        complain(fmt::format("warning: {} is left from an earlier run, and --load would read it",
                             stale->string()));
}

struct Logs {
    std::optional<CsvLog> csv;
    std::optional<FrameLog<VdbFrames>> vdb;
    std::optional<FrameLog<VtkFrames>> vtk;

    void commit() {
        if (csv) csv->commit();
        if (vdb) vdb->commit();
        if (vtk) vtk->commit();
    }
};

/// To the goal, or to an interrupt.
void advance(Timeline& timeline, const Goal& goal, const SpanOptions& span, Logs& logs) {
    Session& session = timeline.session();
    Progress progress(span.progress);
    while (!goal.is_reached(timeline) && !os::interrupted()) {
        const bool is_logged =
            session.time() + session.scene().time.step / 2 > span.from.value_or(0);
        if (is_logged && logs.vdb) logs.vdb->count(session);
        if (is_logged && logs.vtk) logs.vtk->count(session);
        const std::int64_t before = session.steps();
        try {
            goal.step(timeline, progress);
        } catch (const RunError&) {
            logs.commit(); // The steps before a blow-up are what explains it.
            throw;
        }
        if (logs.csv && session.steps() != before) logs.csv->add(timeline);
    }
    if (logs.vdb) logs.vdb->add(session);
    if (logs.vtk) logs.vtk->add(session);
}

} // namespace

void run_headless(const SourceOptions& source, const SpanOptions& span, const RunOptions& options) {
    if (options.load && replays(source, span))
        throw InputError(
            "--load cannot go with a replay; give --steps N to go on from the document");
    Opened opened = open_headless(source, span);
    Timeline& timeline = opened.timeline;
    Session& session = timeline.session();
    if (options.load) io::load_arrays(timeline, *options.load);
    const Goal goal(span, timeline);
    if (options.dump) io::prepare_dump(*options.dump);
    if (options.save) io::check_writable(*options.save);
    Logs logs;
    if (options.csv) logs.csv.emplace(*options.csv, timeline);
    if (options.vdb) logs.vdb.emplace(options.every.value_or(1), *options.vdb, session.scene());
    if (options.vtk) logs.vtk.emplace(options.every.value_or(10), *options.vtk);
    warn_before_run(session.scene());

    advance(timeline, goal, span, logs);

    if (options.save) save_run(opened, *options.save);
    logs.commit();
    if (options.dump) dump_run(session, *options.dump);
    const Readouts readouts = session.readouts();
    print((source.json ? io::to_json : io::to_table)(readouts, session.hash()));
    warn_after_run(session.scene(), readouts);
    if (const std::int64_t done = goal.steps_done(timeline); !goal.is_reached(timeline))
        throw RunError(fmt::format("interrupted after {} of {} steps; the output ends there", done,
                                   done + goal.steps_left(timeline)));
}

} // namespace whorl::app
