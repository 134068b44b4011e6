#include "app/commands.h"
#include "app/console.h"
#include "app/headless.h"
#include "app/run/run_outputs.h"
#include "app/run_end.h"
#include "io/fields/array_folder.h"
#include "io/readout_text.h"
#include "os/system.h"

#include <fmt/format.h>

namespace whorl::app {
namespace {

/// Steps until the end or an interrupt. It stops early if every output has failed.
void advance(Timeline& timeline, const RunEnd& run_end, const SpanOptions& span,
             RunOutputs& outputs) {
    const Session& session = timeline.session();
    Progress progress(span.progress);
    while (!run_end.is_reached(timeline) && !os::interrupted()) {
        if (session.time() + session.scene().time.step / 2 > span.from.value_or(0))
            outputs.count_frame();
        if (outputs.is_empty() && (outputs.has_failed() || progress.has_failed())) return;
        const std::int64_t before = session.steps();
        try {
            run_end.step(timeline, progress);
        } catch (const RunError&) {
            outputs.commit_logs(); // The steps before a blow-up help to explain it.
            throw;
        }
        if (session.steps() != before) outputs.add_row();
    }
}

} // namespace

void run_headless(const SourceOptions& source, const SpanOptions& span, const RunOptions& options) {
    if (options.load && replays(source, span))
        throw InputError(
            "--load cannot go with a replay; give --steps N to go on from the document");
    io::InputList inputs;
    OpenedSource opened = open_headless(source, span);
    Timeline& timeline = opened.timeline;
    Session& session = timeline.session();
    if (options.load) {
        io::load_arrays(timeline, *options.load);
        inputs.paths.emplace_back(*options.load);
    }
    const RunEnd run_end(span, timeline);
    RunOutputs outputs(source, options, opened, start_file_plan(inputs));
    warn_before_run(session.scene());

    advance(timeline, run_end, span, outputs);

    outputs.finish();
    const Readouts readouts = final_readouts(session);
    print((source.json ? io::to_json : io::to_table)(readouts, session.hash()));
    warn_after_run(session.scene(), readouts);
    if (const std::int64_t done = run_end.steps_done(timeline); !run_end.is_reached(timeline))
        throw RunError(fmt::format("interrupted after {} of {} steps; the output ends there", done,
                                   done + run_end.steps_left(timeline)));
}

} // namespace whorl::app
