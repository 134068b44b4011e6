// The command `whorl run`, which steps a session with no display and writes its outputs.
#include "analysis/spectrum.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/headless.h"
#include "app/run/frames.h"
#include "app/run_end.h"
#include "io/documents/document_file.h"
#include "io/fields/array_folder.h"
#include "io/readout_text.h"
#include "io/result_table.h"
#include "io/scenes/scene_writer.h"
#include "os/file_identity.h"
#include "os/system.h"

#include <fmt/format.h>

#include <exception>
#include <utility>

namespace whorl::app {
namespace {

bool saves_scene(const std::string& path) {
    return lower_case(path).ends_with(".toml");
}

void save_run(const OpenedSource& opened, const std::string& path) {
    if (saves_scene(path)) {
        io::write_scene(path, opened.timeline.session().scene());
        return;
    }
    Document document = opened.timeline.document();
    document.look = opened.look;
    io::write_document(path, document);
}

void dump_run(Session& session, const std::string& folder) {
    if (const auto stale = io::dump_arrays(session, folder))
        warn(fmt::format("{} is left from an earlier run, and --load would read it",
                         stale->string()));
}

void write_surfaces(Session& session, const std::string& path) {
    io::ResultTable table = io::surface_table();
    for (std::size_t body = 0; body < session.scene().obstacles.size(); ++body)
        io::add_surface(table, body, session.surface(body));
    io::write_table(path, table);
}

bool dumps_frames(const RunOptions& options) {
    return options.dump && (options.every || options.fps);
}

bool is_standard_stream(const std::string& path) {
    const os::FileIdentity file = os::identity_of(path);
    return file == os::identity_of("/dev/stdout") || file == os::identity_of("/dev/stderr");
}

/// Throws `InputError` if an output is one of the inputs in `files`, or is another output.
void check_outputs(io::FilePlan files, const SourceOptions& source, const RunOptions& options,
                   const OpenedSource& opened) {
    if (options.save) {
        const bool keeps_its_kind = saves_scene(*options.save) != opened.is_document;
        files.writes("--save", *options.save, keeps_its_kind ? source.source.value_or("") : "");
    }
    // A CSV may share a standard stream with other text, which would corrupt any other format.
    if (options.csv && !is_standard_stream(*options.csv)) files.writes("--csv", *options.csv);
    if (options.dump)
        for (const auto& file : io::dump_files(opened.timeline.session().scene(), *options.dump))
            files.writes("--dump", file);
    if (dumps_frames(options)) DumpFrames::plan(files, *options.dump);
    if (options.surface && !is_standard_stream(*options.surface))
        files.writes("--surface", *options.surface);
    if (options.spectrum && !is_standard_stream(*options.spectrum))
        files.writes("--spectrum", *options.spectrum);
    if (options.vdb) VdbFrames::plan(files, *options.vdb);
    if (options.vtk) VtkFrames::plan(files, *options.vtk);
    files.check();
}

void note_uneven_frames(double fps, double step) {
    const double steps = 1 / (fps * step);
    if (std::abs(steps - std::round(steps)) > 1e-3 || steps < 0.5)
        print_diagnostic(fmt::format("note: a frame lasts {:.3g} steps, so each gets the nearest "
                                     "one; for even motion, add --set time.step=1/{:g}",
                                     steps, fps * std::ceil(steps)));
}

/// Writes a session's fields to a series of files, such as `VtkFrames`. A frame is due every so
/// many steps or, at a frame rate, at the step that is nearest to its time.
template <class Frames>
class FrameLog {
public:
    template <class... Arguments>
    FrameLog(std::int64_t every, std::optional<double> fps, const Arguments&... arguments)
        : frames_(arguments...), every_(every), fps_(fps) {}

    /// Call it before each step. It writes a frame when one is due.
    void count(Session& session) {
        if (!fps_) {
            if (counted_++ % every_ == 0) add(session);
            return;
        }
        if (!start_) start_ = session.time();
        // At more frames than steps, a step is written more than once.
        const double reached = session.time() + session.scene().time.step / 2 - *start_;
        for (; static_cast<double>(counted_) < reached * *fps_; ++counted_) frames_.add(session);
    }

    /// Writes the last step too, unless that would break a frame rate.
    void finish(Session& session) { fps_ ? count(session) : add(session); }

    void commit() { frames_.commit(); }

private:
    /// Writes a frame, unless this step has one already.
    void add(Session& session) {
        if (std::exchange(step_, session.steps()) != session.steps()) frames_.add(session);
    }

