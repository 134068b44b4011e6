#pragma once

#include "ui/tools/tool_options.h"
#include "ui/widgets/theme.h"

#include <cmath>
#include <vector>

namespace whorl::ui {

/// Draws an icon from paths whose coordinates run from −1 to 1, with y up.
struct IconPainter {
    ImDrawList& list;
    Vec2 centre;
    Vec2 scale;
    ImU32 color;

    [[nodiscard]] std::vector<ImVec2> to_window(const std::vector<Vec2>& path) const {
        std::vector<ImVec2> result(path.size());
        for (std::size_t i = 0; i < path.size(); ++i)
            result[i] = to_imgui(centre + path[i] * scale);
        return result;
    }
    void line(const std::vector<Vec2>& path, bool closed = false) const {
        list.AddPolyline(to_window(path).data(), static_cast<int>(path.size()), color,
                         closed ? ImDrawFlags_Closed : 0, points(1.6F));
    }
    /// The path must be convex and clockwise.
    void fill(const std::vector<Vec2>& path) const {
        list.AddConvexPolyFilled(to_window(path).data(), static_cast<int>(path.size()), color);
    }
    void arrow(Vec2 from, Vec2 to) const {
        const Vec2 back = (from - to) * (0.36 / std::hypot(from.x - to.x, from.y - to.y));
        line({from, to});
        line({to + back + Vec2(back.y, -back.x), to, to + back - Vec2(back.y, -back.x)});
    }
};

void draw_tool(Tool tool, const IconPainter& pen);
void draw_undo(const IconPainter& pen);
void draw_magnifier(const IconPainter& pen, bool plus);
/// Draws a triangle against a bar. It points right if `direction` is 1, and left if it is −1.
void draw_skip(const IconPainter& pen, double direction);
/// Draws the play icon while `paused`, and otherwise the pause icon.
void draw_playback(const IconPainter& pen, bool paused);
void draw_clear(const IconPainter& pen);
void draw_reset(const IconPainter& pen);
void draw_gallery(const IconPainter& pen);
void draw_sliders(const IconPainter& pen);

} // namespace whorl::ui
