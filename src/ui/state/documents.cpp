#include "ui/state/documents.h"

#include "io/files/file_plan.h"
#include "render/display_keys.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace whorl::ui {

Documents::Documents(live::LiveSession& live, ViewState& view, ObjectEditor& editor,
                     Notifications& notifications, std::vector<SceneEntry> entries,
                     std::size_t first)
    : scenes(std::move(entries)), chosen_scene(first), saved_revision(live.revision()), live_(live),
      view_(view), editor_(editor), notifications_(notifications),
      works_{{first, chosen().document, chosen().name}} {}

void Documents::update() {
    for (std::optional<Document>& document : live_.take_documents()) {
        auto [use, its_look] = std::move(fetching_.front());
        fetching_.pop_front();
        if (document) document->look = std::move(its_look);
        use(document ? &*document : nullptr);
    }
    if (pending_ && !live_.opening()) finish_opening();
    const std::optional<live::UndoResult> undone = live_.take_undone();
    if (!undone) return;
    notifications_.hint(fmt::format("{} {}",
                                    undone->direction == Direction::undo ? "Undid" : "Redid",
                                    with_panel_labels(undone->label)));
    // The selection is only an index, which may now be that of another object.
    undone->counts_changed ? editor_.clear() : editor_.cancel();
    if (!live_.opening()) sync_with_history();
}

void Documents::play_scene(std::size_t index) {
    choose_scene(index);
    live_.paused = false;
}

std::optional<std::size_t> Documents::find_scene(std::string_view id) const {
    const auto entry = std::ranges::find(scenes, id, &SceneEntry::id);
    return entry == scenes.end() ? std::nullopt
                                 : std::optional<std::size_t>(entry - scenes.begin());
}

void Documents::choose_scene(std::size_t index) {
    const View view = live_.scene().view;
    const bool had_failed = live_.blow_up().has_value();
    if (scenes.at(index).is_lesson() && live_.comparing()) live_.join();
    send({index}, std::nullopt, {});
    show_scene(index, view);
    if (had_failed) live_.paused = false;
    if (!scenes[index].id.empty()) scenes[index].file.clear();
}

void Documents::next_lesson() {
    const std::vector<std::size_t> all = lessons();
    if (all.empty()) return;
    const auto now = std::find(all.begin(), all.end(), chosen_scene);
    choose_scene(all.end() - now > 1 ? now[1] : all.front());
}

void Documents::open(SceneEntry entry, std::optional<Document> document,
                     std::function<void()> then) {
    entry.listed = false;
    scenes.push_back(std::move(entry));
    live_.end_edit();
    send({scenes.size() - 1, scenes.back().document}, std::move(document), std::move(then));
    live_.end_edit();
}

void Documents::reload(Scene scene) {
    const Scene before = std::exchange(scenes.at(chosen_scene).scene, std::move(scene));
    const Scene& now = scenes[chosen_scene].scene;
    if (now.view != before.view) view_.look.view = now.view;
    if (now.show.tracers != before.show.tracers) view_.look.tracers = now.show.tracers;
    if (now.show.streamlines != before.show.streamlines)
        view_.look.streamlines = now.show.streamlines;
    if (now.show.rays != before.show.rays) view_.look.rays = now.show.rays;
    if (live_.blow_up()) live_.paused = false;
    editor_.clear();
    live_.end_edit();
    send({chosen_scene}, std::nullopt, {});
    live_.end_edit();
}

void Documents::reset() {
    if (before_replacing) before_replacing(true);
    live_.submit(Reset{});
}

void Documents::undo(Direction direction) {
    const bool back = direction == Direction::undo;
    const bool has_none = !live_.next_edit(direction);
    // If the solver finds an edit after all, its answer replaces this hint.
    if (has_none) notifications_.hint(back ? "Nothing to undo" : "Nothing to redo");
    editor_.cancel();
    const bool stays_saved = has_none && !unsaved() && !awaits_solver();
    const bool is_alone = !live_.jump_pending() && !awaits_solver();
    works_[work_].was_saved = !unsaved();
    live_.submit(back ? Command(Undo{}) : Redo{});
    if (is_alone) sole_undo_revision_ = live_.revision();
    if (stays_saved) saved_revision = live_.revision();
}

void Documents::apply_look(std::span<const Set> saved) {
    view_.set_view(chosen().scene.view);
    view_.look = render::display_from(saved, view_.look);
}

void Documents::with_document(DocumentCallback use) {
    fetching_.emplace_back(std::move(use), render::settings_of(view_.look));
    live_.request_document();
}

void Documents::note_saved(std::size_t work, const std::filesystem::path& path,
                           std::uint64_t revision) {
    for (Work& other : works_) other.was_saved = other.was_saved && other.document != path;
    works_.at(work).document = path;
    if (work == work_) saved_revision = revision;
}

