#pragma once

#include "os/file_chooser.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace whorl::ui {

using os::FileFilter;

/// A question for the file dialog.
struct PathRequest {
    bool saving = false;
    std::string title{};
    std::vector<FileFilter> kinds{};
    std::filesystem::path suggestion{}; ///< A bare name is put in the last folder.
    /// Gets an absolute path, between two frames. When saving, the path has one of the endings,
    /// and the user has agreed to replace a file that is there.
    std::function<void(const std::filesystem::path&)> then{};
};

} // namespace whorl::ui
