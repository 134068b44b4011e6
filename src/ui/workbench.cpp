#include "ui/workbench.h"

#include "base/strings.h"
#include "render/flow.h"
#include "scene/checks/method_warnings.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/object_lists.h"
#include "ui/depiction.h"
#include "ui/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {

Workbench::Workbench(Timeline timeline, std::vector<SceneChoice> choices, std::size_t first)
    : live(std::move(timeline)), scenes(std::move(choices)), chosen_scene(first),
      saved_revision(live.revision()), works_{
                                           {first, scenes.at(first).document, scenes[first].name}} {
    look.view = live.scene().view;
    dress_for(live.scene());
    method.remember(*this);
}

void Workbench::update(double elapsed, glm::ivec2 finest, bool probing) {
    seconds_ += elapsed;
    notice.seconds_left -= elapsed;
    inside_ = inside_ && live.paused;
    method.follow_edits(*this);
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
    // A file that is refused must be mended by its keys.
    if (const std::string fault = live.take_fault(); !fault.empty())
        warn(arrival_ ? fault : in_panel_words(fault));
    if (auto finding = live.take_finding()) {
        const bool viscosity =
            std::holds_alternative<analysis::ViscosityMeasurement>(finding->result);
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
    suit_outline();
    follow_solve();
    record(sought);
    method.remember(*this);
    engine.update(*this, elapsed);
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

void Workbench::choose_preset(Preset preset) {
    const double need_before = confinement_scale(live.scene());
    const double before = live.scene().fluid.vorticity;
    const Set choice{"preset", std::string(presets.at(static_cast<std::size_t>(preset)).word)};
    if (!set_method(choice)) return;
    const std::optional<double> after = confinement_for(live.scene(), need_before);
    if (!after) return;
    live.submit(Set{"fluid.vorticity", *after});
    if (after == 0) return tell("These methods lose no swirls, so confinement is now off");
    tell(fmt::format("These methods lose {} swirls, so confinement is now {:.3g}",
                     after < before ? "fewer" : "more", *after));
}

std::optional<double> Workbench::confinement_for(const Scene& scene, double need_before) {
    const double need = confinement_scale(scene);
    const double before = scene.fluid.vorticity;
    if (need > 0 && need == need_before) return std::nullopt;
    if (need_before > 0) resting_confinement_ = before / need_before;
    // Confinement that was set by hand under `accurate` stays, unless that is chosen again.
    if (need_before == 0 && need > 0 && before > 0) return std::nullopt;
    const double most = std::max(before, find_parameter<Scene>("fluid.vorticity").slider.max);
    const double after = std::min(resting_confinement_ * need, most);
    return after == before ? std::nullopt : std::optional(after);
}

bool Workbench::set_method(const Set& set) {
    const std::string objection = engine_objection(live.scene(), set);
    objection.empty() ? live.submit(set) : warn(objection);
    return objection.empty();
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
    all_controls = true;
    page = Page::lab;
    for (std::size_t side = 0; side < live.scenes().size(); ++side) {
        viscosities.at(side).reset();
        live.request({live::Trial::Kind::viscosity, static_cast<live::Side>(side)});
    }
}

void Workbench::tell(std::string text) {
    notice = {std::move(text), false, 5};
}

void Workbench::add_caveat(const std::string& text) {
    if (text.empty()) return;
    notice = {(notice.seconds_left > 0 ? notice.text + '\n' : "") + one_line(text), false, 10};
}

void Workbench::warn(std::string text) {
    notice = {std::move(text), true, 12};
}

void Workbench::complain(const std::string& text) {
    warn(one_line(text));
    requests.complaints.push_back(text);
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
    std::vector<Quantity> values = probing || fitting ? fields : render::cpu_fields_of(look);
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
