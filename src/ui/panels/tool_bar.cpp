#include "ui/panels/panel.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

void tool_buttons(const ToolState& tools, ActionRunner actions, float height, int columns = 1) {
    RowLayout row(columns);
    for (std::size_t i = 0; i < tool_names.size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        const bool highlighted = tools.options.tool == tool;
        IconPainter pen =
            icon_button(tool_names[i], actions, {row.next(), height}, true, highlighted);
        if (height >= points(42)) {
            draw_tool(tool,
                      captioned(pen, tool_names[i], highlighted ? colors::text : colors::muted));
        } else {
            pen.scale *= 1.3;
            draw_tool(tool, pen);
        }
    }
}

void history_buttons(const live::LiveSession& live, ActionRunner actions, ImVec2 size) {
    const auto undo_button = [&](const char* name, const std::optional<std::string>& edit) {
        return icon_button(name, actions, size, edit.has_value(), false,
                           edit ? fmt::format("Next: {}\n", with_panel_labels(*edit)) : "");
    };
    draw_undo(undo_button("Undo", live.next_edit(Direction::undo)));
    ImGui::SameLine();
    IconPainter mirrored = undo_button("Redo", live.next_edit(Direction::redo));
    mirrored.scale.x *= -1;
    draw_undo(mirrored);
}

void camera_buttons(const ViewState& view, ActionRunner actions, ImVec2 size,
                    bool in_one_row = false) {
    const bool orbits = view.orbit_plane();
    const double magnification = orbits ? view.look.orbit.zoom : view.camera.magnification;
    const Range range = orbits ? Range{render::Orbit::min_zoom, render::Orbit::max_zoom}
                               : Range{1, render::Camera::max_magnification};
    const bool moved = orbits ? view.look.orbit != render::Orbit{} : magnification > 1;
    draw_magnifier(icon_button("Zoom out", actions, size, magnification > range.min), false);
    ImGui::SameLine();
    draw_magnifier(icon_button("Zoom in", actions, size, magnification < range.max), true);
    if (in_one_row) ImGui::SameLine();
    const IconPainter pen = icon_button("Reset camera", actions, {item_width(1), size.y}, moved);
    write_at(pen.list, to_imgui(pen.centre - Vec2(0, points(7))), 0.5F,
             fmt::format("{:.0f}%", 100 * magnification), moved ? colors::bright : colors::border,
             Font::small);
}

} // namespace

void draw_tool_bar(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                   ActionRunner actions, const Rect& area) {
    const auto height = static_cast<float>(area.size.y);
    begin_bar("Tools", area, colors::banner, {points(3), points(8)});
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    ImGui::GetStyle().ItemSpacing = {0, std::round(points(2))};
    const ImVec2 small(item_width(2), std::round(points(28)));
    const float spare = height - 3 * small.y - points(60);
    tool_buttons(tools, actions,
                 std::floor(std::clamp(spare / tool_names.size(), points(24), points(50))));
    ImGui::Separator();
    history_buttons(live, actions, small);
    ImGui::Separator();
    camera_buttons(view, actions, small);
    ImGui::GetStyle().ItemSpacing = spacing;
    ImGui::End();
}

void draw_tool_drawer(Workspace& workspace, const Rect& area) {
    Workspace& w = workspace;
    begin_bar("Tool drawer", area, colors::panel, {points(10), points(8)}, true);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const int count = static_cast<int>(tool_names.size());
    const int columns = item_width(count) >= points(56) ? count : (count + 1) / 2;
    tool_buttons(w.tools, w.actions, std::round(points(48)), columns);
    ImGui::PopStyleVar();
    ImGui::Dummy({0, points(2)});
    tool_section(w.live, w.tools, w.panels, w.actions);
    ImGui::Separator();
    const ImVec2 size(item_width(5), ImGui::GetFrameHeight());
    history_buttons(w.live, w.actions, size);
    ImGui::SameLine();
    camera_buttons(w.view, w.actions, size, true);
    ImGui::End();
}

} // namespace whorl::ui
