#include "ui/marker.h"
#include "ui/overlays.h"
#include "ui/panes.h"

#include <glm/geometric.hpp>

#include <array>

namespace whorl::ui {
namespace {

void draw_draft(const Marker& marker, const Obstacle& obstacle) {
    const SignedDistance sdf(obstacle);
    const Pose pose = pose_of(obstacle, 0);
    if (obstacle.shape == Shape::circle) return marker.ring(pose.at, obstacle.radius);
    std::vector<Vec2> path;
    for (const Vec2 point : sdf.path()) path.push_back(pose.to_world(point));
    const float radius = marker.span(sdf.radius());
    if (radius < points(1)) return marker.line(path);
    for (std::size_t i = 0; i < path.size(); ++i) {
        marker.list.AddCircleFilled(marker.at(path[i]), radius, colors::muted);
        if (i > 0)
            marker.list.AddLine(marker.at(path[i - 1]), marker.at(path[i]), colors::muted,
                                2 * radius);
    }
}

void draw_emitter(const Marker& marker, const Emitter& emitter, ImU32 color) {
    marker.ring(emitter.at, std::max(emitter.radius, marker.world(3)), color);
    const Vec2 arrow = emitter.velocity.value_or(Vec2(0, 0)) * aim_seconds;
    if (glm::length(arrow) < marker.world(4)) return;
    const Vec2 tip = emitter.at + arrow;
    const Vec2 back = glm::normalize(arrow) * -marker.world(13);
    const Vec2 across(back.y / 2, -back.x / 2);
    marker.line({emitter.at, tip, tip + back + across, tip, tip + back - across}, color);
}

/// What is outside the slice is marked where it is, with no handles to take.
void draw_selection(Marker marker, const Placed& selected) {
    if (!selected.in_slice) marker.height = selected.height;
    const std::vector<Handle> handles =
        handles_of(selected.object, selected.pose, marker.world(Touch::reach_in_points));
    if (std::holds_alternative<Obstacle>(selected.object)) {
        const Vec2 top = (handles[2].at + handles[3].at) / 2.0;
        marker.line({selected.turns ? handles[4].at : top, top, handles[3].at, handles[0].at,
                     handles[1].at, handles[2].at, top},
                    colors::bright);
    }
    if (!selected.in_slice) return;
    for (const Handle& handle : handles)
        if (selected.turns || handle.role != Handle::Role::turn)
            marker.handle(handle.at, handle.role != Handle::Role::size);
}

void draw_on(const Marker& marker, const Workbench& bench, live::Side side) {
    const live::LiveSession& live = bench.live;
    const Tool tool = bench.tools.tool;
    const Scene& scene = live.scene(side);
    const bool takes_emitters = tool == Tool::select || tool == Tool::emitter;
    for (std::size_t i = 0; takes_emitters && i < scene.emitters.list.size(); ++i) {
        const Placed one = placed(live, side, {ObjectKind::emitter, i});
        draw_emitter({marker.list, marker.canvas, one.height}, std::get<Emitter>(one.object),
                     one.in_slice ? Marker::white : faded(Marker::white, 110));
    }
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

void draw_slice_marks(const Workbench& bench, const Tiling& tiling, std::optional<Vec2> pointer) {
    if (!tiling.tiles().front().orbits()) return;
    const bool pointed_at =
        pointer && tiling.tiles()[tiling.nearest(*pointer)].is_on_world(*pointer, 0);
    if (!pointed_at && !bench.panel_shown) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Canvas& canvas : tiling.tiles()) {
        const Marker marker{list, canvas};
        const Vec2 size = canvas.visible().high;
        const std::array corners{marker.at({0, 0}), marker.at({size.x, 0}), marker.at(size),
                                 marker.at({0, size.y})};
        list.PushClipRect(to_imgui(canvas.area().corner), to_imgui(canvas.area().end()), true);
        list.AddPolyline(corners.data(), corners.size(),
                         faded(colors::bright, pointed_at ? 220 : 120), ImDrawFlags_Closed,
                         points(1.5F));
        list.PopClipRect();
    }
}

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
