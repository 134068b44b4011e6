#include "ui/files/file_controller.h"

#include "base/stopwatch.h"
#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_writer.h"
#include "io/shapes/shape_file.h"
#include "os/browser.h"
#include "os/file_identity.h"
#include "scene/dimensions.h"
#include "ui/files/delivery.h"
#include "ui/state/wind_tunnel.h"
#include "ui/workspace.h"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <thread>

namespace whorl::ui {
namespace {

// In wall seconds.
constexpr double poll_gap = 0.15;
constexpr double preferences_gap = 1;

/// The start of the error message for each `FileController::Activity`.
constexpr std::array failure_prefixes{"Not opened: ", "Not saved: ", "Not reloaded: "};

const FileFilter document_kind{"Whorl documents", {".whorl"}};
const FileFilter scene_kind{"Scenes", {".toml"}};
const FileFilter shape_kind{"Airfoils and meshes", {".dat", ".stl"}};
const FileFilter picture_kind{"Pictures", {".png", ".jpg", ".jpeg"}};

/// Refuses all but a regular file, because reading a pipe or a device could block for ever.
void require_regular_file(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (exists(status) && !is_regular_file(status))
        throw InputError(fmt::format("{}: it is {}", path.string(),
                                     is_directory(status) ? "a folder" : "not a regular file"));
}

std::filesystem::path inside(const std::filesystem::path& folder, const char* name) {
    return folder.empty() ? folder : folder / name;
}

} // namespace

FileController::FileController(Workspace& workspace, const Path& config, const Path& state)
    : autosave(workspace.live, workspace.documents, workspace.notifications,
               inside(state, "unsaved")),
      workspace_(workspace), documents_(workspace.documents),
      notifications_(workspace.notifications),
      preferences_file_(inside(config, "preferences.toml")) {
    preferences.recent = io::read_preferences(preferences_file_, preferences.keys());
    written_preferences_ = preferences.text();
    workspace.tools.brush = preferences.brush;
    workspace.tools.brush.palette =
        preferences.palette < 0 ? std::nullopt : std::optional<std::size_t>(preferences.palette);
    workspace.panels.scale = preferences.panels.scale;
    workspace.panels.all_controls = preferences.panels.all_controls;
    if (!preferences.panels.panel_shown) workspace.panels.toggle_panel(notifications_);
    const SceneEntry& first = documents_.chosen();
    if (!documents_.work_file().empty()) note_use(documents_.work_file());
    if (!first.file.empty())
        watches_[documents_.chosen_scene] =
            std::make_shared<SceneWatch>(first.file, first.settings, first.scene);
}

bool FileController::update(double now) {
    bool changed = tasks_.collect();
    changed |= dialog.update();
    take_requests();
    changed |= autosave.update(now);
    // A page has only a copy of a scene's file, so there is nothing to watch.
    if (!os::in_browser && now >= next_poll_ && !tasks_.busy())
        next_poll_ = now + poll_gap, poll_scene();
    if (now >= next_preferences_) next_preferences_ = now + preferences_gap, store_preferences();
    return changed;
}

bool FileController::close(AutosaveEntry::Cause cause) {
    const Stopwatch watch;
    const auto may_answer = [&] {
        return cause != AutosaveEntry::Cause::crash || watch.seconds() < max_wait_after_crash;
    };
    const int failures_before = failures_;
    dialog.cancel();
    workspace_.live.paused = true;
    closing_ = true;
    wait_while(true, [&] { return (fetching_ > 0 && may_answer()) || tasks_.busy(); });
    store_preferences();
    autosave.copy_now();
    wait_while(true, [&] { return documents_.awaits_solver() && may_answer(); });
    autosave.close(cause);
    wait_while(false, [&] { return tasks_.busy() || autosave.writing(); });
    return failures_ == failures_before && fetching_ == 0 && !autosave.has_failed();
}

void FileController::store_now() {
    const Stopwatch watch;
    store_preferences();
    autosave.copy_now();
    wait_while(
        true, [&] { return documents_.awaits_solver() && watch.seconds() < max_wait_after_crash; });
    wait_while(false, [&] { return tasks_.busy() || autosave.writing(); });
}

void FileController::wait_while(bool with_solver, FunctionRef<bool()> waiting) {
    while (waiting()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        if (with_solver) workspace_.poll();
        tasks_.collect();
        autosave.collect();
    }
}

// A page cannot open a file again by its name, so it lists no recent ones.
void FileController::note_use(const Path& path) {
    if (!os::in_browser) preferences.recent.note_use(path);
}

bool FileController::busy() const {
    return tasks_.busy() || autosave.writing() || documents_.awaits_solver();
}

void FileController::take_requests() {
    Requests& requests = workspace_.requests;
    if (const auto action = std::exchange(requests.file_action, std::nullopt)) perform(*action);
    if (auto request = std::exchange(requests.path, std::nullopt)) ask(std::move(*request));
    if (const auto path = std::exchange(requests.open, std::nullopt)) open(*path);
}

void FileController::perform(FileAction action) {
    switch (action) {
    case FileAction::open:
        return ask(
            {.title = "Open",
             .kinds = {{"Documents and scenes", {".whorl", ".toml"}}, picture_kind, shape_kind},
             .then = [this](const Path& path) { open(path); }});
    case FileAction::import_picture:
        return ask({.title = "Import a picture",
                    .kinds = {picture_kind},
                    .then = [this](const Path& path) { workspace_.requests.picture = path; }});
    case FileAction::import_shape:
        return ask({.title = "Import a shape",
                    .kinds = {shape_kind},
                    .then = [this](const Path& path) { open(path); }});
    case FileAction::save:
        if (!documents_.document().empty()) return save(documents_.document());
        [[fallthrough]];
    case FileAction::save_as: return ask_to_save(false);
    case FileAction::save_scene: return ask_to_save(true);
    case FileAction::recover:
        if (autosave.entries().empty())
            return notifications_.show("There is no unsaved work to recover");
        return autosave.recover(autosave.offer().value_or(autosave.entries().front()));
    }
}

void FileController::ask(PathRequest request) {
    if (dialog.is_open()) return notifications_.show("A file dialog is already open");
    const Path last =
        preferences.recent.folder.empty() ? os::home_folder() : preferences.recent.folder;
    request.suggestion = os::path_from(last.empty() ? "/" : last, request.suggestion);
    request.then = [this, then = std::move(request.then)](const Path& path) {
        preferences.recent.folder = path.parent_path();
        then(path);
    };
    dialog.ask(std::move(request));
}

// Both dialogs accept both extensions, and the extension decides what is written.
void FileController::ask_to_save(bool scene) {
    const FileFilter& kind = scene ? scene_kind : document_kind;
    ask({.saving = true,
         .title = scene ? "Save the scene" : "Save the document",
         .kinds = {kind, scene ? document_kind : scene_kind},
         .suggestion =
             documents_.work_file().parent_path() / (documents_.work_name() + kind.extensions[0]),
         .then = [this](const Path& path) {
             has_extension(path, {&scene_kind, 1}) ? save_scene(path) : save(path);
         }});
}

void FileController::open(const Path& path) {
    const SceneEntry& present = documents_.chosen();
    const auto settings = path == present.file ? present.settings : std::vector<std::string>{};
    attempt(Activity::opening, [this, path, settings]() -> live::TaskQueue::Callback {
        require_regular_file(path);
        if (io::is_document(path))
            return [this, path, document = io::read_document(path)] {
                if (closing_) return;
                documents_.open(document_entry(document.scene(), path.filename().string(), path),
                                document, [this, path, was_unsaved = documents_.unsaved()] {
                                    announce_opening(path, was_unsaved);
                                });
            };
        if (io::is_shape_file(path))
            return [this, file = Artwork{path.string(), io::read_shape(path)}] {
                if (!closing_) place_shape(file);
            };
        if (io::is_picture_file(path)) return [this, path] { workspace_.requests.picture = path; };
        const SceneEntry entry = read_entry(path, settings);
        return [this, entry, watch = std::make_shared<SceneWatch>(path, settings, entry.scene)] {
            if (!closing_) open_scene(entry, watch);
        };
    });
}

// A mesh cannot go into a 2D scene, so it gets a 3D wind tunnel.
void FileController::place_shape(const Artwork& file) {
    live::LiveSession& live = workspace_.live;
    const Obstacle body = body_from_file(file);
    const std::string name = one_line(Path(file.name).filename().string());
    if (body.shape == Shape::airfoil && is_3d(live.scene()))
        return notifications_.report(name + " is an airfoil, which needs a 2D scene.");
    if (body.shape == Shape::mesh && !is_3d(live.scene()))
        return documents_.open(
            {.name = name, .scene = tunnel_around(body)}, std::nullopt, [this, name] {
                notifications_.show(name + " is in a 3D wind tunnel. Ctrl+Z goes back.");
            });
    workspace_.tools.editor.clear();
    is_wind_tunnel(live.scene()) ? replace_bodies(live, body) : add_body(live, body);
    if (auto& second = workspace_.measurements.charts.second_quantity)
        second = BodyQuantity::surface_pressure;
}

void FileController::open_scene(const SceneEntry& entry, const std::shared_ptr<SceneWatch>& watch) {
    documents_.open(entry, std::nullopt,
                    [this, path = entry.file, warning = entry.warning, watch,
                     was_unsaved = documents_.unsaved()] {
                        watches_[documents_.chosen_scene] = watch;
                        announce_opening(path, was_unsaved);
                        notifications_.append(warning);
                    });
}

void FileController::announce_opening(const Path& path, bool was_unsaved) {
    note_use(path);
    notifications_.show(fmt::format("Opened {}.{}{}", one_line(path.filename().string()),
                                    workspace_.live.paused ? " Space resumes." : "",
                                    was_unsaved ? " Ctrl+Z goes back to your unsaved work." : ""));
}

void FileController::save(const Path& path) {
    if (!documents_.may_write(path, OutputKind::document)) {
        ++failures_;
        return;
    }
    ++fetching_;
    notifications_.show("Saving " + one_line(path.filename().string()) + "…");
    documents_.with_document([this, path, work = documents_.work(),
                              revision = workspace_.live.revision()](const Document* taken) {
        --fetching_;
        attempt(Activity::saving, [=, this, document = taken ? *taken : Document{}] {
            if (!document.present)
                throw RunError(path.string() + ": there is no memory for a copy of the flow");
            io::write_document(path, document);
            return [this, path, work, revision] {
                documents_.note_saved(work, path, revision);
                note_use(path);
                notifications_.show(deliver({&path, 1}));
            };
        });
    });
}

// Polls run on the task queue too, so none can come between the write and the new watch.
void FileController::save_scene(const Path& path) {
    if (!documents_.may_write(path, OutputKind::scene)) {
        ++failures_;
        return;
    }
    attempt(Activity::saving, [this, path, scene = workspace_.view.scene_as_shown(),
                               openings = documents_.openings()] {
        const std::vector<Path> pictures = io::write_scene(path, scene);
        auto watch = std::make_shared<SceneWatch>(path, std::vector<std::string>{}, scene);
        return [this, path, scene, openings, watch, pictures] {
            SceneEntry& entry = documents_.scenes[documents_.chosen_scene];
            if (openings == documents_.openings() && documents_.document().empty()) {
                entry.file = path;
                entry.settings.clear();
                if (entry.id.empty()) entry.scene = scene;
                watches_[documents_.chosen_scene] = watch;
            }
            note_use(path);
            notifications_.show(deliver({&path, 1}, "the scene as "));
            for (const Path& picture : pictures) os::download(picture);
        };
    });
}

void FileController::poll_scene() {
    const std::size_t index = documents_.chosen_scene;
    const SceneEntry& entry = documents_.scenes[index];
    if (!watches_.contains(index) || entry.file.empty() || !documents_.document().empty()) return;
    attempt(Activity::reloading,
            [this, index, watch = watches_[index]]() -> live::TaskQueue::Callback {
                const std::optional<SceneEntry> fresh = watch->poll();
                if (!fresh) return {};
                return [this, index, watch, fresh] {
                    if (!closing_ && index == documents_.chosen_scene && watch == watches_[index])
                        reload(*fresh, watch);
                };
            });
}

void FileController::reload(const SceneEntry& fresh, const std::shared_ptr<SceneWatch>& watch) {
    SceneEntry& entry = documents_.scenes[documents_.chosen_scene];
    if (!entry.id.empty()) return open_scene(fresh, watch); // A built-in entry is kept.
    entry.name = fresh.name;
    documents_.reload(fresh.scene);
    notifications_.show(fmt::format("Reloaded {}. Ctrl+Z takes that back.",
                                    one_line(fresh.file.filename().string())));
    notifications_.append(fresh.warning);
}

void FileController::store_preferences() {
    preferences.panels = workspace_.panels;
    preferences.brush = workspace_.tools.brush;
    preferences.palette =
        preferences.brush.palette ? static_cast<int>(*preferences.brush.palette) : -1;
    std::string text = preferences.text();
    if (text == written_preferences_ || preferences_file_.empty()) return;
    written_preferences_ = std::move(text);
    // A failure to write them is not worth an interruption.
    tasks_.run([file = preferences_file_, all = preferences]() mutable {
        return io::write_preferences(file, all.keys(), all.recent), nullptr;
    });
}

void FileController::attempt(Activity activity, live::TaskQueue::Job job) {
    tasks_.run(std::move(job), [this, activity](const std::string& why) {
        if (activity == Activity::saving) ++failures_;
        notifications_.report(failure_prefixes.at(static_cast<std::size_t>(activity)) + why);
    });
}

} // namespace whorl::ui
