#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whorl::os {

struct FileKind {
    std::string name;
    std::vector<std::string> endings; ///< In lower case, each with its dot.
};

struct FileQuestion {
    bool saving = false;
    std::string title;
    std::vector<FileKind> kinds;
    std::filesystem::path suggestion; ///< Absolute.
};

/// A program that asks the question in the desktop's own dialog. It prints the path on a line, or
/// exits with `cancelled`.
struct FileChooser {
    static constexpr int cancelled = 1;

    std::filesystem::path program;
    std::vector<std::string> arguments;
};

/// None if the desktop has none.
[[nodiscard]] std::optional<FileChooser> file_chooser(const FileQuestion& request);

} // namespace whorl::os
