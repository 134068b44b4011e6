#pragma once

#include "base/function_ref.h"
#include "ui/dialogs/file_dialog.h"
#include "ui/files/autosave.h"
#include "ui/files/preferences.h"
#include "ui/files/scene_watch.h"

#include <map>
#include <memory>

namespace whorl::ui {

class Workspace;

/// Handles a window's files: it serves the requests to open and save, reloads a scene file that has
/// changed, and stores the unsaved work and the preferences. Between its construction and `close`
/// it never waits for the disk.
class FileController {
public:
    /// How many seconds `close` waits for the solver after a crash. The GPU engine never answers
    /// once the display has gone.
    static constexpr double max_wait_after_crash = 5;

    /// Reads the preferences and applies them. If a folder's path is empty, nothing is stored
    /// there.
    FileController(Workspace& workspace, const std::filesystem::path& config,
                   const std::filesystem::path& state);

    /// Call it between frames, and now and then while there are none. `now` is in wall seconds.
    /// Returns whether there is something new to show.
    bool update(double now);
    /// Finishes the saves that were asked for, and stores any unsaved work. Returns false
    /// if any of that failed.
    [[nodiscard]] bool close(AutosaveEntry::Cause cause = AutosaveEntry::Cause::closing);
    /// Stores the preferences and any unsaved work before it returns, for a page that may be about
    /// to close.
    void store_now();
    [[nodiscard]] bool busy() const;

    Preferences preferences;
    FileDialog dialog;
    Autosave autosave;

private:
    using Path = std::filesystem::path;
    enum class Activity { opening, saving, reloading };

    void wait_while(bool with_solver, FunctionRef<bool()> waiting);
    void note_use(const Path& path);
    void take_requests();
    void perform(FileAction action);
    void ask(PathRequest request);
    void ask_to_save(bool scene);
    void open(const Path& path);
    void place_shape(const Artwork& file);
    void open_scene(const SceneEntry& entry, const std::shared_ptr<SceneWatch>& watch);
    void announce_opening(const Path& path, bool was_unsaved);
    void save(const Path& path);
    void save_scene(const Path& path);
    void poll_scene();
    void reload(const SceneEntry& fresh, const std::shared_ptr<SceneWatch>& watch);
    void store_preferences();
    /// Runs a job on the task queue, and reports what it throws.
    void attempt(Activity activity, live::TaskQueue::Job job);

    Workspace& workspace_;
    Documents& documents_;
    Notifications& notifications_;
    Path preferences_file_;
    std::string written_preferences_;
    std::map<std::size_t, std::shared_ptr<SceneWatch>> watches_; ///< By the scene's index.
    int fetching_ = 0; ///< Saves that wait for their document.
    int failures_ = 0; ///< How many saves have failed.
    bool closing_ = false;
    double next_poll_ = 0;
    double next_preferences_ = 0;
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