    Frames frames_;
    std::int64_t every_;
    std::optional<double> fps_;
    std::optional<double> start_;
    std::int64_t counted_ = 0;
    std::optional<std::int64_t> step_;
};

/// The files that `whorl run` writes. If one fails, it is dropped and the others are still written,
/// so that a closed pipe or one full disk does not lose them all.
class RunOutputs {
public:
    /// Opens the outputs, or checks that they are writable, so that a long run does not fail at its
    /// end. Throws `RunError`.
    RunOutputs(RunOptions options, OpenedSource& opened)
        : options_(std::move(options)), opened_(opened), session_(opened.timeline.session()) {
        if (options_.dump) {
            const auto first = io::dump_files(session_.scene(), *options_.dump).front();
            io::make_folder_for(first);
            io::check_writable(first);
        }
        for (const auto& path : {options_.save, options_.surface, options_.spectrum})
            if (path) io::check_writable(*path);
        if (dumps_frames(options_))
            dumps_.emplace(options_.every.value_or(1), options_.fps, *options_.dump);
        // The edits that are still to be replayed may add bodies and probes, and so columns.
        const History& history = opened.timeline.history();
        if (options_.csv)
            csv_.emplace(*options_.csv, io::to_csv(session_.readouts(), 0).columns,
                         history.cursor.played < history.size());
        if (options_.vdb)
            vdb_.emplace(options_.every.value_or(1), options_.fps, options_, session_.scene());
        if (options_.vtk) vtk_.emplace(options_.every.value_or(10), options_.fps, *options_.vtk);
        if (options_.fps) note_uneven_frames(*options_.fps, session_.scene().time.step);
    }

    /// Writes a frame of each series, if one is due. Call it before each step from `--from` on.
    void count_frame() {
        attempt_on_series([&](auto& log) { log.count(session_); });
    }

    /// Writes a CSV row. Call it after each step.
    void add_row() {
        attempt(csv_, [&](io::CsvWriter& csv) {
            const auto [columns, cells] = io::to_csv(session_.readouts(), session_.hash());
            csv.set_columns(columns);
            csv.add(cells);
        });
    }

    /// Commits the CSV and the series with what they hold so far.
    void commit_logs() {
        is_finishing_ = true;
        const auto commit = [](auto& log) { log.commit(); };
        attempt(csv_, commit);
        attempt_on_series(commit);
    }

    /// Writes the remaining files, and then rethrows the first failure, if there was one.
    void finish() {
        is_finishing_ = true;
        attempt_on_series([&](auto& log) { log.finish(session_); });
        // Commit these first, so that a saved scene cannot copy a picture to one of their names.
        commit_logs();
        attempt(options_.save, [&](const std::string& path) { save_run(opened_, path); });
        attempt(options_.dump, [&](const std::string& folder) { dump_run(session_, folder); });
        attempt(options_.surface, [&](const std::string& path) { write_surfaces(session_, path); });
        attempt(options_.spectrum, [&](const std::string& path) {
            io::write_table(path, io::spectrum_table(analysis::energy_spectrum(session_)));
        });
        if (first_error_) std::rethrow_exception(first_error_);
    }

    /// Whether no file is left to write.
    [[nodiscard]] bool is_empty() const {
        return !csv_ && !vdb_ && !vtk_ && !options_.save && !options_.dump && !options_.surface &&
               !options_.spectrum;
    }
    [[nodiscard]] bool has_failed() const { return first_error_ != nullptr; }

private:
    /// Calls `write` on an optional output if it is present, and drops the output if that throws.
    void attempt(auto& output, const auto& write) {
        try {
            if (output) write(*output);
        } catch (const RunError& error) {
            output.reset();
            if (!is_finishing_ && !is_empty())
                warn(fmt::format("{}; the run goes on for its other files", error.what()));
            else if (first_error_)
                print_diagnostic(error.what());
            if (!first_error_) first_error_ = std::current_exception();
        }
    }

    void attempt_on_series(const auto& write) {
        attempt(vdb_, write);
        attempt(vtk_, write);
        attempt(dumps_, write);
    }

    RunOptions options_;
    const OpenedSource& opened_;
    Session& session_;
    std::optional<io::CsvWriter> csv_;
    std::optional<FrameLog<VdbFrames>> vdb_;
    std::optional<FrameLog<VtkFrames>> vtk_;
    std::optional<FrameLog<DumpFrames>> dumps_;
    std::exception_ptr first_error_;
    bool is_finishing_ = false;
};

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
    if (options.surface && session.scene().obstacles.empty() && !opened.is_document)
        throw InputError("--surface needs an obstacle, and the scene has none");
    const RunEnd run_end(span, timeline);
    check_outputs(start_file_plan(inputs), source, options, opened);
    RunOutputs outputs(options, opened);
    warn_before_run(session.scene());

    advance(timeline, run_end, span, outputs);

    outputs.finish();
    const Readouts readouts = final_readouts(session);
    print(source.json ? io::to_json(readouts, session.hash())
                      : io::to_table(readouts, session.hash()));
    warn_after_run(session.scene(), readouts);
    if (const std::int64_t done = run_end.steps_done(timeline); !run_end.is_reached(timeline))
        throw RunError(fmt::format("interrupted after {} of {} steps; the output ends there", done,
                                   done + run_end.steps_left(timeline)));
}

} // namespace whorl::app
