#include "ui/canvas/canvas_painter.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace whorl::ui {

void CanvasPainter::line(const std::vector<Vec2>& path, ImU32 color) const {
    std::vector<Vec2> projected(path.size());
    std::ranges::transform(path, projected.begin(),
                           [&](Vec2 point) { return canvas.to_window(point, height); });
    window_line(projected, color);
}

void CanvasPainter::ring(Vec2 centre, double radius, ImU32 color) const {
    circle(centre, radius, shadow, points(3.5F));
    circle(centre, radius, color, points(1.5F));
}

void CanvasPainter::circle(Vec2 centre, double radius, ImU32 color, float width) const {
    constexpr int pieces = 64;
    std::array<ImVec2, pieces> path;
    for (int i = 0; i < pieces; ++i) {
        const double angle = 2 * std::numbers::pi * i / pieces;
        path.at(i) = at(centre + radius * Vec2(std::cos(angle), std::sin(angle)));
    }
    list.AddPolyline(path.data(), pieces, color, ImDrawFlags_Closed, width);
}

void CanvasPainter::handle(Vec2 centre, bool round) const {
    const ImVec2 middle = at(centre);
    for (const bool is_outline : {true, false}) {
        const float half = points(is_outline ? 5.5F : 4);
        list.AddRectFilled({middle.x - half, middle.y - half}, {middle.x + half, middle.y + half},
                           is_outline ? colors::accent : white, round ? half : points(1));
    }
}

void CanvasPainter::window_line(const std::vector<Vec2>& path, ImU32 color) const {
    for (const bool is_outline : {true, false})
        for (std::size_t i = 1; i < path.size(); ++i)
            list.AddLine(to_imgui(path[i - 1]), to_imgui(path[i]), is_outline ? shadow : color,
                         points(is_outline ? 3.5F : 1.5F));
}

void CanvasPainter::window_arrow(Vec2 from, Vec2 offset, ImU32 color) const {
    const double length = glm::length(offset);
    if (length < 1) return;
    const Vec2 along = offset / length;
    const Vec2 across(-along.y, along.x);
    const double head = std::min<double>(points(11), length);
    const Vec2 neck = from + offset - head * along;
    const std::array tip{to_imgui(from + offset), to_imgui(neck + 0.5 * head * across),
                         to_imgui(neck - 0.5 * head * across)};
    list.AddLine(to_imgui(from), to_imgui(neck), shadow, points(5));
    list.AddTriangle(tip[0], tip[1], tip[2], shadow, points(2));
    list.AddLine(to_imgui(from), to_imgui(neck + along), color, points(2.6F));
    list.AddTriangleFilled(tip[0], tip[1], tip[2], color);
}

} // namespace whorl::ui
