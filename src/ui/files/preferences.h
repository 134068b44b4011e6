#pragma once

#include "ui/paint.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::ui {

/// What a window remembers from one run to the next.
struct Preferences {
    static constexpr std::size_t most_recent = 8;

    /// Puts it first among the recent ones.
    void note_use(const std::filesystem::path& file);

    Vec2 window{0, 0}; ///< Zero until the user has sized it.
    bool maximised = false;
    double zoom = 1;
    bool panel_shown = true;
    bool all_controls = false;
    Paint paint;
    std::filesystem::path folder; ///< That a dialog was last used in.
    std::vector<std::filesystem::path> recent;
};

[[nodiscard]] std::string to_toml(const Preferences& preferences);

/// Whatever is missing, damaged or out of range has its default.
[[nodiscard]] Preferences read_preferences(const std::filesystem::path& file);

/// Recent files that another window has added meanwhile are kept. Throws `RunError`.
void write_preferences(const std::filesystem::path& file, Preferences preferences);

} // namespace whorl::ui
