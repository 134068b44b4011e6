#include "ui/overlays.h"
#include "ui/panes.h"
#include "ui/theme.h"

#include <glm/geometric.hpp>

namespace whorl::ui {
namespace {

constexpr ImU32 ink = IM_COL32(255, 255, 255, 235);
constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);

/// Draws in the world, with a dark rim so that it shows on any picture.
struct Marker {
    ImDrawList& list;
    const Canvas& canvas;

    [[nodiscard]] ImVec2 at(Vec2 world) const { return to_imgui(canvas.to_window(world)); }
    [[nodiscard]] float span(double length) const {
        return static_cast<float>(length * canvas.scale());
    }
    /// A length in points, in the world.
    [[nodiscard]] double world(float length) const { return points(length) / canvas.scale(); }

    void line(const std::vector<Vec2>& path, ImU32 color = ink) const {
        for (const bool rim : {true, false})
            for (std::size_t i = 1; i < path.size(); ++i)
                list.AddLine(at(path[i - 1]), at(path[i]), rim ? shadow : color,
                             points(rim ? 3.5F : 1.5F));
    }
    void ring(Vec2 centre, double radius, ImU32 color = ink) const {
        list.AddCircle(at(centre), span(radius), shadow, 64, points(3.5F));
        list.AddCircle(at(centre), span(radius), color, 64, points(1.5F));
    }
    void handle(Vec2 centre, bool round) const {
        const ImVec2 middle = at(centre);
        for (const bool rim : {true, false}) {
            const float half = points(rim ? 5.5F : 4);
            list.AddRectFilled({middle.x - half, middle.y - half},
                               {middle.x + half, middle.y + half}, rim ? colors::accent : ink,
                               round ? half : points(1));
        }
    }
};

void draw_draft(const Marker& marker, const Obstacle& obstacle) {
    const Figure figure(obstacle);
    const Pose pose = pose_of(obstacle, 0);
    if (obstacle.shape == Shape::circle) return marker.ring(pose.at, obstacle.radius);
    std::vector<Vec2> path;
    for (const Vec2 point : figure.path()) path.push_back(pose.to_world(point));
    const float radius = marker.span(figure.radius());
    if (radius < points(1)) return marker.line(path);
    for (std::size_t i = 0; i < path.size(); ++i) {
        marker.list.AddCircleFilled(marker.at(path[i]), radius, colors::muted);
        if (i > 0)
            marker.list.AddLine(marker.at(path[i - 1]), marker.at(path[i]), colors::muted,
                                2 * radius);
    }
}

void draw_emitter(const Marker& marker, const Emitter& emitter) {
    marker.ring(emitter.at, std::max(emitter.radius, marker.world(3)));
    const Vec2 arrow = emitter.velocity.value_or(Vec2(0, 0)) * aim_seconds;
    if (glm::length(arrow) < marker.world(4)) return;
    const Vec2 tip = emitter.at + arrow;
    const Vec2 back = glm::normalize(arrow) * -marker.world(13);
    const Vec2 across(back.y / 2, -back.x / 2);
    marker.line({emitter.at, tip, tip + back + across, tip, tip + back - across});
}

void draw_selection(const Marker& marker, const Placed& selected) {
    const std::vector<Handle> handles =
        handles_of(selected.object, selected.pose, marker.world(Touch::reach_in_points));
    if (std::holds_alternative<Obstacle>(selected.object)) {
        const Vec2 top = (handles[2].at + handles[3].at) / 2.0;
        marker.line(
            {handles[4].at, top, handles[3].at, handles[0].at, handles[1].at, handles[2].at, top},
            colors::bright);
    }
    for (const Handle& handle : handles)
        marker.handle(handle.at, handle.role != Handle::Role::size);
}

void draw_on(const Marker& marker, const Workbench& bench, live::Side side) {
    const live::LiveSession& live = bench.live;
    const Tool tool = bench.tools.tool;
    const Scene& scene = side == live::Side::a ? live.scenes().front() : live.scenes().back();
    if (tool == Tool::select || tool == Tool::emitter)
        for (const Emitter& emitter : scene.emitters.list) draw_emitter(marker, emitter);
    if (const auto which = bench.selected()) draw_selection(marker, placed(live, side, *which));
    const auto draft = bench.editor.draft(bench.tools, live.snapshot().box.y);
    if (!draft) return;
    if (const auto* probe = std::get_if<Probe>(&*draft)) {
        marker.line({probe->at, probe->to.value_or(probe->at)});
        return draw_selection(marker, {*probe, {}});
    }
    draw_draft(marker, std::get<Obstacle>(*draft));
    if (bench.tools.outline == Outline::polygon)
        for (const Vec2 corner : bench.editor.path()) marker.handle(corner, true);
}

} // namespace

void draw_tool_marks(const Workbench& bench, const Tiling& tiling) {
    const std::vector<Pane> panes = panes_of(bench);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const Canvas& canvas = tiling.tiles().at(i);
        // Handles may stand beside a single picture, where they can still be taken.
        const Rect& clip = panes.size() == 1 ? tiling.room() : canvas.area();
        list.PushClipRect(to_imgui(clip.corner), to_imgui(clip.end()), true);
        draw_on({list, canvas}, bench, panes[i].side.value_or(bench.live.edited()));
        list.PopClipRect();
    }
}

} // namespace whorl::ui
