#include "app/run/run_outputs.h"

#include "app/console.h"
#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/fields/array_folder.h"
#include "io/scenes/scene_writer.h"
#include "os/file_identity.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {
namespace {

bool saves_scene(const std::string& path) {
    return lower_case(path).ends_with(".toml");
}

void save_run(const OpenedSource& opened, const std::string& path) {
    if (saves_scene(path)) return io::write_scene(path, opened.timeline.session().scene());
    Document document = opened.timeline.document();
    document.look = opened.look;
    io::write_document(path, document);
}

void dump_run(Session& session, const std::string& folder) {
    io::dump_arrays(session, folder);
    if (const auto stale = io::stale_array(session, folder))
        warn(fmt::format("{} is left from an earlier run, and --load would read it",
                         stale->string()));
}

bool is_standard_stream(const std::string& path) {
    const os::FileIdentity file = os::identity_of(path);
    return file == os::identity_of("/dev/stdout") || file == os::identity_of("/dev/stderr");
}

void plan_outputs(io::FilePlan& files, const SourceOptions& source, const RunOptions& options,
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
    if (options.vdb) VdbFrames::plan(files, *options.vdb);
    if (options.vtk) VtkFrames::plan(files, *options.vtk);
}

} // namespace

RunOutputs::RunOutputs(const SourceOptions& source, RunOptions options, OpenedSource& opened,
                       io::FilePlan files)
    : options_(std::move(options)), opened_(opened) {
    plan_outputs(files, source, options_, opened);
    files.check();
    const Scene& scene = opened.timeline.session().scene();
    if (options_.dump) io::prepare_dump(*options_.dump);
    if (options_.save) io::check_writable(*options_.save);
    if (options_.csv) csv_.emplace(*options_.csv, opened.timeline);
    if (options_.vdb) vdb_.emplace(options_.every.value_or(1), *options_.vdb, scene);
    if (options_.vtk) vtk_.emplace(options_.every.value_or(10), *options_.vtk);
}

template <class Output, class Write>
void RunOutputs::attempt(std::optional<Output>& output, const Write& write) {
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

void RunOutputs::count_frame() {
    const auto count = [&](auto& log) { log.count(opened_.timeline.session()); };
    attempt(vdb_, count);
    attempt(vtk_, count);
}

void RunOutputs::add_row() {
    attempt(csv_, [&](CsvLog& log) { log.add(opened_.timeline); });
}

void RunOutputs::commit_logs() {
    is_finishing_ = true;
    const auto commit = [](auto& log) { log.commit(); };
    attempt(csv_, commit);
    attempt(vdb_, commit);
    attempt(vtk_, commit);
}

void RunOutputs::finish() {
    is_finishing_ = true;
    Session& session = opened_.timeline.session();
    const auto add = [&](auto& log) { log.add(session); };
    attempt(vdb_, add);
    attempt(vtk_, add);
    // Commit these first, so that a saved scene cannot copy a picture to one of their names.
    commit_logs();
    attempt(options_.save, [&](const std::string& path) { save_run(opened_, path); });
    attempt(options_.dump, [&](const std::string& folder) { dump_run(session, folder); });
    if (first_error_) std::rethrow_exception(first_error_);
}

bool RunOutputs::is_empty() const {
    return !csv_ && !vdb_ && !vtk_ && !options_.save && !options_.dump;
}

} // namespace whorl::app
