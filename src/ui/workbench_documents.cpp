#include "ui/workbench.h"

#include "base/strings.h"
#include "render/display_keys.h"
#include "ui/settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {

// Which piece of work is open: scenes, documents, what is saved, and undo between them.

void Workbench::choose_scene(std::size_t index) {
    const View view = live.scene().view;
    const bool had_failed = live.failure().has_value();
    if (scenes.at(index).is_lesson() && live.comparing()) toggle_comparison();
    send({index}, std::nullopt, {});
    show_scene(index, view);
    if (had_failed) live.paused = false;
    if (!scenes[index].id.empty()) scenes[index].file.clear();
}

void Workbench::open(SceneChoice choice, std::optional<Document> document,
                     std::function<void()> then) {
    choice.listed = false;
    scenes.push_back(std::move(choice));
    live.end_edit();
    send({scenes.size() - 1, scenes.back().document}, std::move(document), std::move(then));
    live.end_edit();
}

void Workbench::reload(Scene scene) {
    const Scene before = std::exchange(scenes.at(chosen_scene).scene, std::move(scene));
    const Scene& now = scenes[chosen_scene].scene;
    if (now.view != before.view) look.view = now.view;
    if (now.show.tracers != before.show.tracers) look.tracers = now.show.tracers;
    if (now.show.streamlines != before.show.streamlines) look.streamlines = now.show.streamlines;
    if (now.show.rays != before.show.rays) look.rays = now.show.rays;
    if (live.failure()) live.paused = false;
    editor.clear();
    live.end_edit();
    send({chosen_scene}, std::nullopt, {});
    live.end_edit();
}

void Workbench::reset() {
    if (before_replacing) before_replacing(true);
    live.submit(Reset{});
}

void Workbench::send(Work work, std::optional<Document> document, std::function<void()> then) {
    if (before_replacing) before_replacing(false);
    works_[work_].was_saved = !unsaved();
    work.name = scenes.at(work.choice).name;
    Arrival arrival{works_.size(), std::nullopt, 0, !unsaved(), live.paused, std::move(then)};
    if (document) {
        arrival.look = document->look;
        live.resume(std::move(*document), arrival.work);
    } else {
        live.open(scenes.at(work.choice).scene, arrival.work);
    }
    works_.push_back(std::move(work));
    arrival.revision = live.revision();
    if (!arrival.then) begin_work(arrival);
    arrival_ = std::move(arrival);
}

void Workbench::note_saved(std::size_t work, const std::filesystem::path& path,
                           std::uint64_t revision) {
    for (Work& other : works_) other.was_saved = other.was_saved && other.document != path;
    works_.at(work).document = path;
    if (work == work_) saved_revision = revision;
}

void Workbench::dress_as_saved(std::span<const Set> saved) {
    look.view = scenes.at(chosen_scene).scene.view;
    view_before_solve_.reset();
    view_before_heat_.reset();
    look = render::display_from(saved, look);
}

void Workbench::with_document(DocumentUse use) {
    fetching_.emplace_back(std::move(use), render::settings_of(look));
    live.request_document();
}

void Workbench::show_scene(std::size_t index, View view_before) {
    chosen_scene = index;
    const Scene& scene = scenes.at(index).scene;
    // A lesson's words are about one flow as it runs, in the usual colours.
    if (in_lesson()) {
        if (live.comparing()) toggle_comparison();
        look = {.shading = look.shading, .bloom = look.bloom};
    }
    if (in_lesson() || live.failure()) live.paused = false;
    // Between two plain scenes that open alike, the user's view stays.
    if (in_lesson() || scene.view != view_before) {
        look.view = scene.view;
        view_before_solve_.reset();
        view_before_heat_.reset();
    }
    editor.clear();
    dress_for(scene);
    race_shown = false;
}

void Workbench::next_lesson() {
    const std::vector<std::size_t> all = lessons();
    if (all.empty()) return;
    const auto now = std::find(all.begin(), all.end(), chosen_scene);
    choose_scene(all.end() - now > 1 ? now[1] : all.front());
}

void Workbench::travel(const Command& command) {
    const bool back = std::holds_alternative<Undo>(command);
    // Once the solver has answered, this gives way to what was done.
    if (!(back ? live.trail().undo : live.trail().redo))
        hint(back ? "Nothing to undo" : "Nothing to redo");
    editor.let_go();
    const bool stays_saved =
        !unsaved() && !awaits_solver() && !(back ? live.trail().undo : live.trail().redo);
    const bool is_alone = !live.travelling() && !awaits_solver();
    works_[work_].was_saved = !unsaved();
    live.submit(command);
    if (is_alone) lone_travel_ = live.revision();
    if (stays_saved) saved_revision = live.revision();
}

