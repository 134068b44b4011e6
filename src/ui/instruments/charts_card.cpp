#include "ui/instruments/views.h"

#include "ui/action_buttons.h"
#include "ui/card.h"
#include "ui/instruments/plot_view.h"
#include "ui/navigation.h"
#include "ui/panes.h"
#include "ui/widgets.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

// In points.
constexpr double least_width = 330; ///< Of one chart.
constexpr double least_height = 250;
constexpr float button_width = 84;

bool charts_forces(const Workbench& bench) {
    return bench.instruments.forces && !bench.live.snapshot().readouts.bodies.empty();
}

/// The scene is a moment ahead of the snapshot, and a chart needs both.
std::size_t probe_count(const Workbench& bench) {
    return std::min(bench.live.snapshot().readouts.probes.size(), bench.live.scene().probes.size());
}

Rect charts_area(const Workbench& bench, const Rect& room, double point) {
    const Vec2 box = shown_shape(bench);
    const Vec2 fitted = box * std::min(room.size.x / box.x, room.size.y / box.y);
    // They take more than they need if the picture has no use for it.
    const Vec2 wanted =
        glm::clamp(room.size - fitted, Vec2(least_width + 40, least_height + 20) * point,
                   Vec2(560, 400) * point);
    const Vec2 taken = glm::round(
        glm::min(wanted, (panes_of(bench).size() > 1 ? Vec2(0.36, 0.3) : Vec2(0.5)) * room.size));
    const Vec2 left = room.size - taken;
    if (std::min(room.size.x / box.x, left.y / box.y) >=
        std::min(left.x / box.x, room.size.y / box.y))
        return {room.corner + Vec2(0, left.y), {room.size.x, taken.y}};
    return {room.corner + Vec2(left.x, 0), {taken.x, room.size.y}};
}

void gauge_list(Workbench& bench, std::size_t probe, float width) {
    const Gauge& shown = bench.instruments.gauge_of(probe, bench.live.scene());
    if (!begin_list("##gauge", shown.name, "", width)) return tooltip("What this probe plots.");
    for (std::size_t i = 0; i < gauges_for(is_3d(bench.live.scene())).size(); ++i)
        if (list_item(static_cast<int>(i), gauges[i].name, &gauges[i] == &shown))
            bench.instruments.picked[probe] = i;
    ImGui::EndCombo();
}

/// `place` counts the charts of the forces and of all probes.
void draw_chart(Workbench& bench, std::size_t place, const Rect& area, bool controls) {
    const ImVec2 low = to_imgui(area.corner);
    const ImVec2 high = to_imgui(area.end());
    const float width = points(116);
    ImGui::SetCursorScreenPos({high.x - width, low.y});
    ImGui::Dummy({0, 0}); // ImGui wants an item wherever its cursor has been.
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(place));
    if (charts_forces(bench) && place == 0) {
        const std::size_t count =
            std::min(bench.live.snapshot().readouts.bodies.size(), Logbook::kept_objects);
        const std::size_t body = std::min(bench.instruments.body, count - 1);
        draw_plot(force_plot(bench, body), low, high);
        if (controls && count > 1 && button("Next obstacle", width))
            bench.instruments.body = (body + 1) % count;
    } else {
        const std::size_t probe = place - (charts_forces(bench) ? 1 : 0);
        draw_plot(probe_plot(bench, probe), low, high);
        if (controls) gauge_list(bench, probe, width);
    }
    ImGui::PopID();
}

void charts_contents(Workbench& bench, const Rect& area, bool controls) {
    const Vec2 pad(points(14), points(10));
    // The buttons take from the longer side, where they are missed least.
    const bool wide = area.size.x > 2 * area.size.y;
    const Vec2 buttons =
        wide ? Vec2(points(button_width) + pad.x, 0) : Vec2(0, ImGui::GetFrameHeight() + pad.y);
    const Vec2 room = area.size - Vec2(pad.x, 0) - (controls ? buttons : Vec2(0));
    const std::size_t count = probe_count(bench) + (charts_forces(bench) ? 1 : 0);
    const Vec2 fits = room / Vec2(points(least_width), points(least_height));
    const int axis = fits.x > fits.y ? 0 : 1;
    const std::size_t shown =
        std::clamp<std::size_t>(static_cast<std::size_t>(std::max(fits[axis], 0.0)), 1, count);
    // It is left as it is, since a new probe gets its chart a moment later.
    const std::size_t first = std::min(bench.instruments.first_chart, count - shown);
    Vec2 pitch = room;
    pitch[axis] /= static_cast<double>(shown);
    pitch.y = std::min<double>(pitch.y, points(440));
    for (std::size_t i = 0; i < shown; ++i) {
        Vec2 corner = area.corner + pad;
        corner[axis] += static_cast<double>(i) * pitch[axis];
        draw_chart(bench, first + i, {glm::floor(corner), glm::floor(pitch - pad)}, controls);
    }
    if (!controls) return;

    const float width = points(button_width);
    Vec2 at = area.corner + (wide ? Vec2(room.x + pad.x, pad.y) : Vec2(pad.x, room.y));
    const auto next_button = [&] {
        ImGui::SetCursorScreenPos(to_imgui(at));
        at += wide ? Vec2(0, ImGui::GetFrameHeightWithSpacing()) : Vec2(width + points(6), 0);
    };
    next_button();
    action_button("Save CSV", bench, width);
    next_button();
    action_button("Charts", bench, width, false, "Hide");
    if (shown == count) return;
    next_button();
    if (button(fmt::format("{} more###more", count - shown).c_str(), width))
        bench.instruments.first_chart = first + shown == count ? 0 : first + shown;
    tooltip("Show the next charts.");
}

} // namespace

bool shows_charts(const Workbench& bench) {
    return bench.instruments.charts && (charts_forces(bench) || probe_count(bench) > 0);
}

Rect room_beside_charts(const Workbench& bench, const Rect& room, double point) {
    if (!shows_charts(bench)) return room;
    const Rect area = charts_area(bench, room, point);
    return {room.corner,
            room.size - (area.size.x < room.size.x ? Vec2(area.size.x, 0) : Vec2(0, area.size.y))};
}

Rect charts_card(Workbench& bench, const Rect& room, double point, bool controls) {
    if (!shows_charts(bench)) return {};
    const Rect area = charts_area(bench, room, point);
    begin_bar("Charts", area, colors::banner, {0, 0});
    charts_contents(bench, area, controls);
    ImGui::End();
    return area;
}

} // namespace whorl::ui
