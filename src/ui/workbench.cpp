#include "ui/workbench.h"

#include "core/advice.h"
#include "core/lists.h"
#include "core/options.h"
#include "core/parameter_tables.h"
#include "core/spelling.h"
#include "render/flow.h"
#include "render/look_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {

SceneChoice file_choice(Scene scene, const std::filesystem::path& file) {
    std::string name = one_line(scene.title.empty() ? file.filename().string() : scene.title);
    return {.name = std::move(name), .scene = std::move(scene), .file = file};
}

SceneChoice document_choice(const Scene& scene, const std::string& name,
                            const std::filesystem::path& file) {
    SceneChoice choice{.name = "", .scene = scene, .document = file, .listed = false};
    choice.name = one_line(choice.scene.title.empty() ? name : choice.scene.title);
    choice.scene.lesson = {}; // Its words were for the flow that it began as.
    return choice;
}

Workbench::Workbench(Timeline timeline, std::vector<SceneChoice> choices, std::size_t first)
    : live(std::move(timeline)), scenes(std::move(choices)), chosen_scene(first),
      saved_revision(live.revision()), works_{
                                           {first, scenes.at(first).document, scenes[first].name}} {
    look.view = live.scene().view;
    dress_for(live.scene());
}

void Workbench::update(double elapsed, glm::ivec2 finest, bool probing) {
    seconds_ += elapsed;
    notice.seconds_left -= elapsed;
    inside_ = inside_ && live.paused;
    const std::uint64_t serial = live.serial();
    const std::size_t edits = live.snapshot().undo_depth;
    const bool sought = live.seeking().has_value();
    const auto counts = object_counts(live.scene());
    finest_ = finest;
    live.update(elapsed, framing(finest, probing));
    // A replay brings objects and takes them away, and the selection is only an index.
    if (object_counts(live.scene()) != counts) editor.clear();
    if (live.snapshot().undo_depth > edits && notice.is_fault)
        notice = {}; // It may no longer hold.
    if (std::string fault = live.take_fault(); !fault.empty()) warn(std::move(fault));
    if (auto finding = live.take_finding()) {
        const bool viscosity = std::holds_alternative<lab::ViscosityTrial>(finding->result);
        (viscosity ? viscosities.at(index_of(finding->side)) : race) = std::move(finding);
    }
    hand_over_documents();
    follow_arrival();
    if (const auto travel = live.take_travel()) follow_travel(*travel);
    const std::vector<live::Snapshot>& sides = live.snapshots().sides;
    // It comes and goes from step to step, so the notice stays a moment longer.
    if (live.serial() != serial && (notice.seconds_left <= 0 || notice.gives_way) &&
        (sides.front().readouts.notices.lagging || sides.back().readouts.notices.lagging))
        notice = {"The flow is too fast for its substeps to keep up, so it lags behind the clock.",
                  true, 1.5, true};
    if (is_3d(live.scene()) && !is_solid(tools.outline)) tools.outline = Outline::circle;
    follow_solve();
    record(sought);
    engine.update(*this, elapsed);
}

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
    look = render::look_from(saved, look);
}

void Workbench::with_document(DocumentUse use) {
    fetching_.emplace_back(std::move(use), render::settings_of(look));
    live.request_document();
}

void Workbench::seek(double time) {
    editor.let_go();
    inside_ = false;
    if (!notice.is_fault) notice = {};
    live.seek(std::clamp(time, 0.0, live.reel().end));
}

