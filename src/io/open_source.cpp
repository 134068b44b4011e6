#include "io/open_source.h"

#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/scenes/scene_reader.h"
#include "scene/checks/warnings.h"
#include "scene/object_lists.h"
#include "session/overrides.h"
#include "session/scene_diff.h"

#include <algorithm>

namespace whorl::io {
namespace {

Session start_session(const ParsedScene& read, const SolverFactory& make_solver) {
    try {
        return {read.scene, make_solver()};
    } catch (const InputError& error) {
        throw read.locations.locate(error);
    }
}

std::vector<std::string> warnings_of(const ParsedScene& read) {
    return with_few_unused_keys(unused_key_warnings(read));
}

} // namespace

bool source_is_document(const SourceRequest& request) {
    const std::vector<std::string> builtin = builtin_scene_names();
    return request.source && std::ranges::count(builtin, lower_case(*request.source)) == 0 &&
           is_document(*request.source);
}

Session open_scene(const SourceRequest& request, const SolverFactory& make_solver,
                   std::vector<std::string>& warnings) {
    const std::string source = request.source.value_or(builtin_scene_names().front());
    const ParsedScene read = read_scene(fetch_scene(source), request.settings);
    warnings = warnings_of(read);
    return start_session(read, make_solver);
}

OpenedSource open_source(const SourceRequest& request, const SolverFactory& make_solver,
                         bool replay, Keyframes::Budget budget) {
    if (!source_is_document(request)) {
        std::vector<std::string> warnings;
        Session session = open_scene(request, make_solver, warnings);
        return {.timeline = Timeline(std::move(session), budget), .warnings = std::move(warnings)};
    }

    const Document document = read_document(*request.source);
    const ParsedScene saved{replay ? *document.recording.opening : document.scene(),
                            KeyLocations(*request.source)};
    const ParsedScene wanted = [&] {
        try {
            return with_settings(saved, request.settings);
        } catch (const InputError& error) {
            if (!replay || object_counts(saved.scene) == object_counts(document.scene())) throw;
            throw InputError(error.what() + std::string("; a replay sets the scene of time zero"));
        }
    }();
    Timeline timeline(start_session(replay ? wanted : saved, make_solver), budget);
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
    return {std::move(timeline), true, std::move(look), warnings_of(wanted)};
}

} // namespace whorl::io
