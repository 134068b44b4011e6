#pragma once

#include "scene/keys/parameter.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// One key of the preferences file, and the variable that holds its value.
struct Preference {
    std::string_view key;
    Slot slot;
    Range limits{};
};

/// The paths that the preferences file holds besides its keys.
struct RecentPaths {
    /// Puts a file first among the recent ones.
    void note_use(const std::filesystem::path& file);

    std::filesystem::path folder; ///< Where a file dialog was last used.
    std::vector<std::filesystem::path> files;
};

[[nodiscard]] std::string preferences_text(std::span<const Preference> keys,
                                           const RecentPaths& recent);
/// Reads the keys into their slots. One that is missing, damaged or out of range is left as it is.
[[nodiscard]] RecentPaths read_preferences(const std::filesystem::path& file,
                                           std::span<const Preference> keys);
/// Keeps the recent files that another window has added meanwhile. Throws `RunError`.
void write_preferences(const std::filesystem::path& file, std::span<const Preference> keys,
                       RecentPaths recent);

} // namespace whorl::io
