#include "ui/instruments/views.h"

#include "ui/chart.h"
#include "ui/instruments/plot.h"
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
constexpr float key_line = 18;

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
    const Vec2 taken =
        glm::round(glm::min(wanted, (panes_of(bench).size() > 1 ? 0.36 : 0.5) * room.size));
    const Vec2 left = room.size - taken;
    if (std::min(room.size.x / box.x, left.y / box.y) >=
        std::min(left.x / box.x, room.size.y / box.y))
        return {room.corner + Vec2(0, left.y), {room.size.x, taken.y}};
    return {room.corner + Vec2(left.x, 0), {taken.x, room.size.y}};
}

void draw_marker(ImDrawList& list, ImVec2 at, const Series& series) {
    const float arm = points(3.5F);
    if (series.style == Series::Style::rings)
        return list.AddCircle(at, points(4), series.color, 0, points(1.4F));
    list.AddLine({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, series.color, points(1.4F));
    list.AddLine({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, series.color, points(1.4F));
}

bool is_line(const Series& series) {
    return series.style == Series::Style::curve || series.style == Series::Style::faint;
}

ImU32 shade_of(const Series& series) {
    return faded(series.color, series.style == Series::Style::faint ? 100 : 255);
}

/// Puts things side by side, on as many lines as they need.
struct Typesetter {
    float left;
    float right;
    ImVec2 at;

    ImVec2 place(float width) {
        if (at.x > left && at.x + width > right) at = {left, at.y + points(key_line)};
        const ImVec2 corner = at;
        at.x += width + points(14);
        return corner;
    }
};

/// The legend and the numbers. Returns where they end.
float draw_key(ImDrawList& list, const Plot& plot, ImVec2 corner, float right) {
    Typesetter line{corner.x, right, corner};
    for (const Series& series : plot.series) {
        if (series.name.empty()) continue;
        const ImVec2 at = line.place(points(19) + size_of(series.name, Font::small).x);
        const float middle = at.y + points(7);
        if (is_line(series))
            list.AddLine({at.x, middle}, {at.x + points(14), middle}, shade_of(series), points(2));
        else
            draw_marker(list, {at.x + points(7), middle}, series);
        write_at(list, {at.x + points(19), at.y}, 0, series.name, colors::text, Font::small);
    }
    for (const auto& [name, text, color] : plot.numbers) {
        // Each number has room for a long spelling, so that the rest stand still.
        const float swatch = color != 0 ? points(19) : 0;
        const float indent = swatch + size_of(name, Font::small).x + points(5);
        const ImVec2 at =
            line.place(indent + std::max(points(44), size_of(text, Font::small).x - points(6)));
        const float middle = at.y + points(7);
        list.AddLine({at.x, middle}, {at.x + points(14), middle}, color, points(2));
        write_at(list, {at.x + swatch, at.y}, 0, name, colors::muted, Font::small);
        write_at(list, {at.x + indent, at.y}, 0, text, colors::text, Font::small);
    }
    return line.at.y + points(key_line);
}

void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, {low.x, low.y + points(4)}, 0, plot.title, colors::text, Font::strong);
    const float top = draw_key(list, plot, {low.x, low.y + points(30)}, high.x) + points(4);
    Chart chart{{low.x + points(64), top},
                {high.x - points(10), high.y - points(36)},
                {plot.x.min, plot.x.max},
                {plot.y.min, plot.y.max}};
    if (chart.high.y - chart.low.y < points(20) || chart.high.x - chart.low.x < points(40)) return;
    chart.round_off_height();
    list.AddRectFilled(chart.low, chart.high, colors::surround);
    chart.draw_axes(list, plot.x_label, plot.y_label);
    for (const Series& series : plot.series) {
        if (is_line(series))
            chart.draw_curve(list, series.values, shade_of(series), points(2));
        else
            for (const Vec2 value : series.values) draw_marker(list, chart.place(value), series);
    }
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
    const double foot = controls ? ImGui::GetFrameHeight() : 0;
    const Vec2 room = area.size - pad - Vec2(0, foot);
    const std::size_t count = probe_count(bench) + (charts_forces(bench) ? 1 : 0);
    const Vec2 fits = room / Vec2(points(least_width), points(least_height));
    const int axis = fits.x > fits.y ? 0 : 1;
    const std::size_t shown =
        std::clamp<std::size_t>(static_cast<std::size_t>(std::max(fits[axis], 0.0)), 1, count);
    std::size_t& first = bench.instruments.first_chart;
    first = std::min(first, count - shown);
    Vec2 pitch = room;
    pitch[axis] /= static_cast<double>(shown);
    pitch.y = std::min<double>(pitch.y, points(440));
    for (std::size_t i = 0; i < shown; ++i) {
        Vec2 corner = area.corner + pad;
        corner[axis] += static_cast<double>(i) * pitch[axis];
        draw_chart(bench, first + i, {glm::floor(corner), glm::floor(pitch - pad)}, controls);
    }
    if (!controls) return;

    ImGui::SetCursorScreenPos(to_imgui(area.corner + Vec2(pad.x, room.y)));
    action_button("Save CSV", bench, points(84));
    ImGui::SameLine();
    action_button("Charts", bench, points(56), false, "Hide");
    if (shown == count) return;
    ImGui::SameLine();
    if (button(fmt::format("More ({} of {} shown)###more", shown, count).c_str(), 0))
        first = first + shown == count ? 0 : first + shown;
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
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(area.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::banner);
    ImGui::Begin("Charts", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    charts_contents(bench, area, controls);
    ImGui::End();
    return area;
}

} // namespace whorl::ui
