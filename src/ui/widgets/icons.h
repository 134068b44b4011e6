#pragma once

#include "ui/tools/tool_options.h"
#include "ui/widgets/theme.h"

#include <cmath>
#include <vector>

namespace whorl::ui {

/// Draws an icon's strokes. They run from -1 to 1 each way, with y up.
struct IconPainter {
    ImDrawList& list;
    Vec2 centre;
    Vec2 scale;
    ImU32 color;

    [[nodiscard]] std::vector<ImVec2> placed(const std::vector<Vec2>& path) const {
        std::vector<ImVec2> result;
        result.reserve(path.size());
        for (const Vec2 point : path) result.push_back(to_imgui(centre + point * scale));
        return result;
    }
    void line(const std::vector<Vec2>& path, bool closed = false) const {
        list.AddPolyline(placed(path).data(), static_cast<int>(path.size()), color,
                         closed ? ImDrawFlags_Closed : 0, points(1.6F));
    }
    /// Convex, and clockwise.
    void fill(const std::vector<Vec2>& path) const {
        list.AddConvexPolyFilled(placed(path).data(), static_cast<int>(path.size()), color);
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
/// A triangle that runs up against a bar, on the right if `way` is 1.
void draw_skip(const IconPainter& pen, double way);
/// What a press would do: play while `paused`, and else pause.
void draw_playback(const IconPainter& pen, bool paused);
void draw_clear(const IconPainter& pen);
void draw_reset(const IconPainter& pen);

} // namespace whorl::ui
