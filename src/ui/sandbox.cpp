#include "ui/sandbox.h"

#include "base/strings.h"
#include "io/scenes/scene_reader.h"
#include "os/file_identity.h"
#include "os/folders.h"

#include <algorithm>

namespace whorl::ui {
namespace {

Workspace make_workspace(io::OpenedSource& opened, const io::SourceRequest& request) {
    const std::vector<std::string> names = io::builtin_scene_names();
    const std::string source = request.source.value_or(names.front());
    const auto first = static_cast<std::size_t>(
        std::find(names.begin(), names.end(), lower_case(source)) - names.begin());
    std::vector<SceneEntry> entries(std::max(names.size(), first + 1));
    const Scene& running = opened.timeline.session().scene();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Scene scene = i == first ? running : io::read_scene(io::fetch_scene(names[i])).scene;
        entries[i] = {one_line(scene.title.empty() ? names[i] : scene.title), scene, names[i]};
    }
    if (first == names.size()) {
        const std::filesystem::path file = os::absolute_path(source);
        entries[first] = opened.is_document
                             ? document_entry(running, file.filename().string(), file)
                             : file_entry(running, file);
        entries[first].settings = request.settings;
    }
    return {std::move(opened.timeline), std::move(entries), first};
}

} // namespace

Sandbox::Sandbox(io::OpenedSource opened, const io::SourceRequest& request)
    : workspace(make_workspace(opened, request)),
      files(workspace, os::config_folder(), os::state_folder()) {
    if (opened.is_document)
        workspace.documents.apply_look(opened.look), workspace.live.paused = true;
    if (!opened.warnings.empty()) workspace.notifications.append(opened.warnings.front());
}

} // namespace whorl::ui
