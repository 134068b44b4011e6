#pragma once

#include "ui/canvas/tiling.h"
#include "ui/widgets/theme.h"

#include <vector>

namespace whorl::ui {

/// Draws marks in world coordinates, with a dark outline so that they show on any picture.
struct CanvasPainter {
    static constexpr ImU32 white = IM_COL32(255, 255, 255, 235);
    static constexpr ImU32 shadow = IM_COL32(0, 0, 0, 160);

    ImDrawList& list;
    const Canvas& canvas;
    double height = 0; ///< In 3D, the distance of the marks from the slice.

    [[nodiscard]] ImVec2 at(Vec2 world) const { return to_imgui(canvas.to_window(world, height)); }
    [[nodiscard]] float window_length(double length) const {
        return static_cast<float>(length * canvas.scale());
    }
    /// Converts a length from points to world units.
    [[nodiscard]] double world_length(float length) const {
        return points(length) / canvas.scale();
    }

    void line(const std::vector<Vec2>& path, ImU32 color = white) const;
    void ring(Vec2 centre, double radius, ImU32 color = white) const;
    /// Draws a circle with no outline. From an orbit it is seen in perspective.
    void circle(Vec2 centre, double radius, ImU32 color, float width) const;
    void handle(Vec2 centre, bool round) const;

    /// These two take window coordinates, for marks that are not parallel to the slice.
    void window_line(const std::vector<Vec2>& path, ImU32 color) const;
    void window_arrow(Vec2 from, Vec2 offset, ImU32 color) const;
};

} // namespace whorl::ui
