#pragma once

#include "ui/canvas/tiling.h"
#include "ui/widgets/theme.h"

#include <vector>

namespace whorl::ui {

/// Draws in the world, with a dark rim so that it shows on any picture.
struct CanvasPainter {
    static constexpr ImU32 white = IM_COL32(255, 255, 255, 235);
    static constexpr ImU32 shadow = IM_COL32(0, 0, 0, 160);

    ImDrawList& list;
    const Canvas& canvas;
    double height = 0; ///< Over the slice.

    [[nodiscard]] ImVec2 at(Vec2 world) const { return to_imgui(canvas.to_window(world, height)); }
    [[nodiscard]] float span(double length) const {
        return static_cast<float>(length * canvas.scale());
    }
    /// A length in points, in the world.
    [[nodiscard]] double world(float length) const { return points(length) / canvas.scale(); }

    void line(const std::vector<Vec2>& path, ImU32 color = white) const;
    void ring(Vec2 centre, double radius, ImU32 color = white) const;
    /// With no rim. An orbit sees it at a slant.
    void circle(Vec2 centre, double radius, ImU32 color, float width) const;
    void handle(Vec2 centre, bool round) const;

    /// These two are in window coordinates, for what is not parallel to the slice.
    void window_line(const std::vector<Vec2>& path, ImU32 color) const;
    void window_arrow(Vec2 from, Vec2 way, ImU32 color) const;
};

} // namespace whorl::ui
