#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whorl::os {

/// One entry in a file dialog's list of filters.
struct FileFilter {
    std::string name;
    std::vector<std::string> extensions; ///< In lower case, each with its dot.
};

struct FileDialogRequest {
    bool saving = false;
    std::string title;
    std::vector<FileFilter> filters;
    std::filesystem::path suggestion; ///< The absolute path that is selected at first.
};

/// A command that shows the desktop's own file dialog. It prints the chosen path on a line, or
/// exits with the status `cancelled`.
struct FileChooser {
    static constexpr int cancelled = 1;

    std::filesystem::path program;
    std::vector<std::string> arguments;
};

/// Returns the command for zenity or kdialog, if either is installed.
[[nodiscard]] std::optional<FileChooser> file_chooser(const FileDialogRequest& request);

} // namespace whorl::os
