#include "ui/workbench.h"

#include "core/options.h"
#include "core/parameter_tables.h"
#include "render/flow.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {

Workbench::Workbench(Session session, std::vector<SceneChoice> choices, std::size_t first)
    : live(std::move(session)), scenes(std::move(choices)), chosen_scene(first) {
    look.view = live.scene().view;
}

void Workbench::update(double elapsed, glm::ivec2 finest, bool probing) {
    seconds_ += elapsed;
    notice.seconds_left -= elapsed;
    inside_ = inside_ && live.paused;
    live.update(elapsed, framing(finest, probing));
    if (std::string fault = live.take_fault(); !fault.empty()) warn(std::move(fault));
    if (auto finding = live.take_finding()) {
        const bool viscosity = std::holds_alternative<lab::ViscosityTrial>(finding->result);
        (viscosity ? viscosities.at(index_of(finding->side)) : race) = std::move(finding);
    }
    follow_solve();
    record();
}

void Workbench::choose_scene(std::size_t index) {
    chosen_scene = index;
    const Scene& scene = scenes.at(index).scene;
    // A lesson's words are about one flow as it runs, in the usual colours.
    if (in_lesson()) {
        if (live.comparing()) toggle_comparison();
        look = {.shading = look.shading, .bloom = look.bloom};
    }
    if (in_lesson() || live.failure()) live.paused = false;
    // Between two plain scenes that open alike, the user's view stays.
    if (in_lesson() || scene.view != live.scene().view) {
        look.view = scene.view;
        view_before_solve_.reset();
    }
    live.submit(LoadScene{scene});
    race_shown = false;
}

void Workbench::next_lesson() {
    const std::vector<std::size_t> all = lessons();
    if (all.empty()) return;
    const auto now = std::find(all.begin(), all.end(), chosen_scene);
    choose_scene(all.end() - now > 1 ? now[1] : all.front());
}

void Workbench::choose_preset(Preset preset) {
    const auto need = [&] {
        return live.scene().advection.velocity == Advection::maccormack ? 1 : 3;
    };
    const int need_before = need();
    const double before = live.scene().fluid.vorticity;
    live.submit(Set{"preset", std::string(presets.at(static_cast<std::size_t>(preset)).word)});
    const double most = std::max(before, find_parameter<Scene>("fluid.vorticity").slider.max);
    const double after = std::min(before * need() / need_before, most);
    if (need() == need_before || after == before) return;
    live.submit(Set{"fluid.vorticity", after});
    tell(fmt::format("These methods lose {} swirls, so confinement is now {:.3g}",
                     after < before ? "fewer" : "more", after));
}

void Workbench::toggle_comparison() {
    if (!live.comparing()) return live.split();
    kept_ = live.edited();
    live.join();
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

std::vector<std::size_t> Workbench::lessons() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < scenes.size(); ++i)
        if (scenes[i].is_lesson()) places.push_back(i);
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
    std::vector<Quantity> fields = render::fields_of(look.view);
    if (probing) fields.insert(fields.end(), {red, green, blue, centred_u, centred_v, divergence});
    // The view is about to change to the residual, or back from it.
    if (inside_) {
        const auto next = render::fields_of(view_before_solve_.value_or(View::residual));
        fields.insert(fields.end(), next.begin(), next.end());
    }
    return {fields, finest, difference_shown, look.view};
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

void Workbench::record() {
    const std::vector<live::Snapshot>& sides = live.snapshots().sides;
    if (histories.size() > sides.size() && kept_ == live::Side::b) {
        std::swap(histories.front(), histories.back());
        std::swap(viscosities.front(), viscosities.back());
    }
    if (histories.size() != sides.size())
        histories.resize(sides.size(), histories.empty() ? History{} : histories.front());
    for (std::size_t i = 0; i < sides.size(); ++i) histories[i].record(sides[i]);
}

} // namespace whorl::ui
