#include "ui/action_buttons.h"
#include "ui/card.h"
#include "ui/navigation.h"
#include "ui/panel.h"
#include "ui/settings.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

void tool_buttons(Workbench& bench, float height) {
    const bool named = height >= points(42);
    for (std::size_t i = 0; i < tool_names.size(); ++i) {
        const bool lit = bench.tools.tool == static_cast<Tool>(i);
        Pen pen = icon_button(tool_names[i], bench, {share_of_line(1), height}, true, lit);
        pen.scale *= 1.3;
        if (named) {
            write_at(pen.list, to_imgui(pen.centre + Vec2(0, points(6))), 0.5F, tool_labels[i],
                     lit ? colors::text : colors::muted, Font::small);
            pen.centre.y -= points(8);
        }
        draw_tool(static_cast<Tool>(i), pen);
    }
}

void history_buttons(Workbench& bench, ImVec2 size) {
    const auto travel = [&](const char* name, const std::optional<std::string>& edit) {
        return icon_button(name, bench, size, edit.has_value(), false,
                           edit ? fmt::format("Next: {}\n", in_panel_words(*edit)) : "");
    };
    draw_undo(travel("Undo", bench.live.trail().undo));
    ImGui::SameLine();
    Pen mirrored = travel("Redo", bench.live.trail().redo);
    mirrored.scale.x *= -1;
    draw_undo(mirrored);
}

void camera_buttons(Workbench& bench, ImVec2 size) {
    const bool orbits = in_orbit(bench);
    const double magnification = orbits ? bench.look.orbit.zoom : bench.camera.magnification;
    const Range range = orbits ? Range{render::Orbit::min_zoom, render::Orbit::max_zoom}
                               : Range{1, Camera::closest};
    const bool moved = orbits ? bench.look.orbit != render::Orbit{} : magnification > 1;
    draw_lens(icon_button("Zoom out", bench, size, magnification > range.min), false);
    ImGui::SameLine();
    draw_lens(icon_button("Zoom in", bench, size, magnification < range.max), true);
    const Pen pen = icon_button("Whole box", bench, {share_of_line(1), size.y}, moved);
    write_at(pen.list, to_imgui(pen.centre - Vec2(0, points(7))), 0.5F,
             fmt::format("{:.0f}%", 100 * magnification), moved ? colors::bright : colors::edge,
             Font::small);
}

} // namespace

void draw_tool_bar(Workbench& bench, const Rect& area) {
    const auto height = static_cast<float>(area.size.y);
    begin_bar("Tools", area, colors::banner, {points(3), points(8)});
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    ImGui::GetStyle().ItemSpacing = {0, std::round(points(2))};
    const ImVec2 small(share_of_line(2), std::round(points(28)));
    const float spare = height - 3 * small.y - points(60);
    tool_buttons(bench, std::floor(std::clamp(spare / tool_names.size(), points(24), points(50))));
    ImGui::Separator();
    history_buttons(bench, small);
    ImGui::Separator();
    camera_buttons(bench, small);
    ImGui::GetStyle().ItemSpacing = spacing;
    ImGui::End();
}

} // namespace whorl::ui
