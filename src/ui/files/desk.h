#pragma once

#include "ui/files/autosave.h"
#include "ui/files/dialog.h"
#include "ui/files/preferences.h"
#include "ui/files/scene_watch.h"
#include "ui/output_check.h"

#include <map>
#include <memory>

namespace whorl::ui {

/// All that a window does with files: it answers the workbench's requests, reloads its scene, and
/// keeps its work and its preferences. Once made, it never waits for the disk until `close`.
class Desk {
public:
    /// Wall seconds that `close` waits for the solver after a crash. The GPU engine never answers
    /// once the display has gone.
    static constexpr double patience = 5;

    /// Gives `bench` the preferences. Nothing is kept in a folder whose path is empty.
    Desk(Workbench& bench, const std::filesystem::path& config, const std::filesystem::path& state);

    /// Between frames, and now and then while there are none. `now` is wall seconds. Returns
    /// whether there is something new to show.
    bool update(double now);
    /// Finishes the saves that were asked for, and puts unsaved work on the shelf. Returns false
    /// if any of that failed.
    [[nodiscard]] bool close(LeftWork::Cause cause = LeftWork::Cause::closing);
    [[nodiscard]] bool busy() const;

    Preferences preferences;
    FileDialog dialog;
    Autosave autosave;

private:
    using Path = std::filesystem::path;
    enum class Deed { opening, saving, reloading };

    void take_requests();
    void perform(FileTask task);
    void ask(PathRequest request);
    void ask_to_save(bool scene);
    void open(const Path& path);
    void open_scene(const SceneChoice& choice, const std::shared_ptr<SceneWatch>& watch);
    void announce_opening(const Path& path, bool was_unsaved);
    /// If not, it tells the user why, and that counts as a failed save.
    [[nodiscard]] bool may_write(const Path& path, OutputKind kind);
    void save(const Path& path);
    void save_scene(const Path& path);
    void poll_scene();
    void reload(const SceneChoice& fresh, const std::shared_ptr<SceneWatch>& watch);
    void keep_preferences();
    /// Runs it as an errand, and tells the user of what it throws.
    void attempt(Deed deed, Errands::Job job);

    Workbench& bench_;
    Path preferences_file_;
    std::string written_preferences_;
    std::map<std::size_t, std::shared_ptr<SceneWatch>> watches_; ///< By place. For errands to poll.
    int fetching_ = 0; ///< Saves that wait for their document.
    int failures_ = 0; ///< Of saves.
    bool closing_ = false;
    double next_poll_ = 0;
    double next_preferences_ = 0;
    Errands errands_;
};

} // namespace whorl::ui
