#include "ui/files/desk.h"

#include "base/stopwatch.h"
#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_reader.h"
#include "io/scenes/scene_writer.h"

#include <fmt/format.h>

#include <array>
#include <chrono>

namespace whorl::ui {
namespace {

// In wall seconds.
constexpr double poll_gap = 0.15;
constexpr double preferences_gap = 1;

/// In the order of `Desk::Deed`.
constexpr std::array failure_leads{"Not opened: ", "Not saved: ", "Not reloaded: "};

const FileFilter document_kind{"Whorl documents", {".whorl"}};
const FileFilter scene_kind{"Scenes", {".toml"}};
const FileFilter picture_kind{"Pictures", {".png", ".jpg", ".jpeg"}};

/// A pipe or a device could keep a reader waiting for ever.
void refuse_unless_plain(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (exists(status) && !is_regular_file(status))
        throw InputError(fmt::format("{}: it is {}", path.string(),
                                     is_directory(status) ? "a folder" : "not a plain file"));
}

std::filesystem::path inside(const std::filesystem::path& folder, const char* name) {
    return folder.empty() ? folder : folder / name;
}

} // namespace

Desk::Desk(Workbench& bench, const Path& config, const Path& state)
    : autosave(bench, inside(state, "unsaved")), bench_(bench),
      preferences_file_(inside(config, "preferences.toml")) {
    preferences = read_preferences(preferences_file_);
    written_preferences_ = to_toml(preferences);
    bench.zoom = preferences.zoom;
    bench.paint = preferences.paint;
    bench.all_controls = preferences.all_controls;
    if (bench.panel_shown != preferences.panel_shown) bench.toggle_panel();
    const SceneChoice& first = bench.scenes[bench.chosen_scene];
    if (!bench.work_file().empty()) preferences.note_use(bench.work_file());
    if (!first.file.empty())
        watches_[bench.chosen_scene] =
            std::make_shared<SceneWatch>(first.file, first.settings, first.scene);
}

bool Desk::update(double now) {
    bool news = errands_.collect();
    news |= dialog.update();
    take_requests();
    news |= autosave.update(now);
    if (now >= next_poll_ && !errands_.busy()) next_poll_ = now + poll_gap, poll_scene();
    if (now >= next_preferences_) next_preferences_ = now + preferences_gap, keep_preferences();
    return news;
}

bool Desk::close(LeftWork::Cause cause) {
    const Stopwatch watch;
    const auto may_answer = [&] {
        return cause != LeftWork::Cause::crash || watch.seconds() < patience;
    };
    const auto wait_while = [&](bool with_solver, const auto& waiting) {
        while (waiting()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            if (with_solver) bench_.tend();
            errands_.collect();
            autosave.collect();
        }
    };
    const int failures_before = failures_;
    dialog.cancel();
    bench_.live.paused = true;
    closing_ = true;
    wait_while(true, [&] { return (fetching_ > 0 && may_answer()) || errands_.busy(); });
    keep_preferences();
    autosave.begin_closing();
    wait_while(true, [&] { return bench_.awaits_solver() && may_answer(); });
    autosave.close(cause);
    wait_while(false, [&] { return errands_.busy() || autosave.writing(); });
    return failures_ == failures_before && fetching_ == 0 && !autosave.has_failed();
}

bool Desk::busy() const {
    return errands_.busy() || autosave.writing() || bench_.awaits_solver();
}

void Desk::take_requests() {
    Requests& requests = bench_.requests;
    if (const auto task = std::exchange(requests.task, std::nullopt)) perform(*task);
    if (auto request = std::exchange(requests.path, std::nullopt)) ask(std::move(*request));
    if (const auto path = std::exchange(requests.open, std::nullopt)) open(*path);
}

void Desk::perform(FileTask task) {
    switch (task) {
    case FileTask::open:
        return ask({.title = "Open",
                    .kinds = {{"Documents and scenes", {".whorl", ".toml"}}, picture_kind},
                    .then = [this](const Path& path) { open(path); }});
    case FileTask::import_picture:
        return ask({.title = "Import a picture",
                    .kinds = {picture_kind},
                    .then = [this](const Path& path) { bench_.requests.picture = path; }});
    case FileTask::save:
        if (!bench_.document().empty()) return save(bench_.document());
        [[fallthrough]];
    case FileTask::save_as: return ask_to_save(false);
    case FileTask::save_scene: return ask_to_save(true);
    case FileTask::recover:
        if (autosave.left().empty()) return bench_.tell("No work has been left unsaved");
        return autosave.recover(autosave.offer().value_or(autosave.left().front()));
    }
}

void Desk::ask(PathRequest request) {
    if (dialog.is_open()) return bench_.tell("A file dialog is already open");
    const Path last = preferences.folder.empty() ? os::home_folder() : preferences.folder;
    request.suggestion = (last.empty() ? "/" : last) / request.suggestion;
    request.then = [this, then = std::move(request.then)](const Path& path) {
        preferences.folder = path.parent_path();
        then(path);
    };
    dialog.ask(std::move(request));
}

// Either dialog takes the other's ending too, which then says what is written.
void Desk::ask_to_save(bool scene) {
    const FileFilter& kind = scene ? scene_kind : document_kind;
    ask({.saving = true,
         .title = scene ? "Save the scene" : "Save the document",
         .kinds = {kind, scene ? document_kind : scene_kind},
         .suggestion = bench_.work_file().parent_path() / (bench_.work_name() + kind.endings[0]),
         .then = [this](const Path& path) {
             has_ending(path, {&scene_kind, 1}) ? save_scene(path) : save(path);
         }});
}

void Desk::open(const Path& path) {
    const SceneChoice& present = bench_.scenes[bench_.chosen_scene];
    const auto settings = path == present.file ? present.settings : std::vector<std::string>{};
    attempt(Deed::opening, [this, path, settings]() -> Errands::Then {
        refuse_unless_plain(path);
        if (io::is_document(path))
            return [this, path, document = io::read_document(path)] {
                if (closing_) return;
                bench_.open(document_choice(document.scene(), path.filename().string(), path),
                            document,
                            [this, path, was = bench_.unsaved()] { announce_opening(path, was); });
            };
        if (io::is_picture_file(path)) return [this, path] { bench_.requests.picture = path; };
        const SceneChoice choice = read_choice(path, settings);
        return [this, choice, watch = std::make_shared<SceneWatch>(path, settings, choice.scene)] {
            if (!closing_) open_scene(choice, watch);
        };
    });
}

void Desk::open_scene(const SceneChoice& choice, const std::shared_ptr<SceneWatch>& watch) {
    bench_.open(
        choice, std::nullopt,
        [this, path = choice.file, warning = choice.warning, watch, was = bench_.unsaved()] {
            watches_[bench_.chosen_scene] = watch;
            announce_opening(path, was);
            bench_.add_caveat(warning);
        });
}

void Desk::announce_opening(const Path& path, bool was_unsaved) {
    preferences.note_use(path);
    bench_.tell(fmt::format("Opened {}.{}{}", one_line(path.filename().string()),
                            bench_.live.paused ? " Space plays on." : "",
                            was_unsaved ? " Ctrl+Z goes back to your unsaved work." : ""));
}

bool Desk::may_write(const Path& path, OutputKind kind) {
    try {
        check_output(bench_, path, kind);
        return true;
    } catch (const InputError& error) {
        ++failures_;
        bench_.complain(error.what());
        return false;
    }
}

void Desk::save(const Path& path) {
    if (!may_write(path, OutputKind::document)) return;
    ++fetching_;
    bench_.tell("Saving " + one_line(path.filename().string()) + "…");
    bench_.with_document([this, path, work = bench_.work(),
                          revision = bench_.live.revision()](const Document* taken) {
        --fetching_;
        attempt(Deed::saving, [=, this, document = taken ? *taken : Document{}] {
            if (!document.present)
                throw RunError(path.string() + ": there is no memory for a copy of the flow");
            io::write_document(path, document);
            return [this, path, work, revision] {
                bench_.note_saved(work, path, revision);
                preferences.note_use(path);
                bench_.tell("Saved " + one_line(path.string()));
            };
        });
    });
}

// Polls are errands too, so none can come between the write and the new watch.
void Desk::save_scene(const Path& path) {
    if (!may_write(path, OutputKind::scene)) return;
    attempt(Deed::saving,
            [this, path, scene = bench_.scene_as_shown(), openings = bench_.openings()] {
                io::write_scene(path, scene);
                auto watch = std::make_shared<SceneWatch>(path, std::vector<std::string>{}, scene);
                return [this, path, scene, openings, watch] {
                    SceneChoice& choice = bench_.scenes[bench_.chosen_scene];
                    if (openings == bench_.openings() && bench_.document().empty()) {
                        choice.file = path;
                        choice.settings.clear();
                        if (choice.id.empty()) choice.scene = scene;
                        watches_[bench_.chosen_scene] = watch;
                    }
                    preferences.note_use(path);
                    bench_.tell("Saved the scene as " + one_line(path.string()));
                };
            });
}

void Desk::poll_scene() {
    const std::size_t place = bench_.chosen_scene;
    const SceneChoice& choice = bench_.scenes[place];
    if (!watches_.contains(place) || choice.file.empty() || !bench_.document().empty()) return;
    attempt(Deed::reloading, [this, place, watch = watches_[place]]() -> Errands::Then {
        const std::optional<SceneChoice> fresh = watch->poll();
        if (!fresh) return {};
        return [this, place, watch, fresh] {
            if (!closing_ && place == bench_.chosen_scene && watch == watches_[place])
                reload(*fresh, watch);
        };
    });
}

void Desk::reload(const SceneChoice& fresh, const std::shared_ptr<SceneWatch>& watch) {
    SceneChoice& choice = bench_.scenes[bench_.chosen_scene];
    if (!choice.id.empty()) return open_scene(fresh, watch); // A built-in one stays as it is.
    choice.name = fresh.name;
    bench_.reload(fresh.scene);
    bench_.tell(fmt::format("Reloaded {}. Ctrl+Z takes that back.",
                            one_line(fresh.file.filename().string())));
    bench_.add_caveat(fresh.warning);
}

void Desk::keep_preferences() {
    preferences.zoom = bench_.zoom;
    preferences.panel_shown = bench_.panel_shown;
    preferences.all_controls = bench_.all_controls;
    preferences.paint = bench_.paint;
    std::string text = to_toml(preferences);
    if (text == written_preferences_ || preferences_file_.empty()) return;
    written_preferences_ = std::move(text);
    errands_.run([file = preferences_file_, all = preferences]() -> Errands::Then {
        try {
            write_preferences(file, all);
        } catch (const std::exception&) {
            return {}; // They are not worth an interruption.
        }
        return {};
    });
}

void Desk::attempt(Deed deed, Errands::Job job) {
    errands_.run([this, deed, job = std::move(job)]() -> Errands::Then {
        std::string why;
        try {
            return job();
        } catch (const std::bad_alloc&) {
            why = "out of memory";
        } catch (const std::exception& error) {
            why = error.what();
        }
        return [this, deed, why] {
            if (deed == Deed::saving) ++failures_;
            bench_.complain(failure_leads.at(static_cast<std::size_t>(deed)) + why);
        };
    });
}

} // namespace whorl::ui