const std::filesystem::path& Workbench::work_file() const {
    return document().empty() ? scenes.at(chosen_scene).file : document();
}

std::string Workbench::title() const {
    const std::string& name = scenes.at(chosen_scene).name;
    const std::string file = one_line(work_file().filename().string());
    return fmt::format("{}{}{}{} - Whorl", file.empty() ? name : file, unsaved() ? "*" : "",
                       file.empty() || file == name ? "" : " - " + name,
                       live.paused ? " (paused)" : "");
}

std::string Workbench::work_name() const {
    if (!work_file().empty()) return work_file().stem().string();
    return scenes[chosen_scene].id.empty() ? "untitled" : scenes[chosen_scene].id;
}

bool Workbench::awaits_solver() const {
    return arrival_ || !fetching_.empty();
}

Scene Workbench::scene_as_shown() const {
    Scene scene = live.scene();
    scene.view = view_before_solve_.value_or(look.view);
    scene.show.tracers = look.tracers;
    scene.show.streamlines = look.streamlines;
    scene.show.rays = look.rays;
    return scene;
}

std::vector<std::size_t> Workbench::lessons() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < scenes.size(); ++i)
        if (scenes[i].is_lesson() && (scenes[i].listed || i == chosen_scene)) places.push_back(i);
    return places;
}

/// Drops what belonged to the scene before.
void Workbench::dress_for(const Scene& scene) {
    camera = {};
    resting_confinement_ = 0;
    look = render::display_for(scene, look);
    instruments = Instruments(scene);
    if (is_3d(scene)) hint("Drag in the blue slice to stir. Drag beside it to turn the box.");
}

void Workbench::follow_travel(const live::Travel& travel) {
    hint(fmt::format("{} {}", travel.back ? "Undid" : "Redid", in_panel_words(travel.edit)));
    // The selection is only an index, which may now be that of another object.
    if (travel.recounted) editor.clear();
    editor.let_go();
    if (!live.opening()) follow_trail();
}

/// Goes to the work that the solver has.
void Workbench::follow_trail() {
    const std::size_t work = live.trail().place.value_or(0);
    if (work == work_ || work >= works_.size()) return;
    work_ = work;
    ++openings_;
    saved_revision = works_[work].was_saved ? lone_travel_ : std::nullopt;
    const std::size_t before = std::exchange(chosen_scene, works_[work].choice);
    scenes[chosen_scene].name = works_[work].name;
    if (before == chosen_scene) return;
    const Scene& scene = scenes[chosen_scene].scene;
    if (scene.view != scenes[before].scene.view) look.view = scene.view;
    editor.clear();
    dress_for(scene);
}

void Workbench::begin_work(const Arrival& arrival) {
    work_ = arrival.work;
    ++openings_;
    saved_revision = arrival.revision;
}

void Workbench::follow_arrival() {
    if (!arrival_ || live.opening()) return;
    const Arrival arrival = *std::exchange(arrival_, std::nullopt);
    const std::size_t index = works_[arrival.work].choice;
    SceneChoice& choice = scenes[index];
    if (live.trail().place != arrival.work) {
        follow_trail();
        if (arrival.was_saved) saved_revision = arrival.revision;
        live.paused = arrival.was_paused;
        const std::filesystem::path& file = choice.file.empty() ? choice.document : choice.file;
        if (notice.is_fault)
            complain(fmt::format("Not opened: {}: {}", file.empty() ? choice.name : file.string(),
                                 notice.text));
        return;
    }
    if (!arrival.then) return;
    show_scene(index, scenes.at(chosen_scene).scene.view);
    if (arrival.look) {
        dress_as_saved(*arrival.look);
        inside_ = false;
        for (History& history : histories) history.start_anew();
    } else {
        for (SceneChoice& other : scenes)
            if (other.id.empty() && other.file == choice.file) other.listed = &other == &choice;
    }
    begin_work(arrival);
    arrival.then();
}

void Workbench::hand_over_documents() {
    for (std::optional<Document>& document : live.take_documents()) {
        auto [use, its_look] = std::move(fetching_.front());
        fetching_.pop_front();
        if (document) document->look = std::move(its_look);
        use(document ? &*document : nullptr);
    }
}

} // namespace whorl::ui
