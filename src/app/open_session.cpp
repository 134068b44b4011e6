#include "app/open_session.h"

#include "app/console.h"
#include "base/strings.h"
#include "gl/headless.h"
#include "io/documents/document_file.h"
#include "io/scenes/scene_reader.h"
#include "os/system.h"
#include "scene/checks/warnings.h"
#include "scene/object_lists.h"
#include "session/overrides.h"
#include "session/scene_diff.h"

#include <algorithm>

namespace whorl::app {
namespace {

Session start_session(const io::ParsedScene& read, const SourceOptions& options,
                      gpu::Options engines) {
    engines.cpu.threads = options.threads.value_or(engines.cpu.threads);
    try {
        return {read.scene, gpu::make_solver(std::move(engines))};
    } catch (const InputError& error) {
        throw read.locations.locate(error);
    }
}

/// Prints warnings about keys that have no effect. Returns the first of them, or "".
std::string warn_of_unused_keys(const io::ParsedScene& read) {
    const std::vector<std::string> warnings = with_few_unused_keys(io::unused_key_warnings(read));
    for (const std::string& warning : warnings) print_diagnostic("warning: " + warning);
    return warnings.empty() ? "" : warnings.front();
}

io::ParsedScene read_source(const SourceOptions& options) {
    const std::string source = options.source.value_or(io::builtin_scene_names().front());
    return io::read_scene(io::fetch_scene(source), options.settings);
}

} // namespace

gpu::Options headless_engines() {
    return {{os::default_threads(), os::free_memory}, [] { return gl::headless_context(); }};
}

Session open_session(const SourceOptions& options, const gpu::Options& engines) {
    const io::ParsedScene read = read_source(options);
    Session session = start_session(read, options, engines);
    warn_of_unused_keys(read);
    return session;
}

bool source_is_document(const SourceOptions& options) {
    const std::vector<std::string> builtin = io::builtin_scene_names();
    return options.source && std::ranges::count(builtin, lower_case(*options.source)) == 0 &&
           io::is_document(*options.source);
}

OpenedSource open_source(const SourceOptions& options, const gpu::Options& engines, bool replay,
                         Keyframes::Budget budget) {
    if (!source_is_document(options)) {
        const io::ParsedScene read = read_source(options);
        return {.timeline = Timeline(start_session(read, options, engines), budget),
                .warning = warn_of_unused_keys(read)};
    }

    const Document document = io::read_document(*options.source);
    const io::ParsedScene saved{replay ? *document.recording.opening : document.scene(),
                                io::KeyLocations(*options.source)};
    const io::ParsedScene wanted = [&] {
        try {
            return io::with_settings(saved, options.settings);
        } catch (const InputError& error) {
            if (!replay || object_counts(saved.scene) == object_counts(document.scene())) throw;
            throw InputError(error.what() + std::string("; a replay sets the scene of time zero"));
        }
    }();
    Timeline timeline(start_session(replay ? wanted : saved, options, engines), budget);
    try {
        if (replay) {
            timeline.replay(
                with_overrides(document.recording, wanted.scene, wanted.locations.keys()));
        } else {
            timeline.resume(document);
            for (const Command& edit : scene_diff(saved.scene, wanted.scene)) timeline.apply(edit);
        }
    } catch (const InputError& error) {
        throw wanted.locations.locate(error);
    }
    // A `--set` of a display key overrides the document's look.
    std::vector<Set> look = document.look;
    std::erase_if(look, [&](const Set& one) {
        return wanted.locations.has(one.key) || wanted.locations.has("show." + one.key);
    });
    return {std::move(timeline), true, std::move(look), warn_of_unused_keys(wanted)};
}

} // namespace whorl::app