bool Documents::may_write(const std::filesystem::path& path, OutputKind kind) const {
    io::FilePlan files;
    files.reads(document());
    files.reads(chosen().file);
    files.reads_pictures_of(live_.scene());
    if (kind == OutputKind::document)
        files.writes("Save", path, document());
    else if (kind == OutputKind::scene)
        files.writes("Save scene", path, chosen().file);
    else
        files.writes("Export", path);
    try {
        files.check();
        return true;
    } catch (const InputError& error) {
        notifications_.report(error.what());
        return false;
    }
}

std::vector<std::size_t> Documents::lessons() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < scenes.size(); ++i)
        if (scenes[i].is_lesson() && (scenes[i].listed || i == chosen_scene)) indices.push_back(i);
    return indices;
}

std::string Documents::work_name() const {
    if (!work_file().empty()) return work_file().stem().string();
    if (!chosen().id.empty()) return chosen().id;
    // Of a title, only letters and digits are kept, since each system forbids other characters.
    std::string name;
    for (const char c : lower_case(chosen().scene.title)) {
        const auto byte = static_cast<unsigned char>(c);
        const bool begins_character = (byte & 0xc0) != 0x80;
        if (name.size() >= 60 && begins_character) break;
        if (byte >= 0x80 || std::isalnum(byte))
            name += c;
        else if (!name.empty() && !name.ends_with('-'))
            name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() ? "untitled" : name;
}

std::string Documents::title() const {
    const std::string& name = chosen().name;
    const std::string file = one_line(work_file().filename().string());
    return fmt::format("{}{}{}{} - Whorl", file.empty() ? name : file, unsaved() ? "*" : "",
                       file.empty() || file == name ? "" : " - " + name,
                       live_.paused ? " (paused)" : "");
}

void Documents::send(Work work, std::optional<Document> document, std::function<void()> then) {
    if (before_replacing) before_replacing(false);
    works_[work_].was_saved = !unsaved();
    work.name = scenes.at(work.scene).name;
    PendingOpen pending{works_.size(), std::nullopt, 0, !unsaved(), live_.paused, std::move(then)};
    if (document) {
        pending.look = document->look;
        live_.resume(std::move(*document), pending.work);
    } else {
        live_.open(scenes.at(work.scene).scene, pending.work);
    }
    works_.push_back(std::move(work));
    pending.revision = live_.revision();
    if (!pending.then) begin_work(pending.work, pending.revision);
    pending_ = std::move(pending);
}

void Documents::show_scene(std::size_t index, View view_before) {
    chosen_scene = index;
    const Scene& scene = scenes.at(index).scene;
    // A lesson's text describes one running flow in the default colours.
    if (in_lesson()) {
        if (live_.comparing()) live_.join();
        view_.look = {.shading = view_.look.shading, .bloom = view_.look.bloom};
    }
    if (in_lesson() || live_.blow_up()) live_.paused = false;
    // If both scenes open in the same view, the view that the user has chosen stays.
    if (in_lesson() || scene.view != view_before) view_.set_view(scene.view);
    on_new_scene(scene);
}

void Documents::begin_work(std::size_t work, std::optional<std::uint64_t> saved) {
    work_ = work;
    ++openings_;
    saved_revision = saved;
}

/// Switches to the work that the session has, after an undo, a redo or a refused opening.
void Documents::sync_with_history() {
    const std::size_t work = live_.document_id();
    if (work == work_ || work >= works_.size()) return;
    begin_work(work, works_[work].was_saved ? sole_undo_revision_ : std::nullopt);
    const std::size_t before = std::exchange(chosen_scene, works_[work].scene);
    scenes[chosen_scene].name = works_[work].name;
    if (before == chosen_scene) return;
    const Scene& scene = scenes[chosen_scene].scene;
    if (scene.view != scenes[before].scene.view) view_.look.view = scene.view;
    on_new_scene(scene);
}

void Documents::finish_opening() {
    const PendingOpen pending = *std::exchange(pending_, std::nullopt);
    const std::size_t index = works_[pending.work].scene;
    SceneEntry& entry = scenes[index];
    if (live_.document_id() != pending.work) {
        sync_with_history();
        if (pending.was_saved) saved_revision = pending.revision;
        live_.paused = pending.was_paused;
        const std::filesystem::path& file = entry.file.empty() ? entry.document : entry.file;
        if (notifications_.notice.is_error)
            notifications_.report(fmt::format("Not opened: {}: {}",
                                              file.empty() ? entry.name : file.string(),
                                              notifications_.notice.text));
        return;
    }
    if (!pending.then) return;
    show_scene(index, chosen().scene.view);
    if (pending.look) {
        apply_look(*pending.look);
        view_.stepping_by_stage = false;
    } else {
        for (SceneEntry& other : scenes)
            if (other.id.empty() && other.file == entry.file) other.listed = &other == &entry;
    }
    begin_work(pending.work, pending.revision);
    pending.then();
}

} // namespace whorl::ui
