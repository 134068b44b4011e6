#pragma once

#include "ui/state/notifications.h"
#include "ui/state/scene_entry.h"
#include "ui/state/view_state.h"
#include "ui/tools/object_editor.h"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// What a file is about to be written as.
enum class OutputKind { document, scene, other };

/// The scenes on offer, and the user's work: which scene or document is open, where it is saved,
/// and whether it has unsaved edits. Choosing a scene or opening a file begins a new piece of work,
/// with the next number. The session's history keeps that number, so undo returns to earlier work.
class Documents {
public:
    /// Receives a copy of the work, or null if there was no memory for one.
    using DocumentCallback = std::function<void(const Document*)>;

    /// `live` is running `entries[first]`.
    Documents(live::LiveSession& live, ViewState& view, ObjectEditor& editor,
              Notifications& notifications, std::vector<SceneEntry> entries, std::size_t first);

    /// Collects the results of `open`, `undo` and `with_document`. Call it once a frame.
    void update();
    /// Starts one of `scenes`, on both sides of a comparison. A lesson ends the comparison.
    void choose_scene(std::size_t index);
    /// Starts it unpaused, because most scenes are dark at time zero, unlike their thumbnails.
    void play_scene(std::size_t index);
    /// The index of a built-in scene, if this build has it.
    [[nodiscard]] std::optional<std::size_t> find_scene(std::string_view id) const;
    /// Starts the next lesson. After the last one, or from any other scene, it starts the first.
    void next_lesson();
    /// Starts a scene from a file, or continues from a document. It becomes the chosen one, and
    /// `then` is called, only once the solver has accepted it.
    void open(SceneEntry entry, std::optional<Document> document, std::function<void()> then);
    /// Restarts the chosen scene with its file's new contents. The camera stays.
    void reload(Scene scene);
    /// Goes back to time zero with the present settings and objects.
    void reset();
    void undo(Direction direction);
    /// Applies the display settings that a document was saved with.
    void apply_look(std::span<const Set> saved);
    /// Asks for a document with all that has been done so far. A later update calls `use` with it.
    void with_document(DocumentCallback use);
    void note_saved(std::size_t work, const std::filesystem::path& path, std::uint64_t revision);
    /// Returns false, and tells the user, if writing to `path` would replace a file that the work
    /// comes from: its document, scene file or pictures. A document or scene may replace itself.
    [[nodiscard]] bool may_write(const std::filesystem::path& path, OutputKind kind) const;

    [[nodiscard]] const SceneEntry& chosen() const { return scenes.at(chosen_scene); }
    [[nodiscard]] bool in_lesson() const { return chosen().is_lesson(); }
    /// Returns the indices of the lessons in `scenes`, in order.
    [[nodiscard]] std::vector<std::size_t> lessons() const;
    /// Returns the number of the present work.
    [[nodiscard]] std::size_t work() const { return work_; }
    /// Grows each time that another piece of work takes the place of the present one.
    [[nodiscard]] std::uint64_t openings() const { return openings_; }
    /// Returns the document that the work is saved to, or an empty path.
    [[nodiscard]] const std::filesystem::path& document() const { return works_[work_].document; }
    /// Returns that document, or else the scene file that the work comes from, if there is one.
    [[nodiscard]] const std::filesystem::path& work_file() const {
        return document().empty() ? chosen().file : document();
    }
    /// Suggests a name, with no extension, for files that are made from the work.
    [[nodiscard]] std::string work_name() const;
    /// Returns the window's title: the file, a star if it is unsaved, the scene, and any pause.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool unsaved() const { return saved_revision != live_.revision(); }
    [[nodiscard]] bool is_opening() const { return pending_.has_value(); }
    /// Whether the solver has yet to answer an `open` or a `with_document`.
    [[nodiscard]] bool awaits_solver() const { return pending_ || !fetching_.empty(); }

    std::vector<SceneEntry> scenes;
    std::size_t chosen_scene;
    std::optional<std::uint64_t> saved_revision; ///< The revision that was last opened or saved.
    /// Is called just before other work, or a reset, is sent to the solver.
    std::function<void(bool resets)> before_replacing;
    /// Is called when another scene has been chosen, to drop what belonged to the one before.
    std::function<void(const Scene&)> on_new_scene;

private:
    struct Work {
        std::size_t scene; ///< An index into `scenes`.
        std::filesystem::path document{};
        std::string name{};
        bool was_saved = false; ///< Whether it had no unsaved edits when it was last left.
    };
    /// Work that has been sent to the solver, which may yet refuse it.
    struct PendingOpen {
        std::size_t work;
        std::optional<std::vector<Set>> look; ///< A document's display settings.
        std::uint64_t revision;
        bool was_saved;
        bool was_paused;
        std::function<void()> then; ///< Empty if the window has already switched to the work.
    };

    void send(Work work, std::optional<Document> document, std::function<void()> then);
    void show_scene(std::size_t index, View view_before);
    void begin_work(std::size_t work, std::optional<std::uint64_t> saved);
    void sync_with_history();
    void finish_opening();

    live::LiveSession& live_;
    ViewState& view_;
    ObjectEditor& editor_;
    Notifications& notifications_;
    std::vector<Work> works_; ///< Indexed by the number of the work.
    std::size_t work_ = 0;
    std::uint64_t openings_ = 0;
    std::optional<PendingOpen> pending_;
    /// The revision of the latest undo or redo that was queued with nothing else pending. Only then
    /// is it certain that earlier work comes back just as it was left.
    std::optional<std::uint64_t> sole_undo_revision_;
    /// The callbacks that wait for a document, each with the display settings at its request.
    std::deque<std::pair<DocumentCallback, std::vector<Set>>> fetching_;
};

} // namespace whorl::ui
