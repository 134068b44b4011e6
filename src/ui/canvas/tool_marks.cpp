#include "render/overlays/joints.h"
#include "ui/canvas/canvas_painter.h"
#include "ui/canvas/overlays.h"

#include <glm/geometric.hpp>

#include <array>

namespace whorl::ui {
namespace {

void draw_draft(const CanvasPainter& painter, const Obstacle& obstacle) {
    const SignedDistance sdf(obstacle);
    const Pose pose = pose_of(obstacle);
    if (obstacle.shape == Shape::circle) return painter.ring(pose.at, obstacle.radius);
    std::vector<Vec2> path;
    for (const Vec2 point : sdf.path()) path.push_back(pose.to_world(point));
    const float radius = painter.window_length(sdf.radius());
    if (radius < points(1)) return painter.line(path);
    for (std::size_t i = 0; i < path.size(); ++i) {
        painter.list.AddCircleFilled(painter.at(path[i]), radius, colors::muted);
        if (i > 0)
            painter.list.AddLine(painter.at(path[i - 1]), painter.at(path[i]), colors::muted,
                                 2 * radius);
    }
}

void draw_emitter(const CanvasPainter& painter, const Emitter& emitter, ImU32 color) {
    painter.ring(emitter.at, std::max(emitter.radius, painter.world_length(3)), color);
    const Vec2 arrow = emitter.velocity.value_or(Vec2(0, 0)) * aim_seconds;
    const Vec2 from = from_imgui(painter.at(emitter.at));
    painter.window_arrow(from, from_imgui(painter.at(emitter.at + arrow)) - from, color);
}

/// Draws the selection's frame and handles. An object outside the slice gets no handles.
void draw_selection(CanvasPainter painter, const DisplayedObject& selected) {
    if (!selected.in_slice) painter.height = selected.height;
    const std::vector<Handle> handles =
        handles_of(selected.object, selected.pose,
                   painter.world_length(PointerPress::tolerance_in_points(uses_touch())));
    if (std::holds_alternative<Obstacle>(selected.object)) {
        const Vec2 top = (handles[2].at + handles[3].at) / 2.0;
        painter.line({selected.rotates ? handles[4].at : top, top, handles[3].at, handles[0].at,
                      handles[1].at, handles[2].at, top},
                     colors::bright);
    }
    if (const auto* const joint = std::get_if<Joint>(&selected.object))
        for (const Vec2 end : {*joint->from, *joint->at})
            painter.ring(end, painter.world_length(9), colors::bright);
    if (!selected.in_slice) return;
    for (const Handle& handle : handles)
        if (selected.rotates || handle.role != Handle::Role::rotate)
            painter.handle(handle.at, handle.role != Handle::Role::size);
}

void draw_on(const CanvasPainter& painter, const live::LiveSession& live, const ToolState& tools,
             live::Side side) {
    const Tool tool = tools.options.tool;
    const Scene& scene = live.scene(side);
    const bool takes_emitters = tool == Tool::select || places_emitters(tool);
    for (std::size_t i = 0; i < scene.emitters.list.size(); ++i) {
        if (!takes_emitters && !scene.emitters.list[i].drain)
            continue; // Nothing else shows a drain.
        const DisplayedObject one = displayed_object(live, side, {ObjectKind::emitter, i});
        draw_emitter({painter.list, painter.canvas, one.height}, std::get<Emitter>(one.object),
                     one.in_slice ? CanvasPainter::white : faded(CanvasPainter::white, 110));
    }
    if (const auto which = tools.selected())
        draw_selection(painter, displayed_object(live, side, *which));
    if (const auto joint = tools.editor.joint_draft(live, tools.options.joint_kind)) {
        painter.line(joint->kind == JointKind::hinge
                         ? Polyline{*joint->from, *joint->at}
                         : render::joint_path(*joint, painter.world_length(1)));
        painter.handle(*joint->at, true);
    }
    const auto draft = tools.editor.draft(tools.options, live.snapshot().box.y);
    if (!draft) return;
    if (const auto* probe = std::get_if<Probe>(&*draft)) {
        painter.line({probe->at, probe->to.value_or(probe->at)});
        return draw_selection(painter, {*probe, {}});
    }
    draw_draft(painter, std::get<Obstacle>(*draft));
    if (tools.options.shape == ObstacleShape::polygon)
        for (const Vec2 corner : tools.editor.path()) painter.handle(corner, true);
}

} // namespace

void draw_slice_marks(const PanelState& panels, const Tiling& tiling, std::optional<Vec2> pointer) {
    if (!tiling.tiles().front().orbits()) return;
    const bool pointed_at =
        pointer && tiling.tiles()[tiling.nearest(*pointer)].is_on_world(*pointer, 0);
    if (!pointed_at && !panels.panel_shown) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Canvas& canvas : tiling.tiles()) {
        const CanvasPainter painter{list, canvas};
        const Vec2 size = canvas.visible().high;
        const std::array corners{painter.at({0, 0}), painter.at({size.x, 0}), painter.at(size),
                                 painter.at({0, size.y})};
        list.PushClipRect(to_imgui(canvas.area().corner), to_imgui(canvas.area().end()), true);
        list.AddPolyline(corners.data(), corners.size(),
                         faded(colors::bright, pointed_at ? 220 : 120), ImDrawFlags_Closed,
                         points(1.5F));
        list.PopClipRect();
    }
}

void draw_tool_marks(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                     const Tiling& tiling) {
    const std::vector<Pane> panes = view.panes();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const Canvas& canvas = tiling.tiles().at(i);
        // With a single picture, handles outside the box are drawn too, since they can be grabbed.
        const Rect& clip = panes.size() == 1 ? tiling.room() : canvas.area();
        list.PushClipRect(to_imgui(clip.corner), to_imgui(clip.end()), true);
        draw_on({list, canvas}, live, tools, panes[i].side.value_or(live.edited()));
        list.PopClipRect();
    }
}

} // namespace whorl::ui
