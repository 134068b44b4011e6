#pragma once

#include "os/file_chooser.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

using os::FileFilter;

/// Asks the file dialog for a path.
struct PathRequest {
    bool saving = false;
    std::string title{};
    std::vector<FileFilter> kinds{};
    std::filesystem::path suggestion{}; ///< A bare name is put in the folder that was used last.
    /// Is called with an absolute path, between two frames. When saving, the path has one of the
    /// filters' extensions, and the user has agreed to replace any file that is there.
    std::function<void(const std::filesystem::path&)> then{};
};

enum class FileAction { open, save, save_as, save_scene, import_picture, import_shape, recover };

/// What an action has asked of the window loop, the file controller or a dialog. Whichever of them
/// serves a request clears it.
struct Requests {
    bool screenshot = false;
    bool measurements = false; ///< Save the measurements as CSV.
    bool study = false;        ///< Save the study as CSV and SVG.
    bool full_screen = false;
    bool share = false;    ///< Make a link to the scene.
    bool licences = false; ///< Show the licences of the browser version's libraries.
    bool quit = false;
    bool frames = false; ///< Keep drawing, even with no input. Set it again in each frame.
    bool text = false;   ///< Open the dialog that adds text.
    std::optional<FileAction> file_action;
    std::optional<PathRequest> path;
    std::optional<std::filesystem::path> open;    ///< A scene, a document or a picture.
    std::optional<std::filesystem::path> picture; ///< A picture to import.
};

} // namespace whorl::ui
