#include "ui/layout.h"

#include "ui/widgets/finger.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

// In points.
constexpr double min_full_width = 600;
constexpr double dock_height = 56;
constexpr double drawer_width = 360;
constexpr double max_drawer_height = 400;

/// Removes a strip from the right (axis 0) or the bottom (axis 1) of `area`, and returns it.
render::Rect cut_strip(render::Rect& area, int axis, double wanted, double max_share) {
    render::Rect strip = area;
    strip.size[axis] = std::round(std::min(wanted, max_share * area.size[axis]));
    area.size[axis] -= strip.size[axis];
    strip.corner[axis] = area.end()[axis];
    return strip;
}

Layout compact_layout(Vec2 size, double scale, Drawer drawer) {
    Layout layout{{{0, 0}, size}};
    const bool upright = size.y > size.x;
    const int axis = upright ? 1 : 0;
    layout.dock =
        cut_strip(layout.canvas, axis, (upright ? dock_height : tool_bar_width) * scale, 0.3);
    if (drawer == Drawer::closed) return layout;
    (drawer == Drawer::tools ? layout.tools : layout.panel) =
        upright ? cut_strip(layout.canvas, 1, max_drawer_height * scale, 0.46)
                : cut_strip(layout.canvas, 0, drawer_width * scale, 0.6);
    if (drawer == Drawer::controls)
        layout.timeline = cut_strip(layout.canvas, 1, finger_size * scale, 0.3);
    return layout;
}

} // namespace

bool needs_compact_layout(Vec2 size, double content_scale, bool touch) {
    return touch || size.x < min_full_width * content_scale;
}

std::optional<Vec2> room_to_fill(const gl::Window& window) {
    if (!window.coarse_pointer() || window.minimised()) return std::nullopt;
    return compact_layout(window.size(), window.content_scale(), Drawer::closed).canvas.size;
}

Layout lay_out(Vec2 size, double scale, const PanelState& panels) {
    Layout layout{{{0, 0}, size}};
    if (!panels.shows_panel()) return layout;
    if (panels.compact) return compact_layout(size, scale, panels.drawer);
    layout.tools = cut_strip(layout.canvas, 0, (panel_width + tool_bar_width) * scale, 0.7);
    layout.panel =
        cut_strip(layout.tools, 0, layout.tools.size.x - std::round(tool_bar_width * scale), 1);
    layout.timeline = cut_strip(layout.canvas, 1, timeline_height * scale, 0.3);
    return layout;
}

} // namespace whorl::ui
