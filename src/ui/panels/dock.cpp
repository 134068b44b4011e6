#include "ui/panels/panel.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/finger.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

constexpr int dock_buttons = 6;
constexpr float max_dock_pitch = 92; // In points.

/// Draws a button that opens a drawer, or closes it again.
IconPainter drawer_button(const char* name, Drawer drawer, Drawer& open, ImVec2 size) {
    if (blank_button(name, size, open == drawer)) open = open == drawer ? Drawer::closed : drawer;
    return painter_for_item();
}

} // namespace

void draw_dock(Workspace& w, const Rect& area) {
    const float margin = std::round(points(3));
    begin_bar("Dock", area, colors::banner, {margin, margin});
    const int axis = area.size.x > area.size.y ? 0 : 1;
    Vec2 size = glm::max(area.size - 2.0 * margin, 1.0);
    size[axis] = std::clamp<double>(std::floor(size[axis] / dock_buttons), 1,
                                    std::round(points(max_dock_pitch)));
    Vec2 at = area.corner + double{margin};
    at[axis] = std::floor(area.centre()[axis] - size[axis] * dock_buttons / 2);
    Vec2 gap(0, 0);
    gap[axis] = std::round(points(1));
    const auto next = [&] {
        ImGui::SetCursorScreenPos(to_imgui(at + gap));
        at[axis] += size[axis];
        return to_imgui(glm::max(size - 2.0 * gap, 1.0));
    };

    draw_gallery(captioned(icon_button("Gallery", w.actions, next()), "Scenes"));
    const Tool tool = w.tools.options.tool;
    draw_tool(tool,
              captioned(drawer_button("Tools", Drawer::tools, w.panels.drawer, next()), "Tools"));
    const bool paused = w.live.paused;
    draw_playback(captioned(icon_button("Pause", w.actions, next(), true, paused),
                            paused ? "Resume" : "Pause"),
                  paused);
    draw_clear(captioned(icon_button("Clear", w.actions, next()), "Clear"));
    const bool can_undo = w.live.next_edit(Direction::undo).has_value();
    draw_undo(captioned(icon_button("Undo", w.actions, next(), can_undo), "Undo"));
    draw_sliders(captioned(drawer_button("Controls", Drawer::controls, w.panels.drawer, next()),
                           "Controls"));
    ImGui::End();
}

Rect draw_panel_button(ActionRunner actions, const Rect& room) {
    const Vec2 size(std::round(points(finger_size)));
    const Rect area{room.end() - size, size};
    begin_bar("Show the panel", area, 0, {0, 0});
    IconPainter pen = icon_button("Panel", actions, to_imgui(size));
    pen.color = faded(colors::text, 130);
    draw_sliders(pen);
    ImGui::End();
    return area;
}

} // namespace whorl::ui
