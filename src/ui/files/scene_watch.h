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

/// Notices when a scene's file, or a picture that it names, has changed. It goes by their names, so
/// an editor may save by renaming. Each call asks the disk.
class SceneWatch {
public:
    /// `scene` is what `file` gives now, with `settings` as on the command line.
    SceneWatch(const std::filesystem::path& file, std::vector<std::string> settings,
               const Scene& scene);

    /// The scene, once a change has stayed as it is from one call to the next: a file that is half
    /// written may well be valid. Throws `InputError`, once, if it is now broken.
    [[nodiscard]] std::optional<SceneEntry> poll();

private:
    using Versions = std::vector<os::FileVersion>;

    [[nodiscard]] Versions versions() const;
    void add_pictures(const Scene& scene);

    std::vector<std::filesystem::path> files_; ///< The scene's comes first.
    std::vector<std::string> settings_;
    Versions read_;
    Versions seen_;
    std::string error_;
    /// A broken scene is tried again, because what it lacks may be a picture that is not in
    /// `files_`.
    std::chrono::steady_clock::time_point retry_;
};

} // namespace whorl::ui
