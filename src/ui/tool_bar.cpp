#include "ui/navigation.h"
#include "ui/panel.h"
#include "ui/pen.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace whorl::ui {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// Between two bearings, in turns. The radius grows by `growth` on the way.
std::vector<Vec2> arc(Vec2 centre, double radius, double from = 1, double to = 0.04,
                      double growth = 0) {
    constexpr int pieces = 28;
    std::vector<Vec2> path;
    for (int i = 0; i <= pieces; ++i) {
        const double share = static_cast<double>(i) / pieces;
        const double angle = turn * std::lerp(from, to, share);
        path.push_back(centre + Vec2(std::cos(angle), std::sin(angle)) * (radius + growth * share));
    }
    return path;
}

void draw_tool(Tool tool, const Pen& pen) {
    switch (tool) {
    case Tool::stir: return pen.line(arc({0, 0.08}, 0.1, 0, 1.85, 0.95));
    case Tool::ink: {
        std::vector<Vec2> drop = arc({0, -0.32}, 0.64, 0.08, -0.58);
        drop.emplace_back(0, 1);
        return pen.fill(drop);
    }
    case Tool::heat:
        for (const double x : {-0.65, 0.0, 0.65}) {
            std::vector<Vec2> wave;
            for (int i = -8; i <= 8; ++i) wave.emplace_back(x + 0.17 * std::sin(i * 0.5), i / 8.5);
            pen.line(wave);
        }
        return;
    case Tool::push:
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
            pen.arrow(0.3 * way, 1.05 * way);
        return;
    case Tool::obstacle:
        pen.fill(arc({0.4, -0.38}, 0.6));
        return pen.line({{-0.35, -0.4}, {-0.9, -0.4}, {-0.9, 0.9}, {0.4, 0.9}, {0.4, 0.38}});
    case Tool::select:
        pen.line({{0, -0.1}, {0.4, -1}});
        return pen.line({{-0.55, 0.95}, {0.75, -0.15}, {0, -0.15}, {-0.55, -0.7}}, true);
    case Tool::emitter:
        pen.fill(arc({-0.55, -0.55}, 0.42));
        pen.line({{-0.55, 0.15}, {-0.4, 0.75}});
        pen.line({{0.15, -0.55}, {0.75, -0.4}});
        return pen.arrow({-0.1, -0.1}, {0.85, 0.85});
    case Tool::eraser:
        pen.fill({{-0.4, 0.25}, {0.25, 0.9}, {1, 0.15}, {0.35, -0.5}});
        return pen.line({{-0.35, 0.25},
                         {-0.95, -0.35},
                         {-0.45, -0.85},
                         {0.9, -0.85},
                         {0, -0.85},
                         {0.35, -0.45}});
    case Tool::probe:
        pen.line(arc({0, 0}, 0.62), true);
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
            pen.line({0.3 * way, 1.05 * way});
    }
}

void draw_undo(const Pen& pen) {
    std::vector<Vec2> hook = arc({0.25, -0.2}, 0.65, 0.25, -0.25);
    hook.emplace_back(-0.4, -0.85);
    pen.line(hook);
    pen.arrow({0.25, 0.45}, {-0.85, 0.45});
}

void draw_lens(const Pen& pen, bool plus) {
    pen.line(arc({-0.2, 0.2}, 0.8), true);
    pen.line({{0.4, -0.4}, {1, -1}});
    pen.line({{-0.6, 0.2}, {0.2, 0.2}});
    if (plus) pen.line({{-0.2, -0.2}, {-0.2, 0.6}});
}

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
                           edit ? fmt::format("Next: {}\n", *edit) : "");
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
    const Range range =
        orbits ? Range{render::Orbit::furthest, render::Orbit::closest} : Range{1, Camera::closest};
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

void draw_tool_bar(Workbench& bench, float left, float width) {
    const float height = ImGui::GetIO().DisplaySize.y;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(3), points(8)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::banner);
    begin_bar("Tools", left, width, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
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
