#pragma once

#include <filesystem>
#include <memory>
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

/// The system's own file dialog, which runs beside the window. Destroying it closes the dialog.
class FileChooser {
public:
    struct Answer {
        enum class Kind { chosen, cancelled, failed } kind;
        std::filesystem::path path{}; ///< The absolute path that was chosen.
    };

    /// Returns null if the system has no dialog. On Linux it is zenity's or kdialog's.
    [[nodiscard]] static std::unique_ptr<FileChooser> open(const FileDialogRequest& request);
    virtual ~FileChooser() = default;

    /// Returns the answer once there is one. It never waits.
    [[nodiscard]] virtual std::optional<Answer> poll() = 0;
};

} // namespace whorl::os