void Workbench::skip(double seconds) {
    const double least = std::max(std::abs(seconds), live.scene().time.step);
    seek(live.seeking().value_or(live.snapshot().readouts.time) + std::copysign(least, seconds));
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

void Workbench::choose_preset(Preset preset) {
    const auto need = [&] { return need_for_confinement(live.scene()); };
    const double need_before = need();
    const double before = live.scene().fluid.vorticity;
    const Set choice{"preset", std::string(presets.at(static_cast<std::size_t>(preset)).word)};
    if (std::string why = engine_objection(live.scene(), choice); !why.empty())
        return warn(std::move(why));
    live.submit(choice);
    if (need() > 0 && need() == need_before) return;
    if (need_before > 0) resting_confinement_ = before / need_before;
    // Confinement that was set by hand under `accurate` stays, unless that is chosen again.
    if (need_before == 0 && need() > 0 && before > 0) return;
    const double most = std::max(before, find_parameter<Scene>("fluid.vorticity").slider.max);
    const double after = std::min(resting_confinement_ * need(), most);
    if (after == before) return;
    live.submit(Set{"fluid.vorticity", after});
    if (after == 0) return tell("These methods lose no swirls, so confinement is now off");
    tell(fmt::format("These methods lose {} swirls, so confinement is now {:.3g}",
                     after < before ? "fewer" : "more", after));
}

void Workbench::choose_tool(Tool tool) {
    if (tool != tools.tool) {
        editor.let_go();
        if (const auto view = std::exchange(view_before_heat_, std::nullopt);
            view && look.view == View::temperature)
            look.view = *view;
        if (tool == Tool::heat && !heat_rises(live.scene()))
            view_before_heat_ = std::exchange(look.view, View::temperature);
        if (tool == Tool::ink) look.view = View::ink;
    }
    tools.tool = tool;
    page = Page::tool;
    hint(std::string(tool_hint()));
}

void Workbench::choose_outline(Outline outline) {
    editor.let_go();
    tools.outline = outline;
    hint(std::string(tool_hint()));
}

void Workbench::touch(const Touch& where) {
    editor.press(live, tools, brush(), where);
    const std::optional<Selection> which = selected();
    if (!which) return;
    page = Page::tool;
    if (which->kind == ObjectKind::obstacle) instruments.body = which->index;
    // The slice goes to what has been picked outside it. The next press takes hold.
    const Placed one = placed(live, where.side, *which);
    if (one.in_slice) return;
    const live::Sheet& sheet = *live.snapshot().sheet;
    const double at = sheet.place({0, 0}, one.height)[sheet.axis()];
    const double share = std::clamp(at / sheet.grid().extent()[sheet.axis()], 0.0, 1.0);
    if (std::exchange(look.slice_at, share) != share) editor.let_go();
}

void Workbench::lift() {
    const std::size_t probes = live.scene().probes.size();
    editor.release(live, tools);
    if (live.scene().probes.size() == probes) return;
    instruments.charts = true;
    instruments.first_chart = probes + 1; // Or as near to it as the charts can page.
}

void Workbench::erase(const Cut& groove) {
    editor.clear(); // The obstacles may move up.
    erase_obstacles(live, groove);
}

void Workbench::change(std::size_t index, Object object) {
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = advanced(*obstacle, -live.snapshot().readouts.time);
    live.submit(Put{std::move(object), index}, live.edited());
}

void Workbench::let_heat_rise() {
    std::vector down{0.0, -1.0};
    down.resize(axes_of(live.scene()));
    if (gravity_of(live.scene()) == Vec3(0)) live.submit(Set{"forces.gravity", down});
    if (live.scene().heat.expansion == 0) live.submit(Set{"heat.expansion", 1.0});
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

void Workbench::toggle_comparison() {
    if (!live.comparing()) return live.split();
    kept_ = live.edited();
    live.join();
}

void Workbench::toggle_panel() {
    panel_shown = !panel_shown;
    notice = {panel_shown ? "" : "Tab brings the panel back", false, 2};
}

void Workbench::step_inside(live::Stride stride) {
    inside_ = true;
    live.single_step(stride);
}

void Workbench::measure_viscosity() {
    page = Page::lab;
    for (std::size_t side = 0; side < live.scenes().size(); ++side) {
        viscosities.at(side).reset();
        live.request({live::Trial::Kind::viscosity, static_cast<live::Side>(side)});
    }
}

void Workbench::tell(std::string text) {
    notice = {std::move(text), false, 5};
}

void Workbench::warn(std::string text) {
    notice = {std::move(text), true, 12};
}

void Workbench::complain(const std::string& text) {
    warn(one_line(text));
    requests.complaints.push_back(text);
}

Brush Workbench::brush(Tool tool, bool opposite) const {
    Brush stirring = paint.brush(seconds_, live.snapshot().height());
    if (tool == Tool::ink) stirring.ink = paint.amount;
    Toolkit kit = tools;
    kit.erases_fluid = kit.erases_fluid || is_3d(live.scene()); // There it can erase nothing else.
    return brush_of(tool, opposite, kit, stirring);
}

std::string_view Workbench::tool_hint() const {
    if (is_3d(live.scene()) && tools.tool == Tool::eraser) return "Drag to rub out ink and heat.";
    if (is_3d(live.scene()) && tools.tool == Tool::stir && look.orbits())
        return "Drag in the slice to stir, or beside it to turn the box.";
    return tools.hint();
}

Object Workbench::as_it_stands(Selection which) const {
    Object object = placed(live, live.edited(), which).whole;
    if (is_3d(live.scene())) object = with_thirds(std::move(object));
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = advanced(*obstacle, live.snapshot().readouts.time);
    return object;
}

std::optional<std::size_t> Workbench::airfoil() const {
    const std::vector<Obstacle>& all = live.scene().obstacles;
    const std::optional<Selection> which = selected();
    if (which && which->kind == ObjectKind::obstacle && all[which->index].shape == Shape::airfoil)
        return which->index;
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].shape == Shape::airfoil) return i;
    return std::nullopt;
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

Stage Workbench::next_stage() const {
    const Stage a = live.snapshots().sides.front().next_stage;
    const Stage b = live.snapshots().sides.back().next_stage;
    return std::min(a, b) == Stage::forces ? std::max(a, b) : std::min(a, b);
}

View Workbench::shown_view() const {
    return live.snapshot().holds(render::fields_of(look.view)) ? look.view : live.snapshots().view;
}

live::Framing Workbench::framing(glm::ivec2 finest, bool probing) const {
    using enum Quantity;
    std::vector<Quantity> fields = render::fields_of(look);
    std::vector<Quantity> values = probing || fitting ? fields : render::values_of(look);
    if (probing)
        values.insert(values.end(),
                      {red, green, blue, centred_u, centred_v, centred_w, divergence});
    constexpr std::int64_t most_voxels = 1 << 22; // More would take too long to light.
    const bool smoky = look.shows_smoke() || (inside_ && view_before_solve_ == View::ink);
    // The view is about to change to the residual, or back from it.
    if (inside_) {
        const auto next = render::fields_of(view_before_solve_.value_or(View::residual));
        fields.insert(fields.end(), next.begin(), next.end());
    }
    return {fields,
            finest,
            difference_shown && live.comparing(),
            look.view,
            true,
            values,
            slice_of(look),
            smoky ? most_voxels : 0};
}

void Workbench::hint(std::string text) {
    notice = {std::move(text), false, 4, true};
}

/// Drops what belonged to the scene before.
void Workbench::dress_for(const Scene& scene) {
    camera = {};
    resting_confinement_ = 0;
    look = render::look_for(scene, look);
    instruments = Instruments(scene);
    if (is_3d(scene)) hint("Drag in the blue slice to stir. Drag beside it to turn the box.");
}

void Workbench::follow_travel(const live::Travel& travel) {
    hint(fmt::format("{} {}", travel.back ? "Undid" : "Redid", travel.edit));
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

// The solve's last sweep is still shown. A view that is chosen meanwhile is left alone.
void Workbench::follow_solve() {
    const bool solving =
        inside_ && (next_stage() == Stage::solve || next_stage() == Stage::correct);
    if (solving && !view_before_solve_) {
        view_before_solve_ = std::exchange(look.view, View::residual);
    } else if (!solving && view_before_solve_) {
        if (look.view == View::residual) look.view = *view_before_solve_;
        view_before_solve_.reset();
    }
}

void Workbench::record(bool sought) {
    const std::vector<live::Snapshot>& sides = live.snapshots().sides;
    if (histories.size() > sides.size() && kept_ == live::Side::b) {
        std::swap(histories.front(), histories.back());
        std::swap(viscosities.front(), viscosities.back());
    }
    if (histories.size() != sides.size())
        histories.resize(sides.size(), histories.empty() ? History{} : histories.front());
    const bool branched = std::exchange(recorded_revision_, live.revision()) != live.revision();
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (branched) histories[i].branch();
        if (sought) histories[i].wind_to(sides[i].readouts.step);
        histories[i].record(sides[i]);
    }
}

} // namespace whorl::ui
