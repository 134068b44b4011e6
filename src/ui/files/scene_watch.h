#pragma once

#include "os/folders.h"
#include "ui/state/scene_entry.h"

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// Reads a scene file, with `settings` as on the command line. Throws `InputError`.
[[nodiscard]] SceneEntry read_entry(const std::filesystem::path& file,
                                    const std::vector<std::string>& settings);

/// Notices when a scene's file, or a picture that it names, has changed. It watches paths, so an
/// editor may save by renaming. Each call reads the disk.
class SceneWatch {
public:
    /// `scene` is what `file` gives now, with `settings` as on the command line.
    SceneWatch(const std::filesystem::path& file, std::vector<std::string> settings,
               const Scene& scene);

    /// Returns the new scene once a change has lasted from one call to the next, since a
    /// half-written file may well be valid. Throws `InputError`, once, if the scene is now invalid.
    [[nodiscard]] std::optional<SceneEntry> poll();

private:
    using Versions = std::vector<os::FileVersion>;

    [[nodiscard]] Versions versions() const;
    void add_pictures(const Scene& scene);

    std::vector<std::filesystem::path> files_; ///< The scene file, and then its pictures.
    std::vector<std::string> settings_;
    Versions read_;
    Versions seen_;
    std::string error_;
    /// When to read an invalid scene again. It may only lack a picture that is not in `files_`.
    std::chrono::steady_clock::time_point retry_;
};

} // namespace whorl::ui
